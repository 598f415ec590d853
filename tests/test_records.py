import json
import pickle
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames import BadInput, Pairing, Record, bots, game, position, variant

SAMPLES = Path(__file__).parent / "samples"
ROAD = (SAMPLES / "record-1-road.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "moves", "loser", "lines"),
    [("road", 36, 1, 3), ("koshka", 26, 2, 1), ("position", 2, 0, 1), ("own-variant", 12, 2, 1)],
)
def test_records_of_version_1_open_without_the_random_module(name, moves, loser, lines, monkeypatch):
    monkeypatch.delattr(random, "Random")
    file = SAMPLES / f"record-1-{name}.json"
    record = Record.load(file)
    assert (record.state.move_count, record.state.loser, len(record.lines())) == (moves, loser, lines)
    assert record.dumps() == file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "moves", "loser"), [("house-rules", 82, 2), ("own-durak", 82, 0), ("own-koshka", 14, 2)]
)
def test_records_of_version_2_open(name, moves, loser):
    file = SAMPLES / f"record-2-{name}.json"
    record = Record.load(file)
    assert (record.state.move_count, record.state.loser) == (moves, loser)
    assert record.dumps() == file.read_text(encoding="utf-8")


@pytest.mark.parametrize("options", [{"pickup": "all", "must_beat": False}, {}])
def test_taking_is_free_in_a_record_that_does_not_say_otherwise(options):
    saved = json.loads((SAMPLES / "record-1-free-taking.json").read_bytes())
    saved["game"]["options"] = options
    end = Record.loads(json.dumps(saved)).state
    assert (end.game, str(end.hands[0])) == (game("circular", must_beat=False), "6♠ Q♣ A♠")


def test_a_record_says_that_beating_was_compulsory():
    assert Record.loads(Record.of(game("road").deal(1)).dumps()).game.must_beat is True


@pytest.mark.parametrize("name", ["Durak", "дурак"])
def test_a_readers_variant_called_plain_durak_opens_as_theirs(name):
    mine = variant("simple", name, hand=4)
    assert (Record.loads(Record.of(mine.deal(1)).dumps()).game, game(name).name) == (mine, "podkidnoy")


def test_a_record_is_saved_under_a_cyrillic_path_without_its_seed(tmp_path):
    end = bots.play_out(game("koshka").deal(seed=987654321), "lowest")
    Record.of(end).save(tmp_path / "партия 1.json")
    assert [file.name for file in tmp_path.iterdir()] == ["партия 1.json"]
    assert Record.load(tmp_path / "партия 1.json").state == end
    assert "987654321" not in Record.of(end).dumps()


def test_branches_of_branches_are_kept_in_order_and_the_main_line_stays():
    record, rng = Record.of(bots.play_out(game("podkidnoy").deal(seed=1), "lowest")), random.Random(1)
    end, nodes = record.state, record.root.line()
    for _ in range(300):
        if (node := rng.choice(nodes)).state.legal_moves():
            nodes.append(node.play(rng.choice(node.state.legal_moves())))
    assert len(record.lines()) > 50
    assert record.state == end
    assert Record.loads(record.dumps()) == record == pickle.loads(pickle.dumps(record))


def test_a_readers_variant_opens_where_it_was_never_declared():
    mine = Pairing("mine", deck=24, joker=True, odd="Joker", pairs=lambda a, b: a.suit == b.suit, players=4)
    end = bots.play_out(mine.with_options(deck=32).deal(seed=1), "lowest")
    assert Record.loads(Record.of(end).dumps()).state == end


def test_a_written_position_is_recorded():
    end = position("perevodnoy", hands=["A♣", "7♠ 7♦"], table="6♠ 6♦", stock="9♥", turn=1).play("7♠")
    assert Record.loads(Record.of(end).dumps()).state == end


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_record_opens_however_windows_saved_it(encoding):
    assert Record.loads(ROAD.replace("\n", "\r\n").encode(encoding)) == Record.loads(ROAD)


def changed(**fields):
    return json.dumps(json.loads(ROAD) | fields)


BAD = {
    "is empty": "",
    "cut short": ROAD[:200],
    "cut short or": ROAD.encode()[: ROAD.encode().index("♠".encode()) + 1],
    "not a cardgames record": '{"cells": []}',
    "is not a cardgames": "[" * 100_000,
    "not UTF-8": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "needs a newer cardgames": changed(version=3),
    "5 MB": ROAD + " " * 5_000_000,
    "100,000 moves": changed(moves=["take"] * 100_001),
    "Move 1 of the record cannot be played": changed(moves=["take"], branches=[]),
    "“moves” is missing": changed(moves=[1]),
    "“parent” is missing": changed(branches=[{"parent": 1, "after": 0, "moves": []}]),
    "“after” is missing": changed(branches=[{"parent": 0, "after": 999, "moves": []}]),
    "The deck lacks": changed(deck=["6♠"]),
    "There is no game": changed(game={"name": "chess", "players": 2}),
}


@pytest.mark.parametrize("said", BAD)
def test_a_bad_record_gets_one_sentence(said):
    with pytest.raises(BadInput, match=said) as caught:
        Record.loads(BAD[said])
    assert "\n" not in str(caught.value)


def places_in(value):
    for key in value if isinstance(value, dict) else range(min(len(value), 2)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(SAMPLES.glob("record-*.json")), ids=lambda file: file.stem)
@given(wrong=st.sampled_from([None, True, -1, 10**30, 1.5, "", "♠", "\ud800", [], [[]], ["6♠"], {}, {"name": 1}]))
def test_any_field_may_be_wrong_without_a_traceback(file, wrong):
    data = json.loads(file.read_bytes())
    refused = 0
    for holder, key in list(places_in(data)):
        holder[key], right = wrong, holder[key]
        try:
            Record.loads(json.dumps(data))
        except BadInput:
            refused += 1
        holder[key] = right
    assert refused > 5

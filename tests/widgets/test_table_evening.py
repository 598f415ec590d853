"""Game after game at one table: the deal passes, and nothing is lost."""

import json
from collections import Counter
from random import Random

import pytest

import cardgames
from cardgames import Record, position
from tests.test_records import SAMPLES
from tests.widgets.private_parts import deliver
from tests.widgets.reader import Reader, elements, text_of
from tests.widgets.test_table import FREE, ROAD, orders
from widgets import Table
from widgets.table import memory

CHOOSE = "Choose a game and players"
TWO_PEOPLE = ["person", "person"]


def names(reader):
    eyes = next(node for node in elements(reader.page["body"]) if node[1].get("send") == {"action": "eyes"})
    return [text_of(option) for option in eyes[2:] if option[1]["value"].isdigit()]


def lost_by_the_middle_seat(name):
    endings = (cardgames.bots.play_out(cardgames.game(name, 3).deal(seed)) for seed in range(99))
    return next(state for state in endings if state.loser == 1)


def download(table):
    files = []
    table.offer_download = lambda name, content: files.append(content.encode())
    table.do_download()
    return files[0]


def load(reader, content):
    reader.send({"action": "load"}, [memoryview(content)])


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Each call is a page's new kernel."""
    monkeypatch.setenv("CARDGAMES_STATE", str(tmp_path))
    monkeypatch.setenv("SCRIPT_NAME", "/voila/render/01-akulina.ipynb")
    return lambda: monkeypatch.setattr(memory, "_tables_made", Counter())


@pytest.mark.parametrize(
    ("game", "seated"),
    [
        (cardgames.game("akulina", 3), ["Bot 1", "Bot 2", "Player 0"]),
        (cardgames.game("simple", 3), ["Bot 2", "Player 0", "Bot 1"]),
        (cardgames.variant("simple", "ours", players=3, hand=4), ["Bot 2", "Player 0", "Bot 1"]),
    ],
)
def test_the_deal_passes_to_the_left_or_in_durak_to_the_loser(game, seated):
    table = Table(lost_by_the_middle_seat(game))
    reader = Reader(table)
    assert "Games lost: You — 0, Bot 1 — 1, Bot 2 — 0." in reader.text
    reader.click("Play again")
    assert (names(reader), f"Dealer: {seated[-1].replace('Player 0', 'You')}." in reader.text) == (seated, True)
    assert orders(table.state.hands[seated.index("Player 0")]) <= reader.cards
    reader.click("New deal")
    assert (names(reader), "You — 0, Bot 1 — 1, Bot 2 — 0." in reader.text) == (seated, True)


def test_a_draw_is_counted_and_passes_the_deal_to_the_left():
    reader = Reader(Table(position("simple", trump="♥", hands=["6♠", "7♠"]).play("6♠").play("7♠")))
    reader.click("Play again")
    assert (names(reader), "Drawn games: 1." in reader.text) == (["Bot 1", "Player 0"], True)


def test_new_deal_deals_what_the_picker_shows_and_starts_a_new_score():
    table = Table(lost_by_the_middle_seat("akulina"))
    reader = Reader(table)
    reader.unfold(CHOOSE)
    reader.choose("Game", "road")
    reader.click("New deal")
    assert (table.state.game, "Games lost" in reader.text) == (cardgames.game("road", 3), False)


def test_another_bot_leaves_the_score_as_it_is():
    reader = Reader(Table(lost_by_the_middle_seat("akulina")))
    reader.unfold(CHOOSE)
    reader.choose("Player 1", "random")
    reader.click("Deal")
    assert "Games lost: You — 0, Bot 1 — 1, Bot 2 — 0." in reader.text


@pytest.mark.slow
@pytest.mark.parametrize("name", ["akulina", "podkidnoy"])
def test_once_the_cover_is_on_no_step_shows_a_hand(name):
    table, rng = Table(name, seats=TWO_PEOPLE, seed=3), Random(1)
    reader, uncovered, covers = Reader(table), None, 0
    for _ in range(120):
        cover = [each["send"] for each in reader.having("send") if each["send"]["action"] == "uncover"]
        if cover and rng.random() < 0.5:
            uncovered = table.state.turn
            reader.send(cover[0])
        elif reader.moves and rng.random() < 0.7:
            reader.play()
            reader.wait()
        else:
            reader.send({"action": "step", "to": rng.choice(["back", "forward", "last"])})
        if "Pass the device" in reader.text:
            uncovered, covers = None, covers + 1
        others = {card for seat, hand in enumerate(table.state.hands) if seat != uncovered for card in hand}
        assert not reader.cards & orders(others - {table.state.layout.trump_card})
    assert covers > 10


@pytest.mark.parametrize(
    "replace",
    [
        lambda reader: reader.click("New deal"),
        lambda reader: load(reader, (SAMPLES / "record-1-koshka.json").read_bytes()),
        lambda reader: reader.send({"action": "make", "value": {"name": "ours"}}),
    ],
)
def test_whatever_replaces_a_game_can_be_undone_even_twice_over_and_after_a_reload(serve, replace):
    serve()
    table = Table(ROAD)
    reader = Reader(table)
    reader.play("play 6♠")
    reader.click("First")
    reader.play("play A♣")
    before = table.record, table.state
    replace(reader), replace(reader)
    assert (table.record != before[0], reader.problem) == (True, None)
    serve()
    table = Table(ROAD)
    reader = Reader(table)
    reader.click("Undo this deal"), reader.click("Undo this deal")
    assert (table.record, table.state) == before


def test_undoing_keeps_a_game_that_somebody_has_played_in():
    table = Table(ROAD)
    reader = Reader(table)
    reader.click("New deal")
    reader.wait()
    reader.play()
    played = table.state
    reader.click("Undo this deal")
    assert table.state == ROAD
    reader.click("Undo this deal")
    assert table.state == played


@pytest.mark.parametrize(("seats", "stays_open"), [(TWO_PEOPLE, False), (["person", "lowest"], True)])
def test_with_two_people_a_new_deal_is_closed(seats, stays_open):
    table = Table(ROAD, seats=seats, open_cards=True)
    reader = Reader(table)
    reader.click("New deal")
    assert (table.open_cards, len(reader.cards) > 1) == (stays_open, stays_open)


def test_a_downloaded_game_of_two_people_waits_on_its_line():
    table = Table(ROAD, seats=TWO_PEOPLE)
    table.play("6♠")
    table.step = 0
    table.play("A♣")
    content, other = download(table), Table()
    assert (json.loads(content)["version"], Record.loads(content)) == (1, table.record)
    reader = Reader(other)
    load(reader, content)
    reader.wait()
    assert (other.state, names(reader), reader.cards) == (
        table.state,
        ["Player 0", "Player 1"],
        orders(ROAD.hands[0][-1:]),
    )


@pytest.mark.parametrize("extra", [None, 3, {"seats": ["chess"] * 2, "path": []}, {"seats": 1, "path": [7]}])
def test_any_record_waits_and_its_seats_can_be_changed(extra):
    table = Table()
    reader = Reader(table)
    load(reader, json.dumps(json.loads(Record.of(ROAD.play("6♠")).dumps()) | {"table": extra}).encode())
    reader.wait()
    reader.unfold(CHOOSE)
    reader.choose("Player 1", "person")
    reader.click("Change seats in this game")
    assert (table.state, names(reader), reader.problem) == (ROAD.play("6♠"), ["Player 0", "Player 1"], None)


@pytest.mark.parametrize(
    ("version", "state", "seated"),
    [(1, FREE.play("A♣"), ["Player 0", "Player 1"]), (2, ROAD.play("6♠"), ["Player 1", "Player 0"])],
)
def test_the_samples_of_a_download_open(version, state, seated):
    table = Table()
    reader = Reader(table)
    load(reader, (SAMPLES / f"download-{version}.json").read_bytes())
    assert (table.state, names(reader)) == (state, seated)


@pytest.mark.parametrize(
    ("change", "said"), [({"order": [0, 0]}, "seating"), ({"losses": 3}, "seating"), ({"version": 3}, "needs a newer")]
)
def test_a_download_whose_seating_cannot_be_read_is_refused(change, said):
    saved = json.loads((SAMPLES / "download-2.json").read_bytes())
    reader = Reader(table := Table(ROAD))
    load(reader, json.dumps(saved | {"table": saved["table"] | change}).encode())
    assert (said in reader.problem, table.state) == (True, ROAD)


def test_each_table_of_a_served_page_comes_back_unless_its_cell_has_changed(serve):
    def page(last_seed):
        serve()
        tables = [Table(ROAD), Table(ROAD), Table("road"), Table(ROAD, remember=False), Table("road", seed=last_seed)]
        return tables, list(map(Reader, tables))

    first, readers = page(1)
    readers[0].play("play 6♠"), readers[1].play("play A♣"), readers[3].play(), readers[4].click("New deal")
    states = [table.state for table in page(2)[0]]
    assert states == [*(table.state for table in first[:3]), ROAD, cardgames.game("road").deal(2)]


def test_a_readers_own_bot_comes_back(serve):
    for _ in range(2):
        serve()
        table = Table(FREE, seats=["person", lambda view, rng: "take"])
        reader = Reader(table)
    reader.play("play 6♠")
    reader.wait()
    assert str(table.state.last.move) == "take"


def test_a_table_that_code_plays_on_starts_afresh(serve):
    for _ in range(2):
        serve()
        table = Table(ROAD)
        Reader(table)
        table.play("6♠")
        assert table.step == 1


@pytest.mark.parametrize(
    ("version", "shown", "seated"),
    [
        (1, "Branches at move 1", ["Player 0", "Bot 1"]),
        (2, "You — 0, Bot 1 — 1, Bot 2 — 0", ["Bot 1", "Bot 2", "Player 0"]),
        (3, "Player 0 — 2, Player 1 — 1", ["Player 1", "Player 0"]),
    ],
)
def test_the_samples_of_a_served_table_open(serve, tmp_path, version, shown, seated):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / f"{'0' * 32}.json").write_bytes((SAMPLES / f"table-{version}.json").read_bytes())
    reader = Reader(Table(remember=True))
    assert (shown in reader.text, names(reader)) == (True, seated)


def test_a_served_table_from_before_beating_was_compulsory_is_found_under_the_name_that_it_had(serve, tmp_path):
    serve()
    (tmp_path / "tables").mkdir()
    sample = (SAMPLES / "table-2-free-taking.json").read_bytes()
    (tmp_path / "tables" / f"{'0' * 32}-b454323a0fe672cf-1.json").write_bytes(sample)
    table, beside = (Table("road", seats=TWO_PEOPLE, seed=7, must_beat=must) for must in (True, False))
    Reader(beside), Reader(table)
    assert (table.state, beside.step) == (cardgames.game("road", must_beat=False).deal(7).play("6♦").play("take"), 0)


def visit(table, tab, browser="ours"):
    deliver(table, {"action": "browser", "name": browser, "tabs": []}, ())
    return Reader(table, tab=tab * 32)


@pytest.mark.parametrize("page", ["01-akulina.ipynb", "apps/play.ipynb", "JupyterLab"])
def test_a_closed_tab_or_a_restart_loses_no_game(serve, monkeypatch, page):
    def table():
        serve()
        return Table(ROAD, seats=TWO_PEOPLE, **({"remember": True} if "apps" in page else {}))

    monkeypatch.setenv("SCRIPT_NAME", "" if page == "JupyterLab" else f"/voila/render/{page}")
    monkeypatch.setenv("JPY_SESSION_NAME", "mine.ipynb")
    first = visit(table(), "a")
    first.click("Show the cards of Player 0")
    first.play("play 6♠")
    assert "Your last game" not in first.text
    assert ("Your last game" in visit(table(), "b", browser="another").text) == (page == "JupyterLab")
    visit(table(), "c").click("Close")
    for _ in ("a new tab", "and its reload"):
        reader = visit(table(), "d")
        assert ("Your last game here was Road Durak, after 1 move." in reader.text, reader.widget.step) == (True, 0)
    reader.click("Continue it")
    assert (reader.widget.state, "Pass the device to Player 1" in reader.text) == (ROAD.play("6♠"), True)
    assert "Your last game" not in reader.text


def test_a_game_on_offer_is_not_lost_by_playing_the_new_one(serve):
    for tab, move in [("a", "play 6♠"), ("b", "play A♣"), ("b", None)]:
        serve()
        reader = visit(Table(ROAD), tab)
        if move:
            reader.play(move)
        assert "Your last game" not in reader.text
    reader.click("Undo this deal")
    assert reader.widget.state == ROAD.play("6♠")


def test_a_tab_that_has_played_on_from_a_link_says_so_and_offers_the_links_position(serve, monkeypatch):
    def opened():
        serve()
        return visit(Table(ROAD, remember=True), "a")

    monkeypatch.setenv("SCRIPT_NAME", "/voila/render/apps/play.ipynb")
    opened()
    reader = opened()
    assert "in the link" not in reader.text
    reader.play("play 6♠")
    reader = opened()
    assert ("not the position in the link" in reader.text, reader.widget.step) == (True, 1)
    reader.click("Open the link's position")
    assert reader.widget.state == ROAD
    reader.click("Undo this deal")
    assert reader.widget.state == ROAD.play("6♠")


def test_a_variant_stays_in_the_list_with_its_options_after_another_game_and_a_reload(serve):
    def opened():
        serve()
        reader = Reader(Table("simple", seed=1))
        reader.unfold(CHOOSE)
        return reader

    reader = opened()
    reader.send({"action": "make", "value": {"name": "ours", "hand": "4"}})
    reader.choose("Pack", "52")
    reader.choose("Game", "road")
    reader.click("Deal")
    for each in (opened(), reader):
        each.choose("Game", "ours")
        each.click("Deal")
        assert each.widget.state.game == cardgames.variant("simple", "ours", hand=4, deck=52)

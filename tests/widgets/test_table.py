import re
import threading
from pathlib import Path

import pytest

import cardgames
from cardgames import BadInput, Pairing, Record, bots, position
from tests.test_records import SAMPLES
from tests.widgets.private_parts import living_widgets
from tests.widgets.reader import Reader
from widgets import Table

ROAD = position("road", trump="♥", hands=["6♠ 9♦ A♣", "7♠ 8♦ K♣"])
FREE = position("road", trump="♥", hands=["6♠ 9♦ A♣", "7♠ 8♦ K♣"], must_beat=False)


def orders(cards):
    return {card.order for card in cards}


@pytest.mark.slow
@pytest.mark.parametrize("name", cardgames.games())
def test_every_game_is_played_to_its_end_in_russian_with_a_button_for_each_move(name):
    table = Table(name, seed=1)
    reader = Reader(table, lang="ru-RU")
    reader.wait()
    while reader.state == "turn":
        assert set(reader.moves) == set(map(str, table.state.legal_moves()))
        assert not re.findall(r"[A-Za-z]{2,}", reader.text.replace("English", ""))
        reader.play(str(bots.get("lowest")(table.state.view(0), None)))
        reader.wait()
    assert (reader.state, reader.problem, table.state.over) == ("over", None, True)


def test_a_readers_variant_plays_with_no_other_change():
    table = Table(Pairing("suits", deck=24, odd="Joker", pairs=lambda a, b: a.suit == b.suit), seed=1)
    reader = Reader(table)
    reader.finish()
    reader.unfold("Choose a game and players")
    reader.choose("Players", "4")
    reader.click("Deal")
    assert (table.state.game.name, table.state.game.players) == ("suits", 4)


def test_a_repeated_or_stale_click_does_nothing():
    table = Table(ROAD, seats=["person", "person"], open_cards=True)
    reader = Reader(table)
    first, other = reader.moves["play 6♠"], reader.moves["play 9♦"]
    for click in (first, first, other):
        reader.send(click)
    assert (table.state.move_count, reader.problem) == (1, None)


def test_a_barred_card_names_its_rule():
    reader = Reader(Table(ROAD.play("6♠")))
    reader.click("8 of diamonds, cannot be played")
    assert "8♦ does not beat 6♠" in reader.problem
    assert [each["data-rule"] for each in reader.having("data-rule")] == ["D1"]


def test_a_failing_bot_shows_on_the_table_and_stops():
    reader = Reader(Table(ROAD, seats=[lambda view, rng: 1 / 0, "person"]))
    reader.wait()
    assert "ZeroDivisionError" in reader.problem
    assert not reader.having("after")


def test_the_table_answers_while_a_bot_thinks_and_drops_a_move_that_comes_too_late():
    may_answer, before = threading.Event(), set(threading.enumerate())
    table = Table(ROAD.play("6♠"), seats=["person", lambda view, rng: may_answer.wait(60) and "take"])
    reader = Reader(table)
    reader.send(reader.having("after")[0]["after"][1], wait=False)
    reader.click("First")
    assert reader.state == "turn"
    may_answer.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
    assert table.record.state.move_count == 1


def test_going_back_and_playing_another_move_keeps_the_first_line():
    table = Table(ROAD)
    reader = Reader(table)
    reader.finish()
    first_end = table.state
    reader.click("First")
    reader.play("play A♣")
    reader.wait()
    assert "Branches at move 1" in reader.text
    assert (table.record.state, len(Record.loads(table.record.dumps()).lines())) == (first_end, 2)
    reader.click("play 6♠")
    reader.click("Last")
    assert table.state == first_end


def test_a_record_waits_at_its_deal_and_autoplay_runs_to_its_end():
    record = Record.load(SAMPLES / "record-1-koshka.json")
    table = Table(record)
    reader = Reader(table)
    reader.wait()
    assert table.state.move_count == 0
    reader.click("Autoplay")
    reader.wait()
    assert table.state == record.state


def test_eyes_show_one_hand_or_plainly_all():
    reader = Reader(Table(ROAD))
    assert reader.cards == orders(ROAD.hands[0])
    reader.choose("Whose cards to show", "1")
    assert (reader.cards, reader.moves) == (orders(ROAD.hands[1]), {})
    assert "Through the eyes of Bot 1" in reader.text
    reader.choose("Whose cards to show", "open")
    assert reader.cards == orders(ROAD.hands[0] + ROAD.hands[1])
    assert "All cards are open" in reader.text


def test_people_at_one_screen_pass_the_device_behind_a_cover():
    reader = Reader(Table(ROAD, seats=["person", "person"]))
    assert (reader.cards, reader.moves) == (set(), {})
    reader.click("Show the cards of Player 0")
    reader.play("play 6♠")
    assert reader.cards == orders(ROAD.hands[0])
    reader.wait()
    assert reader.cards == orders(cardgames.cards("6♠"))
    assert "Pass the device to Player 1" in reader.text
    reader.click("Show the cards of Player 1")
    assert set(reader.moves) == {"play 7♠"}


def test_nobody_has_to_click_pass_with_nothing_to_add():
    table = Table(position("podkidnoy", trump="♥", hands=["6♠ A♣", "7♠ 8♦ 9♦"]))
    reader = Reader(table)
    reader.play("play 6♠")
    reader.wait()
    assert [str(step.move) for step in table.state.history[1:4]] == ["play 6♠", "play 7♠", "pass"]


def wearers(reader):
    return re.findall(r"(You|Bot \d) (?:out|\d+ cards?) +(?:draws?|offers?)? *in the headscarf", reader.text)


def test_the_headscarf_stays_until_the_next_akulina():
    table = Table(position("akulina", hands=["7♠ Q♠", "7♥", "8♠ 8♥"]), seed=1)
    reader = Reader(table)
    assert wearers(reader) == []
    for games in range(6):
        reader.finish()
        loser = [["Bot 0", "You", "Bot 2"][(table.state.loser + games) % 3]]
        assert wearers(reader) == loser
        reader.click("Play again")
        assert table.state.over or wearers(reader) == loser


def test_a_game_is_chosen_without_code_and_only_dealing_ends_the_old_one():
    table = Table(ROAD)
    reader = Reader(table)
    reader.unfold("Choose a game and players")
    for label, value in [("Game", "koshka"), ("Players", "5"), ("A pair shares", "colour"), ("Player 3", "search")]:
        reader.choose(label, value)
    reader.choose("Pack", "24")
    assert ("2 to 4 players" in reader.problem, table.state) == (True, ROAD)
    reader.click("Deal")
    assert table.state.game == cardgames.game("koshka", 5, pairs="colour")


@pytest.mark.parametrize(("title", "inside"), [("Choose a game and players", "Bot: search"), ("The rules", "G4")])
def test_a_fold_is_filled_only_while_it_is_open(title, inside):
    reader = Reader(Table(ROAD))
    assert inside not in reader.text
    reader.unfold(title)
    assert inside in reader.text
    reader.unfold(title, opened=False)
    assert inside not in reader.text


def test_a_bad_file_gets_a_sentence_and_the_game_stays():
    table = Table(ROAD)
    reader = Reader(table, lang="ru")
    reader.send({"action": "load"}, [memoryview(b"hello")])
    with pytest.raises(BadInput) as refusal:
        Record.loads(b"hello")
    assert (refusal.value.words("ru") in reader.problem, table.state) == (True, ROAD)


def test_the_hint_puts_a_chance_on_every_move():
    reader = Reader(Table(position("circular", hands=["6♠ 9♦ A♣", "7♠ 8♦ K♣"], stock="7♦ 8♣ 6♥")))
    reader.click("Hint")
    assert [bool(re.search(r"chance of losing \d+%", each["aria-label"])) for each in reader.having("data-move")] == [
        True
    ] * 3


def test_bots_that_circle_stop_and_say_so():
    table = Table(position("road", trump="♣", hands=["7♠ 8♦", "7♥ 9♥", "6♠ 7♦"]), seats=["lowest"] * 3)
    reader = Reader(table)
    reader.wait()
    assert (table.state.move_count, "going round in a circle" in reader.text) == (13, True)


def test_a_remembered_table_comes_back_on_its_branch_for_the_same_tab_only():
    table = Table(ROAD, remember=True)
    reader = Reader(table, tab="a" * 32)
    reader.play("play 6♠")
    reader.click("First")
    reader.play("play A♣")
    again, other = Table(remember=True), Table(remember=True)
    Reader(again, tab="a" * 32), Reader(other, tab="b" * 32)
    assert (again.record, again.state) == (table.record, table.state)
    assert other.state.game.name == "akulina"


def test_a_remembered_table_of_version_1_opens(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDGAMES_STATE", str(tmp_path))
    (tmp_path / "tables").mkdir()
    Path(tmp_path, "tables", "c" * 32 + ".json").write_bytes((SAMPLES / "table-1.json").read_bytes())
    table = Table(remember=True)
    Reader(table, tab="c" * 32)
    assert (str(table.state.last.move), len(table.record.lines())) == ("play A♣", 2)


def test_a_tab_cannot_name_a_path(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDGAMES_STATE", str(tmp_path / "state"))
    reader = Reader(Table(ROAD, remember=True), tab="../../escaped")
    reader.play()
    assert {file.parent for file in tmp_path.rglob("*.json")} == {tmp_path / "state" / "tables"}


def test_new_games_make_no_new_widgets_and_closing_leaves_none():
    before = living_widgets()
    reader = Reader(Table())
    with_table = living_widgets()
    for _ in range(20):
        reader.click("New deal")
    assert living_widgets() == with_table
    reader.widget.close()
    assert living_widgets() == before


def test_the_still_picture_shows_only_what_the_table_does():
    closed, opened = (Table(ROAD, open_cards=choice)._repr_mimebundle_()[0]["text/html"] for choice in (False, True))
    assert ("A♣" in closed, "K♣" in closed, "K♣" in opened) == (True, False, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"game": "akulna"}, "akulina"),
        ({"players": 3, "seats": ["person"]}, "3 seats"),
        ({"seats": ["person", "lowst"]}, "lowest"),
        ({"game": ROAD, "players": 3}, "already"),
        ({"game": ROAD, "step": 1}, "no step 1"),
        ({"eyes": 3}, "no seat 3"),
        ({"lang": "de"}, "not 'de'"),
        ({"pace": "fast"}, "seconds"),
    ],
)
def test_a_mistake_in_the_call_gets_a_sentence(arguments, said):
    with pytest.raises(BadInput, match=said):
        Table(**arguments)


@pytest.mark.parametrize(("answer", "label"), [("7♠", "Бито"), ("take", "Пас")])
def test_in_russian_a_pass_is_named_by_how_the_attack_stands(answer, label):
    start = cardgames.position("podkidnoy", trump="♥", hands=["6♠ 9♦", "7♠ 8♦"]).play("6♠").play(answer)
    reader = Reader(Table(start, seats=["person", "lowest"], step=2), lang="ru")
    assert [each["aria-label"] for each in reader.having("data-move")] == [label]

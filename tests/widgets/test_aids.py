from random import Random

import pytest

import cardgames
from cardgames import bots, position
from tests.widgets.reader import Reader, elements, text_of
from widgets import Table

WON = position("road", trump="♥", hands=["6♠ A♦", "7♠"])


def labels(reader, tag):
    return [node[1].get("aria-label") for node in elements(reader.page["body"]) if node[0] == tag]


def buttons(reader):
    return [text_of(node) for node in elements(reader.page["body"]) if node[0] == "button"]


def test_a_solved_hint_shows_results_and_no_percentages():
    reader = Reader(Table(WON))
    reader.click("Hint")
    assert {"6 of spades; loses to best play", "ace of diamonds; wins with best play"} <= {*labels(reader, "button")}
    assert ("✓ wins" in reader.text, "%" in reader.text) == (True, False)


def test_a_hints_percentages_are_explained():
    reader = Reader(Table(position("podkidnoy", hands=["6♠ A♥", "9♦ K♦"], stock="A♦ 8♦ 7♥ 6♥")))
    reader.click("Hint")
    assert ("your chance of losing" in reader.text, "✓" in reader.text) == (True, False)


def test_a_review_marks_the_blunder_and_lets_the_player_try_again():
    reader = Reader(table := Table(WON))
    assert "Review" not in buttons(reader)
    reader.play("play 6♠")
    reader.finish()
    reader.click("Review")
    assert "Move 1, you: play 6♠. A win became a loss." in reader.text
    reader.click("Try again")
    assert (table.step, reader.state) == (0, "turn")
    reader.play("play A♦")
    reader.finish()
    assert (table.state.loser, len(table.record.lines()), len(reader.having("data-blunder"))) == (1, 2, 1)
    reader.click("Review")
    assert "No move changed that." in reader.text
    reader.click("Play again")
    assert "solved" not in reader.text


@pytest.mark.parametrize(("name", "players"), [("akulina", 2), ("road", 3)])
def test_only_a_durak_for_two_has_a_review(name, players):
    reader = Reader(Table(bots.play_out(cardgames.game(name, players).deal(1), "random", Random(1))))
    assert (reader.state, "Review" in buttons(reader)) == ("over", False)
    assert ("Count cards" in buttons(reader)) == (name == "road")


def test_the_map_shows_what_the_viewer_can_work_out_and_no_more():
    def map_of(hand, stock):
        state = position("circular", hands=["9♠ 6♣", hand, "A♠"], stock=f"{stock} 6♥").play("9♠").play("take")
        reader = Reader(Table(state, seats=["lowest", "lowest", "person"]))
        reader.click("Count cards")
        reader.click("Bot 1")
        return labels(reader, "td")

    found = map_of("7♦ 8♠", "10♠ 7♥ 8♦")
    assert found == map_of("7♦ 8♦", "7♥ 8♠ 10♠")
    assert {"9 of spades: 100%", "8 of spades: 50%", "10 of spades: 0%", "ace of spades: held by you"} <= {*found}
    assert "king of clubs: out of play" in found


def test_the_map_shows_no_hand_while_the_device_changes_hands():
    reader = Reader(Table("podkidnoy", seats=["person"] * 2, seed=1))
    reader.click("Count cards")
    assert (len(labels(reader, "td")), "●" in reader.text) == (36, False)

"""Mistakes in a call to a widget or a story, and the odd arguments that are no mistakes."""

import numpy as np
import pytest

from cardgames import BadInput, Record, game, position
from chapters.stories import Story, drawn, played
from tests.widgets.reader import Reader
from widgets import Compare, Table
from widgets.address import Address

ROAD = position("road", trump="♥", hands=["6♠ 9♦ A♣", "7♠ 8♦ K♣"])
AKULINA = position("akulina", hands=["7♠ Q♠", "7♥"])


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: Table(seats=3), "seats are a list"),
        (lambda: Table(ROAD, seats="person"), "seats are a list"),
        (lambda: Table(ROAD, seats=[None, "person"]), "no bot None"),
        (lambda: Table(ROAD, step=0.5), "no step 0.5"),
        (lambda: Table(ROAD, eyes=[0]), "no seat"),
        (lambda: Table(pace=float("nan")), "seconds"),
        (lambda: Story(game("road")), "must be a position"),
        (lambda: Story(ROAD, seats=True), "seats are a list"),
        (lambda: drawn(game("akulina"), "7♠"), "must be a position"),
        (lambda: drawn(AKULINA, "A♦"), "A♦ cannot be drawn"),
        (lambda: drawn(ROAD, "6♠"), "6♠ cannot be drawn"),
        (lambda: played(None, "6♠"), "must be a position"),
        (lambda: played(ROAD, ["6♠", "7♠"]), "one text with commas"),
    ],
)
def test_a_mistake_gets_a_sentence(call, said):
    with pytest.raises(BadInput, match=said):
        call()


def test_numpy_numbers_give_the_same_table_as_plain_ones():
    def shown(number):
        table = Table(played(ROAD, "6♠, 7♠"), step=number(1), eyes=number(1), pace=number(2), seed=number(3))
        return Reader(table).text

    assert shown(np.int64) == shown(int)
    assert "Through the eyes of" in Reader(Table(ROAD, eyes=np.int64(1))).text


def test_a_table_with_a_numpy_seed_is_remembered():
    table, again = Table("road", seed=np.int64(3), remember=True), Table(remember=True)
    Reader(table, tab="d" * 32), Reader(again, tab="d" * 32)
    assert again.record == table.record


@pytest.mark.parametrize("seed", ["Monday", np.int64(3)])
def test_a_comparison_deals_again_after_any_seed(seed):
    reader = Reader(Compare("road", "circular", seed=seed))
    before = reader.page["body"]
    reader.click("Another deal")
    assert (reader.problem, reader.page["body"] != before) == (None, True)


def test_a_story_takes_a_record_too():
    assert Story(Record.of(played(ROAD, "6♠, 7♠"))).state == ROAD


@pytest.mark.parametrize("query", ["game=", "game=chess", "game=%ff%00", "&&=&game", "game=" + "x" * 10_000])
def test_a_mistyped_address_still_opens_a_game(monkeypatch, query):
    monkeypatch.setenv("QUERY_STRING", query)
    assert Address().game() == game("akulina")

from dataclasses import fields
from string import Formatter

import pytest

import cardgames
from cardgames import position
from cardgames.cards import Hand
from cardgames.engine import events
from tests.playthroughs.write import kept_games
from tests.rules.support import after, draw, stacked

KINDS = [kind for kind in vars(events).values() if isinstance(kind, type) and hasattr(kind, "says")]


def journeys(step):
    return [
        (start, end, size, Hand(cards).words()) for each in step.events for start, end, size, cards in each.journeys()
    ]


def test_a_take_says_which_cards_came_from_the_table_and_which_from_the_pile_and_the_stock():
    start = position("circular", pile="6♣ 7♣", stock="9♦ A♥", hands=["6♠ 8♠ 8♦", "7♠ 9♠ J♠"], must_beat=False)
    assert journeys(after(start, "6♠", "take").last) == [
        ("table", 1, 1, "6♠"),
        ("pile", 1, 2, "6♣ 7♣"),
        ("stock", 0, 1, "9♦"),
    ]


def test_a_seat_is_told_the_cards_of_a_journey_only_if_it_saw_them():
    state = draw(position("akulina", hands=["J♠ 8♠ Q♠", "J♥ 9♠", "8♥ 9♥"]), "J♠")
    assert journeys(state.view(1).last) == journeys(state.last) == [(0, 1, 1, "J♠"), (1, "laid", 2, "J♠ J♥")]
    assert journeys(state.view(0).last) == [(0, 1, 1, "J♠"), (1, "laid", 2, "")]
    assert journeys(state.view(2).last) == [(0, 1, 1, ""), (1, "laid", 2, "")]


def test_the_deal_tells_each_seat_its_own_cards():
    state = cardgames.game("circular").deal(deck=cardgames.game("circular").pack)
    assert journeys(state.last) == [("stock", 0, 3, "6♠ 6♦ 7♠"), ("stock", 1, 3, "6♥ 6♣ 7♥")]
    assert journeys(state.view(1).last) == [("stock", 0, 3, ""), ("stock", 1, 3, "6♥ 6♣ 7♥")]


@pytest.mark.slow
def test_no_kind_of_event_is_declared_that_never_happens():
    ends = [end for name in cardgames.games() for _, end in kept_games(name)]
    ends.append(stacked(cardgames.game("circular"), "6♠ 7♠ 8♠ 9♠ 10♠ J♠ A♥"))
    happened = {type(event) for end in ends for step in end.history for event in step.events}
    assert set(KINDS) - happened == {events.Resumed}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_a_sentence_names_only_its_events_fields(kind):
    sentences = kind.says.en + (kind.says_with_cards.en if kind.says_with_cards else "")
    blanks = {name.partition(".")[0] for _, name, _, _ in Formatter().parse(sentences) if name}
    assert blanks <= {each.name for each in fields(kind)} | {"n", "cards", "suit"}

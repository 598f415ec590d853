from collections import Counter
from random import Random

import pytest

import cardgames
from cardgames.analysis import odds
from chapters.exits import first_to_leave

GROUPS = [[0, 3], [1], [2]]


@pytest.mark.slow
@pytest.mark.parametrize("after_out", ["draw", "offer"])
def test_the_ways_add_up_to_the_odds_and_are_those_of_the_engine(after_out):
    game, games = cardgames.game("akulina", players=4, deck=24, start="offer", after_out=after_out), 3000
    ways, seen, rng = first_to_leave(game, GROUPS), Counter(), Random(1)
    assert [sum(way.loss[seat] for way in ways) for seat in range(4)] == pytest.approx(odds(game).loss)
    for seed in range(games):
        state, first = game.deal(seed), []
        while True:
            first = first or [n for n, group in enumerate(GROUPS) if not any(state.hands[seat] for seat in group)]
            if state.over:
                break
            state = state.play(rng.choice(state.legal_moves()))
        seen[first[0], state.loser] += 1 / games
    for number, way in enumerate(ways):
        assert way.chance == pytest.approx(sum(way.loss))
        assert [seen[number, seat] for seat in range(4)] == pytest.approx(way.loss, abs=0.025)


@pytest.mark.parametrize(("name", "groups"), [("koshka", [[0]]), ("road", [[0]]), ("vedma", [[2]]), ("vedma", [0])])
def test_what_cannot_be_solved_is_refused(name, groups):
    with pytest.raises(cardgames.BadInput):
        first_to_leave(cardgames.game(name, 2), groups)

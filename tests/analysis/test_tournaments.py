import sys
from collections import Counter
from itertools import product

import pytest

from cardgames import BadInput, Record, bots, game
from cardgames.analysis import Match, tournament, wilson
from cardgames.analysis.matches import DRAW, FIRST, SECOND
from cardgames.analysis.tournaments import judged


def match_of(first_twice=0, second_twice=0, one_each=0, first_once=0, second_once=0):
    deals = {
        (FIRST, FIRST): first_twice,
        (SECOND, SECOND): second_twice,
        (FIRST, SECOND): one_each,
        (DRAW, FIRST): first_once,
        (DRAW, SECOND): second_once,
    }
    return Match(("a", "b"), Counter(deals), (0, 0))


def test_a_real_difference_is_found():
    (match,) = tournament("podkidnoy", ["random", "lowest"], deals=30, seed=1).matches
    assert match.better == "lowest"
    assert sum(match.losses) + match.draws + match.unfinished == 60
    assert 0.5 < match.interval.low < match.share < match.interval.high


@pytest.mark.parametrize(("name", "players"), [("road", 2), ("circular", 3), ("akulina", 4)])
def test_the_luck_of_deal_and_seat_cancels_out(name, players):
    (match,) = tournament(name, ["lowest", "lowest"], deals=15, seed=1, players=players).matches
    assert match.bots == ("lowest", "lowest 2")
    assert match.losses[0] == match.losses[1] > 0
    assert (match.p_value, match.better) == (1, None)


@pytest.mark.parametrize(
    "counts", [(0, 6, 3, 0, 0), (1, 4, 2, 2, 1), (3, 1, 0, 4, 0), (0, 0, 0, 1, 5), (0, 0, 4, 0, 0)]
)
def test_the_p_value_is_the_share_of_name_swaps_that_give_as_large_a_gap(counts):
    match = match_of(*counts)
    gaps = [2] * (counts[0] + counts[1]) + [1] * (counts[3] + counts[4])
    swaps = [abs(sum(each)) for each in product(*((gap, -gap) for gap in gaps))]
    seen = abs(match.losses[0] - match.losses[1])
    assert match.p_value == pytest.approx(sum(gap >= seen for gap in swaps) / len(swaps))


def test_two_games_with_one_loser_count_for_less_than_two_games():
    assert match_of(10, 10).interval == pytest.approx(wilson(10, 20))
    assert match_of(one_each=20).interval == pytest.approx(wilson(20, 40))


def test_more_matches_need_stronger_evidence():
    doubtful, even = match_of(second_twice=6), match_of(3, 3)
    assert judged([doubtful])[0].better == "a"
    assert judged([doubtful, even, even])[0].better is None


def raises_late(view, rng):
    if len(view.history) > 6:
        raise LookupError("no\nidea")
    return bots.get("lowest")(view, rng)


@pytest.mark.parametrize(
    ("bot", "problem"),
    [
        (raises_late, "raised LookupError: no idea"),
        (lambda view, rng: sys.exit(1), "raised SystemExit"),
        (lambda view: None, "raised TypeError"),
        (lambda view, rng: None, "returned None"),
        (lambda view, rng: view.legal_moves(), "is not a move"),
        (lambda view, rng: "play 2♠", "returned 'play 2♠'"),
    ],
)
def test_a_failing_bot_is_reported_with_the_position_and_the_rest_goes_on(bot, problem):
    result = tournament("road", {"mine": bot, "low": "lowest", "any": "random"}, deals=4, seed=1)
    assert [match.forfeits for match in result.matches] == [(8, 0), (8, 0), (0, 0)]
    assert result.matches[0].losses == (8, 0)
    assert sum(result.matches[2].losses) + result.matches[2].draws == 8
    assert len(result.faults) == 3
    fault = result.faults[0]
    assert fault.bot == "mine"
    assert problem in fault.problem
    assert Record.of(fault.state).state == fault.state
    assert repr(fault.state) in repr(result)


def test_unfinished_games_decide_nothing():
    (match,) = tournament("road", deals=3, max_moves=2).matches
    assert (match.losses, match.unfinished, match.interval, match.better) == ((0, 0), 6, (0, 1), None)


@pytest.mark.parametrize("entrants", [[], ["lowest"], "lowest", raises_late])
def test_a_tournament_needs_two_bots(entrants):
    with pytest.raises(BadInput, match="two bots or more"):
        tournament("road", entrants)


def test_a_tournament_needs_a_game_and_not_a_position():
    with pytest.raises(BadInput, match="not a position"):
        tournament(game("road").deal(1))

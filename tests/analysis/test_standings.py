from random import Random

import pytest

from cardgames.analysis import tournament
from cardgames.analysis.standings import Outcome, standings_of


def broken(view, rng):
    return "nonsense"


def test_a_tournament_ranks_its_bots_and_its_matches_add_up():
    bots = {"broken": broken, "random": "random", "lowest": "lowest", "twin": "lowest"}
    result = tournament("podkidnoy", bots, deals=30, seed=1, progress=False)
    assert {bot: (it.place, it.places) for bot, it in result.standings.items()} == {
        "lowest": (1, (1, 2)),
        "twin": (1, (1, 2)),
        "random": (3, (3, 3)),
        "broken": (4, (4, 4)),
    }
    assert list(result.standings) == ["lowest", "twin", "random", "broken"]
    for bot, it in result.standings.items():
        assert it.lost == sum(match.losses[match.bots.index(bot)] for match in result.matches if bot in match.bots)
        assert (it.games, it.forfeits) == (180, 180 * (bot == "broken"))
        assert it.interval.low <= it.share <= it.interval.high
    assert "could be" in result.words()
    assert "Chart of the standings: 1. lowest loses" in result._repr_html_()


@pytest.mark.parametrize("deals", [2, 4, 5, 8])
def test_the_standings_of_two_bots_agree_with_their_match(deals):
    result = tournament("podkidnoy", ["lowest", "random"], deals=deals, seed=1, progress=False)
    match, lowest = result.matches[0], result.standings["lowest"]
    assert (lowest.share, lowest.interval) == (match.share, match.interval)
    assert (lowest.places == (1, 1)) == (match.better == "lowest")


def test_equal_bots_are_seldom_told_apart_and_the_intervals_hold():
    rng, bots, told_apart, missed = Random(1), "abcde", 0, 0
    for _ in range(200):
        outcomes = []
        for deal in range(40):
            for place, first in enumerate(bots):
                second, lost = bots[(place + 1 + deal % 4) % 5], rng.random() < 0.5
                outcomes += [Outcome(first, deal, lost, not lost), Outcome(second, deal, not lost, lost)]
        standings = standings_of(bots, outcomes).values()
        told_apart += any(it.places != (1, 5) for it in standings)
        missed += sum(not it.interval.low <= 0.5 <= it.interval.high for it in standings)
    assert told_apart <= 0.05 * 200
    assert missed <= 0.06 * 1000

"""Seeded games against figures that were worked out elsewhere. Each may be off by 3.5 standard errors."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest

from cardgames import bots, game, position

pytestmark = pytest.mark.slow

GAMES = 2500
EXACT = [
    ({"players": 2}, [0.493529882, 0.506470118], 5.920409909),
    ({"players": 3}, [0.416780390, 0.226209186, 0.357010424], 13.286732616),
    ({"players": 4}, [0.146460085, 0.280869723, 0.395854234, 0.176815958], 20.927238591),
    ({"players": 2, "keep_club_queen": True}, [0.736258125, 0.263741875], None),
]


def agrees(count, chance, games=GAMES):
    return abs(count / games - chance) < 3.5 * sqrt(chance * (1 - chance) / games)


@pytest.mark.parametrize("place", ["any", 0, -1])
@pytest.mark.parametrize(("options", "losses", "draws"), EXACT)
def test_akulina_has_the_exact_odds_whichever_card_is_drawn(options, losses, draws, place):
    bot = "random" if place == "any" else lambda view, rng: view.legal_moves()[place]
    akulina, rng = game("akulina", **options), Random(1)
    losers, lengths = Counter(), []
    for seed in range(GAMES):
        end = bots.play_out(akulina.deal(seed), bot, rng)
        losers[end.loser] += 1
        lengths.append(end.move_count)
    assert all(agrees(losers[seat], chance) for seat, chance in enumerate(losses))
    assert draws is None or abs(mean(lengths) - draws) < 3.5 * stdev(lengths) / sqrt(GAMES)


@pytest.mark.parametrize(("pairs", "escape"), [(1, 1 / 3), (2, 1 / 4), (3, 2 / 5), (4, 1 / 3)])
def test_the_two_player_formula(pairs, escape):
    written = [[f"{6 + n}♠" for n in range(pairs)] + ["Q♠"], [f"{6 + n}♥" for n in range(pairs)]]
    ends = (bots.play_out(position("akulina", hands=written, seed=seed), "lowest") for seed in range(800))
    assert agrees(sum(end.loser == 1 for end in ends), escape, 800)


def test_about_18_in_100_two_player_games_of_koshka_need_K5():
    ends = (bots.play_out(game("koshka", players=2).deal(seed), "lowest") for seed in range(1500))
    assert agrees(sum(any("K5" in step.rules for step in end.history) for end in ends), 0.18, 1500)


def test_nobody_has_a_trump_in_18_of_100_two_player_deals():
    circular = game("circular")
    assert agrees(sum("Nobody" in circular.deal(seed).last.words() for seed in range(GAMES)), 0.18)


def test_lowest_beats_random_at_podkidnoy_as_in_zarlykovs_thesis():
    podkidnoy, rng = game("podkidnoy"), Random(1)
    wins = sum(bots.play_out(podkidnoy.deal(seed), ["lowest", "random"], rng).loser == 1 for seed in range(1500))
    assert 0.887 <= wins / 1500 <= 0.944

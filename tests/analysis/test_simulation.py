import tracemalloc
from dataclasses import replace
from functools import partial
from math import isnan, sqrt
from random import Random

import numpy as np
import pytest
from tqdm import tqdm

import cardgames
from cardgames import BadInput, Pairing, bots, game, position
from cardgames.analysis import BotFailed, odds, simulate, workers
from cardgames.analysis.batch import Batch
from cardgames.analysis.one_by_one import _luck
from tests.analysis.variants import SMALL, neighbours


def first_move(view, rng):
    return view.legal_moves()[0]


def assert_close(counts, games, chances, other_games=float("inf")):
    """Within four and a half standard errors."""
    for count, chance in zip(counts, chances, strict=True):
        error = sqrt(max(chance * (1 - chance), 0) * (1 / games + 1 / other_games))
        assert abs(count / games - chance) <= 4.5 * error + 1e-9


def assert_agrees(result, exact):
    counts = (*result.losses, *result.first_out, result.draws, result.unfinished)
    assert_close(counts, result.games, (*exact.loss, *exact.first_out, exact.draw, exact.unfinished))
    spread = sqrt(np.cov(list(exact.lengths), aweights=list(exact.lengths.values()), ddof=0))
    assert abs(result.mean_moves - exact.mean_moves) <= 4.5 * spread / sqrt(result.games - result.unfinished) + 1e-9


FULL_SIZE = [
    cardgames.game("akulina", players=4),
    cardgames.game("akulina", keep_club_queen=True, pairs="colour", start="longest"),
    cardgames.game("fofany", after_out="offer"),
    cardgames.game("old-maid", players=2),
    cardgames.game("vieux-garcon"),  # more kinds than one word has bits
    position("akulina", hands=["Q♠ 7♥ 8♥", "", "7♣", "8♦"], turn=3),
]


@pytest.mark.slow
@pytest.mark.parametrize("start", [*FULL_SIZE, *(game for game in SMALL.values() if game.kinds)], ids=lambda _: "")
def test_arrays_agree_with_the_exact_odds(start):
    result = simulate(start, games=20_000, seed=1, max_moves=300)
    assert result.method == "arrays"
    assert_agrees(result, odds(start))


@pytest.mark.parametrize("start", [FULL_SIZE[2], FULL_SIZE[-1], SMALL["neighbouring ranks"]], ids=lambda _: "")
def test_the_engine_agrees_with_the_exact_odds_even_if_the_first_card_is_always_drawn(start):
    result = simulate(start, first_move, games=1000, seed=1, max_moves=80)
    assert result.method == "engine"
    assert_agrees(result, odds(start))


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{"players": 8}, {"players": 7, "after_out": "offer", "start": "longest"}, {"players": 16, "deck": 24}]
)
def test_arrays_agree_with_the_engine_where_there_are_no_exact_odds(options):
    arrays = simulate("akulina", games=20_000, seed=2, **options)
    engine = simulate("akulina", first_move, games=600, seed=2, **options)
    chances = [count / arrays.games for count in arrays.losses + arrays.first_out]
    assert_close(engine.losses + engine.first_out, engine.games, chances, arrays.games)
    assert engine.mean_moves == pytest.approx(arrays.mean_moves, rel=0.06)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("drawn_from_first", "published"),
    [
        (0, [26.15, 25.14, 24.15, 24.56]),
        (1, [38.44, 43.24, 9.47, 8.85]),
        (2, [36.98, 9.69, 43.25, 10.08]),
        (3, [39.08, 8.68, 9.13, 43.12]),
    ],
)
def test_baba_nuki_players_go_out_first_as_published(drawn_from_first, published):
    """A million games for each row: http://iwai-masaka.jp/56051.html"""
    games, rng = 100_000, np.random.default_rng(drawn_from_first)
    batch = Batch(cardgames.game("koldun", players=4), root=0, max_moves=2000)
    hands = batch.deal(games, rng)
    hands = hands[hands.all(axis=1)]
    first_out = batch.play(hands, np.full(len(hands), (drawn_from_first + 1) % 4), rng).first_out
    assert_close(np.bincount(first_out), len(hands), [percent / 100 for percent in published], 1_000_000)


@pytest.mark.parametrize("name", cardgames.games())
def test_every_game_is_counted_once(name):
    result = simulate(name, games=12, seed=3, players=3)
    assert sum(result.losses) + result.draws + result.unfinished == result.games == 12
    assert sum(result.lengths.values()) == 12 - result.unfinished
    assert result.running[-1] == (12, result.losses)
    assert all(low <= share <= high for share, (low, high) in zip(result.loss, result.intervals, strict=True))


def test_a_readers_own_idea_of_a_pair_is_played_by_the_engine():
    result = simulate(Pairing("tangle", odd="Q♠", pairs=neighbours, players=2), games=5, seed=1, max_moves=100)
    assert (result.method, result.games) == ("engine", 5)


@pytest.mark.parametrize("bot", ["random", first_move])
def test_a_game_that_is_stopped_is_unfinished_and_neither_lost_nor_drawn(bot):
    result = simulate(position("akulina", hands=["Q♠ 7♥", "7♣"], turn=1), bot, games=400, seed=1, max_moves=1)
    assert result.lengths == {1: result.losses[0]}
    assert (result.losses[1], result.draws) == (0, 0)
    assert 150 < result.unfinished < 250


def test_with_no_finished_game_there_is_no_mean():
    result = simulate("road", games=3, max_moves=2)
    assert isnan(result.mean_moves)
    assert "nan" not in repr(result)


def test_each_seat_gets_its_own_bot():
    assert simulate("podkidnoy", ["random", "lowest"], games=40, seed=1).loss[0] > 0.75


@pytest.mark.parametrize("name", ["akulina", "road"])
def test_a_run_without_a_seed_can_be_repeated_from_the_seed_that_it_reports(name):
    result = simulate(name, games=20)
    assert simulate(name, games=20, seed=result.seed) == result
    assert simulate(name, games=20, seed="another").lengths != result.lengths


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        try:
            simulate("vedma", games=games, seed=1, players=2, progress=False)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(330_000) < 1.2 * peak(33_000)


def test_an_interrupt_gives_the_games_that_were_played_before_it():
    asked = []

    def impatient(view, rng):
        asked.append(None)
        if len(asked) > 1000:
            raise KeyboardInterrupt
        return first_move(view, rng)

    result = simulate("vedma", impatient, games=10**9, seed=1)
    assert result.interrupted
    assert result.running == simulate("vedma", first_move, games=result.games, seed=1).running
    assert "interrupted" in repr(result)


def test_only_a_long_run_shows_progress_and_only_if_it_may(capsys, monkeypatch):
    monkeypatch.setattr(workers, "QUIET_SECONDS", 3600)
    simulate("vedma", games=10)
    monkeypatch.setattr(workers, "QUIET_SECONDS", 0)
    simulate("vedma", games=10, progress=False)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr("tqdm.tqdm", partial(tqdm, disable=False))
    simulate("vedma", games=10)
    assert "0/10" in capsys.readouterr().err


def test_a_failing_bot_is_named_with_its_position():
    def always_takes(view, rng):
        return "take"

    with pytest.raises(BotFailed, match=r"At move 1 the bot always_takes returned 'take'.*rule D2") as failure:
        simulate("road", always_takes, seed=1)
    assert failure.value.fault.state.turn == 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"games": 0}, "games must be a whole number"),
        ({"games": 1e3}, "not 1000.0"),
        ({"games": True}, "not True"),
        ({"max_moves": -1}, "max_moves must be"),
        ({"bots": ["lowest"]}, "2 seats need 2 bots"),
        ({"bots": "lowst"}, "nearest name is lowest"),
        ({"seed": 1.5}, "A seed is"),
        ({"executor": 4}, "concurrent.futures"),
        ({"player": 3}, "nearest that it has is players"),
    ],
)
def test_bad_arguments_get_one_sentence(arguments, complaint):
    with pytest.raises(BadInput, match=complaint):
        simulate("road", **arguments)


@pytest.mark.parametrize("name", ["koshka", "circular", "road", "simple", "durachki", "podkidnoy", "perevodnoy"])
def test_playing_in_place_gives_what_playing_with_views_gives(name):
    def with_views(bot):
        return lambda view, rng: bots.get(bot)(view, rng)

    seats = ["random", "lowest", "random"]
    for start in (game(name, players=3, deck=52), bots.play_out(game(name, players=3).deal(2), "lowest", max_moves=2)):
        quick, slow = (
            simulate(start, each, games=8, seed=1, max_moves=400) for each in (seats, [*map(with_views, seats)])
        )
        assert replace(quick, bots=slow.bots) == slow


def test_a_simulations_luck_chooses_as_pythons_own():
    ours, pythons = _luck(1, 2), Random(1 << 64 | 2)
    assert [ours.choice(range(size)) for size in range(1, 200)] == [
        pythons.choice(range(size)) for size in range(1, 200)
    ]

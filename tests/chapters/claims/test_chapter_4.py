import re
from itertools import pairwise
from math import sqrt
from random import Random

import numpy as np
import pytest
from scipy.stats import binom

import cardgames
from cardgames.analysis import simulate
from cardgames.book.contents import find_prediction
from chapters.exits import first_to_leave
from chapters.stories import drawn
from tests.chapters.claims.quoting import loss, saved, saved_table, says, spread
from tests.chapters.reading import CHAPTERS, outputs, own_cells

pytestmark = pytest.mark.slow

FOUR = cardgames.game("akulina", players=4)


def answer(id):
    prediction = find_prediction(id)
    return prediction.form.options[prediction.key.truth].en


def margin(p, n):
    return 2 * np.sqrt(p * (1 - p) / n)


def games_of(game, count):
    """Each game as the list of its positions."""
    rng = Random(1)
    for seed in range(count):
        states = [game.deal(seed)]
        while not states[-1].over:
            states.append(states[-1].play(rng.choice(states[-1].legal_moves())))
        yield states


def test_odd_and_even_predict_the_trials():
    four = loss(players=4)
    assert 2.5 < four[2] / four[0] < 3
    assert max(map(spread, [loss(players=4, start="draw"), loss(players=2), loss("vedma", players=4)])) < 0.06
    assert min(map(spread, [four, loss(players=3), loss(players=2, keep_club_queen=True)])) > 0.15


def test_two_cards_are_out_within_the_round_about_twice_as_often_as_one():
    left = {1: [], 2: []}
    for states in games_of(FOUR, 600):
        for now, later in zip(states, states[2:], strict=False):
            if all(now.hands) and (size := len(now.hands[now.turn])) in left:
                left[size].append(not later.hands[now.turn])
    assert 1.6 < np.mean(left[2]) / np.mean(left[1]) < 2.6
    assert answer("4b") == "Two cards"


def test_the_blog_and_the_book_agree_about_baba_nuki():
    for published, ours in saved_table(4, "Who goes out first").values():
        assert float(ours[:-1]) == pytest.approx(float(published[:-1]), abs=0.5)


@pytest.mark.parametrize(("after_out", "side"), [("draw", -1), ("offer", 1)])
def test_a_hand_flips_only_when_its_neighbour_pairs_off_and_the_reading_says_which_neighbour(after_out, side):
    flips = 0
    for states in games_of(FOUR.with_options(after_out=after_out), 200):
        expected = [0, 1, 1, 0]
        for now, after in pairwise(states):
            assert len(now.hands[now.turn]) % 2 == expected[now.turn]
            if not after.over and not after.hands[now.turn]:
                round_the_table = [(now.turn + side * step) % 4 for step in (1, 2, 3)]
                expected[next(seat for seat in round_the_table if after.hands[seat])] ^= 1
                flips += 1
    assert flips > 50
    assert answer("4d") == "Player 1's"


def test_when_both_even_hands_go_first_it_usually_comes_to_one_card_each_and_seat_1_takes_the_last():
    sizes = []
    for states in games_of(FOUR, 400):
        before = [state for state in states if state.hands[0] or state.hands[3]][-1]
        if before.hands[1] and before.hands[2]:
            assert before.turn == 1
            sizes.append(sum(map(len, before.hands)))
    assert sizes.count(3) > 0.7 * len(sizes)
    assert saved_table(4, "One card each")["on average"][-1] == "5/9"
    start = cardgames.position("akulina", hands=["7♥", "7♣", "Q♠"], turn=1)
    assert drawn(start, "7♥").loser == 2


@pytest.mark.parametrize(
    ("game", "evens", "giver", "drawer"),
    [(FOUR, [0, 3], 1, 2), (cardgames.game("vedma", players=4, start="draw"), [1, 2], 3, 0)],
)
def test_drawing_first_and_turning_even_make_the_difference_and_the_other_reading_moves_the_second(
    game, evens, giver, drawer
):
    groups = [evens, [giver], [drawer]]
    both_even, giver_out, drawer_out = usual = first_to_leave(game, groups)
    other = first_to_leave(game.with_options(after_out="offer"), groups)

    def left_behind(way, seat):
        return way.loss[seat] / way.chance

    def difference(ways):
        return sum(way.loss[drawer] - way.loss[giver] for way in ways)

    assert sum(way.chance for way in usual) == pytest.approx(1)
    assert both_even.chance > 0.5
    assert left_behind(both_even, drawer) == pytest.approx(5 / 9, abs=0.015)
    assert 0 < giver_out.chance - drawer_out.chance < 0.06
    assert other[0].loss == pytest.approx(both_even.loss)
    assert [left_behind(giver_out, drawer), left_behind(other[2], giver)] == pytest.approx([0.40] * 2, abs=0.02)
    assert [left_behind(drawer_out, giver), left_behind(other[1], drawer)] == pytest.approx([0.14] * 2, abs=0.02)
    assert difference(usual) == pytest.approx(0.12, abs=0.015)
    assert difference(other) == pytest.approx(0, abs=0.005)
    assert answer("4e") == "Player 0"


def test_ten_games_find_the_worst_seat_about_half_the_time_and_not_in_the_first_run():
    scores = np.random.default_rng(1).multinomial(10, loss(players=4), 100_000)
    found = np.mean(scores[:, 2] > scores[:, [0, 1, 3]].max(axis=1))
    assert find_prediction("4f").key.truth == pytest.approx(found, abs=0.01) == pytest.approx(0.5, abs=0.03)
    shares = [int(share) for share in re.findall(r"\d: (\d+)%", saved(4, "The score so far"))]
    assert shares.index(max(shares)) != 2


@pytest.mark.parametrize("games", [25, 100, 400, 1600])
def test_the_formulas_band_holds_nineteen_in_twenty_and_is_about_the_band_of_the_dots(games):
    says(4, r"2\sqrt{\frac{p\,(1-p)}{n}}")
    lost = np.arange(games + 1)
    inside = binom.pmf(lost, games, 1 / 4)[abs(lost / games - 1 / 4) <= margin(1 / 4, games)].sum()
    assert inside == pytest.approx(0.95, abs=0.015)
    dots, formula = map(float, saved_table(4, "The margin, in points")[f"{games:,}"])
    assert dots == pytest.approx(formula, rel=0.25)


def test_the_predicted_evening_halves_the_spread():
    games = find_prediction("4g").key.truth
    assert binom.std(games, 1 / 4) / games == pytest.approx(binom.std(25, 1 / 4) / 25 / 2)


def test_seat_1_alone_strays_in_the_first_run_and_nobody_in_the_retrial():
    first, retrial = (text for text in outputs(own_cells(CHAPTERS[4])) if "verdict" in text)
    assert re.findall(r"\w+side", first) == ["inside", "outside", "inside", "inside"]
    assert re.findall(r"\w+side", retrial) == ["inside"] * 4
    assert saved_table(4, "exact chance")["1"][1] == "27.7%"


def test_the_stray_seat_was_luck_for_the_simulator_has_no_lean():
    games = 2_000_000
    played = simulate(FOUR, games=games, seed=4, progress=False)
    for share, p in zip(played.loss, loss(players=4), strict=True):
        assert abs(share - p) < 3 * sqrt(p * (1 - p) / games) < 0.0037 / 3


def test_one_of_four_seats_strays_in_about_one_run_in_six():
    exact = np.array(loss(players=4))
    shares = np.random.default_rng(1).multinomial(1000, exact, 100_000) / 1000
    assert (abs(shares - exact) > margin(exact, 1000)).any(axis=1).mean() == pytest.approx(1 / 6, abs=0.02)
    assert f"any: {find_prediction('4h').key.truth}." in saved(4, "200 runs")


def test_the_advice_on_fair_games_follows_from_the_table():
    gaps = {name: list(map(int, row)) for name, row in saved_table(4, "The gap, by").items()}
    assert set(sorted(gaps, key=lambda name: gaps[name][4 - 2])[:3]) == {"Old Maid", "Vieux Garçon", "Koldun"}
    assert {min(gaps, key=lambda name: gaps[name][players - 2]) for players in (5, 7)} == {"Q♣ stays"}
    assert max(gaps, key=lambda name: gaps[name][0]) == "Q♣ stays"
    assert min(gaps, key=lambda name: max(gaps[name])) == "Longest offers"
    assert min(map(max, gaps.values())) > 10
    assert answer("4i") == "Neither of them"

from fractions import Fraction

import pytest
from scipy.stats import binom

import cardgames
from cardgames.analysis import odds
from cardgames.book.contents import find_prediction
from chapters.stories import drawn
from tests.chapters.claims.quoting import saved, says
from tests.chapters.reading import CHAPTERS, own_cells


def with_pairs(pairs):
    ranks = ["6", "7", "8", "9", "10", "J", "K", "A"][:pairs]
    hands = [[rank + "♥" for rank in ranks], [*(rank + "♣" for rank in ranks), "Q♠"]]
    return cardgames.position("akulina", hands=hands, turn=0)


@pytest.mark.parametrize("pairs", range(1, 9))
def test_the_two_player_formula_is_what_the_rules_give(pairs):
    says(3, r"e_n = \frac{n}{2(n+2)} \text{ for even } n")
    says(3, r"e_n = \frac{n+1}{2(n+2)} \text{ for odd } n")
    escape = odds(with_pairs(pairs)).loss[0]
    assert escape == pytest.approx(Fraction(pairs + pairs % 2, 2 * (pairs + 2)))
    assert (pairs + 2) * escape == pytest.approx([1, 1, 2, 2, 3, 3, 4, 4][pairs - 1])


def test_the_holder_survives_a_miss_only_with_a_third_pair():
    assert drawn(with_pairs(1), "6♣").loser == drawn(with_pairs(2), "6♣ 7♥").loser == 1
    assert cardgames.card("Q♠") in drawn(with_pairs(3), "6♣ 7♥").fan


def test_the_predictions_have_the_chapters_answers():
    assert find_prediction("3a").key.truth == pytest.approx(1 / 3)
    assert find_prediction("3c").form.options[find_prediction("3c").key.truth].en == "Less often"
    assert find_prediction("3d").key.truth == pytest.approx(17 / 33)
    assert "17/33" in saved(3, "the dealer wins")


def test_ten_thousand_games_most_likely_miss_by_tens():
    def within(distance):
        return binom.cdf(3333 + distance, 10_000, 1 / 3) - binom.cdf(3332 - distance, 10_000, 1 / 3)

    chances = [within(9), within(100) - within(9), 1 - within(100)]
    assert chances[find_prediction("3b").key.truth] > 0.75


def test_the_meter_follows_the_game_and_the_slider():
    sources, names = {cell.id: cell.source for cell in own_cells(CHAPTERS[3])}, {"odds": odds}
    for cell in ("03-01", "03-position", "03-chart-before", "03-meter"):
        exec(sources[cell], names)
    app, chart = names["app"], names["chart"]
    first = app.children[1]
    first.play(f"draw {first.state.fan.index(cardgames.card('6♣'))}")
    assert "0: 33.3%; 1: 66.7%" in chart.value
    names["slider"].value = 2
    assert "0: 25.0%; 1: 75.0%" in chart.value
    assert first.comm is None
    assert app.children[1].state.hands == with_pairs(2).hands
    names["redraw"](cardgames.game("road").deal(1))
    assert "cannot" in chart.value
    app.children[1].close()


@pytest.mark.parametrize("pairs", range(2, 7))
def test_the_meter_moves_when_the_holder_is_drawn_from_and_not_when_the_holder_draws(pairs):
    start = with_pairs(pairs)
    assert all(odds(start.play(move)).loss != pytest.approx(odds(start).loss) for move in start.legal_moves())
    missed = drawn(start, "6♣")
    assert all(odds(missed.play(move)).loss == pytest.approx(odds(missed).loss) for move in missed.legal_moves())

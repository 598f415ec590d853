from statistics import fmean, pstdev

import cardgames
from cardgames.book.contents import find_prediction
from tests.chapters.claims.quoting import saved
from widgets import Table

AKULINA = cardgames.game("akulina", players=3)


def test_the_first_table_has_the_deal_of_the_five_lines():
    table = Table("akulina", players=3, seed=5, step=0)
    assert table.state.hands == AKULINA.deal(seed=5).hands
    table.close()


def test_the_predictions_truth_is_the_exact_mean_and_not_the_samples():
    assert f"{find_prediction('0a').key.truth:.1f}" == "13.3"
    assert "exactly: 13.3." in saved(0, "all possible games")


def test_the_mean_of_ten_games_jumps_and_that_of_a_thousand_stays_and_the_tail_is_on_the_right():
    lengths = [cardgames.bots.play_out(AKULINA.deal(seed=seed), "lowest").move_count for seed in range(1000)]
    assert pstdev(lengths) / 10**0.5 > 1
    assert pstdev(lengths) / 1000**0.5 < 0.2
    assert max(lengths) - fmean(lengths) > 1.5 * (fmean(lengths) - min(lengths))

import pytest

from cardgames.bots import lowest, play_out
from tests.chapters.claims.definitions import defined_in
from tests.chapters.claims.quoting import saved, saved_table
from tests.contents import PREDICTIONS

pytestmark = pytest.mark.slow


def test_the_weights_said_to_be_those_of_lowest_play_its_games():
    book = defined_in(12)
    for deal in book.deals_from(0, 20):
        ends = [play_out(deal, bot).history.moves() for bot in (lowest, book.thrifty, book.entrant)]
        assert ends[0] == ends[1] == ends[2]


def test_the_first_run_learns_what_the_text_says():
    weights = {name: int(weight) for name, (weight,) in saved_table(12, "Its weights").items()}
    assert min(weights["trump"], weights["red card"]) > 0 > max(weights["long suit"], weights["high, to lead"])
    assert [PREDICTIONS[id].key.truth for id in ("12a", "12b", "12c")] == [2, 2, 2]


def test_the_test_favours_the_learner_but_lowest_does_better_against_the_untrained_bot():
    matches = saved_table(12, "300 fresh deals")
    shares = {name: int(share[:-1]) for name, (_, share, _) in matches.items()}
    assert shares["lowest – untrained"] < shares["learner – untrained"] < shares["learner – lowest"] < 50
    assert matches["learner – lowest"][-1] == "< 0.001"


def test_another_run_also_saves_trumps_and_also_overfits():
    book = defined_in(12)
    assert book.trained(1)[-1][0][0] > 0
    for text in (saved(12, "On average"), book.six_bots(1).text):
        in_training, fresh = (int(word[:-1]) for word in text.splitlines()[-1].split() if word.endswith("%"))
        assert in_training < fresh

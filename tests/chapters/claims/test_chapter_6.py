from fractions import Fraction
from math import prod
from random import Random
from statistics import mean

import pytest

import cardgames
from cardgames.book.chapter_6 import MINE, THEIRS
from cardgames.book.contents import find_prediction
from cardgames.bots import play_out
from chapters.stories import played
from tests.chapters.claims.quoting import saved, saved_table

CIRCULAR = cardgames.game("circular", players=2)
PUZZLE = cardgames.position(
    CIRCULAR, trump="♥", hands=[MINE, THEIRS], pile=[card for card in CIRCULAR.pack if card not in MINE + THEIRS]
)


def answer(id):
    asked = find_prediction(id)
    return asked.form.options[asked.key.truth].en


def gets_out_unstopped(state, lead):
    """Whether seat 0, after this lead, keeps the lead to its last card whatever the answers."""
    led = state.play(lead)
    if not led.hands[0]:
        return True
    return all(
        after.turn == 0 and any(gets_out_unstopped(after, move) for move in after.legal_moves())
        for after in map(led.play, led.legal_moves())
    )


def test_the_lowest_trump_is_harder_to_beat_than_a_plain_ace():
    beaters = [sum(cardgames.beats(other, card, "♥") for other in CIRCULAR.pack) for card in cardgames.cards("A♠ 6♥")]
    assert (beaters, answer("6a")) == ([9, 8], "The six of hearts")


def test_only_the_king_gets_out_in_three_leads_and_the_lowest_lead_loses():
    assert [lead for lead in ("7♦", "K♣", "A♥") if gets_out_unstopped(PUZZLE, lead)] == ["K♣"]
    assert answer("6b") == "The king of clubs"
    won, lost = played(PUZZLE, "K♣, take, A♥, take, 7♦"), played(PUZZLE, "7♦, 10♦, 7♠")
    assert {won.play(move).loser for move in won.legal_moves()} == {1}
    assert {lost.play(move).loser for move in lost.legal_moves()} == {0}


def test_the_predicted_share_lost_is_the_charts():
    assert f"Circular Durak: {find_prediction('6c').key.truth:.1%}" in saved(6, "Lowest against random")


def test_with_free_taking_random_takes_one_time_in_five_when_it_could_beat():
    state = cardgames.position(CIRCULAR, trump="♥", hands=["6♠ 6♦", "7♠ 8♠"], must_beat=False).play("6♠")
    view, rng = state.view(1), Random(1)
    assert mean(not cardgames.bots.get("random")(view, rng).card for _ in range(2000)) == pytest.approx(0.2, abs=0.02)


def test_the_gentler_rule_halves_the_defeat_and_not_the_game():
    whole, gentle = ([int(cell) for cell in row] for row in saved_table(6, "Means over 400 deals").values())
    assert [after < before / 2 for before, after in zip(whole, gentle, strict=True)] == [False, True]
    assert answer("6d") == "The cards left to the loser"


def test_under_the_gentler_rule_much_of_the_pile_never_comes_back():
    gentle = CIRCULAR.with_options(pickup="three-five")
    assert mean(len(play_out(gentle.deal(seed=seed), "lowest").layout.pile) for seed in range(100)) > 18


def test_the_product_of_six_fractions_is_the_chance_of_no_trump():
    chance = prod(Fraction(27 - dealt, 35 - dealt) for dealt in range(6))
    assert find_prediction("6e").key.truth == pytest.approx(chance)
    assert f"calculated, 2: {float(chance):.1%}" in saved(6, "Nobody has a trump")
    assert chance > Fraction(1, 6)


@pytest.mark.slow
@pytest.mark.parametrize("hand", [1, 6])
def test_the_suggested_hands_make_games_that_work(hand):
    assert "passed" in cardgames.check_game(cardgames.variant(CIRCULAR, "ours", hand=hand), games=3)

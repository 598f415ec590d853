from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import cardgames
from cardgames.book.chapter_5 import HALF_THE_PACK, STUCK, THREE_KINGS
from cardgames.book.contents import find_prediction
from cardgames.bots import play_out
from chapters.stories import drawn
from tests.chapters.claims.quoting import loss, saved, saved_table

DUEL = cardgames.game("fofany", players=2)


def dealt_with(hand, hidden):
    """The game for two in which seat 0 is dealt this hand, and this card is set aside."""
    theirs = [card for card in DUEL.pack if card not in (*hand, hidden)]
    in_turn = [card for two in zip(hand, theirs, strict=False) for card in two]
    return DUEL.deal(deck=[hidden, *in_turn, hand[-1]])


def test_straight_after_the_deal_a_six_is_four_times_as_likely_as_a_king():
    unseen = Counter(card.letter() for card in DUEL.pack if card not in THREE_KINGS)
    assert (len(THREE_KINGS), unseen["6"], unseen["K"]) == (9, 4, 1)
    asked = find_prediction("5a")
    assert asked.form.options[asked.key.truth].en == "A six, four times as likely"


def test_the_size_of_the_other_hand_clears_the_sixes():
    suspects = {1: Counter(), 3: Counter()}
    for hidden in (card for card in DUEL.pack if card not in HALF_THE_PACK):
        mine, theirs = dealt_with(HALF_THE_PACK, hidden).hands
        assert [card.letter() for card in mine] == ["7", "K"]
        suspects[len(theirs)][hidden.letter()] += 1
    assert suspects == {1: {"7": 3, "K": 1}, 3: {"6": 4, "8": 2, "9": 2, "10": 2, "J": 2, "Q": 2}}
    assert find_prediction("5b").key.truth == [0, Fraction(3, 4), Fraction(1, 4), 0]


def test_with_two_players_the_longer_hand_and_only_that_holds_the_hidden_rank():
    rng = Random(0)
    for seed in range(300):
        state = DUEL.deal(seed=seed)
        [hidden] = state.layout.aside
        while not state.over:
            shorter, longer = ({card.rank for card in hand} for hand in sorted(state.hands, key=len))
            assert longer - shorter == {hidden.rank}
            assert shorter < longer
            state = play_out(state, "random", rng, max_moves=1)


def test_a_rank_never_dealt_is_the_best_guess_over_all_deals_and_hopeless_with_the_longer_hand():
    rows = saved_table(5, "How often a rank was the hidden one")
    overall, longer, _ = zip(*([float(cell[:-1]) for cell in row] for row in rows.values()), strict=True)
    assert list(overall) == sorted(overall, reverse=True)
    assert [share > 0 for share in longer] == [False, True, False, True, False]


def test_hiding_the_card_hardly_changes_the_odds():
    assert loss("fofany", players=3) == pytest.approx(loss("akulina", players=3), abs=0.005)


def test_the_staged_koshka_is_stuck_until_the_repair():
    assert len({card.rank for hand in STUCK for card in hand}) == sum(map(len, STUCK)) == 9
    assert min(map(len, STUCK)) > 1
    stock = "10♦ 7♦ K♣ 6♦ 8♦ 9♦ 10♣ J♦ A♦"
    before = cardgames.position("koshka", hands=["6♠ 7♠ 8♠ 9♠ 10♠", "10♥ J♥ Q♠ K♥ A♥"], stock=stock, turn=0)
    assert "K5" in drawn(before, "10♥").last.rules
    asked = find_prediction("5c")
    assert asked.form.options[asked.key.truth].en == "Neither of them, ever"


def test_koshka_has_nine_kinds_of_card_and_enough_for_six_players():
    pack = cardgames.game("koshka").pack
    assert (len({card.rank for card in pack}), len(pack) // 5) == (9, 6)


@pytest.mark.slow
def test_the_predicted_share_of_repairs_is_the_charts():
    assert f"2: {find_prediction('5d').key.truth:.1%}; 3: 0.0%; 4: 0.0%" in saved(5, "Games of Koshka that need K5")


def test_a_game_for_three_can_need_the_repair():
    end = play_out(cardgames.game("koshka", players=3).deal(seed=2220), "random", Random(2220))
    assert any("K5" in step.rules for step in end.history)


@pytest.mark.parametrize("change", [{"aside": True}, {"joker": True}, {"pairs": "colour"}])
def test_the_suggested_changes_make_games_that_work(change):
    assert "passed" in cardgames.check_game(cardgames.variant("koshka", "ours", players=3, **change), games=3)

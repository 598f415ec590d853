"""A position for each rule of Simple, Podkidnoy, Perevodnoy and Durachki, and the cases that programs get wrong."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from cardgames import card, cards, game, position
from cardgames.rules.durachki import cards_to_go_on_with, is_lead
from tests.rules.support import after, hands, moves, refused_by, stacked


def test_B1_six_cards_each_and_a_trump_under_the_stock():
    view = game("podkidnoy", players=5).deal(seed=1).view(0)
    assert (view.counts, view.stock_size) == ((6,) * 5, 6)


def test_B1_six_players_have_no_stock_and_the_dealers_last_card_is_the_trump():
    state = stacked(game("podkidnoy", players=6), bottom="9♦")
    assert (state.view(0).stock_size, state.view(0).trump, card("9♦") in state.hands[5]) == (0, "♦", True)
    assert card("6♦") in state.hands[state.turn]


def test_B2_the_next_player_with_cards_beats_the_oldest_card_first():
    assert position("simple", trump="♥", hands=["6♠", "", "7♠"]).play("6♠").turn == 2
    state = position("perevodnoy", trump="♥", hands=["A♣", "7♠ 7♦"], table="6♠ 6♦", turn=1)
    assert (moves(state), refused_by(state, "7♦")) == (["play 7♠", "take"], "D1")


def test_B3_simple_has_one_card_to_a_bout():
    state = after(position("simple", trump="♥", hands=["6♠ 6♦", "7♠ 7♦"]), "6♠", "7♠")
    assert (state.layout.table, state.turn) == ((), 1)


def test_B3_no_more_cards_are_added_than_the_defender_held():
    state = after(position("podkidnoy", trump="♥", hands=["6♠ 6♦ 6♣", "9♣ K♣"]), "6♠", "take", "6♦")
    assert (hands(state), state.layout.table) == (["6♣", "6♠ 6♦ 9♣ K♣"], ())


def test_B3_never_more_than_six():
    state = position("podkidnoy", trump="♥", hands=["6♠ 6♦ 6♣ 6♥ 7♦ 7♣ 7♥", "7♠ 8♣ 9♣ 10♣ J♣ Q♣ K♣"])
    state = after(state, "6♠", "7♠", "6♦", "take", "6♣", "6♥", "7♦", "7♣")
    assert (hands(state)[0], state.layout.table) == ("7♥", ())


FOUR = {"trump": "♥", "hands": ["6♠ A♣", "7♠ 8♦ 9♦", "K♣", "7♦ Q♣"]}


def test_B4_everybody_is_asked_in_turn_and_again_after_an_added_card():
    state = after(position("podkidnoy", **FOUR), "6♠", "7♠")
    assert (state.turn, moves(state), refused_by(state, "A♣")) == (0, ["pass"], "B4")
    assert (after(state, "pass").turn, moves(after(state, "pass", "pass"))) == (2, ["play 7♦", "pass"])
    assert after(state, "pass", "pass", "7♦", "8♦").turn == 0


def test_B4_cards_may_be_added_after_a_take():
    state = after(position("podkidnoy", trump="♥", hands=["6♠ 6♦ A♣", "7♠ 8♦ 9♦"]), "6♠", "take", "6♦")
    assert (state.turn, hands(state.play("pass"))[1]) == (0, "6♠ 6♦ 7♠ 8♦ 9♦")


def test_B5_a_defender_who_beat_leads_and_one_who_took_does_not():
    led = position("podkidnoy", **FOUR).play("6♠")
    beaten, taken = after(led, "7♠", "pass", "pass", "pass"), after(led, "take", "pass", "pass", "pass")
    assert (beaten.turn, hands(beaten)[1]) == (1, "8♦ 9♦")
    assert (taken.turn, hands(taken)[1]) == (2, "6♠ 7♠ 8♦ 9♦")


def test_B6_as_the_stock_runs_out_the_attacker_refills_first_and_the_defender_last():
    written = ["8♣ 9♣ 10♣ J♣ Q♣", "6♠ 8♦ 9♦ 10♦ J♦ Q♦", "7♠ 8♠ 9♠ 10♠ J♠ Q♠"]
    state = after(position("simple", hands=written, stock="K♣ A♥", turn=1), "6♠", "7♠")
    assert [hand[-1] for hand in state.hands] == list(cards("A♥ K♣ Q♠"))


def test_B6_an_empty_hand_is_not_out_until_the_refill_is_over():
    state = after(position("podkidnoy", hands=["6♠", "7♠"], stock="K♣ A♥"), "6♠", "7♠")
    assert (hands(state), state.loser) == (["K♣ A♥", ""], 0)


def test_B6_a_player_who_goes_out_during_a_bout_is_not_asked_and_the_bout_goes_on():
    state = after(position("podkidnoy", trump="♥", hands=["6♠", "7♠ 8♦ 9♦", "7♦ K♣"]), "6♠", "7♠")
    assert (state.turn, "out" in state.last.words()) == (2, False)
    state = after(state, "7♦", "8♦", "pass")
    assert (state.turn, state.layout.gone) == (1, (0,))


def test_B7_a_card_of_the_same_rank_passes_the_attack_on():
    state = position("perevodnoy", trump="♥", hands=["6♠ A♣", "6♥ 7♠", "8♠ 9♦"]).play("6♠")
    assert moves(state) == ["play 6♥", "play 7♠", "transfer 6♥", "take"]
    assert refused_by(state, "transfer 7♠") == "B7"
    view = state.play("transfer 6♥").view(2)
    assert (view.turn, view.attacker, view.defender, view.target, view.limit) == (2, 1, 2, card("6♠"), 2)


def test_B7_not_to_a_player_with_too_few_cards():
    state = position("perevodnoy", trump="♥", hands=["6♠ A♣", "6♦ 7♠", "8♠"]).play("6♠")
    assert refused_by(state, "transfer 6♦") == "B7"


def test_B7_back_to_the_attacker_only_if_enough_cards_are_left():
    state = after(position("perevodnoy", trump="♥", hands=["6♠ K♣ A♣", "6♦ 7♠"]), "6♠", "transfer 6♦")
    assert (state.turn, state.view(0).defender) == (0, 0)
    for attacker in ("6♠ A♣", "6♠"):
        state = position("perevodnoy", trump="♥", hands=[attacker, "6♦ 7♠ 8♠ 9♠"]).play("6♠")
        assert refused_by(state, "transfer 6♦") == "B7"


def test_B7_not_after_beating_and_not_in_podkidnoy():
    written = {"trump": "♥", "hands": ["6♠ 6♣ J♣ Q♣ K♣ A♣", "6♦ 7♠ 8♠"]}
    assert refused_by(after(position("perevodnoy", **written), "6♠", "7♠", "6♣"), "transfer 6♦") == "B7"
    assert refused_by(position("podkidnoy", **written).play("6♠"), "transfer 6♦") == "B2"


def test_F1_five_cards_each_and_seat_0_leads_whoever_has_trumps():
    state = stacked(game("durachki"), "6♠ 6♦ 7♠ 7♦ 8♠ 8♦ 9♠ 9♦ 10♠ 10♦ A♦")
    assert (state.view(0).counts, state.view(0).trump, state.turn) == ((5, 5), "♦", 0)


FIVE = {"trump": "♥", "hands": ["6♠ 6♦ 8♠ 8♦ J♣ K♣", "7♠ 7♦ 9♠ 9♦ A♣"]}


def test_F2_one_card_or_a_pair_and_a_third_or_two_pairs_and_a_fifth():
    state = position("durachki", **FIVE)
    assert refused_by(after(state, "6♠", "6♦"), "pass") == "F2"
    assert refused_by(after(state, "J♣"), "K♣") == "F2"
    assert moves(after(state, "6♠", "6♦", "J♣")) == ["play 8♠", "play 8♦", "pass"]
    assert after(state, "6♠", "6♦", "J♣", "8♠", "8♦").turn == 1


@given(
    st.permutations(cards("6♠ 6♥ 6♦ 6♣ 7♠ 7♥ 7♦ 8♠ 8♥ 9♠ J♠ K♠")),
    st.integers(1, 4),
    st.integers(0, 7),
    st.integers(1, 5),
)
def test_F2_exactly_the_cards_that_some_whole_lead_holds_may_follow(shuffled, laid, held, limit):
    table, hand = tuple(shuffled[:laid]), tuple(shuffled[laid : laid + held])
    endings = [
        more for size in range(1, limit - laid + 1) for more in combinations(hand, size) if is_lead(table + more)
    ]
    assert set(cards_to_go_on_with(table, hand, limit)) == {each for more in endings for each in more}


def test_F3_the_leader_passes_unless_the_hands_are_too_short_for_more():
    assert moves(position("durachki", trump="♥", hands=["6♠ 7♦ 8♣", "7♠ 9♦ 9♠"]).play("6♠")) == ["pass"]
    assert position("durachki", trump="♥", hands=["6♠ 6♦ 8♣", "7♠ 9♦"]).play("6♠").turn == 1


def test_F4_cards_are_beaten_in_order_and_none_is_added():
    state = after(position("durachki", **FIVE), "6♠", "6♦", "J♣", "pass")
    assert moves(state) == ["play 7♠", "play 9♠", "take"]
    assert after(position("durachki", **FIVE), "6♠", "pass", "7♠").layout.table == ()


def test_F5_a_taker_gets_every_card_and_loses_the_turn():
    state = after(position("durachki", **FIVE), "6♠", "6♦", "J♣", "pass", "7♠")
    assert (hands(state.play("take"))[1], state.play("take").turn) == ("6♠ 6♦ 7♠ 7♦ 9♠ 9♦ J♣ A♣", 0)
    assert after(state, "7♦", "A♣").turn == 1


def test_F6_the_leader_refills_to_five_before_the_defender():
    state = after(position("durachki", hands=["6♠ 8♣ 9♣ J♣", "7♠ 8♦"], stock="Q♣ K♣ A♥"), "6♠", "7♠")
    assert hands(state) == ["8♣ 9♣ J♣ Q♣ K♣", "8♦ A♥"]

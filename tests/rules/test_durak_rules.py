"""A position for each rule of the entry's two kinds of Durak."""

import pytest

from cardgames import IllegalMove, beats, card, cards, game, position
from tests.rules.support import after, hands, moves, refused_by, stacked


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [("10♦", "9♦", True), ("8♦", "9♦", False), ("A♠", "9♦", False), ("6♥", "A♦", True), ("6♥", "7♥", False)],
)
def test_D1_a_higher_card_of_the_suit_or_a_trump(one, other, expected):
    assert beats(card(one), card(other), "♥") is expected


def test_D1_the_error_teaches():
    state = position("road", trump="♥", hands=["9♦", "7♠"]).play("play 9♦")
    with pytest.raises(IllegalMove) as caught:
        state.play("play 7♠")
    assert str(caught.value) == "7♠ does not beat 9♦: it is not a higher diamond, and trumps are hearts (rule D1)."
    assert caught.value.words("ru").endswith("(правило D1).")


@pytest.mark.parametrize("name", ["circular", "road"])
def test_D5_only_a_player_who_cannot_beat_may_take(name):
    state = position(name, trump="♥", hands=["6♠ A♣", "7♠"])
    assert moves(state.play("6♠")) == ["play 7♠"]
    assert refused_by(state.play("6♠"), "take") == "D5"
    assert moves(state.play("A♣")) == ["take"]
    assert "D5" in state.play("A♣").play("take").last.rules


@pytest.mark.parametrize("name", ["circular", "road", "simple", "durachki", "podkidnoy", "perevodnoy"])
def test_D2_H5_elsewhere_and_by_the_house_rule_taking_is_free(name):
    state = position(name, trump="♥", hands=["6♠ A♣", "7♠"], must_beat=False)
    assert moves(state.play("6♠")) == ["play 7♠", "take"]
    assert refused_by(state, "take") == "D2"
    assert "D5" not in state.game.rules
    assert ("H5" in state.game.rules) == (name in ("circular", "road"))


@pytest.mark.parametrize("name", ["circular", "road", "simple", "durachki", "podkidnoy", "perevodnoy"])
def test_D3_the_last_two_cards_beating_each_other_are_a_draw(name):
    state = position(name, trump="♥", hands=["6♠", "7♠"]).play("6♠")
    assert (state.over, state.turn) == (False, 1)
    assert (state.play("7♠").over, state.play("7♠").loser) == (True, None)
    assert after(position(name, trump="♥", hands=["6♠", "7♦"]), "6♠", "take").loser == 1


def test_D3_in_road_the_last_holder_answers_once():
    state = after(position("road", trump="♥", hands=["6♠", "7♠", "8♠"]), "6♠", "7♠")
    assert (state.play("8♠").over, state.play("8♠").loser) == (True, None)
    assert after(position("road", trump="♥", hands=["6♠", "7♠", "8♦"]), "6♠", "7♠", "take").loser == 2


def test_D4_the_lead_skips_a_player_who_is_out():
    state = after(position("circular", trump="♥", hands=["6♠ 9♦", "7♠", "8♦"]), "6♠", "7♠")
    assert (state.turn, "D4" in state.last.rules) == (2, True)


def test_C1_the_card_after_the_deal_is_the_trump_and_is_drawn_last():
    state = stacked(game("circular"), "6♠ 7♠ 8♠ 9♠ 10♠ J♠ K♦ A♣")
    view, stock = state.view(0), state.layout.stock
    assert (view.counts, view.trump, stock[0], stock[-1]) == ((3, 3), "♦", card("A♣"), card("K♦"))


def test_C2_the_lowest_trump_leads_or_else_seat_0():
    assert stacked(game("circular"), "9♦ 7♠ 8♠ 7♦ 10♠ J♠ 6♦").turn == 1
    assert stacked(game("circular"), "A♠ 6♠ 8♠ 7♠ 10♠ J♠ 6♦").turn == 0


CIRCLE = {"trump": "♥", "hands": ["6♠ 9♦ A♥", "7♠ 8♦", "9♣"], "pile": "6♣ 7♣"}


def test_C3_whoever_beats_leads_next():
    state = position("circular", **CIRCLE).play("6♠")
    assert (state.turn, after(state, "7♠").turn, after(state, "7♠", "8♦").turn) == (1, 1, 2)
    assert refused_by(state, "pass") == refused_by(state, "play A♠") == "C3"


def test_C4_both_cards_go_on_the_pile_the_beating_one_on_top():
    assert after(position("circular", **CIRCLE), "6♠", "7♠").layout.pile == cards("6♣ 7♣ 6♠ 7♠")


def test_C5_a_taker_gets_the_pile_and_the_card_and_misses_the_lead():
    state = after(position("circular", **CIRCLE), "9♦", "take")
    assert (hands(state)[1], state.layout.pile, state.turn) == ("6♣ 7♠ 7♣ 8♦ 9♦", (), 2)


def test_C6_the_leader_refills_before_the_defender():
    state = after(position("circular", hands=["6♠ 9♦", "7♠ 8♦"], stock="J♣ Q♣ K♥"), "6♠", "7♠")
    assert hands(state) == ["9♦ J♣ Q♣", "8♦ K♥"]


@pytest.mark.parametrize(
    ("led", "pile", "taken"),
    [
        ("A♥", "6♣ 7♣ 8♦ 9♦ J♠ K♠", "7♣ 8♦ 9♦ J♠ K♠"),
        ("6♠", "6♣ 7♣ 8♦ 9♦ J♠ K♠", "9♦ J♠ K♠"),
        ("A♥", "6♣ 7♣", "6♣ 7♣"),
    ],
)
def test_C7_three_cards_of_the_pile_or_five_for_a_trump(led, pile, taken):
    state = position("circular", pickup="three-five", trump="♥", pile=pile, hands=["A♥ 6♠", "7♦"])
    assert set(after(state, led, "take").hands[1]) == set(cards(f"7♦ {led} {taken}"))


@pytest.mark.parametrize(("players", "counts"), [(4, (9, 9, 9, 9)), (5, (7, 7, 7, 7, 8))])
def test_R1_the_last_card_sets_the_trump_and_goes_to_the_dealer(players, counts):
    state = stacked(game("road", players=players), bottom="9♦")
    assert (state.view(0).counts, state.view(0).trump, state.turn) == (counts, "♦", 0)
    assert card("9♦") in state.hands[-1]


ROAD = {"trump": "♥", "hands": ["6♠ 6♦ 10♠", "7♠ 7♦", "8♠ 8♦"]}


def test_R2_beat_the_top_card_or_take_the_bottom_one():
    assert moves(after(position("road", **ROAD), "6♠", "7♠")) == ["play 8♠"]
    state = after(position("road", trump="♥", hands=["6♠ 6♦", "9♠ 7♦", "8♠ 8♦"]), "6♠", "9♠", "take")
    assert (hands(state)[2], state.layout.table) == ("6♠ 8♠ 8♦", cards("9♠"))


def test_R3_players_are_counted_at_the_lead():
    state = after(position("road", trump="♥", hands=["6♠", "7♠ 7♦", "8♠ 8♦", ""]), "6♠", "7♠")
    assert state.layout.table == cards("6♠ 7♠")
    assert state.play("8♠").layout.table == ()


def test_R4_whoever_completes_the_round_leads():
    assert after(position("road", **ROAD), "6♠", "7♠", "8♠").turn == 2


def test_R5_after_the_last_card_is_taken_the_next_player_leads():
    state = after(position("road", **ROAD), "10♠", "take")
    assert (state.turn, moves(state)) == (2, ["play 8♠", "play 8♦"])


def test_R6_a_player_can_face_their_own_card():
    state = position("road", trump="♥", hands=["6♠", "7♠", "8♠ 9♠", "K♣"])
    state = after(state, "6♠", "7♠", "8♠", "take")
    assert (state.turn, moves(state), "R6" in state.last.rules) == (2, ["play 9♠"], True)

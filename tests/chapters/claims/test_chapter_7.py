from random import Random

import pytest

import cardgames
from cardgames.book.chapter_7 import CIRCLE
from cardgames.book.contents import find_prediction
from cardgames.bots import play_out
from tests.chapters.claims.quoting import saved_table


def equal_too(card, other, trump):
    return card.rank == other.rank or cardgames.beats(card, other, trump)


ROAD = cardgames.game("road", players=3)
EQUALS = cardgames.variant(ROAD, "equals", beats=equal_too, says="Equal ranks beat.")


@pytest.mark.slow
def test_the_predicted_length_is_the_tables_and_more_players_take_longer():
    means = [int(row[0]) for row in saved_table(7, "150 deals each").values()]
    assert means == sorted(set(means))
    assert (means[0], means[-1]) == (36, find_prediction("7a").key.truth)


def test_of_two_bots_the_one_who_escapes_never_takes():
    for seed in range(150):
        end = play_out(ROAD.with_options(players=2).deal(seed=seed), "lowest")
        state, takers = end.game.deal(seed=seed), set()
        for move in end.history.moves():
            takers |= set() if move.card else {state.turn}
            state = state.play(move)
        assert end.move_count == 36
        assert takers <= {end.loser}


def test_the_six_cards_are_the_deals_and_only_two_spades_move():
    start = play_out(ROAD.deal(seed=2214), "lowest", max_moves=40)
    assert (tuple(start.hands), start.layout.trump, start.turn) == (CIRCLE, "♦", 0)
    again = play_out(start, "lowest", max_moves=12)
    assert again.hands == start.hands
    assert {str(move.card) for move in again.history.moves()[40:] if move.card} == {"9♠", "J♠"}
    assert find_prediction("7b").key.truth == 2


def test_the_other_lead_breaks_the_circle_and_so_do_equal_ranks():
    assert play_out(cardgames.position(ROAD, trump="♦", hands=CIRCLE).play("A♣"), "lowest").over
    assert play_out(cardgames.position(EQUALS, trump="♦", hands=CIRCLE).play("9♠"), "lowest").over


def test_every_unfinished_game_is_a_circle():
    unfinished = [row[2] for row in saved_table(7, "150 deals each").values()]
    assert [row[:2] for row in saved_table(7, "The unfinished games").values()] == [[n, n] for n in unfinished]


@pytest.mark.parametrize("game", [ROAD, EQUALS])
def test_the_countdown_falls_at_every_lead_of_any_game_for_two(game):
    rng = Random(0)
    for seed in range(100):
        state, last = game.with_options(players=2, must_beat=seed % 2 == 0).deal(seed=seed), float("inf")
        while not state.over:
            now = 100 * sum(map(len, state.hands)) + len(state.hands[state.turn])
            assert now < last
            state, last = play_out(state, "random", rng, max_moves=2), now
    asked = find_prediction("7c")
    assert asked.form.options[asked.key.truth].en == "No, from no deal"

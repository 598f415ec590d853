import pytest

import cardgames
from cardgames import cards
from cardgames.book.contents import find_prediction
from cardgames.bots import play_out
from chapters.stories import drawn
from tests.chapters.claims.quoting import loss, saved, spread


def last_hands(game):
    ends = (play_out(game.deal(seed=seed), "lowest") for seed in range(40))
    return {frozenset(end.hands[end.loser]) for end in ends}


def test_the_predictions_truths_are_what_the_chapter_shows():
    assert len(cards(saved(1, "These stay").partition(": ")[2])) == find_prediction("1a").key.truth == 3
    assert f"{find_prediction('1c').key.truth:.1f} with pairs by rank and colour" in saved(1, "Mean number of draws")
    assert all(f"{share:.1%}" in saved(1, "Who loses?") for share in find_prediction("1d").key.truth)


def test_with_no_odd_card_any_of_the_three_queens_may_lose():
    mine = cardgames.variant("akulina", "mine", players=3, odd=None)
    assert last_hands(mine) == {frozenset([queen]) for queen in cards("Q♠ Q♥ Q♦")}
    assert mine.mates == cardgames.game("old-maid", deck=36).mates
    assert find_prediction("1b").key.truth == 1


def test_the_suggested_change_gives_the_ace_the_queens_job():
    mine = cardgames.variant("akulina", "mine", players=3, odd="A♥", without="A♦")
    assert last_hands(mine) == {frozenset(cards("A♥"))}


def test_the_club_queen_leaves_the_loser_with_two_queens():
    game = cardgames.game("akulina", players=3, keep_club_queen=True)
    assert last_hands(game) == {frozenset(cards(f"Q♠ Q{suit}")) for suit in "♥♦♣"}


def test_fewer_pairs_of_one_colour_go_down_after_the_deal():
    by_rank, by_colour = (cardgames.game("akulina", players=3, pairs=pairs) for pairs in ("rank", "colour"))
    assert sum(map(len, by_colour.deal(seed=3).hands)) > sum(map(len, by_rank.deal(seed=3).hands))


def test_it_is_the_harmless_looking_rules_that_move_the_bars():
    assert loss(players=3, pairs="colour") == pytest.approx(loss(players=3), abs=0.015)
    assert spread(loss(players=3, start="draw")) < spread(loss(players=3)) / 3
    assert loss(players=3, keep_club_queen=True)[0] > 1 / 2


def test_the_cruel_finish_passes_the_queen_twice_though_a_jack_would_save_either_drawer():
    start = cardgames.position("akulina", hands=["J♦ Q♠", "J♣"])
    assert [drawn(start, draws).loser for draws in ("Q♠ Q♠ J♦", "J♦", "Q♠ J♣")] == [0, 0, 1]

"""The hundred deals are solved by nbval, which holds the saved results to them."""

from math import comb

import pytest

import cardgames
from cardgames.analysis import solve
from cardgames.bots import play_out
from tests.chapters.claims.quoting import saved, saved_table
from tests.contents import PREDICTIONS


def test_the_marked_tree_agrees_with_the_solver():
    ending = cardgames.position("road", ["7♠ J♠ K♠", "9♠"], trump="♥")
    top = [line for line in saved(11, "marked from its ends").splitlines()[1:] if not line.startswith(" ")]
    assert top == [f"Player 0: {move.card} → Player {loser} loses" for move, loser in solve(ending).moves.items()]
    assert solve(ending.play("K♠").play("take").play("7♠")).moves == dict(
        zip(ending.play("K♠").play("take").play("7♠").legal_moves(), [0, None], strict=True)
    )


def test_the_keys_of_the_predictions_are_the_chapters_results():
    assert [PREDICTIONS[id].key.truth for id in ("11b", "11c", "11d", "11e")] == [3, 1, 1, 0]
    growth = {cards: int(count.replace(",", "")) for cards, (count,) in saved_table(11, "The plain search").items()}
    assert (round(growth["3"], -1), round(growth["5"], -4)) == (30, 100_000)
    assert 1000 < growth["5"] / growth["3"] < 10_000, "a thousand times faster buys about two more cards"
    _, share, margin = saved_table(11, "100 deals, solved")["the first leader"]
    assert abs(int(share[:-1]) - 50) < int(margin)
    trumps = saved_table(11, "first leader’s trumps")
    assert 70 < int(trumps["5"][-1][:-1]) < 100
    assert int(trumps["3 or fewer"][1]) > 0
    assert ": 20%" in saved(11, "The win was let go")
    assert round(comb(36, 18), -9) == 9_000_000_000


def test_only_the_jack_of_clubs_wins_the_twelve_cards():
    twelve = cardgames.position("road", ["8♠ 10♦ J♣ Q♠ K♠ A♦", "7♣ 8♣ 9♠ 9♣ K♥ K♦"], trump="♥")
    assert [str(move.card) for move, loser in solve(twelve).moves.items() if loser == 1] == ["J♣"]
    assert list(map(str, twelve.play("J♣").legal_moves())) == ["play K♥"]


@pytest.mark.slow
def test_the_readers_deal_is_won_and_lowest_lets_it_go():
    deal = cardgames.game("road", players=2).deal(seed=18)
    assert list(solve(deal).moves.values()).count(1) > 9
    assert play_out(deal, "lowest").loser == 0

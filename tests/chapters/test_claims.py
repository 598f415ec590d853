"""What the chapters say in words or formulas, where no printed number stands behind it."""

import re
from fractions import Fraction
from random import Random

import pytest

import cardgames
from cardgames.analysis import odds, simulate
from cardgames.bots import play_out
from chapters.stories import drawn, played
from tests.chapters.reading import CHAPTERS, outputs, own_cells, prose


def says(chapter, phrase):
    assert phrase in prose(CHAPTERS[chapter])


def saved(chapter, caption):
    [found] = [text for text in outputs(own_cells(CHAPTERS[chapter])) if caption in text]
    return found


def saved_table(chapter, caption):
    rows = [line.split(" | ") for line in saved(chapter, caption).splitlines() if " | " in line]
    return {name: cells for name, *cells in rows[1:]}


def loss(name="akulina", **options):
    return odds(cardgames.game(name, **options)).loss


def spread(shares):
    return max(shares) - min(shares)


def test_the_house_rules_do_what_chapter_1_says():
    says(1, "A different first draw nearly levels the bars")
    assert spread(loss(players=3, start="draw")) < spread(loss(players=3)) / 3
    says(1, "more often than the other two together")
    assert loss(players=3, keep_club_queen=True)[0] > 1 / 2


def test_the_cruel_finish_passes_the_queen_twice():
    says(1, "the queen changes hands twice")
    end = drawn(cardgames.position("akulina", hands=["J♦ Q♠", "J♣"]), "Q♠ Q♠ J♦")
    assert end.loser == 0


@pytest.mark.parametrize("pairs", range(1, 9))
def test_the_two_player_formula_is_what_the_rules_give(pairs):
    says(3, r"e_n = \frac{n}{2(n+2)} \text{ for even } n")
    says(3, r"e_n = \frac{n+1}{2(n+2)} \text{ for odd } n")
    ranks = ["6", "7", "8", "9", "10", "J", "K", "A"][:pairs]
    hands = [[rank + "♥" for rank in ranks], [*(rank + "♣" for rank in ranks), "Q♠"]]
    escape = odds(cardgames.position("akulina", hands=hands, turn=0)).loss[0]
    assert escape == pytest.approx(Fraction(pairs + pairs % 2, 2 * (pairs + 2)))
    assert (pairs + 2) * escape == pytest.approx([1, 1, 2, 2, 3, 3, 4, 4][pairs - 1])


def test_odd_and_even_predict_the_trials_of_chapter_4():
    says(4, "more than two and a half times as often")
    four = loss(players=4)
    assert 2.5 < four[2] / four[0] < 3
    says(4, "the bars are nearly level")
    assert max(map(spread, [loss(players=4, start="draw"), loss(players=2), loss("vedma", players=4)])) < 0.06
    assert min(map(spread, [four, loss(players=3), loss(players=2, keep_club_queen=True)])) > 0.15


def test_the_short_evening_accuses_the_wrong_seat():
    says(4, "accuses the wrong seat")
    shares = [int(share) for share in re.findall(r"\d: (\d+)%", saved(4, "The score so far"))]
    assert shares.index(max(shares)) != 2


def test_the_blog_and_the_book_agree_about_baba_nuki():
    for published, ours in saved_table(4, "Who goes out first").values():
        assert float(ours[:-1]) == pytest.approx(float(published[:-1]), abs=0.5)


def test_the_advice_on_fair_games_follows_from_the_table():
    gaps = {name: [int(cell) for cell in row if cell != "–"] for name, row in saved_table(4, "The gap, by").items()}
    says(4, "For four, choose Old Maid, Vieux Garçon or Koldun")
    assert set(sorted(gaps, key=lambda name: gaps[name][4 - 2])[:3]) == {"Old Maid", "Vieux Garçon", "Koldun"}
    says(4, "For five or seven, keep the club queen")
    assert {min(gaps, key=lambda name: [*gaps[name], 99][players - 2]) for players in (5, 7)} == {"Q♣ stays"}
    assert max(gaps, key=lambda name: gaps[name][0]) == "Q♣ stays"
    says(4, "every other row has a worse cell")
    assert min(gaps, key=lambda name: max(gaps[name])) == "Longest offers"


def test_the_staged_koshka_is_stuck_until_the_repair():
    says(5, "they are all of different ranks")
    assert len({card.rank for card in cardgames.cards("6♠ 7♠ 8♠ 9♠ 10♦ J♥ Q♠ K♥ A♥")}) == 9
    stock = "10♦ 7♦ K♣ 6♦ 8♦ 9♦ 10♣ J♦ A♦"
    before = cardgames.position("koshka", hands=["6♠ 7♠ 8♠ 9♠ 10♠", "10♥ J♥ Q♠ K♥ A♥"], stock=stock, turn=0)
    assert "K5" in drawn(before, "10♥").last.rules


def test_the_lowest_trump_is_harder_to_beat_than_a_plain_ace():
    says(6, "falls to all nine trumps, and the six of hearts to only eight")
    pack = cardgames.game("circular").pack
    assert [sum(cardgames.beats(other, card, "♥") for other in pack) for card in cardgames.cards("A♠ 6♥")] == [9, 8]


def test_the_puzzles_plan_cannot_be_stopped_and_its_lowest_lead_loses():
    says(6, "Lead K♣")
    mine, theirs = cardgames.cards("7♦ K♣ A♥"), cardgames.cards("7♠ 10♦")
    pile = [card for card in cardgames.game("circular").pack if card not in mine + theirs]
    state = puzzle = cardgames.position("circular", trump="♥", hands=[mine, theirs], pile=pile)
    for lead in ("K♣", "A♥"):
        [only_answer] = (state := state.play(lead)).legal_moves()
        state = state.play(only_answer)
    won, lost = state.play("7♦"), played(puzzle, "7♦, 10♦, 7♠")
    assert {won.play(move).loser for move in won.legal_moves()} == {1}
    assert {lost.play(move).loser for move in lost.legal_moves()} == {0}


def test_only_two_spades_move_in_the_circle_and_the_other_lead_breaks_it():
    says(7, "The nine and the jack of spades chase each other")
    start = play_out(cardgames.game("road", players=3).deal(seed=2214), "lowest", max_moves=40)
    again = play_out(start, "lowest", max_moves=12)
    assert again.hands == start.hands
    assert {str(move.card) for move in again.history.moves()[40:] if move.card} == {"9♠", "J♠"}
    says(7, "lead the other card")
    assert play_out(start.play("A♣"), "lowest").over


def test_the_countdown_falls_at_every_lead_of_any_game_for_two():
    says(7, "a hundred for each card in play, plus one for each card in the leader’s hand")
    rng = Random(0)
    for seed in range(100):
        state, last = cardgames.game("road", players=2).deal(seed=seed), float("inf")
        while not state.over:
            now = 100 * sum(map(len, state.hands)) + len(state.hands[state.turn])
            assert now < last
            state, last = play_out(state, "random", rng, max_moves=2), now


def test_our_podkidnoy_figure_lies_in_the_published_range():
    says(8, "lies inside the published range")
    assert 88.7 <= float(saved_table(8, "Lowest card against random")["this book"][1][:-1]) <= 94.4


def test_the_miser_beats_the_champion_and_the_bully_does_not():
    says(9, "less than once in a thousand tournaments")
    assert saved_table(9, "bully against lowest")["verdict"] == ["lowest is better"]
    miser = saved_table(9, "miser against lowest\ndeals, each played twice | 300")
    assert (miser["verdict"], miser["p-value"]) == (["miser is better"], ["under 0.001"])


def test_search_likes_leading_its_trump_least():
    says(9, "which lead it likes least: its one trump")
    estimates = {card: int(share) for card, share in re.findall(r"(\w+[♠♥♦♣]): (\d+)%", saved(9, "Which lead"))}
    assert max(estimates, key=estimates.get) == "8♠"


def test_opposites_for_three_favours_the_even_hand():
    says(9, "seat 1 alone is even, and gets off lightly")
    game = cardgames.Pairing(
        "Opposites", deck=32, without="K♥ K♦ K♣", odd="K♠", pairs=lambda a, b: a.rank == b.rank and a.colour != b.colour
    )
    first, even, last = simulate(game, games=400, seed=1, progress=False).loss
    assert even < min(first, last) - 0.05

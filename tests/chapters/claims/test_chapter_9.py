import re
from collections import Counter
from itertools import combinations_with_replacement, product

import pytest
from scipy.stats import binomtest

import cardgames
from cardgames.book.contents import find_prediction
from chapters.stories import played
from tests.chapters.claims.definitions import defined_in, rows_of
from tests.chapters.claims.quoting import saved

pytestmark = pytest.mark.slow

ANOTHER_RUN = 123_456


@pytest.fixture
def chapter():
    return defined_in(9)


def prediction(name):
    return find_prediction(name)


def test_the_p_value_worked_by_hand_is_the_tournaments(chapter):
    match = chapter.challenge(8, 4)
    assert Counter(chapter.gains(match)) == {2: 6, 0: 1, -2: 1}
    assert match.p_value == pytest.approx((1 + 7 + 8) / 2**7)
    assert prediction("9a").key.truth == 1 / 8


def test_the_count_agrees_with_the_tournament_in_other_runs_too(chapter):
    for seed in (1, 2, 3, 8):  # with drawn games, level scores, and either bot ahead
        ways, every = map(int, re.search(r"(\d+) of (\d+), or", chapter.tails(seed).text).groups())
        assert ways / every == pytest.approx(chapter.challenge(8, seed).p_value)


@pytest.mark.parametrize("seed", [2, ANOTHER_RUN])
def test_the_miser_beats_the_champion_and_the_bully_does_not(chapter, seed):
    bully, miser = (chapter.contest(bot, seed).matches[0] for bot in (chapter.bully, chapter.miser))
    assert (bully.better, miser.better) == ("lowest", "miser")
    assert miser.p_value < 0.001
    assert prediction("9b").form.options[prediction("9b").key.truth].en == "The miser"


def test_the_miser_needs_the_house_rule(chapter):
    strict = chapter.circular.with_options(must_beat=True)
    stock = [card for card in strict.pack if 8 <= card.rank <= 12]
    state = cardgames.position(strict, trump="♣", hands=["A♠ 7♥", "6♣ 7♦"], stock=stock)
    view = state.play("A♠").view(1)
    assert (chapter.miser(view, None), [str(move) for move in view.legal_moves()]) == ("take", ["play 6♣"])


def test_false_verdicts_agree_with_counting_every_way_that_ten_coins_fall(chapter):
    def has_verdict(tosses):
        return binomtest(sum(tosses), len(tosses)).pvalue < 1 / 20

    verdicts = {tosses: has_verdict(tosses) for n in (6, 10) for tosses in combinations_with_replacement((0, 1), n)}
    ways = [any(verdicts[tuple(sorted(each[:n]))] for n in (6, 10)) for each in product((0, 1), repeat=10)]
    assert chapter.false_verdicts([6, 10]) == pytest.approx(sum(ways) / len(ways))


def test_the_podkidnoy_ending_is_solved(chapter):
    assert list(cardgames.analysis.solve(chapter.ending).moves.values()) == [0, 1, 1]
    assert str(chapter.lowest(chapter.ending.view(0), None)) == "play 6♠"
    assert played(chapter.ending, "6♠, 7♠, pass, 10♦, take").loser == 0


def test_road_durak_passes_the_check_though_it_can_go_on_for_ever():
    assert "passed" in cardgames.check_game(cardgames.game("road", players=3), games=5)


def test_search_likes_leading_its_trump_least(chapter):
    estimates = {card: int(share) for card, share in re.findall(r"(\w+[♠♥♦♣]): (\d+)%", saved(9, "Which lead"))}
    asked = prediction("9c")
    assert set(asked.shown[0].cards) == set(chapter.view.hand)
    assert (chapter.view.trump, len(chapter.view.pile), chapter.view.stock_size) == ("♠", 14, 16)
    assert max(estimates, key=estimates.get) == str(chapter.bully(chapter.view, None)) == "8♠"
    assert asked.form.options[asked.key.truth].en == "Lead 8♠"


def test_opposites_favours_the_even_hand_of_three_and_is_nearly_fair_for_four(chapter):
    def shares(players, seed):
        return [int(each) for each in re.findall(r"\d: (\d+)%", chapter.seats(players, seed).text)]

    assert [round(100 * each) for each in prediction("9d").key.truth] == [42, 22, 36]
    assert "42%, 22% and 36%" in saved(9, "For three, calculated exactly")
    first, even, last = shares(3, ANOTHER_RUN)
    assert even < min(first, last) - 5
    assert all(abs(share - 25) <= 3 for share in shares(4, 1))


def test_the_revolt_changes_few_deals_and_hardly_the_averages(chapter):
    assert f"differently: {prediction('9e').key.truth}." in saved(9, "200 deals of each game")
    old, new = rows_of(chapter.side_by_side(ANOTHER_RUN)).values()
    assert all(abs(one - other) <= 2 for one, other in zip(old, new, strict=True))


def test_any_six_beats_even_the_ace_of_trumps(chapter):
    state = cardgames.position(chapter.mine, trump="♥", hands=["A♥ 7♣", "6♠ K♥"]).play("A♥")
    assert [str(move) for move in state.legal_moves()] == ["play 6♠", "take"]


@pytest.mark.parametrize("change", [{"hand": 4}, {"most_attacks": 3}, {"deck": 24}])
def test_the_changes_that_we_suggest_can_be_made(chapter, change):
    assert cardgames.variant(chapter.podkidnoy, "Mine", **change).deal(seed=1).legal_moves()

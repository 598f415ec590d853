import pytest

from cardgames import game
from cardgames.study.comparison import Comparison, where_losers_differ


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "rule"),
    [
        (game("akulina"), game("akulina", pairs="colour"), "P11"),
        (game("akulina"), game("akulina", start="draw"), "P12"),
        (game("akulina"), game("akulina", start="longest"), "P13"),
        (game("akulina"), game("akulina", keep_club_queen=True), "P14"),
        (game("akulina", 4), game("akulina", 4, after_out="offer"), "P15"),
        (game("akulina"), game("akulina", deck=52), "P10"),
        (game("akulina"), game("vedma"), None),
        (game("akulina"), game("fofany"), "P8"),
        (game("akulina"), game("old-maid"), "P16"),
        (game("circular"), game("circular", pickup="three-five"), "C7"),
        (game("road"), game("road", must_beat=False), "H5"),
        (game("simple"), game("podkidnoy"), "B3"),
        (game("podkidnoy"), game("perevodnoy"), "B7"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_rule_that_parts_two_games_is_named_whichever_comes_first(first, second, rule):
    for games in ((first, second), (second, first)):
        parted = [each for each in (Comparison(*games, seed) for seed in range(8)) if each.parting]
        assert {each.parting.rule for each in parted} == {rule}
        for each in parted:
            for step in range(each.parting.step):
                left, right = each.at(step)
                assert (left.hands, left.turn, left.last.move) == (right.hands, right.turn, right.last.move)


def test_a_game_never_parts_from_itself():
    comparison = Comparison(game("podkidnoy"), game("podkidnoy"), 3)
    assert (comparison.parting, comparison.differing_rules, comparison.sides[0]) == (None, (), comparison.sides[1])


def test_shared_cards_keep_their_order():
    small, big = (side[0].origin.deck for side in Comparison(game("vedma"), game("koldun"), 5).sides)
    assert list(small) == [card for card in big if card in small]


def test_the_rules_that_differ():
    assert Comparison(game("simple"), game("perevodnoy")).differing_rules == ("B3", "B4", "B7")
    assert Comparison(game("road"), game("road", must_beat=False)).differing_rules == ("D5", "H5")


def test_a_setting_that_both_games_have_is_no_difference_though_it_is_a_house_rule_in_one():
    assert Comparison(game("old-maid"), game("akulina", deck=52, start="draw")).differing_rules == ("P16",)


def test_where_each_game_has_a_rule_of_its_own_both_are_named():
    assert Comparison(game("circular"), game("road")).parting == (0, "C1", "R1")
    assert Comparison(game("road"), game("road", must_beat=False)).parting[1:] == ("H5", "D5")


def test_a_deal_with_different_losers_is_found_if_there_is_one():
    left, right = where_losers_differ(game("akulina", 4), game("akulina", 4, after_out="offer")).at(999)
    assert None not in (left.loser, right.loser)
    assert left.loser != right.loser
    assert where_losers_differ(game("vedma"), game("vedma"), range(5)) is None

import pytest

import cardgames
from cardgames.book.contents import find_prediction
from cardgames.study.comparison import Comparison
from chapters.stories import played
from tests.chapters.claims.definitions import defined_in, rows_of
from tests.chapters.claims.quoting import saved, saved_table

pytestmark = pytest.mark.slow

ANOTHER_RUN = 123_456


@pytest.fixture
def chapter():
    return defined_in(8)


def truth(name):
    return find_prediction(name).key.truth


def test_the_defender_picks_up_five_cards_of_which_two_were_their_own(chapter):
    start = cardgames.position("podkidnoy", trump="♥", hands=chapter.hands)
    end = played(start, "8♠, 10♠, 10♦, K♦, K♣, take, pass")
    assert truth("8a") == 5
    assert set(end.hands[1]) == {*start.hands[1], *cardgames.cards("8♠ 10♦ K♣")}


def first_parting(first, second):
    comparison = Comparison(first, second, 0)
    return comparison.parting, *comparison.at(comparison.parting.step)


def test_simple_and_podkidnoy_part_over_the_length_of_a_bout_when_the_first_card_is_beaten(chapter):
    parting, simple, podkidnoy = first_parting(chapter.family["Simple"], chapter.family["Podkidnoy"])
    assert (parting.step, parting.rule) == (2, "B3")
    assert (simple.layout.table, list(map(len, simple.hands))) == ((), [6, 6])
    assert (len(podkidnoy.layout.covers), podkidnoy.turn) == (1, podkidnoy.layout.attacker)


def test_perevodnoy_parts_at_a_transfer(chapter):
    *_, perevodnoy = first_parting(chapter.family["Podkidnoy"], chapter.family["Perevodnoy"])
    assert perevodnoy.last.move.kind == "transfer"


def test_only_without_the_house_rule_is_the_player_opposite_asked():
    games = (cardgames.game("podkidnoy", players=4, adders=who) for who in ("all", "neighbours"))
    _, everybody, neighbours = first_parting(*games)
    assert (everybody.turn - everybody.layout.defender) % 4 == 2
    assert neighbours.layout.table == ()


def test_podkidnoy_with_attacks_of_one_card_is_simple_durak(chapter):
    games = cardgames.variant("podkidnoy", "One", players=2, most_attacks=1), chapter.family["Simple"]
    ours, simple = ([end.history.moves() for end in chapter.play(game, 0, 20)] for game in games)
    assert ours == simple


def test_simple_durak_is_the_most_drawn_of_the_four_and_circular_stands_apart(chapter):
    assert find_prediction("8b").form.options[truth("8b")].en == "Simple Durak"
    rows = rows_of(chapter.measure("A", "game", chapter.family, ANOTHER_RUN))
    assert rows["Simple"][2] > 2 * max(rows[name][2] for name in ("Durachki", "Podkidnoy", "Perevodnoy"))
    assert rows.pop("Circular")[1] > 3 * max(cards for _, cards, _ in rows.values())


@pytest.mark.parametrize("seed", [0, ANOTHER_RUN])
def test_a_bigger_pack_makes_a_longer_game_and_no_worse_a_defeat(chapter, seed):
    small, big = rows_of(chapter.measure("A", "pack", {size: chapter.packs[size] for size in (24, 52)}, seed)).values()
    assert big[0] > 2 * small[0]
    assert big[1] <= small[1]
    assert big[2] > small[2]


def test_how_often_a_house_rule_matters_depends_on_the_company(chapter):
    changed = {players: rows_of(chapter.changes(players, 0)) for players in (2, 3, 4, 6)}
    assert changed[3]["neighbours only"][0] == truth("8c") == 0
    assert changed[4]["neighbours only"][0] > 85
    assert changed[2]["first bout of five"][0] < 20
    assert changed[6]["first bout of five"][0] > 85
    assert all(rows["show a trump"][0] > 50 for rows in changed.values())


def test_the_predicted_shares_are_the_printed_ones():
    bars = "; ".join(f"{place}: {share:.0%}" for place, share in enumerate(truth("8d"), 1))
    assert f"everybody throws in, {bars}." in saved(8, "Podkidnoy for six")


def test_the_saw_stays_and_the_house_rule_blunts_it(chapter):
    everybody, neighbours = (chapter.by_place(who, ANOTHER_RUN) for who in ("all", "neighbours"))
    assert min(everybody[1::2]) > max(everybody[::2])
    assert sum(neighbours[1::2]) < sum(everybody[1::2]) - 0.1


def test_among_six_the_same_three_defend_since_a_defence_nearly_always_fails(chapter):
    def rhythms(adders):
        for end in chapter.play(cardgames.game("podkidnoy", players=6, adders=adders), 0, 100):
            leads = [event for step in end.history for event in step.events if type(event).__name__ == "Led"]
            yield [(lead.defender - leads[0].who) % 6 for lead in leads[:4]]

    everybody, neighbours = list(rhythms("all")), list(rhythms("neighbours"))
    assert sum(each[:2] == [1, 3] for each in everybody) > 80
    assert everybody.count([1, 3, 5, 1]) > 50 > neighbours.count([1, 3, 5, 1])


def test_our_podkidnoy_figure_lies_in_the_published_range():
    assert saved_table(8, "Lowest card against random")["this book"][1] == f"{truth('8e'):.1%}"
    assert 0.887 <= truth("8e") <= 0.944

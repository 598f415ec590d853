from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pytest
from ipywidgets import IntSlider, link

import cardgames
from cardgames import RULES, BadInput, Pairing, game, variant
from cardgames.study.comparison import Comparison
from tests.widgets.reader import Reader
from widgets import Compare
from widgets.address import Address
from widgets.compare.differences import causes, differences


def steps(reader):
    return [int(each["data-step"]) for each in reader.having("data-step")]


def test_one_slider_moves_both_games_to_where_they_part():
    reader = Reader(Compare("podkidnoy", "perevodnoy"))
    assert "The games will part" in reader.text
    reader.click("Go there")
    assert steps(reader) == [int(reader.having("data-parting")[0]["data-parting"])] * 2
    assert all(
        words in reader.text for words in ("The games part here", "transfers the attack", "Only in Perevodnoy Durak")
    )


def test_a_deal_with_different_losers_opens_at_its_end():
    reader = Reader(Compare("akulina", game("akulina", 4, start="draw")))
    reader.click("Find a deal with different losers")
    endings = [part.split()[-1] for part in reader.text.split(" is the Akulina")[:-1]]
    assert len(set(endings)) == len(endings) == 2


def test_a_search_that_finds_nothing_says_so():
    reader = Reader(Compare("vedma", "vedma", 2))
    reader.click("Find a deal with different losers")
    assert "never part" in reader.text
    assert "None of 150 deals" in reader.problem


def test_a_readers_variant_is_compared_and_its_pack_is_listed():
    reader = Reader(Compare("akulina", Pairing("knave", without="J♣", odd="J♠"), open_cards=False))
    assert "Only in knave The pack holds Q♣." in reader.text
    assert "All cards are open" not in reader.text


def test_both_sides_keep_the_same_number_of_players():
    compare = Compare("akulina", "road")
    assert [each.players for each in compare._games()] == [3, 3]
    Reader(compare).choose("Players", "8")
    assert [each.players for each in compare._games()] == [8, 6]


def test_step_and_lang_can_be_set_observed_and_linked():
    compare, slider, heard = Compare("podkidnoy", "perevodnoy", seed=1), IntSlider(2), []
    reader = Reader(compare)
    compare.observe(lambda change: heard.append(change.new), ["step", "lang"])
    link((slider, "value"), (compare, "step"))
    assert steps(reader) == [2, 2]
    reader.click("Forward")
    assert slider.value == 3
    compare.step = np.int64(5)
    reader.click("Another deal")
    compare.lang = "ru"
    assert (heard, slider.value, reader.page["lang"]) == ([2, 3, 5, 0, "ru"], 0, "ru")


def test_a_step_stops_at_the_end_and_junk_is_refused():
    compare = Compare("simple", "podkidnoy", seed=1)
    compare.step = 9999
    assert compare.step == max(steps(Reader(compare))) < 9999
    for junk in (None, -9999, 1.5, "x"):
        with pytest.raises(BadInput, match="no step"):
            compare.step = junk


def test_it_takes_the_keywords_of_ipywidgets():
    assert Compare("road", "road", layout={"width": "50%"}).layout.width == "50%"
    with pytest.raises(BadInput, match="no keyword 'deck'"):
        Compare("road", "road", deck=52)


def test_a_click_asks_to_be_seen_but_autoplay_and_a_linked_slider_do_not():
    reader = Reader(compare := Compare("simple", "podkidnoy", seed=1))
    before = reader.having("data-reveal")[0]["data-reveal"]
    reader.click("Autoplay")
    asked = reader.having("data-reveal")[0]["data-reveal"]
    reader.wait(most=3)
    compare.step = 9
    assert before != asked == reader.having("data-reveal")[0]["data-reveal"]


def test_a_link_opens_what_was_on_show(monkeypatch):
    reader = Reader(compare := Compare("simple", game("podkidnoy", 3, first_five=True), seed="Monday"))
    reader.choose("Whose cards to show", "1")
    compare.step, compare.lang = 7, "ru"
    monkeypatch.setenv("QUERY_STRING", compare.link_query())
    opened = Reader(Compare.from_address(address := Address(), "road", "road"))
    assert (opened.text.strip(), opened.widget.step, address.notice()) == (reader.text, 7, None)


@pytest.mark.parametrize(("query", "said"), [("step=-1", "no step"), ("step=²", "step"), ("eyes=5", "no seat 5")])
def test_a_bad_step_or_seat_in_an_address_gets_a_sentence(monkeypatch, query, said):
    monkeypatch.setenv("QUERY_STRING", query)
    assert Compare.from_address(address := Address(), "road", "circular").step == 0
    assert said in Reader(address.notice()).text


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [
        ("simple", "podkidnoy", f"In both, but set differently {RULES['B3'].text.en}"),
        (game("road", 2), game("road", 4), "dealt to 2 players in the first game, and to 4 in the second."),
        ("akulina", "vedma", "What parts the games Only in Akulina The pack holds Q♥ Q♦."),
        ("akulina", game("akulina", keep_club_queen=True), "Only in Akulina · Keep Q♣: yes The pack holds Q♣."),
        ("koldun", "vedma", "In both, but set differently P10"),
        ("road", "road", "the same rulebook, pack and number of players"),
    ],
)
def test_what_is_said_of_two_games(first, second, said):
    text = Reader(Compare(first, second)).text
    assert said in text
    assert "What differs (0)" not in text


def test_a_change_in_the_code_alone_is_not_blamed_on_a_rule_that_differs():
    @dataclass(frozen=True, repr=False)
    class Again(Pairing):
        def after_pair(self, layout, drawer):
            self.turn_goes_to(layout, layout.at_or_left_of(drawer)) if layout.hands[drawer] else super().after_pair(
                layout, drawer
            )

    text = Reader(Compare(Pairing("one", without="Q♣"), Again("two", without="Q♣"))).text
    assert "In both, but with different results" in text


def with_each_option(usual):
    changed = (usual.with_options(**{each.name: choice.value}) for each in usual.options for choice in each.choices)
    return [each for each in changed if each != usual]


USUAL = [game(name, 3) for name in cardgames.games()]
OWN = [
    variant("akulina", "knave", without="Q♣", odd="J♠"),
    variant("podkidnoy", "short", players=3, hand=4, most_attacks=2),
]


@pytest.mark.slow
@pytest.mark.parametrize("usual", USUAL, ids=lambda each: each.name)
def test_what_parts_two_games_is_listed_and_true(usual, monkeypatch):
    monkeypatch.setattr("cardgames.study.comparison.LONGEST", 15)
    family = [each for each in USUAL if isinstance(each, Pairing) == isinstance(usual, Pairing)]
    options = with_each_option(usual)
    pairs = [(usual, each) for each in (*USUAL, *OWN, *options, usual.with_options(players=2))]
    pairs += [*combinations(options, 2), *((each, other) for each in options for other in family)]
    for seed, games in enumerate(pairs):
        comparison = Comparison(*games, seed)
        listed = [each for difference in differences(comparison) for each in difference]
        assert bool(listed) == (games[0] != games[1]), games
        assert bool(causes(comparison)) == bool(comparison.parting), games
        assert {each.text for each in causes(comparison)} <= {each.text for each in listed}, games
        for each in listed:
            if each.rule:
                having = [one for one in games if each.rule.id in one.rules]
                assert each.heading.en.startswith("Only in") == (len(having) == 1), games

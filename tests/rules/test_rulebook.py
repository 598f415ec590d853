import re
from pathlib import Path

import pytest

import cardgames
from cardgames import RULES


def test_every_rule_has_a_test_named_after_it():
    sources = " ".join(file.read_text(encoding="utf-8") for file in Path(__file__).parent.glob("test_*_rules.py"))
    tested = {rule for ids in re.findall(r"def test((?:_[A-Z]\d+)+)_", sources) for rule in ids.split("_")[1:]}
    assert tested == set(RULES)


def test_every_rule_belongs_to_a_game():
    assert {rule.id for name in cardgames.games() for rule in cardgames.game(name).rulebook} == set(RULES)


def test_the_marks_tell_the_entry_from_other_sources_and_from_us():
    marked = {mark: " ".join(rule.id for rule in RULES.values() if rule.mark == mark) for mark in "RS"}
    assert marked == {
        "R": "G1 G4 P6 P7 P15 K4 K5 D2 D3 D4 R4 R6 F3 H1 H3 H5",
        "S": "P16 P17 P18 D1 B1 B2 B3 B4 B5 B6 B7 F1 F2 F4 F5 F6 H2 H4",
    }


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_reason_comes_with_every_ruling_and_nothing_else(rule):
    assert bool(rule.reason) == (rule.mark == "R" or bool(rule.ruling))


def test_an_options_rule_is_in_force_only_when_it_is_chosen():
    assert "P11" not in cardgames.game("akulina").rules
    assert {"P10", "P11"} <= set(cardgames.game("akulina", pairs="colour", deck=52).rules)
    assert "P10" not in cardgames.game("koldun").rules


@pytest.mark.parametrize("name", cardgames.games())
def test_each_house_rule_on_offer_bears_on_a_rule_of_the_game(name):
    game = cardgames.game(name)
    for rule in (choice.brings for option in game.options for choice in option.choices if choice.brings):
        assert rule.changes & set(game.rules), rule.id

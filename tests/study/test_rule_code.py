import re

import pytest

import cardgames
from cardgames import RULES, game
from cardgames.study.rule_code import code_of
from tests.language.update import ROOT


def names(name, rule):
    return [f"{each.owner}.{each.name}" if each.owner else each.name for each in code_of(game(name), rule)]


@pytest.mark.parametrize("name", cardgames.games())
def test_every_rule_of_a_game_leads_to_code(name):
    assert [rule.id for rule in game(name).rulebook if not code_of(game(name), rule.id)] == []


def test_the_code_is_the_packages_own_with_the_rule_in_it():
    (take,) = code_of(game("circular"), "C5")
    assert take.code.startswith('def take(self, layout: Layout) -> None:\n    """C5: ')
    assert "from_pile=len(layout.pile)" in take.code
    assert take.code.splitlines()[-1] in (ROOT / take.file).read_text(encoding="utf-8")


def test_a_method_that_a_game_replaces_is_not_shown_unless_the_game_calls_it():
    assert "Simple.ask_for_more" in names("simple", "B3")
    assert "Simple.ask_for_more" not in names("podkidnoy", "B3")
    assert names("koshka", "P7") == ["Pairing.after_pair", "Pairing.turn_goes_to"]


def test_a_declared_game_leads_to_its_declaration():
    (declaration,) = code_of(game("old-maid"), "P16")
    assert declaration.code.startswith('OLD_MAID = Pairing("old-maid"')


def test_the_code_names_no_rule_that_the_rulebook_lacks():
    sources = " ".join(file.read_text(encoding="utf-8") for file in (ROOT / "cardgames" / "rules").rglob("*.py"))
    assert set(re.findall(r"\b[A-Z]\d+\b", sources)) == {*RULES, "V1"}

"""Everything that the two entries say about a game is in the book.

A cell lists the statements that it retells in its metadata, under `retells`. So the wording is free, and a cell cannot
be cut or split without saying where its statements have gone.
"""

import re

import pytest

import cardgames
from cardgames.book import APPENDIX
from cardgames.book.entries import ENTRIES, statements_for
from tests.chapters.reading import CHAPTERS, outputs, own_cells, prose

STATEMENTS = [each for entry in ENTRIES.values() for each in entry.statements]


@pytest.mark.parametrize("chapter", range(len(CHAPTERS)))
def test_every_statement_is_retold_by_one_cell_of_its_chapter(chapter):
    retold = [each for cell in own_cells(CHAPTERS[chapter]) for each in cell.metadata.get("retells", ())]
    assert sorted(retold) == sorted(each.name for each in STATEMENTS if each.section.chapter == chapter)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_statements_section_is_in_its_chapter_and_holds_the_cell_that_retells_it(lang):
    for statement in STATEMENTS:
        chapter, heading = statement.section
        cells = [each for each in own_cells(f"{lang}/{CHAPTERS[chapter]}".removeprefix("en/")) if "outputs" not in each]
        (start,) = (at for at, cell in enumerate(cells) if re.search(rf"(?m)^#+ {heading(lang)}$", cell.source))
        (retells,) = (at for at, cell in enumerate(cells) if statement.name in cell.metadata.get("retells", ()))
        assert 0 <= retells - start <= 1, statement.name


def test_the_rules_with_a_statement_are_those_marked_as_the_entrys():
    assert {id for each in STATEMENTS for id in each.rules.split()} == {
        id for id, rule in cardgames.RULES.items() if rule.mark == "E"
    }


@pytest.mark.parametrize("name", cardgames.games())
def test_every_entry_rule_of_a_game_opens(name):
    game = cardgames.game(name)
    assert [rule.id for rule in game.rulebook if rule.mark == "E" and not statements_for(rule.id, game)] == []


def test_only_a_few_words_are_quoted():
    assert max(len(each.quoted.split()) for each in STATEMENTS) <= 4
    assert not any(each.quoted.endswith(".") for each in STATEMENTS)


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_entry_mark_in_a_chapter_can_be_opened_there(name):
    code = "".join(cell.source for cell in own_cells(name))
    opened = {id for ids in re.findall(r'EntryRules\("[\w-]+", "(.*?)"\)', code) for id in ids.split()}
    assert opened == set(re.findall(r"\((\w+), entry\)", prose(name)))


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_appendix_lists_every_statement_with_its_rules(lang):
    lines = "\n".join(outputs(own_cells(f"{lang}/{APPENDIX}".removeprefix("en/"))))
    for each in STATEMENTS:
        assert f"{each.retelling(lang)} ({each.quotation(lang)}) → {', '.join(each.rules.split())}" in lines


@pytest.mark.parametrize("name", ["index.ipynb", "00-play.ipynb", "appendix.ipynb"])
def test_the_encyclopedia_and_rozaliev_are_credited(name):
    assert "Игорный Дом" in prose(name)
    assert "Rozaliev" in prose(name)

"""The book teaches its own Python. A cell lists what it teaches in its metadata, under `teaches`."""

import re
from itertools import pairwise

import pytest

from cardgames import card
from cardgames.book import contents
from cardgames.book.contents import version_of
from tests.chapters.constructs import constructs_in
from tests.chapters.reading import CHAPTERS, headings_at, outputs, own_cells, prose, shown_cells
from tests.contents import EXERCISES, each_of

PYTHON = "appendix-python.ipynb"
each_chapter = pytest.mark.parametrize("name", CHAPTERS)


def taught_in(names):
    return {each for name in names for cell in shown_cells(name) for each in cell.metadata.get("teaches", ())}


def test_what_has_no_name_in_the_book_is_noticed():
    found = constructs_in("def f(a):\n    return sum(f(b) for b in a if b) if a else {*a}.union(a)")
    assert {"recursion", "sum", "GeneratorExp", "IfExp", "Set", "Starred", "union", "[… for … if …]"} <= found


@each_of({id: each for id, each in EXERCISES.items() if each.needs_code})
def test_no_solution_needs_what_has_not_been_taught(exercise):
    for task in (exercise, version_of(exercise, "1")):
        assert constructs_in(task.solved) - taught_in(CHAPTERS[: exercise.chapter + 1]) == set()


@each_chapter
def test_an_example_uses_only_what_has_been_taught_unless_it_is_optional(name):
    known = taught_in(CHAPTERS[: CHAPTERS.index(name)])
    for cell in shown_cells(name):
        used, new = constructs_in(cell.source), set(cell.metadata.get("teaches", ()))
        assert new <= used - known, cell.id
        known |= new
        assert "optional" in cell.metadata.get("tags", ()) or used - known == set(), (cell.id, used - known)


@each_chapter
def test_a_chapter_has_five_short_examples_whose_results_wait_for_a_guess(name):
    examples = [cell for cell in shown_cells(name) if "hide-output" in cell.metadata.get("tags", ())]
    assert sum(len(cell.source.splitlines()) <= 15 and bool(outputs([cell])) for cell in examples) >= 5


@each_chapter
def test_the_packages_code_for_a_rule_comes_after_a_plain_version(name):
    code = [cell for cell in own_cells(name) if cell.cell_type == "code"]
    for before, cell in pairwise(code):
        assert "show.code(" not in cell.source or "hide-output" in before.metadata.tags


@pytest.mark.parametrize("folder", ["", "ru/"])
def test_the_appendix_leads_to_the_section_that_teaches_each_thing(folder):
    listed = re.findall(r"(?m)^\| `([^`]*)` \|.*\| \[(\d+)\]\((.*)\) \|$", prose(folder + PYTHON))
    assert listed == [
        (each, str(chapter.number), f"{chapter.notebook}#{heading.replace(' ', '-')}")
        for chapter in contents.chapters()
        for cell, heading in headings_at(folder + chapter.notebook)
        for each in cell.metadata.get("teaches", ())
    ]


@pytest.mark.parametrize("folder", ["", "ru/"])
def test_each_of_the_five_errors_is_what_its_example_raises(folder):
    examples = re.findall(r"(?s)### (\w+Error).*?```python\n(.*?)```", prose(folder + PYTHON))
    assert len(examples) == 5
    for error, code in examples:
        with pytest.raises(Exception) as raised:  # noqa: PT011
            exec(code, {})
        assert raised.type.__name__ == error


@pytest.mark.parametrize("sign", ["<", ">", "<=", ">="])
def test_a_card_compared_with_a_number_is_the_type_error_that_the_appendix_promises(sign):
    with pytest.raises(TypeError):
        eval(f"queen {sign} 5", {"queen": card("Q♠")})


@each_chapter
def test_the_notes_in_a_russian_chapters_code_are_russian(name):
    for cell in (each for each in own_cells(f"ru/{name}") if each.cell_type == "code"):
        code = "\n".join([cell.source, *(outputs([cell]) if "show.code(" in cell.source else ())])
        for docstring, comment in re.findall(r'(?s)"""(.*?)"""|# ([^\n]*)', code):
            assert re.search("[а-я]{3}", docstring + comment), cell.id

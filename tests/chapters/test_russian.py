"""The Russian book keeps up with the English one."""

import re

import pytest

from cardgames.book import BOOK
from chapters.translations import fingerprint, reworded, translated, words_for
from tests.chapters.reading import NOTEBOOKS, notebook, outputs, own_cells
from tests.chapters.test_numbers import NUMBER, unsupported
from widgets.predict.folds import unfolded

each_notebook = pytest.mark.parametrize("name", NOTEBOOKS)
MARKUP = re.compile(r"\]\([^)]*\)|<[^>]*>|`[^`]*`|\$\$[^$]*\$\$|\$[^$]*\$")


def pairs(name, kind):
    russian = {cell.id: cell for cell in own_cells(f"ru/{name}")}
    return [(cell, russian[cell.id]) for cell in own_cells(name) if cell.cell_type == kind]


def as_in_english(text):
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return re.sub(r"(?<=\d)\s%", "%", re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3}\b)", ",", text))


def digits(text):
    return sorted(re.findall(r"\d+", re.sub(r"(?<=\d)[,.\u00a0\u202f](?=\d)", "", text)))


def test_only_whole_texts_and_whole_comments_are_reworded():
    words = {"Seat": "Игрок", "{n} games": "партий: {n}", "Deal.": "Сдаём."}
    code = 'Seat = f"{n} games", "Seat", "Seat 1"  # Deal.\n# Deal. Then play.'
    assert reworded(code, words) == 'Seat = f"партий: {n}", "Игрок", "Seat 1"  # Сдаём.\n# Deal. Then play.'


@each_notebook
def test_no_english_cell_has_changed_since_it_was_translated(name):
    """Bring the Russian up to date, and run `python -m chapters.refresh --translated` on it."""
    assert [en.id for en, ru in pairs(name, "markdown") if ru.metadata.get("english") != fingerprint(en)] == []


@each_notebook
def test_the_code_is_the_english_chapters_with_its_words_changed(name):
    russian = notebook(f"ru/{name}").cells
    expected = translated(notebook(name).cells, russian, BOOK / "ru" / name)
    shape = [[(cell.id, cell.source, cell.metadata.get("tags")) for cell in cells] for cells in (russian[1:], expected)]
    assert shape[0] == shape[1]
    code = "\n".join(cell.source for cell in notebook(name).cells if cell.cell_type == "code")
    assert [each for each in words_for(BOOK / "ru" / name) if reworded(code, {each: "\0"}) == code] == []


@each_notebook
def test_the_outputs_hold_the_same_numbers(name):
    for english, russian in pairs(name, "code"):
        untranslated = re.sub("», “.*?”", "", " ".join(outputs([english])))  # The English also translates a quotation.
        assert digits(" ".join(outputs([russian]))) == digits(untranslated), english.id


@each_notebook
def test_the_prose_holds_the_same_numbers_formulas_and_rules(name):
    for english, russian in pairs(name, "markdown"):
        ours, theirs = as_in_english(MARKUP.sub(" ", russian.source)), english.source
        assert unsupported(theirs, ours) == [], english.id
        # A small number may be a word in one language and a figure in the other.
        added = set(NUMBER.findall(ours)) - set(NUMBER.findall(theirs))
        assert {each for each in added if not (each.isdigit() and int(each) <= 36)} == set(), english.id
        for kept in (r"\b[GPKDCRBH]\d+\b", r"\[\[[\d, ]+\]\]"):
            assert set(re.findall(kept, russian.source)) == set(re.findall(kept, theirs)), english.id
        assert russian.source.count("$") == theirs.count("$"), english.id


@each_notebook
def test_the_prose_is_russian_and_follows_the_glossary(name):
    for _, cell in pairs(name, "markdown"):
        text = MARKUP.sub(" ", unfolded(cell.source))
        assert re.search("[а-я]{3}", text), cell.id
        assert not re.search(r"\b[JQKA][♠♥♦♣]|(?i:\bмест[оае] \d|на руке|домашн\w+ правил|на ходу \d)", text), cell.id

"""The few words that a class list is read by. Its shape says the rest."""

from collections.abc import Sequence
from functools import cache

from cardgames.language import Text
from cardgames.pupils.names import plain, words_of

# Translators: these are read, never shown. List whatever a register may have, parted by commas.
WHOLE_NAME = Text("full name, student name, pupil name, student, pupil, students, pupils, names", context="a heading")
FIRST_NAME = Text("first name, given name, forename, first, name", context="a heading")
LAST_NAME = Text("last name, surname, family name, last", context="a heading")
MIDDLE_NAME = Text("middle name, patronymic", context="a heading")
IDENTIFIER = Text(
    "id, id number, student id, identifier, sis user id, sis login id, username, email, email address",
    context="a heading",
)
FULL_MARKS_COLUMN = Text("maximum grade", context="a heading")
NOT_A_PUPIL = Text("points possible, points, date, total, average, class average, test student", context="a row")
TITLE_WORDS = Text("class, list, group, register, year, term, report", context="in a list's title")
GROUP = Text("class, group, section, form", context="a heading")
ADULT = Text("parent, parents, guardian, mother, father, teacher, tutor", context="in a heading")


def columns_headed(row: Sequence[str], *headings: Text) -> list[int]:
    """The cells that hold one of these headings, in any of our languages."""
    return [column for column, cell in enumerate(row) if _known(headings) & _forms(cell)]


def has_word(cell: str, *lists: Text) -> bool:
    """Whether one of the cell's words is a whole entry of these lists."""
    return not _known(lists).isdisjoint(words_of(cell.replace(".", "")))


def is_all_words(cell: str, *lists: Text) -> bool:
    """Such as "Class list" or "Group A", but not "Anna List"."""
    words = [word for word in words_of(cell) if word[1:] and not word.isdigit()]
    return bool(words) and _known(lists).issuperset(words)


@cache
def _known(lists: tuple[Text, ...]) -> frozenset[str]:
    return frozenset(form for text in lists for words in text for each in words.split(",") for form in _forms(each))


def _forms(heading: str) -> set[str]:
    return {plain(heading), "".join(words_of(heading))}

"""A table's header, and which of its columns hold the names, the rows' numbers, the ids and the class."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cardgames.pupils.headings import (
    ADULT,
    FIRST_NAME,
    FULL_MARKS_COLUMN,
    GROUP,
    IDENTIFIER,
    LAST_NAME,
    MIDDLE_NAME,
    WHOLE_NAME,
    columns_headed,
    has_word,
    is_all_words,
)
from cardgames.pupils.names import CLASS_CODE, tidy

Rows = Sequence[Sequence[str]]
_HEADER_WITHIN = 20  # rows
_NAMES_WITHIN = 30  # columns
_WORD = r"[^\W\d_]{2}"
_NAME_WORDS = (WHOLE_NAME, FIRST_NAME, LAST_NAME)


class Columns(NamedTuple):
    header: int | None
    names: list[int]  # one, or a name's parts
    rivals: list[int]  # might as well be the pupils' names
    number: int | None
    ids: list[int]
    group: int | None


def cell_at(row: Sequence[str], column: int) -> str:
    return tidy(row[column]) if column < len(row) else ""


def is_like_a_name(cell: str) -> bool:
    """It ends in a capitalised word, as "Anna van Dijk" does and "Class list" does not."""
    return bool(re.fullmatch(r"([^\W\d_]|[.,'’ -])+", cell)) and cell.split()[-1][0].isupper()


def has_two_names(cell: str) -> bool:
    return len(cell.split()) > 1 and cell.split()[-1][0] == cell.split()[-1][0].upper()


def columns_of(rows: Rows, chosen: int | None = None) -> Columns:
    header = _header_by_words(rows)
    if header is None:
        header = _header_by_shape(rows)
    headings, body = ([], rows) if header is None else (rows[header], rows[header + 1 :])
    cells = _cells_by_column(body)
    names, rivals = (named, []) if (named := _named(headings)) else _by_content(cells, headings)
    if chosen is not None and chosen not in names[:1]:
        names = [chosen]
    ids = [at for at, own in cells.items() if all(re.fullmatch(r"\S+@\S+|\d{4,}", cell) for cell in own)]
    classes = [at for at, own in cells.items() if all(re.fullmatch(CLASS_CODE, cell.rstrip('»"')) for cell in own)]
    return Columns(
        header,
        names,
        rivals if chosen is None else [],
        _numbering(cells, min(names, default=0)),
        ids if header is None else columns_headed(headings, IDENTIFIER),
        next(iter(classes if header is None else columns_headed(headings, GROUP)), None),
    )


def columns_with_words(rows: Rows) -> list[int]:
    return [at for at, own in _cells_by_column(rows).items() if sum(bool(re.search(_WORD, cell)) for cell in own) > 1]


def _cells_by_column(rows: Rows) -> dict[int, list[str]]:
    width = min(max(map(len, rows), default=0), _NAMES_WITHIN)
    return {at: own for at in range(width) if (own := [cell for row in rows if (cell := cell_at(row, at))])}


def _numbering(cells: dict[int, list[str]], before: int) -> int | None:
    """A column to the left of the names that counts upwards, from 1 in each group."""
    for at in range(before):
        numbers = [int(found[1]) for cell in cells.get(at, ()) if (found := re.fullmatch(r"(\d{1,3})[.)]?", cell))]
        if (
            numbers[:1] == [1]
            and 2 * sum(later in (one + 1, 1) for one, later in pairwise(numbers)) >= len(numbers) - 1
        ):
            return at
    return None


def _named(row: Sequence[str]) -> list[int]:
    whole, first, last = (columns_headed(row, heading)[:1] for heading in _NAME_WORDS)
    if first and last:
        return sorted(first + last + columns_headed(row, MIDDLE_NAME)[:1])
    return whole or first or last or _anonymous(row)


def _anonymous(row: Sequence[str]) -> list[int]:
    """Moodle's worksheet for marking without names has only an identifier, and the most that can be given."""
    return columns_headed(row, IDENTIFIER)[:1] if columns_headed(row, FULL_MARKS_COLUMN) else []


def _header_by_words(rows: Rows) -> int | None:
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        # A "pupil" that also stands above or below is no heading.
        around = rows[max(at - 1, 0) : at + 2]
        if any(sum(cell_at(each, column) == cell_at(row, column) for each in around) == 1 for column in _named(row)):
            return at
    return None


def _header_by_shape(rows: Rows) -> int | None:
    """A row over the names that has a sign over their numbers or words over their marks, and is itself no name."""
    cells = _cells_by_column(rows)
    if not (names := _by_content(cells, [])[0]):
        return None
    number = _numbering(cells, names[0])
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        name, below = cell_at(row, names[0]), _cells_by_column(rows[at + 1 :])
        if not name or names[0] not in below:
            continue
        if number is not None and (sign := cell_at(row, number)):
            return None if sign[0].isdigit() else at
        names_below = below[names[0]]
        is_wording = is_all_words(name, *_NAME_WORDS) or (has_word(name, *_NAME_WORDS) and not is_like_a_name(name))
        says_name = is_wording and not re.search(r"\d", name) and name not in names_below
        is_unlike = not has_two_names(name) and all(map(has_two_names, names_below[:3]))
        is_over_data = any(
            re.search(_WORD, cell_at(row, column)) and not any(re.search(_WORD, each) for each in own)
            for column, own in below.items()
        )
        if says_name or (is_unlike and is_over_data):
            return at
        if has_two_names(name) and is_like_a_name(name):
            return None
    return None


def _by_content(cells: dict[int, list[str]], headings: Sequence[str]) -> tuple[list[int], list[int]]:
    """The first column of words, with the next ones while it holds only a part of the name; and its rivals."""
    words = {at: [each for each in own if re.search(_WORD, each) and "@" not in each[1:]] for at, own in cells.items()}
    most = max(map(len, words.values()), default=0)
    found = [at for at, own in words.items() if 2 * len(own) > len(cells[at]) and 2 * len(own) >= most]
    found = [at for at in found if not has_word(cell_at(headings, at), ADULT, GROUP)] or found
    names = found[:1]
    for at in found[1:3]:
        is_a_part = sum(len(cell.split()) == 1 for cell in words[names[-1]]) >= (1 + len(words[at])) // 2
        if at == names[-1] + 1 and is_a_part and (not headings or has_word(cell_at(headings, at), *_NAME_WORDS)):
            names.append(at)
    whole = [at for at in found if at not in names and _holds_whole_names(words[at])]
    return names, whole if names and len(names) == 1 else []


def _holds_whole_names(cells: list[str]) -> bool:
    """A column with the same teacher in every row does not."""
    return 2 * len({cell for cell in cells if has_two_names(cell) and is_like_a_name(cell)}) > len(cells)

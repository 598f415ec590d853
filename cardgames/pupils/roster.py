"""Where a table keeps its pupils, and why each of its other rows is none."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cardgames.files.spreadsheet import Table
from cardgames.language import BadInput, Text, quoted
from cardgames.pupils.columns import Columns, cell_at, columns_of, has_two_names, is_like_a_name
from cardgames.pupils.headings import (
    ADULT,
    NOT_A_PUPIL,
    TITLE_WORDS,
    WHOLE_NAME,
    columns_headed,
    has_word,
    is_all_words,
)
from cardgames.pupils.names import CLASS_CODE, MAX_NAME, tidy, words_of
from cardgames.pupils.pupil import Pupil, told_apart, with_file_names

MAX_PUPILS = 1000
_NUMBER = re.compile(r"^(\d+[.)]\s*)+")
_CLASS_OR_YEAR = re.compile(rf"{CLASS_CODE}|\b20\d\d\b")

TOO_MANY = Text("{file} lists more than {most:,} pupils.")
TOO_LONG = Text("The name in row {row} of {file} is longer than {most} characters.")
ONE_NAME = Text(
    "Row {row} of {file} has more cells than the header. If {cells} is one name, put it in quotation marks; "
    "if not, give the last column a heading."
)
HEADING = Text("a heading", context="a row")
TITLE = Text("a title", context="a row")
REMARK = Text("a total or a remark", context="a row")
NO_NUMBER = Text("it has no number, as the pupils have", context="a row")
NO_NAME = Text("it has no name", context="a row")
LEFT_OUT = Text("you left it out", context="a row")


class Line(NamedTuple):
    """A row that is not empty. Rows and columns count from 0."""

    at: int
    name: str
    text: str  # all its cells
    group: str  # its class, by a column or by the title above it
    passed_over: Text | None  # why it is no pupil's


@dataclass(frozen=True)
class Roster:
    columns: Columns
    lines: list[Line]
    rows: dict[Pupil, int]


def as_listed(text: str) -> str:
    """The name in a row, without the row's number, or "" if it is no pupil's."""
    name = _NUMBER.sub("", tidy(text))
    return name if words_of(name) and len(name) <= MAX_NAME and not _is_a_remark(name) else ""


def roster_of(
    table: Table, file: Path | Text | str, column: int | None = None, corrected: Mapping[int, bool] | None = None
) -> Roster:
    """The teacher may have chosen the `column` of names, and `corrected` which rows are pupils'."""
    rows, columns = table.rows, columns_of(table.rows, column)
    if columns.header is not None and len(columns.names) == 1 and table.separator == ",":
        for number, row in enumerate(rows[columns.header + 1 :], columns.header + 2):
            if len(row) > len(rows[columns.header]):
                _join_name(row, columns.names[0], number, file)
    shape, lines, group = _Shape(rows, columns), [], ""
    for at, name in shape.names.items():
        why, text = shape.why_not(at), " · ".join(filter(None, map(tidy, rows[at])))
        if corrected and at in corrected:
            why, name = None if corrected[at] else why or LEFT_OUT, name or text
        if why is None and len(name) > MAX_NAME:
            raise BadInput(TOO_LONG, row=at + 1, file=file, most=MAX_NAME)
        if why in (TITLE, NO_NUMBER, NO_NAME) and shape.opens_a_group(at):
            group = text[:MAX_NAME].rstrip(":")
        own = "" if columns.group is None else cell_at(rows[at], columns.group)
        lines.append(Line(at, name, text[:MAX_NAME], own or group, why))
    listed = [line for line in lines if line.passed_over is None]
    if len(listed) > MAX_PUPILS:
        raise BadInput(TOO_MANY, file=file, most=MAX_PUPILS)
    ids = (tuple(filter(None, (cell_at(rows[line.at], at) for at in columns.ids))) for line in listed)
    pupils = told_apart([Pupil(line.name, line.name, own) for line, own in zip(listed, ids, strict=True)])
    return Roster(columns, lines, dict(zip(with_file_names(pupils), (line.at for line in listed), strict=True)))


class _Shape:
    """A row is judged beside the others: what most rows have, no title has."""

    def __init__(self, rows: Sequence[Sequence[str]], columns: Columns) -> None:
        self.rows, self.header = rows, columns.header
        self.first = 0 if self.header is None else self.header + 1
        filled = [at for at, row in enumerate(rows) if any(map(tidy, row))]
        cells = {at: " ".join(filter(None, (cell_at(rows[at], each) for each in columns.names))) for at in filled}
        self.names = {at: _NUMBER.sub("", cell) for at, cell in cells.items()}
        body = [at for at in filled if at >= self.first and words_of(self.names[at])]
        numbers = cells if columns.number is None else {at: f"{cell_at(rows[at], columns.number)}." for at in body}
        self.numbers = {at: int(found[1]) for at in body if (found := re.match(r"(\d{1,6})[.)]", numbers[at]))}
        if columns.number is None and 2 * len(self.numbers) < len(body):
            self.numbers = {}
        self._following = dict(pairwise(filled))

        def is_usual(rows_with_it: int) -> bool:
            return 2 * rows_with_it > len(body)

        self._has_two_names = is_usual(1 + sum(has_two_names(self.names[at]) for at in body))
        self._has_codes = is_usual(sum(bool(_CLASS_OR_YEAR.search(self.names[at])) for at in body)) and len(body) > 1
        self._is_spaced = is_usual(sum(at - 1 not in self.names for at in body))
        self._has_more = is_usual(1 + sum(not self._is_alone(at) for at in body))

    def why_not(self, at: int) -> Text | None:
        name = self.names[at]
        if self.header is not None and self.rows[at] == self.rows[self.header]:
            return HEADING
        if at < self.first:
            return TITLE
        if not words_of(name):
            return NO_NAME
        if _is_a_remark(name) and (at not in self.numbers or columns_headed([name], NOT_A_PUPIL)):
            return TITLE if name.endswith(":") else REMARK
        if at in self.numbers:
            return None
        if self._is_a_title(at):
            return TITLE
        return NO_NUMBER if self.numbers and not self._is_a_newcomer(at) else None

    def opens_a_group(self, at: int) -> bool:
        following = self._following.get(at)
        return following is not None and self._is_alone(at) and self.why_not(following) in (None, HEADING)

    def _is_alone(self, at: int) -> bool:
        return sum(map(bool, map(tidy, self.rows[at]))) == 1

    def _is_a_title(self, at: int) -> bool:
        name = self.names[at]
        if self.header is not None and not self._is_alone(at):
            return False
        if is_all_words(name, TITLE_WORDS) or (_CLASS_OR_YEAR.search(name) and not self._has_codes):
            return True
        if has_word(name, TITLE_WORDS) and not is_like_a_name(name) and not name.islower():
            return True
        is_short = self._has_two_names and len(name.split()) == 1
        heads_a_block = at - 1 not in self.names and not self._is_spaced and at in self._following
        stands_out = (self._has_more and self.header is None) or (heads_a_block and self._blocks_begin_so())
        return is_short and self._is_alone(at) and at in self._following and stands_out

    def _blocks_begin_so(self) -> bool:
        """Such as "Girls" and, after an empty row, "Boys". One short name at the top is a pupil's."""
        starts = [at for at in self.names if at >= self.first and (at == self.first or at - 1 not in self.names)]
        return len(starts) > 1 and all(len(self.names[at].split()) == 1 for at in starts)

    def _is_a_newcomer(self, at: int) -> bool:
        """A name that was added to a numbered list, under a pupil and with no number."""
        name, above = self.names[at], at - 1
        while above in self.names and above not in self.numbers and not _is_a_remark(self.names[above]):
            above -= 1
        starts_again = self.numbers.get(self._following.get(at, -1)) == 1
        is_a_name = has_two_names(name) or not self._has_two_names
        return above in self.numbers and is_a_name and not starts_again


def _is_a_remark(name: str) -> bool:
    first, *rest = name.split()
    is_a_total = columns_headed([name, first] if re.search(r"\d", " ".join(rest)) else [name], NOT_A_PUPIL)
    is_signed = bool(rest) and has_word(" ".join([first, *rest[:-1]][:2]), ADULT)
    is_a_count = bool(re.fullmatch(r"\d+ \w+", name)) and has_word(name, WHOLE_NAME)
    return bool(is_a_total or is_signed or is_a_count or re.search(r"^#[#\s]|:(\s|$)", name))


def _join_name(row: list[str], column: int, number: int, file: Path | Text | str) -> None:
    """A row is longer than the header if it ends in a remark, or if its name is "Last, First" with no quotes."""
    name, rest = row[column].strip(), row[column + 1].strip()
    is_words = re.fullmatch(r"[^\W\d_]([^\W\d_]|[.'’ -])*", rest) and len(rest.rstrip("-")) > 1  # B- is a grade.
    if not name or not is_words or (name[0].isupper() and rest[0].islower()):
        return
    both = ",".join(row[column : column + 2])
    if rest[0].isupper() and [at for at, cell in enumerate(row) if cell.startswith(" ")] == [column + 1]:
        row[column : column + 2] = [both]
    elif row[-1].strip():
        raise BadInput(ONE_NAME, row=number, file=file, cells=quoted(both))

"""The pupils in a class list or a gradebook, however the spreadsheet was laid out."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardgames.files.spreadsheet import Table, read_table
from cardgames.language import BadInput, Text, quoted

MAX_PUPILS = 1000
MAX_NAME = 200

# Translators: these are read, never shown. List whatever a register may have, parted by commas.
WHOLE_NAME = Text("full name, student name, pupil name, student, pupil, students, pupils, names", context="a heading")
FIRST_NAME = Text("first name, given name, forename, first, name", context="a heading")
LAST_NAME = Text("last name, surname, family name, last", context="a heading")
MIDDLE_NAME = Text("middle name, patronymic", context="a heading")
IDENTIFIER = Text(
    "id, id number, student id, identifier, sis user id, sis login id, username, email, email address",
    context="a heading",
)
NOT_A_PUPIL = Text("points possible, points, date, total, average, class average, test student", context="a row")
TITLE_WORDS = Text("class, list, group, register, year, term, report", context="in a list's title")

NO_PUPILS = Text("There are no pupils in {file}; it needs a name in each row.")
TOO_MANY = Text("{file} lists more than {most:,} pupils.")
TOO_LONG = Text("The name in row {row} of {file} is longer than {most} characters.")
ONE_NAME = Text(
    "Row {row} of {file} has more cells than the header. If {cells} is one name, put it in quotation marks; "
    "if not, give the last column a heading."
)


@dataclass(frozen=True)
class Pupil:
    name: str  # As listed.
    key: str  # The name, and for namesakes also what tells them apart: "Pupil 1 (2)".
    ids: tuple[str, ...] = ()  # Numbers, logins and addresses by which a platform knows the pupil.
    file_name: str = ""


@dataclass(frozen=True)
class Roster:
    """Where a table keeps its pupils. Rows and columns count from 0."""

    header: int | None
    name_columns: list[int]
    id_columns: list[int]
    rows: dict[Pupil, int]


def read_class(path: Path) -> list[Pupil]:
    pupils = list(roster_of(read_table(path), path).rows)
    if not pupils:
        raise BadInput(NO_PUPILS, file=path)
    return pupils


def words_of(name: str) -> list[str]:
    """A name's words, less what people type differently: capitals, punctuation, and the dots of ё."""
    return re.findall(
        r"[^\W\d_]+|\d+", re.sub("['’ʼ]", "", unicodedata.normalize("NFKC", name).casefold().replace("ё", "е"))
    )


def plain(name: str) -> str:
    """The same for "Last, First" and "first last"."""
    return " ".join(sorted(words_of(name)))


def tidy(name: str) -> str:
    """On one line, with nothing invisible, and without the apostrophe that keeps a cell from being a formula."""
    visible = (sign for sign in " ".join(name.split()) if not unicodedata.category(sign).startswith("C"))
    return re.sub(r"^'(?=[=+@-])", "", unicodedata.normalize("NFC", "".join(visible)).strip())


def as_listed(text: str) -> str:
    """The name in a row, without the row's number, or "" if it is no pupil's."""
    name = re.sub(r"^(\d+[.)]\s*)+", "", tidy(text))
    is_a_name = words_of(name) and len(name) <= MAX_NAME and not name.startswith("#")
    return name if is_a_name and not columns_headed([name], NOT_A_PUPIL) else ""


def cell_at(row: Sequence[str], column: int) -> str:
    return tidy(row[column]) if column < len(row) else ""


def roster_of(table: Table, path: Path) -> Roster:
    header = _header_of(table.rows)
    if header is None:
        first = _rows_of_title(table.rows)
        names, ids = _unnamed_columns(table.rows[first:])
    else:
        first, headings = header + 1, table.rows[header]
        names, ids = _named_columns(headings), columns_headed(headings, IDENTIFIER)
        for number, row in enumerate(table.rows[first:], first + 1):
            if len(row) > len(headings) and len(names) == 1 and table.separator == ",":
                _join_name(row, names[0], number, path)
    listed = {}
    for at, row in enumerate(table.rows[first:], first):
        name = " ".join(cell_at(row, column) for column in names)
        if len(name) > MAX_NAME:
            raise BadInput(TOO_LONG, row=at + 1, file=path, most=MAX_NAME)
        if (name := as_listed(name)) and (header is None or row != table.rows[header]):
            listed[at] = Pupil(name, name, tuple(filter(None, (cell_at(row, column) for column in ids))))
    if len(listed) > MAX_PUPILS:
        raise BadInput(TOO_MANY, file=path, most=MAX_PUPILS)
    return Roster(
        header, names, ids, dict(zip(with_file_names(_told_apart(list(listed.values()))), listed, strict=True))
    )


def _join_name(row: list[str], column: int, number: int, path: Path) -> None:
    """A row is longer than the header if it ends in a remark, or if its name is "Last, First" with no quotes."""
    name, rest = row[column].strip(), row[column + 1].strip()
    is_words = re.fullmatch(r"[^\W\d_]([^\W\d_]|[.'’ -])*", rest) and len(rest.rstrip("-")) > 1  # B- is a grade.
    if not name or not is_words or (name[0].isupper() and rest[0].islower()):
        return
    both = ",".join(row[column : column + 2])
    if rest[0].isupper() and [at for at, cell in enumerate(row) if cell.startswith(" ")] == [column + 1]:
        row[column : column + 2] = [both]
    elif row[-1].strip():
        raise BadInput(ONE_NAME, row=number, file=path, cells=quoted(both))


def with_file_names(pupils: Sequence[Pupil]) -> list[Pupil]:
    """Names that every system allows, and that differ also where capitals do not count."""
    taken, named = set(), []
    for pupil in pupils:
        stem = (
            " ".join(re.sub(r"[^\w()@-]", " ", pupil.key).split()).encode()[:120].decode(errors="ignore").strip("-@_ ")
        )
        if re.fullmatch(r"(?i)|con|prn|aux|nul|(com|lpt)\d", stem):  # Windows keeps these for devices.
            stem = f"({stem})"
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        named.append(replace(pupil, file_name=stem))
    return named


def _told_apart(pupils: list[Pupil]) -> list[Pupil]:
    """Namesakes differ by an id if each has one, and otherwise by their order in the list."""
    namesakes = defaultdict(list)
    for at, pupil in enumerate(pupils):
        namesakes[plain(pupil.name)].append(at)
    for places in namesakes.values():
        if len(places) > 1:
            ids = [id for at in places for id in pupils[at].ids[:1]]
            marks = ids if len(set(ids)) == len(places) else map(str, range(1, len(places) + 1))
            for at, mark in zip(places, marks, strict=True):
                pupils[at] = replace(pupils[at], key=f"{pupils[at].name} ({mark})")
    keys = {pupil.key for pupil in pupils}
    if len(keys) < len(pupils):  # The list itself has a "Pupil 1 (2)" beside two called "Pupil 1".
        return [
            replace(new, name=old.name)
            for old, new in zip(
                pupils, _told_apart([replace(each, name=each.key, ids=()) for each in pupils]), strict=True
            )
        ]
    return pupils


def columns_headed(row: Sequence[str], *headings: Text) -> list[int]:
    """The cells that hold one of these headings, in any of our languages."""
    known = {form for text in headings for words in text for each in words.split(",") for form in _forms(each)}
    return [column for column, cell in enumerate(row) if known & _forms(cell)]


def _forms(heading: str) -> set[str]:
    return {plain(heading), "".join(words_of(heading))}


def _named_columns(row: Sequence[str]) -> list[int]:
    whole, first, last = (columns_headed(row, heading)[:1] for heading in (WHOLE_NAME, FIRST_NAME, LAST_NAME))
    if first and last:
        return sorted(first + last + columns_headed(row, MIDDLE_NAME)[:1])
    return whole or first or last


def _header_of(rows: list[list[str]]) -> int | None:
    for at, row in enumerate(rows[:20]):
        # A "pupil" that also stands above or below is no heading.
        around = rows[max(at - 1, 0) : at + 2]
        if any(
            sum(cell_at(each, column) == cell_at(row, column) for each in around) == 1 for column in _named_columns(row)
        ):
            return at
    return None


def _rows_of_title(rows: list[list[str]]) -> int:
    """With no header, a title shows by its words, or by standing alone and outside the column of names."""
    names = _unnamed_columns(rows[1:])[0]
    for at, row in enumerate(rows):
        filled = [column for column, cell in enumerate(row) if cell.strip()]
        stands_apart = len(filled) == 1 and names and filled != names
        if filled and not stands_apart and (not _reads_like_a_title(row) or _reads_like_a_title(rows[-1])):
            return at
    return len(rows)


def _reads_like_a_title(row: Sequence[str]) -> bool:
    text = next((cell for cell in row if cell.strip()), "")
    class_or_year = re.search(r"\b(\d\d?[ -]?[^\W\d]|20\d\d)\b", text)
    return bool(class_or_year or set(words_of(text)) & set(words_of(" ".join(TITLE_WORDS))))


def _unnamed_columns(rows: list[list[str]]) -> tuple[list[int], list[int]]:
    """With no header: the first column of words, and the next ones while it holds only a part of the name."""
    names: list[int] = []
    ids = []
    for column in range(max(map(len, rows), default=0)):
        cells = [cell for row in rows if (cell := cell_at(row, column))]
        if cells and all(re.fullmatch(r"\S+@\S+|\d{4,}", cell) for cell in cells):
            ids.append(column)
        elif (
            2 * sum(bool(re.search(r"[^\W\d_]{2}", cell)) and "@" not in cell[1:] for cell in cells) > len(cells)
            and len(names) < 3
        ):
            is_a_part = names and any(len(cell_at(row, names[-1]).split()) == 1 for row in rows)
            if not names or (is_a_part and column == names[-1] + 1):
                names.append(column)
    return names, ids

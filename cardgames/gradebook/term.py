"""The gradebook: the teacher's own CSV, in which only cells of marks ever change.

What was written into each cell is kept in a second file, so that the CSV holds nothing that could spoil an upload.
A cell that differs from it was corrected by hand.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

from filelock import BaseFileLock, FileLock

from cardgames.files.saving import save
from cardgames.files.spreadsheet import Table, as_data, local_separator, read_table
from cardgames.gradebook.register import Register, marks_differ
from cardgames.gradebook.results import Result, passes
from cardgames.language import BadInput, Text, quoted
from cardgames.marking.marker import Mark
from cardgames.pupils.columns import cell_at
from cardgames.pupils.headings import columns_headed
from cardgames.pupils.pupil import Pupil
from cardgames.pupils.roster import roster_of
from cardgames.questions.question import chapter_of, in_order

Ids = tuple[str, ...]  # The exercises of one worksheet.

# A change that an older release would misread needs a new number here, and a new sample in the tests.
FORMAT = 1
FEWEST = 5  # exercises in a chapter
MISSING, NOT_MARKED = "missing", "not marked"
NO_MARK = ("", "-", MISSING, NOT_MARKED)  # Moodle exports a dash.

# Translators: read, never shown: the row in which Canvas gives full marks, and the column in which Moodle does.
FULL_MARKS_ROW = Text("points possible", context="a row")
FULL_MARKS_COLUMN = Text("maximum grade", context="a heading")

TOO_NEW = Text("{file} comes from a newer version of cardgames; update it to use this gradebook.")
DAMAGED = Text("{file} is damaged; delete it, and every mark in the gradebook will be kept as your own.")
NO_NAMES = Text("{file} has no column of names; give one the heading Name.")
NO_COLUMN = Text("--column needs the start of exactly one heading in {file}, other than the names, not {given}.")
ONE_WORKSHEET = Text("--column takes one worksheet, but several were handed in; choose the exercises with --only.")
NO_ROW = Text("{name} has no row in the gradebook, so the mark was not entered.")
WHICH_ROW = Text("Several rows could be {name}, so the mark was not entered; write exactly that name in the right one.")
KEPT = Text("{name}, {column}: kept your {old}. The marker gives {new}; empty the cell to take that.")
CHANGED = Text("{name}, {column}: changed from {old} to {new}.")


class Gradebook:
    """With a `column`, the marks go there, and no row or column is added."""

    def __init__(self, path: Path, column: str | None = None) -> None:
        self.table = read_table(path) if path.exists() else Table([], local_separator())
        self.written = _read_record(record_of(path))
        self.changed = False
        self.notes: list[Text] = []
        self.failures: list[Text] = []  # Why some marks found no cell.
        self.roster = self.as_read = roster_of(self.table, path)
        if self.roster.columns.header is None:
            self._add_header(path)
            self.roster = roster_of(self.table, path)
        self.header = self.table.rows[self.roster.columns.header or 0]
        self.rows = {pupil: self.table.rows[at] for pupil, at in self.roster.rows.items()}
        self.register = Register(list(self.rows))
        self.next_row = max(self.roster.rows.values(), default=len(self.table.rows) - 1) + 1
        self.column = None if column is None else self._find_column(column, path)

    def _add_header(self, path: Path) -> None:
        names, ids = self.roster.columns.names, self.roster.columns.ids
        # Words beside the first name are likely a header that we do not know, and its "name" no pupil.
        first = self.table.rows[min(self.roster.rows.values())] if self.roster.rows else []
        has_headings = any(re.search(r"[^\W\d_]{2}", cell) for at, cell in enumerate(first) if at not in names + ids)
        if has_headings or (self.table.rows and not first):
            raise BadInput(NO_NAMES, file=path)
        headings = ["last name", "first name", "middle name"] if len(names) > 1 else ["pupil"]
        header = dict(zip(names or [0], headings, strict=False)) | dict.fromkeys(ids, "id")
        self.table.rows.insert(
            min(self.roster.rows.values(), default=0), [header.get(at, "") for at in range(max(header) + 1)]
        )

    def _find_column(self, start: str, path: Path) -> int:
        headings = {at: cell_at(self.header, at).casefold() for at in range(len(self.header))}
        found = [at for at, heading in headings.items() if heading == start.casefold()]
        found = found or [at for at, heading in headings.items() if heading.startswith(start.casefold())]
        not_marks = self.roster.columns.names + self.roster.columns.ids + columns_headed(self.header, FULL_MARKS_COLUMN)
        if len(found) != 1 or found[0] in not_marks:
            raise BadInput(NO_COLUMN, file=path, given=quoted(start))
        return found[0]

    def has_mark(self, pupil: Pupil, chapter: int) -> bool:
        ours = [
            at for at, heading in enumerate(self.header) if re.match(rf"(worksheet|exercises) {chapter}\b", heading)
        ]
        columns = ours if self.column is None else [self.column]
        return any(cell_at(self.rows[row], at) not in NO_MARK for row in self._rows_of(pupil) for at in columns)

    def enter(self, results: Sequence[Result], pupils: Sequence[Pupil], only: Sequence[str] = ()) -> None:
        marks = _marks_that_count(results)
        worksheets = sorted({ids for theirs in marks.values() for ids in theirs}, key=lambda ids: [*map(in_order, ids)])
        if self.column is not None and len(worksheets) > 1 and not only:
            self.failures.append(ONE_WORKSHEET)
            return
        own = {
            each.id for result in results if result.file.sheet for each in result.file.sheet.exercises if each.is_own
        }
        columns = {ids: self._own_column(ids, own.isdisjoint(ids)) for ids in worksheets if self.column is None}
        claims = Counter(row for pupil in pupils for row in self._rows_of(pupil))
        for pupil in pupils:
            rows = self._rows_of(pupil) or ([self._add_row(pupil)] if self.column is None else [])
            if len(rows) != 1 or claims[rows[0]] > 1:
                if marks[pupil]:
                    self.failures.append((WHICH_ROW if rows else NO_ROW).filled(name=pupil.key))
            elif self.column is None:
                for ids, part in marks[pupil].items():
                    self._put(rows[0], columns[ids], passes(part))
                self._say_what_is_lacking(
                    self.rows[rows[0]], columns, [each for each in results if each.pupil == pupil]
                )
            elif marks[pupil]:
                latest = {mark.exercise: mark for part in marks[pupil].values() for mark in part}
                out_of = len(only or worksheets[0])
                worth = (self._full_marks(rows[0], self.column) or out_of) / out_of
                self._put(rows[0], self.column, worth * passes([*latest.values()]))

    def save(self, path: Path) -> None:
        if self.changed or not path.exists():
            save(path, self.table.as_bytes())
        record = json.dumps({"version": FORMAT, "written": self.written}, ensure_ascii=False, indent=1, sort_keys=True)
        save(record_of(path), record.encode() + b"\n")

    def _rows_of(self, pupil: Pupil) -> list[Pupil]:
        """The rows that could be a pupil's. The order of two namesakes is no guide, since rows get sorted."""
        same_name = [row for row in self.register.named(pupil.name) if not marks_differ(row.name, pupil.key)]
        by_id = [row for row in same_name if set(row.ids) & set(pupil.ids)]
        by_address = [row for id in pupil.ids if "@" in id for row in self.register.with_id(id)]
        return by_id or by_address or [row for row in same_name if row.name == pupil.key] or same_name

    def _add_row(self, pupil: Pupil) -> Pupil:
        self.table.rows.insert(self.next_row, row := [""] * len(self.header))
        self.next_row += 1
        self._set(row, self.roster.columns.names[0], str(as_data(pupil.key)))
        self.rows[pupil] = row
        return pupil

    def _own_column(self, ids: Ids, are_the_books: bool) -> int:
        chapter = chapter_of(ids[0])
        # A sheet that was whole keeps its column when its chapter gains an exercise.
        is_whole = are_the_books and len(ids) >= FEWEST and ids == tuple(f"{chapter}.{n + 1}" for n in range(len(ids)))
        heading = f"{f'worksheet {chapter}' if is_whole else ' '.join(['exercises', *ids])} out of {len(ids)}"
        if heading not in self.header:
            rows = [row for row in self.table.rows[self.roster.columns.header :] if row]
            width = max(map(len, rows))
            for row in rows:
                self._set(row, width, heading if row is self.header else "")
        return self.header.index(heading)

    def _full_marks(self, pupil: Pupil, column: int) -> float | None:
        cells = [cell_at(self.rows[pupil], at) for at in columns_headed(self.header, FULL_MARKS_COLUMN)]
        cells += [cell_at(row, column) for row in self.table.rows if columns_headed(row[:1], FULL_MARKS_ROW)]
        return next(filter(None, map(_number, cells)), None)

    def _put(self, pupil: Pupil, column: int, mark: float) -> None:
        row, heading, mark = self.rows[pupil], cell_at(self.header, column), round(mark, 2)
        old, new = cell_at(row, column), f"{mark:g}".replace(".", "," if self.table.separator == ";" else ".")
        written = self.written.setdefault(heading, {})
        told = {"name": pupil.key, "column": heading, "old": old, "new": new}
        if old not in NO_MARK and _number(old) not in (mark, written.get(pupil.key, mark)):
            self.notes.append(KEPT.filled(**told))
            return
        written[pupil.key] = mark
        if _number(old) != mark:
            self._set(row, column, new)
            self.notes += [] if old in NO_MARK else [CHANGED.filled(**told)]

    def _say_what_is_lacking(self, row: list[str], columns: Mapping[Ids, int], results: Sequence[Result]) -> None:
        for result, (ids, at) in product(results, columns.items()):
            if chapter_of(ids[0]) in result.lacks and cell_at(row, at) in ("", MISSING):
                self._set(row, at, NOT_MARKED if result.label or result.in_doubt else MISSING)

    def _set(self, row: list[str], column: int, text: str) -> None:
        row += [""] * (column + 1 - len(row))
        self.changed |= row[column] != text
        row[column] = text


def record_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.cardgames.json")


def lock_of(path: Path) -> BaseFileLock:
    """Runs take turns, from reading a gradebook to saving it."""
    path = path.resolve()
    return FileLock(path.with_name(f".{path.name}.cardgames.lock"), timeout=60, mode=0o666)  # for colleagues too


def _read_record(path: Path) -> dict[str, dict[str, float]]:
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
        is_newer = record["version"] > FORMAT
        written = {} if is_newer else {column: dict(marks) for column, marks in record["written"].items()}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise BadInput(DAMAGED, file=path) from None
    if is_newer:
        raise BadInput(TOO_NEW, file=path)
    return written


def _marks_that_count(results: Sequence[Result]) -> defaultdict[Pupil, dict[Ids, list[Mark]]]:
    """By pupil and worksheet. A file with fewer exercises counts only if it is the later one, so it comes last."""
    marks: defaultdict[Pupil, dict[Ids, list[Mark]]] = defaultdict(dict)
    for result in sorted(results, key=lambda each: -len(each.ids)):
        if result.pupil and result.counts:
            for chapter in result.chapters:
                ids = tuple(id for id in result.ids if chapter_of(id) == chapter)
                marks[result.pupil][ids] = [mark for mark in result.file.marks if mark.exercise in ids]
    return marks


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None

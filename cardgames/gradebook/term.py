"""The gradebook: the teacher's own CSV or .xlsx, in which only cells of marks ever change.

What was written into each cell is kept in a second file, so that the first holds nothing that could spoil an upload.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, count, product
from pathlib import Path

from filelock import BaseFileLock, FileLock

from cardgames.files.saving import save
from cardgames.files.spreadsheet import Table, as_data, contents_of, local_separator, read_table
from cardgames.files.workbook import NAMES_BY_FORMULA, Sheet
from cardgames.gradebook.cells import MISSING, NO_MARK, NOT_MARKED, headings_of, is_a_mark, is_a_note, number_in
from cardgames.gradebook.record import Record, Standing, attempts_among
from cardgames.gradebook.register import Register, marks_differ
from cardgames.gradebook.results import Ids, Result, by_chapter, passes
from cardgames.language import BadInput, Text, quoted
from cardgames.marking.handins import HandIn
from cardgames.marking.marker import Mark
from cardgames.pupils.class_list import chosen_sheet
from cardgames.pupils.columns import cell_at
from cardgames.pupils.headings import FULL_MARKS_COLUMN, columns_headed
from cardgames.pupils.pupil import Pupil
from cardgames.pupils.roster import roster_of
from cardgames.questions.question import chapter_of, in_order

# Translators: read, never shown: the row in which Canvas gives full marks.
FULL_MARKS_ROW = Text("points possible", context="a row")
PUPIL = Text("pupil", context="the table of marks")
NAME_PARTS = Text("last name, first name, middle name", context="new headings")
NOTES = Text("{column}: notes")

NO_NAMES = Text("{file} has no column of names; give one the heading Name.")
NO_COLUMN = Text("For the column, give the start of exactly one heading in {file}, other than the names, not {given}.")
ONE_WORKSHEET = Text("--column takes one worksheet, but several were handed in; choose the exercises with --only.")
NO_ROW = Text("{name} has no row in the gradebook, so the mark was not entered.")
WHICH_ROW = Text("Several rows could be {name}, so the mark was not entered; write exactly that name in the right one.")
KEPT = Text("{name}, {column}: kept your {old}. The marker gives {new}; empty the cell to take that.")
CHANGED = Text("{name}, {column}: changed from {old} to {new}.")

MOVED = Text("{name}, {column}: your note {old} has moved to the column {notes}.")
REPLACED = Text("{name}, {column}: the mark has taken the place of your note {old}.")
NOT_LOWERED = Text(
    "{name}, {column}: kept {old}, which may come from other work. This file gives {new}; empty the cell to take that."
)
KEYLESS = Text("It gets no mark in the gradebook until you mark it again with --exercises.")
OVERLAPS = Text(
    "The new column {new} shares exercises with {old}. If they are one homework, mark its files again with --only "
    "{ids}, and delete the column with more exercises."
)
WITHDRAWN = Text("{name}, {column}: took back {old}, since no file counts for it now.")

Marks = defaultdict[Pupil, dict[Ids, list[Mark]]]  # by worksheet


class Gradebook:
    """With a `column`, the marks go there, and no row or column is added."""

    def __init__(
        self, path: Path, column: str | None = None, lang: str = "en", sheet: str | None = None, class_name: str = ""
    ) -> None:
        self.lang, self.record, self._own_sheet = lang, Record(record_of(path)), ""
        self.table: Table
        if path.suffix.lower() != ".xlsx":
            self.table = read_table(path) if path.exists() else Table([], local_separator())
        else:
            data = contents_of(path) if path.exists() else b""
            lists = chosen_sheet(data, path, sheet, class_name) if data else None
            self.table = Sheet.of(data, lists.sheet if lists else "", path)
            if lists and self.record.sheet in lists.sheets.keys() - {lists.sheet}:  # That record is another class's.
                self.record, self._own_sheet = Record(record_of(path, lists.sheet)), lists.sheet
            self.record.sheet = self.table.title
        self.by_hand: dict[tuple[Pupil, Ids], str] = {}  # The teacher's own marks, in place of the marker's.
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
        if has_headings or (self.table.rows and (not first or isinstance(self.table, Sheet))):
            raise BadInput(NO_NAMES, file=path)
        headings = NAME_PARTS(self.lang).split(", ") if len(names) > 1 else [PUPIL(self.lang)]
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

    @cached_property
    def not_kept(self) -> Text | None:
        """What the file has that saving it would lose."""
        if not isinstance(self.table, Sheet):
            return None
        names = product(self.roster.rows.values(), self.roster.columns.names)
        return self.table.not_kept() if self.table.formulas.isdisjoint(names) else NAMES_BY_FORMULA

    def has_mark(self, pupil: Pupil, ids: Ids) -> bool:
        at = self._column_of(ids)
        cells = (cell_at(self.rows[row], at) for row in self._rows_of(pupil) if at is not None)
        return any(map(is_a_mark, cells)) or self.record.has_work(pupil, ids)

    def enter(
        self, results: Sequence[Result], register: Register, only: Sequence[str] = (), left_out: Sequence[HandIn] = ()
    ) -> None:
        """The marks of these homeworks, by all that was ever marked for them."""
        for result in results:
            if result.is_credited and result.pupil and result.file.sheet and result.file.sheet.keyless:
                result.doubt(KEYLESS, [result.pupil])
        standing = self.record.add(attempts_among(results), register, left_out)
        before, so_far = _marks_that_count(standing.before), _marks_that_count(standing.work)
        if self.column is None:
            self._fill_own_columns(results, register, standing, before, so_far)
        else:
            asked = _worksheets([tuple(only), *(each.homework for each in results if each.is_credited)])
            marks = _among(so_far, asked)
            if len(found := {ids for theirs in marks.values() for ids in theirs}) > 1 and not only:
                self.failures.append(ONE_WORKSHEET)
            else:
                self._withdraw(before, so_far, asked)
                self._fill_the_column(self.column, register, marks, len(only or next(iter(found), ())))
        self._read_own_marks(so_far)

    def _fill_the_column(self, column: int, register: Register, marks: Marks, out_of: int) -> None:
        for pupil, row in self._places(register.pupils, set(marks)).items():
            if theirs := marks[pupil]:
                latest = {mark.exercise: mark for part in theirs.values() for mark in part}
                kept = self._put_scaled(row, column, passes([*latest.values()]), out_of)
                self.by_hand |= dict.fromkeys(product([pupil], theirs), kept or "")

    def _fill_own_columns(
        self, results: Sequence[Result], register: Register, standing: Standing, before: Marks, so_far: Marks
    ) -> None:
        # A copy is made from the original each time, so it needs every homework.
        touched = _worksheets(each.homework for each in (*results, *(standing.work if self.not_kept else ())))
        touched |= {ids for pupil in before for ids in before[pupil] if before[pupil][ids] != so_far[pupil].get(ids)}
        marks = _among(so_far, touched)
        self._withdraw(before, so_far)
        sheets = (each.file.sheet for each in standing.work if each.file.sheet)
        own = {task.id for sheet in sheets for task in sheet.exercises if task.is_own}
        marked = sorted({ids for theirs in marks.values() for ids in theirs}, key=lambda ids: [*map(in_order, ids)])
        columns = {ids: self._own_column(ids, own.isdisjoint(ids)) for ids in marked}
        columns |= {ids: at for ids in touched - set(marked) if (at := self._known_column(ids)) is not None}
        undated = {(each.pupil, each.ids) for each in standing.work if each.file.handin.saved < self.record.undated}
        for pupil, row in self._places(register.pupils, set(marks)).items():
            for ids, part in marks[pupil].items():
                at, was = columns[ids], before[pupil].get(ids)
                is_unsure = (pupil, ids) in undated or self._may_be_from_lost_answers(row, at, part, was)
                self._put(row, at, passes(part), may_lower=not is_unsure)
            self._say_what_is_lacking(self.rows[row], columns, [each for each in results if each.pupil == pupil])

    def _may_be_from_lost_answers(
        self, row: Pupil, column: int, marks: Sequence[Mark], before: Sequence[Mark] | None
    ) -> bool:
        """Whether the cell's mark comes from answers that format 1 did not keep, and that these marks leave blank."""
        is_known = before is not None and passes(before) == number_in(cell_at(self.rows[row], column))
        return bool(self.record.undated) and not is_known and any(each.status == "blank" for each in marks)

    def _withdraw(self, before: Marks, now: Marks, only: set[Ids] | None = None) -> None:
        """The marks of files that are no longer their pupils', unless the teacher has changed them."""
        had = [(pupil, ids) for pupil in before for ids in before[pupil]]
        had += [(Pupil(key, key), ids) for key, ids in self.record.withdrawn]
        has = {(pupil.key, ids) for pupil in now for ids in now[pupil]}
        gone = [(pupil, ids) for pupil, ids in had if (pupil.key, ids) not in has]
        self.record.withdrawn = [(pupil.key, ids) for pupil, ids in gone if self.not_kept]
        for pupil, ids in gone:
            rows, at = self._rows_of(pupil), self._column_of(ids)
            if len(rows) != 1 or at is None or (only is not None and ids not in only):
                continue
            heading, old = cell_at(self.header, at), cell_at(self.rows[rows[0]], at)
            if self.record.written.get(heading, {}).pop(rows[0].key, -1) == number_in(old):
                self._set(self.rows[rows[0]], at, MISSING(self.lang) if self.column is None else "")
                self.notes.append(WITHDRAWN.filled(name=pupil.key, column=heading, old=old))

    def _read_own_marks(self, marks: Marks) -> None:
        """In the columns of every homework, since any may have been corrected or renamed since the last run."""
        columns = {ids: self._known_column(ids) for ids in dict.fromkeys(chain.from_iterable(marks.values()))}
        for pupil, theirs in marks.items():
            rows = self._rows_of(pupil)
            for ids, part in theirs.items():
                if len(rows) == 1 and (at := columns[ids]) is not None:
                    cell = cell_at(self.rows[rows[0]], at)
                    is_own = is_a_mark(cell) and number_in(cell) != passes(part)
                    self.by_hand.setdefault((pupil, ids), cell if is_own else "")

    def fill(self, heading: str, marks: Mapping[Pupil, float | str], out_of: int) -> None:
        """One homework's marks, in the chosen column or under `heading`. Grades are not scaled."""
        column = self._column_headed(heading) if self.column is None else self.column
        for pupil, row in self._places(list(marks), set(marks)).items():
            mark = marks[pupil]
            if isinstance(mark, str):
                self._put(row, column, mark)
            else:
                self._put_scaled(row, column, mark, out_of if self.column is not None else None)

    def save(self, path: Path) -> None:
        if self.changed or not path.exists():
            save(path, self.table.as_bytes())
        self.record.headings = [cell_at(self.header, at) for at in range(len(self.header))]
        self.record.save(record_of(path, self._own_sheet))
        if self.not_kept:
            self.record.save_the_work()

    def _places(self, pupils: Sequence[Pupil], have_marks: set[Pupil]) -> dict[Pupil, Pupil]:
        """Each pupil's row, where that is certain."""
        claims, found = Counter(row for pupil in pupils for row in self._rows_of(pupil)), {}
        for pupil in pupils:
            rows = self._rows_of(pupil) or ([self._add_row(pupil)] if self.column is None else [])
            if len(rows) == 1 and claims[rows[0]] <= 1:
                found[pupil] = rows[0]
            elif pupil in have_marks:
                self.failures.append((WHICH_ROW if rows else NO_ROW).filled(name=pupil.key))
        return found

    def _rows_of(self, pupil: Pupil) -> list[Pupil]:
        """The rows that could be a pupil's. The order of two namesakes is no guide, since rows get sorted."""
        same_name = [row for row in self._named(pupil) if not marks_differ(row.name, pupil.key)]
        by_id = [row for row in same_name if set(row.ids) & set(pupil.ids)]
        by_address = [row for id in pupil.ids if "@" in id for row in self.register.with_id(id)]
        return by_id or by_address or [row for row in same_name if row.name == pupil.key] or same_name

    def _named(self, pupil: Pupil) -> set[Pupil]:
        return next(filter(None, map(self.register.named, (pupil.name, *pupil.spellings))), set())

    def _add_row(self, pupil: Pupil) -> Pupil:
        rows, row = self.table.rows, [""] * len(self.header)
        if not isinstance(self.table, Sheet):
            rows.insert(self.next_row, row)
        else:  # To move a workbook's rows would break its formulas.
            self.next_row = next(at for at in count(self.next_row) if at >= len(rows) or not any(rows[at]))
            rows[self.next_row : self.next_row + 1] = [row]
            if self.roster.columns.number is not None:
                row[self.roster.columns.number] = str(len(self.rows) + 1)
        self.next_row += 1
        self._set(row, self.roster.columns.names[0], str(as_data(pupil.key)))
        self.rows[pupil] = row
        return pupil

    def _column_of(self, ids: Ids) -> int | None:
        return self._known_column(ids) if self.column is None else self.column

    def _own_column(self, ids: Ids, are_the_books: bool) -> int:
        if (at := self._known_column(ids, are_the_books)) is None:
            at = self._column_headed(heading := headings_of(ids, are_the_books)(self.lang))
            for other, its_heading in self.record.columns.items():
                part, whole = sorted((ids, tuple(other.split())), key=len)
                if set(part) < set(whole) and its_heading in self.header:
                    self.notes.append(OVERLAPS.filled(new=quoted(heading), old=quoted(its_heading), ids=",".join(part)))
        self.record.columns[" ".join(ids)] = cell_at(self.header, at)
        return at

    def _known_column(self, ids: Ids, are_the_books: bool = True) -> int | None:
        """A homework's column goes by its heading or, if the teacher has changed that, by the marks in it."""
        headings = [cell_at(self.header, at) for at in range(len(self.header))]
        names = [
            *filter(None, [self.record.columns.get(" ".join(ids))]),
            *headings_of(ids, are_the_books),
            *headings_of(ids, False),
        ]
        if (at := next((headings.index(name) for name in names if name in headings), None)) is not None:
            return at
        name = next((name for name in names if self.record.written.get(name)), None)
        written = self.record.written[name] if name else {}
        taken = {*self.record.headings, *self.record.written}
        free = [
            at for at, heading in enumerate(headings) if heading not in taken and at not in self.roster.columns.names
        ]
        rows = {pupil.key: row for pupil, row in self.rows.items()}
        same = {
            at: sum(number_in(cell_at(rows.get(key, ()), at)) == mark for key, mark in written.items())
            for at in free
            if at != self.roster.columns.number
        }
        was_at = self.record.headings.index(name) if name in self.record.headings else len(headings)
        best = max(same, key=lambda at: (same[at], -abs(at - was_at)), default=None)
        if name is None or best is None or 2 * same[best] < len(written) + (best != was_at):
            return None
        self.record.written[headings[best]] = self.record.written.pop(name)
        self.record.columns[" ".join(ids)] = headings[best]
        return best

    def _column_headed(self, heading: str) -> int:
        if heading not in self.header:
            rows = [row for row in self.table.rows[self.roster.columns.header :] if row]
            width = max(map(len, rows))
            for row in rows:
                self._set(row, width, str(as_data(heading)) if row is self.header else "")
            return width
        return self.header.index(heading)

    def _full_marks(self, pupil: Pupil, column: int) -> float | None:
        cells = [cell_at(self.rows[pupil], at) for at in columns_headed(self.header, FULL_MARKS_COLUMN)]
        cells += [cell_at(row, column) for row in self.table.rows if columns_headed(row[:1], FULL_MARKS_ROW)]
        return next(filter(None, map(number_in, cells)), None)

    def _put_scaled(self, pupil: Pupil, column: int, mark: float, out_of: int | None) -> str | None:
        return self._put(pupil, column, mark * ((self._full_marks(pupil, column) or out_of) / out_of if out_of else 1))

    def _put(self, pupil: Pupil, column: int, mark: float | str, may_lower: bool = True) -> str | None:
        """Gives the teacher's own mark, if the cell has one and so stays."""
        row, heading = self.rows[pupil], cell_at(self.header, column)
        text = mark if isinstance(mark, str) else f"{round(mark, 2):g}"
        old, value = cell_at(row, column), number_in(text)
        new = text.replace(".", ",") if self.table.separator == ";" and value is not None else text
        written = self.record.written.setdefault(heading, {})
        told = {"name": pupil.key, "column": heading, "old": old, "new": new}
        if is_a_note(old) and old != new:
            self._keep_note(row, told)
            old = ""
        is_ours = (was := number_in(old)) is not None and was in (value, written.get(pupil.key, value))
        if old not in (*NO_MARK, new) and not is_ours:
            self.notes.append(KEPT.filled(**told))
            return old
        if not may_lower and was is not None and value is not None and value < was:
            self.notes.append(NOT_LOWERED.filled(**told))
            return old
        if value is not None:
            written[pupil.key] = value
        if was != value or (value is None and old != new):
            self._set(row, column, str(as_data(new)))
            self.notes += [] if old in NO_MARK else [CHANGED.filled(**told)]
        return None

    def _keep_note(self, row: list[str], told: dict[str, str]) -> None:
        if self.column is not None:
            return self.notes.append(REPLACED.filled(**told | {"old": quoted(told["old"])}))
        at = self._column_headed(heading := NOTES(self.lang, column=told["column"]))
        self._set(row, at, str(as_data("; ".join(filter(None, (cell_at(row, at), told["old"]))))))
        self.notes.append(MOVED.filled(**told | {"old": quoted(told["old"]), "notes": quoted(heading)}))

    def _say_what_is_lacking(self, row: list[str], columns: Mapping[Ids, int], results: Sequence[Result]) -> None:
        for result, (ids, at) in product(results, columns.items()):
            if chapter_of(ids[0]) in result.lacks and cell_at(row, at) in ("", *MISSING):
                self._set(row, at, (NOT_MARKED if result.label or result.in_doubt else MISSING)(self.lang))

    def _set(self, row: list[str], column: int, text: str) -> None:
        row += [""] * (column + 1 - len(row))
        self.changed |= row[column] != text
        row[column] = text


def record_of(path: Path, sheet: str = "") -> Path:
    return path.with_name(".".join(filter(None, [path.name, re.sub(r"\W", "_", sheet), "cardgames.json"])))


def lock_of(path: Path) -> BaseFileLock:
    """Runs take turns, from reading a gradebook to saving it."""
    path = path.resolve()
    return FileLock(path.with_name(f".{path.name}.cardgames.lock"), timeout=60, mode=0o666)  # for colleagues too


def _worksheets(homeworks: Iterable[Ids]) -> set[Ids]:
    return {ids for each in homeworks for ids in by_chapter(each).values()}


def _among(marks: Marks, worksheets: set[Ids]) -> Marks:
    found = {pupil: {ids: part for ids, part in theirs.items() if ids in worksheets} for pupil, theirs in marks.items()}
    return defaultdict(dict, {pupil: theirs for pupil, theirs in found.items() if theirs})


def _marks_that_count(results: Sequence[Result]) -> Marks:
    """A file with fewer exercises counts only if it is the later one, so it comes last."""
    marks: Marks = defaultdict(dict)
    for result in sorted(results, key=lambda each: -len(each.ids)):
        if result.pupil:
            for ids in by_chapter(result.ids).values():
                marks[result.pupil][ids] = [mark for mark in result.file.marks if mark.exercise in ids]
    return marks

"""A class list, pasted or in a file. The teacher's page shows it for correction, and a command stops at a doubt."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardgames.files.spreadsheet import Table, contents_of, sheets_in
from cardgames.language import BadInput, Text, quoted
from cardgames.pupils.columns import cell_at
from cardgames.pupils.names import CLASS_CODE, class_key, plain
from cardgames.pupils.pupil import Pupil
from cardgames.pupils.roster import Roster, roster_of

NO_PUPILS = Text("There are no pupils in {file}; it needs a name in each row.")
WHICH_SHEET = Text(
    "{file} has different lists on the sheets {sheets}; name the one to use (in a command, with --sheet)."
)
NO_SHEET = Text("{file} has no sheet {given}, only {sheets}.")
WHICH_COLUMN = Text(
    "{file} has names both in column {one} and in column {other}; put the heading Pupil over the pupils'."
)
WHICH_CLASS = Text("{file} lists the classes {groups}; name one of them as the class, or choose on the teacher's page.")
READ = Text("{file}: {n:pupil|pupils}.")
IN_GROUPS = Text("They are in {groups}.")
PASSED_OVER = Text("Passed over row {row}, {text}: {why}.")
OTHER_CLASS = Text("another class", context="a row")


@dataclass
class ClassList:
    """Each choice begins as the likeliest one."""

    file: Text | str
    sheets: dict[str, Table]
    sheet: str = ""
    column: int | None = None
    group: str | None = None  # None for all
    corrected: dict[int, bool] = field(default_factory=dict)  # whether a row is a pupil's

    @classmethod
    def of(cls, data: bytes, file: Text | str, class_name: str = "") -> "ClassList":
        found = cls(file, sheets_in(data, file))
        found.choose_sheet(next(iter(found.likely_sheets(class_name))), class_name)
        return found

    def copy(self) -> "ClassList":
        return replace(self, corrected=dict(self.corrected))

    def choose_sheet(self, sheet: str, class_name: str = "") -> None:
        self.sheet, self.column, self.group, self.corrected = sheet, None, None, {}
        groups = self.groups()
        self.group = next((each for each in groups if groups[1:] and _is_called(each, class_name)), None)

    def roster(self) -> Roster:
        """Of the chosen class alone, so that a namesake in another leaves no mark on a name."""
        whole = self._roster(self.sheet, self.corrected)
        others = {line.at for line in whole.lines if not line.passed_over and self.group not in (None, line.group)}
        if not (others := others - self.corrected.keys()):
            return whole
        part = self._roster(self.sheet, self.corrected | dict.fromkeys(others, False))
        lines = [line._replace(passed_over=OTHER_CLASS) if line.at in others else line for line in part.lines]
        return Roster(part.columns, lines, part.rows)

    def groups(self) -> list[str]:
        return list(dict.fromkeys(line.group for line in self._roster(self.sheet).lines if not line.passed_over))

    def column_name(self, at: int) -> str:
        """Its letter, as a spreadsheet has it, and its heading or first cell."""
        rows, roster = self.sheets[self.sheet].rows, self._roster(self.sheet)
        top = min(roster.rows.values(), default=0) if roster.columns.header is None else roster.columns.header
        letter = "A" * (at // 26) + chr(ord("A") + at % 26)
        return f"{letter} ({cell[:40]})" if (cell := cell_at(rows[top], at)) else letter

    def _roster(self, sheet: str, corrected: dict[int, bool] | None = None) -> Roster:
        return roster_of(self.sheets[sheet], self.file, self.column, corrected)

    def likely_sheets(self, class_name: str) -> list[str]:
        """One for each different list. A sheet with neither a header nor numbers counts only if all are so."""
        if len(self.sheets) == 1:
            return list(self.sheets)
        rosters = {name: roster for name in self.sheets if (roster := self._roster(name)).rows}
        named = [name for name in rosters if _is_called(name, class_name)]
        shaped = [name for name, each in rosters.items() if (each.columns.header, each.columns.number) != (None, None)]
        different: dict[frozenset[str], str] = {}
        for name in named or shaped or rosters:
            different.setdefault(frozenset(plain(pupil.key) for pupil in rosters[name].rows), name)
        return list(different.values()) or list(self.sheets)[:1]


def read_class(path: Path, sheet: str | None = None, class_name: str | None = None) -> tuple[list[Pupil], list[Text]]:
    """The pupils, and what to tell the teacher. With a `class_name`, even an empty one, they must be of one class."""
    found = chosen_sheet(contents_of(path), path, sheet, class_name or "")
    roster, groups = found.roster(), found.groups()
    if not roster.rows:
        raise BadInput(NO_PUPILS, file=path)
    if roster.columns.rivals:
        one, other = map(found.column_name, (roster.columns.names[0], roster.columns.rivals[0]))
        raise BadInput(WHICH_COLUMN, file=path, one=one, other=other)
    notes = notes_on(roster, path)
    if found.group is None and groups[1:]:
        if class_name is not None and sum(bool(_class_in(group)) for group in groups) > 1:
            raise BadInput(WHICH_CLASS, file=path, groups=_listed(groups))
        notes.insert(1, IN_GROUPS.filled(groups=_listed(groups)))
    return list(roster.rows), notes


def chosen_sheet(data: bytes, path: Path, sheet: str | None, class_name: str) -> ClassList:
    found = ClassList.of(data, str(path), class_name)
    if sheet is not None:
        if sheet not in found.sheets:
            raise BadInput(NO_SHEET, file=path, given=quoted(sheet), sheets=_listed(list(found.sheets)))
        found.choose_sheet(sheet, class_name)
    elif len(likely := found.likely_sheets(class_name)) > 1:
        raise BadInput(WHICH_SHEET, file=path, sheets=_listed(likely))
    return found


def notes_on(roster: Roster, path: Path) -> list[Text]:
    passed = (line for line in roster.lines if line.passed_over)
    told = (PASSED_OVER.filled(row=line.at + 1, text=quoted(line.text), why=line.passed_over) for line in passed)
    return [READ.filled(file=path, n=len(roster.rows)), *told]


def _class_in(title: str) -> str:
    """The 8B of "Class 8B"."""
    found = re.search(CLASS_CODE, title)
    return class_key(re.sub(r"\W", "", found[0])) if found else ""


def _is_called(title: str, class_name: str) -> bool:
    return bool(class_name) and class_key(class_name) in (class_key(title), _class_in(title))


def _listed(names: list[str]) -> str:
    return ", ".join(quoted(name) for name in names[:12] if name)

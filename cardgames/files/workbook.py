"""Changing some cells of a teacher's .xlsx, and leaving the rest as it is."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from cardgames.files.spreadsheet import Table, opened_workbook, rows_of, sheets_in
from cardgames.language import Text

# By the parts of the file that hold them. openpyxl drops these, or draws them anew.
_NOT_KEPT = {
    r"xl/(charts|chartsheets|media)/|xl/drawings/[^/]*\.xml": Text("a chart or a picture"),
    r"xl/(pivot|slicer|queryTables|connections|externalLinks)": Text("a pivot table, or a link to other data"),
    r"xl/(vbaProject|ctrlProps|activeX|embeddings)": Text("a macro, a control or an embedded file"),
    r"xl/threadedComments/": Text("a discussion in comments"),
}
_EXTENSION = Text("a newer kind of validation or formatting")
NAMES_BY_FORMULA = Text("names that formulas work out")


@dataclass
class Sheet(Table):
    """One sheet of a workbook. Its rows are as they show, or the formula where no result was saved."""

    data: bytes = b""
    title: str = ""
    file: Path | str = ""
    formulas: set[tuple[int, int]] = field(default_factory=set)
    _as_read: list[list[str]] = field(default_factory=list)

    @classmethod
    def of(cls, data: bytes, title: str, file: Path | str) -> "Sheet":
        """With no `data`, of a new workbook."""
        if not data:
            return cls([], "\t", file=file)
        shown = sheets_in(data, file)[title].rows
        with opened_workbook(data, file, read_only=True) as book:
            book[title].reset_dimensions()
            rows = rows_of(book[title].iter_rows(values_only=True), file)
        formulas = set()
        for at, row in enumerate(rows):
            for column, cell in enumerate(row):
                result = shown[at][column] if at < len(shown) and column < len(shown[at]) else ""
                if cell != result:
                    formulas.add((at, column))
                    row[column] = result or cell
        return cls(rows, "\t", data=data, title=title, file=file, formulas=formulas, _as_read=[[*row] for row in rows])

    def not_kept(self) -> Text | None:
        """What saving would lose."""
        if not self.data:
            return None
        with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
            names = archive.namelist()
            for pattern, what in _NOT_KEPT.items():
                if any(re.match(pattern, name) for name in names):
                    return what
            sheets = (archive.read(name) for name in names if re.fullmatch(r"xl/worksheets/[^/]*\.xml", name))
            return (
                _EXTENSION
                if any(re.search(rb"<x14:(dataValid|conditionalForm|sparkline)", each) for each in sheets)
                else None
            )

    def as_bytes(self) -> bytes:
        from openpyxl import Workbook
        from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

        blank = io.BytesIO()
        Workbook().save(blank)
        saved = io.BytesIO()
        with opened_workbook(self.data or blank.getvalue(), self.file, rich_text=True) as book:
            sheet = book[self.title] if self.title else book.active
            for at, row in enumerate(self.rows):
                before = self._as_read[at] if at < len(self._as_read) else []
                for column, text in enumerate(row):
                    if text != (before[column] if column < len(before) else ""):
                        cell = sheet.cell(at + 1, column + 1)
                        if re.fullmatch(r"(0|[1-9]\d{0,5})(\.\d+)?", text):
                            cell.value = float(text) if "." in text else int(text)
                        else:  # A name such as =A1 stays text.
                            cell.value = ILLEGAL_CHARACTERS_RE.sub("", re.sub(r"^'(?=[=+@-])", "", text))
                            cell.data_type = "s"
            book.save(saved)
        return saved.getvalue()


def workbook_of(rows: list[list[object]]) -> bytes:
    return Sheet([["" if cell is None else str(cell) for cell in row] for row in rows]).as_bytes()

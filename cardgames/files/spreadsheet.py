"""Tables as spreadsheets save them, and CSV as Excel opens it: any alphabet, and nobody's text taken for a formula."""

import csv
import io
import locale
import math
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from cardgames.language import BadInput, Text

FORMULA_SIGNS = ("=", "+", "-", "@")
MAX_BYTES = 5 * 2**20
_MAX_UNPACKED = 10 * MAX_BYTES
MAX_ROWS, MAX_COLUMNS = 5000, 2000
ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp866", "cp1252"]  # Given all that there are, a short list is often misread.

NOT_A_TABLE = Text("{file} cannot be read as a table; open it in your spreadsheet and save it as CSV or .xlsx.")
TOO_BIG = Text("{file} is too large: the limits are 5 MB, {rows:,} rows and {columns:,} columns.")
OPEN_QUOTE = Text("In row {row} of {file}, a quotation mark is never closed.")


@dataclass
class Table:
    """A CSV file's cells, and all that it takes to save them in the same way."""

    rows: list[list[str]]
    separator: str = ","
    encoding: str = "utf-8"
    opening: str = "\ufeff"  # The byte-order mark and the `sep=` line, if any.
    line_end: str = "\r\n"

    def as_bytes(self) -> bytes:
        text = io.StringIO(newline="")
        csv.writer(text, delimiter=self.separator, lineterminator=self.line_end).writerows(self.rows)
        try:
            return (self.opening + text.getvalue()).encode(self.encoding)
        except UnicodeEncodeError:  # A new name has a letter that the old code page lacks.
            return (self.opening.lstrip("\ufeff") + text.getvalue()).encode("utf-8-sig", errors="replace")


def contents_of(path: Path) -> bytes:
    """Cut off just past the limit."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def read_table(path: Path) -> Table:
    return _table_in(contents_of(path), path)


def sheets_in(data: bytes, file: Path | Text | str) -> dict[str, Table]:
    """A workbook's sheets that are not hidden, by their names; or a CSV's one table."""
    if not data.startswith(b"PK"):
        return {"": _table_in(data, file)}
    sheets = {}
    with opened_workbook(data, file, read_only=True, data_only=True) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs state them wrongly.
                sheets[sheet.title] = Table(rows_of(sheet.iter_rows(values_only=True), file), "\t")
    return sheets or {"": Table([])}


@contextmanager
def opened_workbook(data: bytes, file: Path | Text | str, **options: bool) -> Iterator[Any]:
    import openpyxl  # It is slow to load, and most files are CSV.

    if len(data) > MAX_BYTES:
        raise _too_big(file)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MAX_UNPACKED:
                raise _too_big(file)
        with warnings.catch_warnings(action="ignore"):
            yield openpyxl.load_workbook(io.BytesIO(data), **options)
    except BadInput:
        raise
    except Exception:  # A damaged workbook can raise nearly anything.
        raise BadInput(NOT_A_TABLE, file=file) from None


def rows_of(values: Iterable[Sequence[object]], file: Path | Text | str) -> list[list[str]]:
    """A sheet's cells as text, without the empty ones that formatting leaves at the edges."""
    rows: list[list[str]] = []
    for at, cells in enumerate(islice(values, 10 * MAX_ROWS)):
        row = [_as_text(cell) for cell in cells]
        while row and not row[-1]:
            row.pop()
        if row and (at >= MAX_ROWS or len(row) > MAX_COLUMNS):
            raise _too_big(file)
        if row:
            rows += [*([] for _ in range(at - len(rows))), row]
    return rows


def _as_text(cell: object) -> str:
    if isinstance(cell, datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return "" if cell is None else str(cell).removesuffix(".0" if isinstance(cell, float) else "")


def _too_big(file: Path | Text | str) -> BadInput:
    return BadInput(TOO_BIG, file=file, rows=MAX_ROWS, columns=MAX_COLUMNS)


def _table_in(data: bytes, path: Path | Text | str) -> Table:
    too_big = _too_big(path)
    if len(data) > MAX_BYTES:
        raise too_big
    # Names are no prose, so no reading is too odd; and what is valid UTF-8 is never anything else.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    if (found := min(readings, key=lambda each: each.encoding != "utf_8", default=None)) is None:
        raise BadInput(NOT_A_TABLE, file=path)
    encoding, text = found.encoding, data.decode(found.encoding)
    if re.search(r"[\x00-\x08]", text) or text.lstrip("\ufeff").startswith(("%PDF", "<?xml", "<html", "{")):
        raise BadInput(NOT_A_TABLE, file=path)
    opening, declared, body = re.findall(r'(?is)(\ufeff*(?:"?sep=(.)"?[,;\t]*[\r\n]+)?)(.*)', text)[0]
    try:
        separator = declared or _separator_of(body[:50_000])
        rows = _rows(body, separator)
    except csv.Error:  # A single cell is longer than any spreadsheet allows.
        raise too_big from None
    if _rows(body + "\nend", separator)[-1] != ["end"]:
        raise BadInput(OPEN_QUOTE, row=len(rows), file=path)
    while rows and not any(rows[-1]):
        rows.pop()
    if len(rows) > MAX_ROWS or any(len(row) > MAX_COLUMNS for row in rows):
        raise too_big
    return Table(rows, separator, encoding, opening, re.findall(r"\r\n|\r|\n", body + "\r\n")[0])


def may_replace(path: Path, header: str) -> bool:
    """Whether there is nothing to lose: no file, an empty one, or a table whose columns fit that pattern."""
    if not (path.is_file() and path.stat().st_size):
        return True
    try:
        columns, *rows = read_table(path).rows or [[]]
    except BadInput:
        return False
    return bool(re.fullmatch(header, ",".join(columns))) and all(len(row) <= len(columns) for row in rows)


def _rows(text: str, separator: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def _separator_of(text: str) -> str:
    """The sign that splits the most rows. A comma loses a tie, since names and decimals have commas too."""
    splits = {sign: sum(len(row) > 1 for row in _rows(text, sign)) for sign in "\t;,"}
    return max(splits, key=splits.__getitem__) if any(splits.values()) else local_separator()


def csv_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """The rows as CSV. Numbers stay numbers, and text that looks like a formula gets a leading apostrophe."""
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows([as_data(cell) for cell in row] for row in rows)
    return text.getvalue()


def csv_bytes(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    """The rows as a file. Without the byte-order mark, Excel would read Cyrillic in a local code page."""
    return csv_text(rows, separator).encode("utf-8-sig", errors="replace")


class _WithComma(Decimal):
    def __str__(self) -> str:
        return super().__str__().replace(".", ",")


def for_a_cell(number: Decimal, separator: str) -> Decimal:
    """Where a semicolon parts the columns, a spreadsheet would take 13.5 for a date."""
    return _WithComma(number) if separator == ";" else number


def local_separator() -> str:
    """What Excel on this computer splits columns at: a semicolon wherever the comma is the decimal sign."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return ";" if locale.localeconv()["decimal_point"] == "," else ","
    except locale.Error:
        return ","
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def as_data(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Spreadsheets skip leading blanks, and some take the full-width signs for the plain ones.
    start = unicodedata.normalize("NFKC", cell).lstrip()
    return "'" + cell if start.startswith(FORMULA_SIGNS) or cell.startswith(("\t", "\r")) else cell

"""CSV as spreadsheets save it, and as Excel opens it: any alphabet, and nobody's text taken for a formula."""

import csv
import io
import locale
import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from cardgames.language import BadInput, Text

FORMULA_SIGNS = ("=", "+", "-", "@")
MAX_BYTES = 5 * 2**20
MAX_ROWS, MAX_COLUMNS = 5000, 2000
ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp866", "cp1252"]  # Given all that there are, a short list is often misread.

NOT_CSV = Text("{file} is not a CSV file; open it in your spreadsheet and save it as CSV.")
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


def read_table(path: Path) -> Table:
    too_big = BadInput(TOO_BIG, file=path, rows=MAX_ROWS, columns=MAX_COLUMNS)
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_big
    # Names are no prose, so no reading is too odd; and what is valid UTF-8 is never anything else.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    if (found := min(readings, key=lambda each: each.encoding != "utf_8", default=None)) is None:
        raise BadInput(NOT_CSV, file=path)
    encoding, text = found.encoding, data.decode(found.encoding)
    if re.search(r"[\x00-\x08]", text) or text.lstrip("\ufeff").startswith(("%PDF", "<?xml", "<html", "{")):
        raise BadInput(NOT_CSV, file=path)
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

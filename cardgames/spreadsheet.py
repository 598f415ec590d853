"""CSV that Excel opens as it was meant: any alphabet, and nobody's text taken for a formula."""

import csv
import io
import locale
import unicodedata
from collections.abc import Iterable

FORMULA_SIGNS = ("=", "+", "-", "@")


def csv_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """The rows as CSV. Numbers stay numbers, and text that looks like a formula gets a leading apostrophe."""
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows([_as_data(cell) for cell in row] for row in rows)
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


def _as_data(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Spreadsheets skip leading blanks, and some take the full-width signs for the plain ones.
    start = unicodedata.normalize("NFKC", cell).lstrip()
    return "'" + cell if start.startswith(FORMULA_SIGNS) or cell.startswith(("\t", "\r")) else cell

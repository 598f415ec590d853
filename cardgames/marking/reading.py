"""Read a handed-in notebook."""

import json
import re
from typing import NamedTuple

from cardgames.language import BadInput, Text

MAX_CODE_CHARACTERS = 500_000

EMPTY = Text("The file is empty.")
NOT_UTF_8 = Text("The file is not UTF-8 text, so it is not a notebook as Jupyter saves one.")
WEB_PAGE = Text("The file is a web page, not a notebook; download it as .ipynb.")
DAMAGED = Text("The file is not a notebook, or is damaged or cut short.")
NO_CELLS = Text("The file is not a notebook: it has no list of cells.")
TOO_MUCH_CODE = Text("The notebook has more than {most:,} characters of code.")


class Cell(NamedTuple):
    is_code: bool
    source: str


def read_cells(data: bytes) -> list[Cell]:
    """Only the cells' text is kept: outputs, tags and metadata count for nothing."""
    if not data.strip():
        raise BadInput(EMPTY)
    try:
        notebook = json.loads(data)  # From bytes, json knows the byte-order marks of UTF-8 and UTF-16.
    except UnicodeDecodeError:
        raise BadInput(NOT_UTF_8) from None
    except (ValueError, RecursionError):
        if data.lstrip().startswith(b"<"):
            raise BadInput(WEB_PAGE) from None
        raise BadInput(DAMAGED) from None
    if isinstance(notebook, dict) and "worksheets" in notebook and "cells" not in notebook:
        notebook = _upgraded(notebook)
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise BadInput(NO_CELLS)
    cells = [
        Cell(cell.get("cell_type") == "code", _source(cell)) for cell in notebook["cells"] if isinstance(cell, dict)
    ]
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_CODE_CHARACTERS:
        raise BadInput(TOO_MUCH_CODE, most=MAX_CODE_CHARACTERS)
    return cells


def _upgraded(notebook: dict[str, object]) -> object:
    """Formats before 4, which Jupyter still opens."""
    import nbformat  # A published page has none, and no such file.

    try:
        return nbformat.convert(nbformat.reader.reads(json.dumps(notebook)), 4)
    except Exception:  # nbformat has no one error for a notebook of the wrong shape.
        raise BadInput(DAMAGED) from None


def _source(cell: dict[str, object]) -> str:
    source = cell.get("source")
    lines = source if isinstance(source, list) else [source]
    text = "".join(line for line in lines if isinstance(line, str))
    return re.sub(r"\r\n?", "\n", text).removeprefix("\ufeff")

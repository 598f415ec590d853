"""Read a notebook as any program may have saved it."""

from pathlib import Path
from typing import Any

import nbformat

from cardgames.language import BadInput, Text

NOT_A_NOTEBOOK = Text("{file} cannot be read as a notebook: {why}")
IN_CELL = Text("{file}, cell {number}")


def read_notebook(path: Path) -> Any:
    """Every cell has an id of its own, which older notebooks lack."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8-sig")), 4)
        ids = set[str]()
        for number, cell in enumerate(notebook.cells, 1):
            cell.id = cell.id if cell.get("id", "") not in ("", *ids) else f"cell-{number}-{len(cell.source)}"
            ids.add(cell.id)
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
        nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, AttributeError, TypeError, LookupError, nbformat.ValidationError) as error:
        raise BadInput(NOT_A_NOTEBOOK, file=path, why=str(error).partition("\n")[0][:100]) from None
    return notebook


def code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def tags_of(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", ()))


def place_of(cell_id: str, notebook: Any, name: str) -> Text:
    """As its author counts, whatever cells a page has gained or lost."""
    place, cell = next((place, cell) for place, cell in enumerate(notebook.cells, 1) if cell.id == cell_id)
    return IN_CELL.filled(file=name, number=cell.metadata.get("number", place))

"""A refresh makes some cells anew: the exercises, and a translated chapter's code. What a reader wrote there stays.

The notebook's metadata has a fingerprint of each cell as it was made, which tells an edit from an old version.
"""

from typing import Any

from cardgames.serving.saved_outputs import is_vouched_for
from chapters.translations import fingerprint


def made_last_time(notebook: Any) -> dict[str, str]:
    if "made" in notebook.metadata:
        return dict(notebook.metadata.made)
    is_untouched = is_vouched_for(notebook)
    return {cell.id: fingerprint(cell) for cell in notebook.cells if is_untouched and cell.cell_type == "code"}


def note_as_made(notebook: Any, cells: list[Any]) -> None:
    notebook.metadata.made = {cell.id: fingerprint(cell) for cell in cells}


def keep_readers_cells(notebook: Any, before: Any) -> list[Any]:
    """Put back each cell of `before` that was added or edited, after the cell that it followed. Returns those."""
    made, kept, place = made_last_time(before), [], 0
    for cell in before.cells:
        new = next((each for each in notebook.cells if each.id == cell.id), None)
        is_readers = made.get(cell.id) != fingerprint(cell) and (new is None or new.source != cell.source)
        if new is not None:
            place = notebook.cells.index(new)
            notebook.cells[place] = cell if is_readers else new
        elif is_readers:
            notebook.cells.insert(place, cell)
        if is_readers:
            kept.append(cell)
        place += is_readers or new is not None
    return kept

"""A page's examples: the cells whose code it shows, which a reader may change and run. See chapters/examples.py."""

import re
from collections.abc import Collection
from copy import copy
from pathlib import Path
from typing import Any

from cardgames.book.folder import Book, is_app, is_ours
from cardgames.notebooks.dependencies import imports_in, needed_code
from cardgames.notebooks.reading import code_cells, tags_of
from cardgames.notebooks.withholding import modules_for, shared_code

_HIDING = {"remove-input", "remove-cell"}
_KEEPS_WORK = re.compile(r"\b(Answer|Exercise|HandIn|Predict|Progress)\(")


def mark_examples(notebook: Any, book: Book, page: str, packages: Collection[str] | None = None) -> list[Any]:
    """Gives them, and marks them for the template with the key under which a reader's change is kept."""
    if is_app(page) or not notebook.metadata.get("voila", {}).get("show_code"):
        return []
    shared = shared_code(notebook, page, (book.root / page).parent, packages)
    examples = [
        cell
        for cell, (code, _) in zip(code_cells(notebook), shared, strict=True)
        if code == cell.source and not {"hide-input", *_HIDING} & set(tags_of(cell)) and not _KEEPS_WORK.search(code)
    ]
    for cell in examples:
        cell.metadata.example = f"example {page} {cell.id}"
    return examples


def examples_plan(notebook: Any, book: Book, page: str, packages: Collection[str] | None = None) -> dict[str, Any]:
    """The `cells` whose names the examples see, and the `modules` beside the notebook that those import.

    A reader can get at all of this. So code that a teacher has hidden is left out, unless an example needs it.
    """
    folder, ids = (book.root / page).parent, [cell.id for cell in mark_examples(notebook, book, page, packages)]
    cells = list(map(copy, code_cells(notebook)))
    for cell, (code, _) in zip(cells, shared_code(notebook, page, folder, packages), strict=True):
        cell.source = code
    public = {cell.source for cell in code_cells(Book().notebook(page))} if is_ours(page) else set()
    examples, planned = [cell for cell in cells if cell.id in ids], []
    acting = [cell for cell in cells if cell.source in public or "show.speak(" in cell.source]
    needed = needed_code(cells, examples, apart=[cell for cell in cells if cell not in acting])
    for cell, its in zip(cells[: cells.index(examples[-1]) + 1] if examples else [], needed, strict=False):
        is_hidden = _HIDING & set(tags_of(cell)) and cell.source not in public
        code = cell.source if not is_hidden or its == cell.source else _imports(cell.source, its, folder)
        shows_a_value = any(each.output_type == "execute_result" for each in cell.outputs)
        planned.append({"id": cell.id, "code": code, "shows_a_value": shows_a_value})
    return {"cells": planned, "modules": modules_for("\n".join(cell["code"] for cell in planned), folder)}


def _imports(source: str, needed: str, folder: Path) -> str:
    """A module beside the notebook is its author's too."""
    imports = (each.source for each in imports_in(source))
    return "\n".join(each for each in imports if each in needed or not modules_for(each, folder))

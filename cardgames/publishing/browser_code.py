"""The code that a published page runs: with no teacher's answers, and no package that an edition lacks.

Each widget gets only what it needs, so a table never waits for a simulation.
"""

import sys
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from cardgames.book.folder import is_app
from cardgames.language import BadInput, Text
from cardgames.notebooks.reading import code_cells, place_of
from cardgames.notebooks.saved_outputs import code_for, live_cells, widgets_in
from cardgames.notebooks.withholding import modules_for, shared_code
from cardgames.worksheets.copies import exercise_from

PACKAGES = {*sys.stdlib_module_names, "cardgames", "widgets", "chapters", "ipywidgets", "traitlets", "IPython", "numpy"}

_CANNOT_LIVE = Text("The widget in {cell} cannot be published, because {why}. Give what it needs a cell of its own.")
Step = tuple[str, str]  # code, and the id of the cell whose widget it ends in, if it does
Run = list[Step]  # steps that share their variables


def code_of(notebook: Any, page: str, folder: Path) -> dict[str, Any]:
    """A page's `runs`, and the `modules` beside its notebook that those import."""
    notebook = deepcopy(notebook)
    cells = code_cells(notebook)
    live = cells if is_app(page) else live_cells(notebook)
    for cell, (code, why_not) in zip(cells, shared_code(notebook, page, folder, PACKAGES), strict=True):
        own = _own_exercises(cell)
        if why_not and cell in live and not own:
            raise BadInput(_CANNOT_LIVE, cell=place_of(cell.id, notebook, page), why=why_not)
        cell.source = f"{code}\n{own}" if why_not else code
    runs = [[(cell.source, cell.id) for cell in cells]] if is_app(page) else runs_of(cells, live)
    return {"runs": runs, "modules": modules_for("\n".join(code for run in runs for code, _ in run), folder)}


def _own_exercises(cell: Any) -> str:
    """If a cell shows only exercises, the code that shows them from their pupils' copies."""
    written = [each.get("exercise", "") for each in widgets_in(cell)]
    shown = [f"display(Exercise({exercise_from(each).id!r}))" for each in written] if all(written) else []
    return "\n".join(["from widgets import Exercise", *shown]) if shown else ""


def runs_of(cells: Sequence[Any], live: Sequence[Any]) -> list[Run]:
    groups: list[list[Any]] = []
    for cell in live:
        code = dict(zip((each.id for each in cells), code_for(cells, [cell], live), strict=True))
        # Whoever reads the `table` that another cell shows must have that very table.
        joined = [group for group in groups if any(code[each.id] == each.source for each in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(each for group in joined for each in group), cell])
    return [_run(cells, group, live) for group in groups]


def _run(cells: Sequence[Any], group: Sequence[Any], live: Sequence[Any]) -> Run:
    steps = [
        (code, cell.id if cell in group else "") for cell, code in zip(cells, code_for(cells, group, live), strict=True)
    ]
    last = [shows for _, shows in steps].index(group[-1].id)
    return [step for step in steps[: last + 1] if step[0]]

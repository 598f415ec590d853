"""The code that a published page runs: with no teacher's answers, and no package that an edition lacks.

Each widget gets only what it needs, so a table never waits for a simulation.
"""

import ast
import sys
from collections.abc import Sequence
from copy import deepcopy
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from cardgames.book.folder import is_app
from cardgames.language import BadInput, Text
from cardgames.notebooks.dependencies import as_a_whole, imports_in
from cardgames.notebooks.own_exercises import declares_exercises, secret_cells
from cardgames.notebooks.reading import code_cells, place_of
from cardgames.notebooks.saved_outputs import code_for, live_cells, widgets_in
from cardgames.notebooks.statements import parsed, without_magics
from cardgames.worksheets.copies import exercise_from

PACKAGES = {*sys.stdlib_module_names, "cardgames", "widgets", "chapters", "ipywidgets", "traitlets", "IPython", "numpy"}

_HOLDS_ANSWERS = Text("{source} holds an exercise's answers")
_NOT_IN_BROWSERS = Text("a published page has no {package}")
_CANNOT_LIVE = Text("The widget in {cell} cannot be published, because {why}. Give what it needs a cell of its own.")
Step = tuple[str, str]  # code, and the id of the cell whose widget it ends in, if it does
Run = list[Step]  # steps that share their variables


def code_of(notebook: Any, page: str, folder: Path) -> dict[str, Any]:
    """A page's `runs`, and the `modules` beside its notebook that those import."""
    notebook = deepcopy(notebook)
    cells = code_cells(notebook)
    live, secret = cells if is_app(page) else live_cells(notebook), secret_cells(cells)
    withheld: dict[str, Text] = {}  # the names that a browser will not have, and why
    for cell in cells:
        place, source = place_of(cell.id, notebook, page), without_magics(cell.source)
        imports = []
        for each in imports_in(source):
            if why := _why_not_import(each.source, folder):
                withheld |= dict.fromkeys(each.sets, why)
                source = source.replace(each.source, "pass", 1)
            else:
                imports.append(each.source)
        whole = as_a_whole(source)
        reasons = [withheld[name] for name in sorted((whole.reads | whole.reads_when_called) & withheld.keys())]
        reasons += [_HOLDS_ANSWERS.filled(source=place)] * (cell in secret)
        withheld = {name: why for name, why in withheld.items() if name not in whole.sets}
        own = _own_exercises(cell)
        if reasons and cell in live and not own:
            raise BadInput(_CANNOT_LIVE, cell=place, why=reasons[0])
        if reasons:
            withheld |= dict.fromkeys(whole.changes, reasons[0])
        cell.source = "\n".join([*imports, own]) if reasons else source
    runs = [[(cell.source, cell.id) for cell in cells]] if is_app(page) else runs_of(cells, live)
    return {"runs": runs, "modules": _modules_for("\n".join(code for run in runs for code, _ in run), folder)}


def _own_exercises(cell: Any) -> str:
    """If a cell shows only exercises, the code that shows them from their pupils' copies."""
    written = [each.get("exercise", "") for each in widgets_in(cell)]
    shown = [f"display(Exercise({exercise_from(each).id!r}))" for each in written] if all(written) else []
    return "\n".join(["from widgets import Exercise", *shown]) if shown else ""


def _why_not_import(statement: str, folder: Path) -> Text | None:
    modules = _modules_for(statement, folder)
    for name, source in modules.items():
        if declares_exercises(source):
            return _HOLDS_ANSWERS.filled(source=f"{name}.py")
    lacking = (
        {package for code in (statement, *modules.values()) for package in _imported(code)} - PACKAGES - set(modules)
    )
    return _NOT_IN_BROWSERS.filled(package=min(lacking)) if lacking else None


def _modules_for(code: str, folder: Path) -> dict[str, str]:
    modules: dict[str, str] = {}
    wanted = _imported(code)
    while wanted:
        if (name := wanted.pop()) not in modules and (file := folder / f"{name}.py").is_file():
            modules[name] = decode_source(file.read_bytes())
            wanted |= _imported(modules[name])
    return dict(sorted(modules.items()))


def _imported(code: str) -> set[str]:
    nodes = [node for statement in parsed(code) for node in ast.walk(statement)]
    names = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    return {name.partition(".")[0] for name in names}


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

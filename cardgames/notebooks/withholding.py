"""Which of a notebook's code may leave its author's hands: none that holds a teacher's answers, or leans on them."""

import ast
from collections.abc import Collection
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple

from cardgames.language import Text
from cardgames.notebooks.dependencies import as_a_whole, imports_in
from cardgames.notebooks.own_exercises import declares_exercises, secret_cells
from cardgames.notebooks.reading import code_cells, place_of
from cardgames.notebooks.statements import parsed, without_magics

_HOLDS_ANSWERS = Text("{source} holds an exercise's answers")
_NOT_IN_BROWSERS = Text("a published page has no {package}")


class Shared(NamedTuple):
    code: str  # The cell without the imports that are withheld or, if it is withheld itself, the other imports alone.
    why_not: Text | None


def shared_code(notebook: Any, page: str, folder: Path, packages: Collection[str] | None) -> list[Shared]:
    """For each code cell. `packages` are all that can be imported where the code will run, if that is limited."""
    cells, found = code_cells(notebook), []
    secret = secret_cells(cells)
    withheld: dict[str, Text] = {}  # the names that will not be there, and why
    for cell in cells:
        source, imports = without_magics(cell.source), []
        for each in imports_in(source):
            if why := _why_not_import(each.source, folder, packages):
                withheld |= dict.fromkeys(each.sets, why)
                source = source.replace(each.source, "pass", 1)
            else:
                imports.append(each.source)
        whole = as_a_whole(source)
        reasons = [withheld[name] for name in sorted((whole.reads | whole.reads_when_called) & withheld.keys())]
        if cell in secret:
            reasons.append(_HOLDS_ANSWERS.filled(source=place_of(cell.id, notebook, page)))
        withheld = {name: why for name, why in withheld.items() if name not in whole.sets}
        if reasons:
            withheld |= dict.fromkeys(whole.changes, reasons[0])
        found.append(Shared("\n".join(imports), reasons[0]) if reasons else Shared(source, None))
    return found


def modules_for(code: str, folder: Path) -> dict[str, str]:
    """The sources of those in the folder that the code imports, and that they import."""
    modules: dict[str, str] = {}
    wanted = _imported(code)
    while wanted:
        if (name := wanted.pop()) not in modules and (file := folder / f"{name}.py").is_file():
            modules[name] = decode_source(file.read_bytes())
            wanted |= _imported(modules[name])
    return dict(sorted(modules.items()))


def _why_not_import(statement: str, folder: Path, packages: Collection[str] | None) -> Text | None:
    modules = modules_for(statement, folder)
    for name, source in modules.items():
        if declares_exercises(source):
            return _HOLDS_ANSWERS.filled(source=f"{name}.py")
    needed = {package for code in (statement, *modules.values()) for package in _imported(code)} - set(modules)
    lacking = needed - set(needed if packages is None else packages)
    return _NOT_IN_BROWSERS.filled(package=min(lacking)) if lacking else None


def _imported(code: str) -> set[str]:
    nodes = [node for statement in parsed(code) for node in ast.walk(statement)]
    names = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    return {name.partition(".")[0] for name in names}

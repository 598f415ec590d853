"""Read a pupil's cells as IPython does, and cut them into steps that can be run, and timed, one by one."""

import ast
import re
import textwrap
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from cardgames.language import Text
from cardgames.marking.reading import Cell
from cardgames.marking.recognising import DEFINITION, MENTION, answers_in
from cardgames.questions.typed_numbers import bare_comma
from cardgames.questions.verdicts import keyboard_slip

CHECKS = ("check", "Exercise", "Answer", "check_worksheet")
INSTALLERS = ("pip", "pip3", "conda", "mamba")
UNREADABLE = (SyntaxError, ValueError, RuntimeError, MemoryError)

NOT_PYTHON = Text("The code cannot be read as Python.")
SYNTAX_ERROR = Text("Syntax error in `{line}`: {message}.")

_parsing = threading.Lock()  # Warning filters are shared by all threads.


@dataclass(frozen=True, eq=False)
class Step:
    """One statement of a cell, or the whole of a cell that cannot be read."""

    source: str
    written: str  # What a teacher is shown of it: the cell as typed, unless several answers share that.
    near: str | None  # The exercise under whose heading it stands.
    binds: frozenset[str]
    uses: frozenset[str] = frozenset()
    checks: frozenset[str] = frozenset()  # The first argument of each check in it.
    gives: frozenset[str] = frozenset()  # The names in those checks' other arguments.
    acts: bool = True  # Whether it may change more than the names that it binds.
    syntax_error: Text | None = None
    parts: tuple[list["Step"], ...] = ()  # What may be saved from a cell that cannot be read.


def steps_of(cells: list[Cell], names: frozenset[str]) -> list[list[Step]]:
    """The steps of each cell that Jupyter would run and number. `names` are those of the answers."""
    found, near = [], None
    for cell in cells:
        if not cell.is_code:
            near = mention[1] if (mention := MENTION.search(cell.source)) else near
        elif cell.source.strip():
            found.append(_steps(cell.source, names, near))
    return found


def _steps(source: str, names: frozenset[str], near: str | None) -> list[Step]:
    try:
        nodes = list(_statements(source))
        steps = [_step(node, source, near) for node in nodes]
    except UNREADABLE as error:
        return [_broken(source, names, near, error)]
    if (
        nodes
        and isinstance(nodes[-1], ast.Expr)
        and source.strip().splitlines()[-1].partition("#")[0].rstrip().endswith(";")
    ):
        steps[-1] = replace(steps[-1], source=steps[-1].source + ";")  # It keeps the value out of `_` and `Out`.
    if len({name for step in steps for name in step.binds & names}) > 1:
        return [replace(step, written=step.source) for step in steps]
    return steps


def _statements(source: str) -> Iterator[ast.stmt]:
    """Magics become calls, but the Python under one that only times it or hides its output is taken out."""
    # Not at the top: a published page's own Python has only stand-ins for IPython, and reads no cells.
    from IPython.core.inputtransformer2 import TransformerManager

    with _parsing, warnings.catch_warnings(action="ignore"):
        module = ast.parse(TransformerManager().transform_cell(source))
    for node in module.body:
        match _magic(node):
            case ["time" | "prun", _, code] | ["capture", "", code] | ["time", code]:
                yield from _statements(code)
            case _:
                yield node


def _magic(node: ast.stmt) -> list[str]:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="run_line_magic" | "run_cell_magic"), arguments)):
            return [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
    return []


def _step(node: ast.stmt, cell: str, near: str | None) -> Step:
    calls = [each for each in ast.walk(node) if isinstance(each, ast.Call) and each.args]
    checks = [call for call in calls if getattr(call.func, "id", getattr(call.func, "attr", "")) in CHECKS]
    only_checks = bool(checks) and isinstance(node, ast.Expr | ast.Assert)
    source = ast.unparse(node)
    return Step(
        source,
        source if isinstance(node, ast.Import | ast.ImportFrom) else cell,
        near,
        binds=_bound(node),
        uses=_names(node),
        checks=frozenset(ast.unparse(call.args[0]).strip("'") for call in checks),
        gives=_names(*(argument for call in checks for argument in call.args[1:])),
        acts=not (only_checks or isinstance(node, ast.FunctionDef)),
    )


def _broken(source: str, names: frozenset[str], near: str | None, error: Exception) -> Step:
    line = (getattr(error, "text", None) or "").strip()
    reason = SYNTAX_ERROR.filled(line=line[:60], message=error.msg) if isinstance(error, SyntaxError) else NOT_PYTHON
    reason = keyboard_slip(error) or reason
    if comma := re.search(r"= *(\d{1,9}),(0\d{1,9})$", line):  # 0,05 is not even a tuple to Python.
        reason = bare_comma(comma[1], comma[2])
    starts = [match.start() for match in DEFINITION.finditer(source) if (match[1] or match[2]) in names]
    parts = []
    if len(starts) > 1:  # Answers that share a cell with a broken one are still marked.
        parts = [source[start:end] for start, end in pairwise([0, *starts[1:], len(source)])]
    elif line.partition(" ")[0] in INSTALLERS and line in source:
        parts = [source.replace(line, "")]
    binds = answers_in(source, names) or answers_in(textwrap.dedent(source), names)
    saved = tuple(_steps(part, names, near) for part in parts)
    return Step(source, source, near, frozenset() if parts else binds, syntax_error=reason, parts=saved)


def _names(*nodes: ast.AST) -> frozenset[str]:
    found = (each for node in nodes for each in ast.walk(node))
    return frozenset(each.id for each in found if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load))


def _bound(node: ast.AST) -> frozenset[str]:
    """The global names to which a statement gives a value."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return frozenset([node.name])
    if isinstance(node, ast.Name):
        return frozenset([node.id] if isinstance(node.ctx, ast.Store) else [])
    if isinstance(node, ast.alias):
        return frozenset([node.asname or node.name])
    if isinstance(node, ast.Lambda | ast.comprehension) or (isinstance(node, ast.AnnAssign) and not node.value):
        return frozenset()
    return frozenset(name for child in ast.iter_child_nodes(node) for name in _bound(child))

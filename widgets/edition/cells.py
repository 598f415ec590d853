"""Runs the code behind a page's widgets, for each only when it is wanted. See cardgames/publishing/browser_code.py."""

import ast
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from ipywidgets import DOMWidget, VBox

from cardgames.notebooks.wide_integers import compiled
from widgets.edition import stand_ins

_VALUE = "__shown__"


class Cells:
    def __init__(self, runs: Sequence[Sequence[Sequence[str]]]) -> None:
        self._runs: dict[str, tuple[ModuleType, deque[Sequence[str]]]] = {}
        self._values: dict[str, Any] = {}
        for steps in runs:
            run = ModuleType("__main__"), deque(steps)
            self._runs |= {cell: run for _, cell in steps if cell}

    def value_of(self, cell: str) -> Any:
        """What a cell shows. A step that has failed, as when a download breaks off, is tried again the next time."""
        module, steps = self._runs[cell]
        with as_the_notebook(module):
            while cell not in self._values:
                code, shows = steps[0]
                self._values[shows] = _widget_shown_by(code, vars(module))
                steps.popleft()
        return self._values[cell]


@contextmanager
def as_the_notebook(module: ModuleType) -> Iterator[None]:
    vars(module).setdefault("display", stand_ins.display)
    before, sys.modules["__main__"] = sys.modules["__main__"], module
    try:
        yield
    finally:
        sys.modules["__main__"] = before


def _widget_shown_by(code: str, names: dict[str, Any]) -> Any:
    """Several go into a box. Whatever else the cell shows is on the page already."""
    stand_ins.DISPLAYED.clear()
    last = last_value(code, names)
    shown = [each for each in (*stand_ins.DISPLAYED, last) if isinstance(each, DOMWidget)]
    return VBox(shown) if len(shown) > 1 else next(iter(shown), None)


def last_value(code: str, names: dict[str, Any], file: str = "<cell>") -> Any:
    """Run a cell, and give the value of the expression that it ends in."""
    tree = ast.parse(code, file)
    match tree.body:
        case [*_, ast.Expr(value) as last]:
            tree.body[-1] = ast.copy_location(ast.Assign([ast.Name(_VALUE, ast.Store())], value), last)
    exec(compiled(ast.fix_missing_locations(tree), file, names), names)
    return names.pop(_VALUE, None)

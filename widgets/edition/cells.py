"""Runs the code behind a page's widgets, for each only when it is wanted. See cardgames/publishing/browser_code.py."""

import ast
import sys
from collections import deque
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from ipywidgets import DOMWidget, VBox

from widgets.edition import stand_ins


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
        before, sys.modules["__main__"] = sys.modules["__main__"], module  # as in a notebook
        try:
            while cell not in self._values:
                code, shows = steps[0]
                self._values[shows] = _widget_shown_by(code, vars(module))
                steps.popleft()
        finally:
            sys.modules["__main__"] = before
        return self._values[cell]


def _widget_shown_by(code: str, names: dict[str, Any]) -> Any:
    """Several go into a box. Whatever else the cell shows is on the page already."""
    names.setdefault("display", stand_ins.display)
    stand_ins.DISPLAYED.clear()
    last = _last_value(code, names)
    shown = [each for each in (*stand_ins.DISPLAYED, last) if isinstance(each, DOMWidget)]
    return VBox(shown) if len(shown) > 1 else next(iter(shown), None)


def _last_value(code: str, names: dict[str, Any]) -> Any:
    tree = ast.parse(code)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names) if isinstance(last, ast.Expr) else None

"""Runs an example that a reader has changed, in a Python that can be ended without harm to the page.

On a published page that is a worker. Under `cardgames serve` it is this program, which confines itself, and then
reads requests and writes messages, a line of JSON each. widgets/edition/examples.js is the other side.
"""

import ast
import json
import os
import sys
import traceback
from base64 import b64encode
from contextlib import redirect_stderr, redirect_stdout
from html import escape
from io import BytesIO
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from widgets.edition import stand_ins

stand_ins.install()

from ipywidgets import HTML, DOMWidget, VBox  # noqa: E402

from cardgames.language import Text, joined  # noqa: E402
from cardgames.notebooks.dependencies import needed_code  # noqa: E402
from cardgames.notebooks.statements import parsed  # noqa: E402
from cardgames.notebooks.wide_integers import widen  # noqa: E402
from cardgames.questions.muting import Sink, muted  # noqa: E402
from cardgames.questions.verdicts import as_html, explain_error, keyboard_slip  # noqa: E402
from chapters.show.speaking import html_in, spoken  # noqa: E402
from widgets.edition.cells import as_the_notebook, last_value  # noqa: E402
from widgets.edition.page import Message, Page  # noqa: E402
from widgets.screen.base import explain  # noqa: E402

MOST_CHARACTERS, MOST_OUTPUTS = 10_000, 50
_FILE = "<example>"

_ON_LINE = Text("Look at line {line}.")
_NOTHING_SHOWN = Text("The code has run, and shows nothing. The examples below it now use this version.")


class Examples(Page):
    runs_code = False

    def turn(self, request: Message) -> None:
        """`changed` has the code, by their ids, of the other examples that the reader has changed and run."""
        if "run" in request:
            self._chores.clear()
            self._show_example(request["run"], request["code"], request["changed"])
            request = {}
        super().turn(request)

    def _show_example(self, id: str, code: str, changed: dict[str, str]) -> None:
        module, shown, cell = ModuleType("__main__"), stand_ins.DISPLAYED, f"example-{id}"
        with as_the_notebook(module), muted():
            try:
                self._set_up(id, code, changed, vars(module))
                with redirect_stdout(_Printed()), redirect_stderr(sys.stdout):
                    shown.append(last_value(code, vars(module), _FILE))
                parts, error = _widgets_for([*shown, *_figures()]), None
            except BaseException as failure:
                parts, error = _widgets_for([each for each in shown if isinstance(each, _Text)]), _explained(failure)
        try:
            tree = self._tree(VBox([*parts, *_note(error or (None if parts else _NOTHING_SHOWN), bool(error))]), cell)
        except Exception as failure:
            parts, error = [], explain(failure)
            tree = self._tree(VBox(_note(error, True)), cell)
        is_live = not all(isinstance(each, _Still) for each in parts)
        self._post({"cell": cell, "tree": tree, "isLive": is_live, "hasFailed": bool(error)})

    def _set_up(self, id: str, code: str, changed: dict[str, str], names: dict[str, Any]) -> None:
        """Run what the example needs of the cells above it. One that fails costs only its own names."""
        planned = self._plan["cells"]
        above = planned[: [each["id"] for each in planned].index(id)]
        sources = [_unshown(changed.get(each["id"], each["code"]), each["shows_a_value"]) for each in above]
        cells = [SimpleNamespace(id=at, source=source, outputs=[]) for at, source in enumerate([*sources, code])]
        *needed, _ = needed_code(cells, cells[-1:])
        widen(names, "\n".join([*needed, code]))
        for source in needed:
            try:
                last_value(source, names)
            except Exception as error:
                if isinstance(error, ImportError) and hasattr(error, "text"):  # The network has failed.
                    raise
        stand_ins.DISPLAYED.clear()
        _figures()


class _Text(str):
    """What the code has printed."""


class _Still(HTML):  # type: ignore[misc]
    """An output that needs no Python once it is drawn."""


class _Printed(Sink):
    def write(self, text: str) -> int:
        shown, room = stand_ins.DISPLAYED, MOST_CHARACTERS - self.characters
        if room >= 0:
            before = str(shown.pop()) if shown and isinstance(shown[-1], _Text) else ""
            shown.append(_Text(before + (text if len(text) <= room else text[:room] + "…")))
        return super().write(text)


def _unshown(code: str, shows_a_value: bool) -> str:
    """Without the last expression, where that is only there to be looked at."""
    *statements, last = parsed(code) or [ast.Pass()]
    return "\n".join(map(ast.unparse, statements)) if shows_a_value and isinstance(last, ast.Expr) else code


def _widgets_for(values: list[object]) -> list[DOMWidget]:
    shown = [value for value in values if value is not None][:MOST_OUTPUTS]
    return [value if isinstance(value, DOMWidget) else _Still(_html_of(value)) for value in shown]


def _html_of(value: object) -> str:
    if html := html_in(spoken(), value):
        return f'<div class="jp-RenderedHTMLCommon jp-OutputArea-output">{html}</div>'
    text = value if isinstance(value, _Text) else repr(value)
    text = text if len(text) <= MOST_CHARACTERS + 1 else text[:MOST_CHARACTERS] + "…"
    return f'<div class="jp-RenderedText"><pre>{escape(text)}</pre></div>'


def _figures() -> list[object]:
    """Those that Matplotlib has open, which are then closed."""
    pictures: list[object] = []
    pyplot: Any = sys.modules.get("matplotlib.pyplot")
    for number in pyplot.get_fignums() if pyplot else ():
        pyplot.figure(number).savefig(saved := BytesIO(), format="png")
        pyplot.close(number)
        html = f'<img alt="" style="max-width:100%" src="data:image/png;base64,{b64encode(saved.getvalue()).decode()}">'
        pictures.append(SimpleNamespace(_repr_html_=html.__str__))
    return pictures


def _note(words: Text | None, is_an_error: bool) -> list[DOMWidget]:
    kind = 'class="book-example-error" role="alert"' if is_an_error else 'class="book-example-note"'
    return [_Still(f"<p {kind}>{as_html(words.words(spoken()))}</p>")] if words else []


def _explained(error: BaseException) -> Text:
    if hint := keyboard_slip(error):
        return hint
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _FILE]
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        lines, error = [error.lineno], type(error)(error.msg)
    own = getattr(error, "text", None)  # as a `BadInput` has
    reason = own if isinstance(own, Text) else explain_error(type(error).__name__, str(error))
    return joined(reason, *(_ON_LINE.filled(line=line) for line in lines[-1:] if line))


def main() -> None:
    from cardgames.confinement import audit_hook, landlock
    from cardgames.confinement.access import access_for
    from widgets.edition.bundle import script, styles

    landlock.end_with_parent()
    requests, messages = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def post(message: Message) -> None:
        messages.write(json.dumps(message).encode() + b"\n")
        messages.flush()

    del sys.path[0]
    os.environ["MPLBACKEND"] = "agg"
    access = access_for(Path.home())
    landlock.restrict(access)
    audit_hook.install(access)
    page = Examples(json.loads(requests.readline()), post)
    post({"script": script(), "styles": styles()})
    post({"chores": 0})
    for line in requests:
        page.turn(json.loads(line))


if __name__ == "__main__":
    main()

"""Makes each page's widgets once, for `cardgames publish`, so that the page can draw them before Python starts.

It reads the pages' plans, and writes how their widgets look and what a browser could not work out by itself.
"""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import Any

from cardgames.language import BadInput
from widgets.edition import stand_ins

stand_ins.install()

import widgets  # noqa: E402
from chapters.show.sliders import Slider  # noqa: E402
from widgets.edition.bundle import script, styles  # noqa: E402
from widgets.edition.page import Page  # noqa: E402
from widgets.screen.base import Screen  # noqa: E402
from widgets.screen.host import Value  # noqa: E402


class FirstLook(Page):
    def __init__(self, plan: dict[str, Any]) -> None:
        super().__init__(plan, lambda message: None)
        Screen.usual_lang = None
        self.made: dict[str, Any] = {}
        self.cell = ""  # the latest

    def prepared(self, name: str, make: Callable[[], Value]) -> Value:
        value = self.made[name] = make()
        return value

    def look(self) -> dict[str, Any]:
        shown, trees = [], {}
        for cell in (cell for run in self._plan["runs"] for _, cell in run if cell):
            self.cell = cell
            shown.append(self._widget_of(cell))
            trees[cell] = self._tree(shown[-1], cell)
        for widget in shown:
            if isinstance(widget, widgets.Predict):
                with widget.changing():
                    widget.do_skip()  # It then shows the truth.
            elif isinstance(widget, Slider):
                self._slide(widget)
        return {"trees": trees, "prepared": self.made}

    def _slide(self, slider: Slider) -> None:
        """Through all its pictures, if they turn out to be Matplotlib's."""
        before = len(self.made)
        for place in range(len(slider.names)):
            if place != slider.place:
                slider.at(place)
                if len(self.made) == before:
                    return


def look_at(plans: dict[str, Any]) -> dict[str, Any]:
    pages = {}
    for name, plan in plans.items():
        page = FirstLook(plan)
        try:
            pages[name] = page.look()
        except Exception as error:
            return {"failed": [name, page.cell, str(error) if isinstance(error, BadInput) else repr(error)]}
    return {"pages": pages, "script": script(), "styles": styles()}


if __name__ == "__main__":
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        seen = look_at(json.load(sys.stdin))
    json.dump(seen, sys.stdout)

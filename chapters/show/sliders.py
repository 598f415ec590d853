"""A slider over pictures, which leaves a still of its first picture in a saved notebook."""

import json
import sys
from collections.abc import Callable, Iterable
from html import escape
from numbers import Integral
from pathlib import Path
from typing import Any

import traitlets
from ipywidgets import HTML, SelectionSlider, VBox

from cardgames.engine.arguments import A_TEXT, demand
from cardgames.language import BadInput, Text, grammar_of, quoted
from cardgames.notebooks import FIRST_PICTURE, WIDGET
from chapters.show.arguments import A_FUNCTION, SOME_VALUES
from chapters.show.figures import Shown
from chapters.show.speaking import spoken, worded
from widgets.screen.stills import offer_still

STYLE = f"<style>{Path(__file__).with_name('sliders.css').read_text(encoding='utf-8')}</style>"
# What ipywidgets has no trait for, done whenever the setting appears: tell screen readers the handle's name and value,
# keep JupyterLab from taking the arrow keys, and never let the box shrink, or the page would jump under the finger.
_WHEN_SHOWN = (
    "const box = this.closest('.cg-slider'), handle = box.querySelector('[role=slider]');"
    "handle?.setAttribute('aria-label', this.firstChild.textContent);"
    "handle?.setAttribute('aria-valuetext', this.lastChild.textContent);"
    "box.dataset.lmSuppressShortcuts = true;"
    "(box.sizer ??= new ResizeObserver(() => {"
    "if (box.across != box.offsetWidth) box.style.minHeight = '';"  # A turned phone or a wider window starts afresh.
    "box.across = box.offsetWidth; box.style.minHeight = box.offsetHeight + 'px';"
    "})).observe(box);"
)


def failure(error: Exception, lang: str) -> str:
    """Our own errors have words in the reader's language."""
    return FAILED(lang, why=error if hasattr(error, "words") else repr(error))


class Slider(VBox):  # type: ignore[misc]
    """Shows `draw(value)` for the value under the handle. Each picture is drawn once, when it is first wanted."""

    label = traitlets.Unicode()
    names = traitlets.List(traitlets.Unicode())
    place = traitlets.Int()
    picture = traitlets.Unicode()

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        draw: Callable[[Any], Shown],
        start: Any = None,
        *,
        lang: str | None = None,
    ) -> None:
        self._values = list(values) if isinstance(values, Iterable) else []
        self._draw, self._lang = draw, (lang := spoken() if lang is None else lang)
        self._drawn: dict[int, Shown] = {}
        demand(isinstance(label, str), "label", label, A_TEXT)
        demand(bool(self._values), "values", values, SOME_VALUES)
        demand(callable(draw), "draw", draw, A_FUNCTION)
        if start is not None and not _is_among(start, self._values):
            raise BadInput(_NO_SUCH_START, start=quoted(start))
        place, number = 0 if start is None else self._values.index(start), grammar_of(lang).number
        names = [number(f"{value:,}") if isinstance(value, Integral) else worded(value, lang) for value in self._values]
        if saved := saved_picture():
            self._drawn[place] = Shown(saved["html"], saved["text"].partition("\n")[2])
        self.label, self.names, self.place, self.picture = label, names, place, self.at(place).html

        # Each layout and style is a widget of its own, which a page has to wait for, so the parts share theirs.
        frame = HTML(self.picture)
        self._setting, css = (HTML(value, layout=frame.layout, style=frame.style) for value in ("", STYLE))
        self._handle = SelectionSlider(options=range(len(names)), index=place, readout=False, layout=frame.layout)
        super().__init__([self._setting, self._handle, frame, css], _dom_classes=["cg-slider"])
        self._say_setting()
        traitlets.dlink((self, "picture"), (frame, "value"))
        traitlets.link((self, "place"), (self._handle, "index"))
        self.observe(self._say_setting, ["label", "names", "place"])
        self.observe(self._redraw, "place")

    @traitlets.validate("place")
    def _checked_place(self, proposal: Any) -> int:
        count = len(self._values)
        if not -count <= proposal.value < count:
            raise BadInput(_NO_SUCH_PLACE, last=count - 1, place=proposal.value)
        return int(proposal.value % count)

    def _say_setting(self, change: object = None) -> None:
        words = f"<span>{escape(self.label)}</span>: <b>{escape(self.names[self.place])}</b>"
        self._setting.value = f'<div class="cg-slider-setting" onanimationstart="{_WHEN_SHOWN}">{words}</div>'

    def at(self, place: int) -> Shown:
        if place not in self._drawn:
            drawn = self._draw(self._values[place])
            if not hasattr(drawn, "html"):
                raise BadInput(NOT_A_FIGURE, given=quoted(drawn))
            self._drawn[place] = drawn
        return self._drawn[place]

    def _redraw(self, change: object) -> None:
        try:
            self.picture = self.at(self.place).html
        except Exception as error:  # Jupyter would hide it in a log, and Voila has no log to look at.
            self.picture = f'<p role="alert">{escape(failure(error, self._lang))}</p>'

    def still(self) -> Shown:
        shown, setting = self.at(self.place), f"{self.label}: {self.names[self.place]}"
        note = f'<div class="cg-wake"><i>{escape(_RUN_IT(self._lang, setting=setting))}</i></div>'
        return Shown(note + shown.html, f"{setting}\n{shown.text}")

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = self.still()
        html = offer_still(still.html, "ipywidgets", self._lang)
        bundle = super()._repr_mimebundle_(**kwargs) | {"text/html": html, "text/plain": still.text}
        return bundle, {WIDGET: {"kind": "slider", FIRST_PICTURE: {}}}

    def __repr__(self) -> str:
        return f"<Slider {self.label}: {self.names[self.place]}>"

    def close(self) -> None:
        if self.comm is not None:
            for part in (*self.children, self.layout):
                close_whole(part)
        super().close()


def saved_picture() -> dict[str, Any] | None:
    """On a served page, the saved first picture of the widget that is being made. It is given out once."""
    saved: dict[str, Any] | None = json.loads(vars(sys.modules["__main__"]).pop(FIRST_PICTURE, "null"))
    return saved


def close_whole(widget: Any) -> None:
    """ipywidgets would leave a widget's parts, which are widgets of their own, alive for ever."""
    for part in getattr(widget, "children", ()):
        close_whole(part)
    parts = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in (*parts, widget):
        part.close()


def _is_among(value: object, values: list[Any]) -> bool:
    try:
        return value in values
    except ValueError:  # an array, which is compared number by number
        return False


_RUN_IT = Text("{setting}. Run this notebook to get a slider here.")
FAILED = Text("This picture could not be drawn: {why}")
_NO_SUCH_START = Text("start must be one of the slider's values, not {start}.")
_NO_SUCH_PLACE = Text("place must be from 0 to {last}, not {place}.")
NOT_A_FIGURE = Text("draw must return a figure made by show, not {given}.")

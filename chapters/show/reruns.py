"""A simulation with a button that runs it again, so that a reader sees luck vary."""

from collections.abc import Callable
from functools import cache
from html import escape
from random import SystemRandom
from typing import Any

from ipywidgets import HTML, Button, HBox, VBox

from cardgames.analysis.report import Report
from cardgames.engine.arguments import demand
from cardgames.language import BadInput, Text, quoted
from cardgames.notebooks import FIRST_PICTURE, WIDGET
from chapters.show.arguments import A_FUNCTION
from chapters.show.figures import Shown
from chapters.show.sliders import NOT_A_FIGURE, STYLE, Slider, close_whole, failure, saved_picture
from chapters.show.speaking import spoken
from widgets.screen.stills import offer_still


class Again(VBox):  # type: ignore[misc]
    """Shows `run(seed)`: a figure, a report or a slider. The first run, which the text describes, has this `seed`."""

    def __init__(self, run: Callable[[int], Any], seed: int = 1) -> None:
        demand(callable(run), "run", run, A_FUNCTION)
        self._run, self._seed, self._lang, self._runs = run, seed, spoken(), 1
        self._first = self._now = self._from_saved(saved) if (saved := saved_picture()) else self._result(seed)
        # A page waits for every widget and every change. So the parts share layouts and styles, and start complete.
        self._frame = frame = HTML(self._first.html if isinstance(self._first, Shown) else "")
        values = (self._said(_FIRST(self._lang)), STYLE)
        self._note, css = (HTML(value, layout=frame.layout, style=frame.style) for value in values)
        self._again = Button(description=_AGAIN(self._lang), layout=frame.layout)
        self._back = Button(description=_BACK(self._lang), layout=frame.layout, style=self._again.style, disabled=True)
        self._again.on_click(self._run_again)
        self._back.on_click(lambda _: self._show(self._first))
        self._rest = [HBox([self._again, self._back], layout=frame.layout), self._note, css]
        shown = self._first if isinstance(self._first, Slider) else frame
        super().__init__([shown, *self._rest], layout=frame.layout, _dom_classes=["cg-again"])

    def _result(self, seed: int) -> Shown | Slider:
        result = self._run(seed)
        if isinstance(result, Report):
            return Shown(result._repr_html_(self._lang), result.words(self._lang))
        if not isinstance(result, Shown | Slider):
            raise BadInput(NOT_A_FIGURE, given=quoted(result))
        return result

    def _from_saved(self, saved: dict[str, Any]) -> Shown | Slider:
        """The first run without running it. A slider does so only when its handle is moved."""
        if "names" not in saved:
            return Shown(saved["html"], saved["text"])
        shown = Shown(saved["html"], saved["text"].partition("\n")[2])  # The slider adds its setting itself.
        real: Any = cache(lambda: self._result(self._seed))
        start, places = saved["place"], range(len(saved["names"]))
        slider = Slider(saved["label"], places, lambda place: shown if place == start else real().at(place), start)
        slider.names = saved["names"]
        return slider

    def _run_again(self, _: object) -> None:
        self._again.disabled, self._note.value = True, self._said(_RUNNING(self._lang))
        try:
            result = self._result(SystemRandom().getrandbits(32))
            self._runs += 1
            self._show(result)
        except Exception as error:  # Jupyter would hide it in a log, and Voila has no log to look at.
            self._note.value = self._said(failure(error, self._lang))
        finally:
            self._again.disabled = False

    def _show(self, result: Shown | Slider) -> None:
        before, self._now = self._now, result
        if isinstance(result, Slider) and isinstance(before, Slider):
            result.place = min(before.place, len(result.names) - 1)
        self._frame.value = result.html if isinstance(result, Shown) else ""
        self.children = [result if isinstance(result, Slider) else self._frame, *self._rest]
        if isinstance(before, Slider) and before not in (result, self._first):
            before.close()
        self._back.disabled = result is self._first
        self._note.value = self._said((_FIRST if result is self._first else _LATER)(self._lang, n=self._runs))

    def _said(self, words: str) -> str:
        return f'<div role="status">{escape(words)}</div>'

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        first = self._first
        still = first.still() if isinstance(first, Slider) else first
        slider = {"label": first.label, "names": first.names, "place": first.place} if isinstance(first, Slider) else {}
        note = f'<div class="cg-wake"><i>{escape(_RUN_IT(self._lang))}</i></div>'
        html = offer_still(still.html + note, "ipywidgets", self._lang)
        bundle = super()._repr_mimebundle_(**kwargs) | {"text/html": html, "text/plain": still.text}
        return bundle, {WIDGET: {"kind": "again", FIRST_PICTURE: slider}}

    def __repr__(self) -> str:
        return f"<Again: {self._runs} runs>"

    def close(self) -> None:
        if self.comm is not None:
            for part in {
                self._frame,
                *self._rest,
                *(each for each in (self._first, self._now) if isinstance(each, Slider)),
            }:
                close_whole(part)
        super().close()


_AGAIN = Text("Run it again")
_BACK = Text("The first run")
_RUNNING = Text("Running…")
_FIRST = Text("This is the run that the text describes.")
_LATER = Text("Run {n}, with new luck. The text describes the first run.")
_RUN_IT = Text("Run this notebook to get a button that runs this again.")

"""Several sliders that together choose one picture."""

from collections.abc import Callable, Sequence
from html import escape

from ipywidgets import HTML, IntSlider

from cardgames.engine.arguments import demand
from cardgames.language import Text
from chapters.show.apps import App
from chapters.show.arguments import A_FUNCTION
from chapters.show.figures import Shown
from chapters.show.sliders import STYLE, failure
from chapters.show.speaking import spoken

_A_RANGE = Text("a range of whole numbers")


def dials(labels: Sequence[str], values: range, draw: Callable[[list[int]], Shown]) -> App:
    """A slider for each label, all starting as near zero as they can. `draw` is given the list of their values."""
    demand(isinstance(values, range) and values.step > 0 and bool(values), "values", values, _A_RANGE)
    demand(callable(draw), "draw", draw, A_FUNCTION)
    lang, style, reach = spoken(), HTML(STYLE), {"min": values[0], "max": values[-1], "step": values.step}
    first = min(values, key=abs)
    frame = HTML(draw([first] * len(labels)).html, layout=style.layout, style=style.style)
    sliders = [
        IntSlider(first, description=str(label), continuous_update=False, layout=style.layout, **reach)
        for label in labels
    ]

    def redraw(_: object) -> None:
        try:
            frame.value = f'<div role="status">{draw([each.value for each in sliders]).html}</div>'
        except Exception as error:  # Jupyter would hide it in a log, and Voila has no log to look at.
            frame.value = f'<p role="alert">{escape(failure(error, lang))}</p>'

    for slider in sliders:
        slider.observe(redraw, "value")
    app = App(*sliders, frame, style)
    app.kind = "dials"
    app.add_class("cg-dials")
    return app

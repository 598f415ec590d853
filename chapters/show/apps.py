"""A box for a chapter's own small app. A plain `VBox` would be saved as a line of Python."""

from html import escape
from typing import Any

from ipywidgets import HTML, DOMWidget, VBox

from cardgames.engine.arguments import expect
from cardgames.language import Text
from cardgames.notebooks import WIDGET
from chapters.show.sliders import STYLE, Slider
from chapters.show.speaking import spoken, worded
from widgets.screen.base import Screen
from widgets.screen.stills import offer_still, with_how_to_wake

_WIDGETS = Text("widgets")


class App(VBox):  # type: ignore[misc]
    """Widgets one under another, which leave a still of themselves in a saved notebook."""

    kind = "app"  # A page keeps room for a widget by its kind.

    def __init__(self, *parts: DOMWidget) -> None:
        super().__init__([expect("parts", part, DOMWidget, _WIDGETS) for part in parts])

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = offer_still(with_how_to_wake(_still(self), spoken()), "ipywidgets anywidget", spoken())
        return super()._repr_mimebundle_(**kwargs) | {"text/html": still}, {WIDGET: {"kind": self.kind}}

    def __repr__(self) -> str:
        return f"<App: {', '.join(type(part).__name__ for part in getattr(self, 'children', ()))}>"


def _still(part: DOMWidget) -> str:
    if isinstance(part, Screen):
        return part.still() or ""
    if isinstance(part, Slider):
        return part.still().html
    if isinstance(part, HTML):
        return str(part.value).replace(STYLE, "")
    if part.has_trait("value") and part.has_trait("description"):
        return f"<p>{escape(part.description)}: {escape(worded(part.value))}</p>"
    return "".join(map(_still, getattr(part, "children", ())))

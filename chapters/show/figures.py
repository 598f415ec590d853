"""The look that all figures share, and how one gets onto the page with its text alternative."""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from io import StringIO
from typing import TYPE_CHECKING, Any

from cardgames.charts.chart import ON_PAPER
from widgets.screen.base import Screen

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, FAINT, GRID, PAPER = ON_PAPER

_INCHES = 4.6  # A phone shows a figure at about this width, so its letters keep their size there.
_LOOK = "max-width:100%;border-radius:8px"
_STYLE: dict[Any, Any] = {
    "font.size": 12,
    "text.color": INK,
    "figure.facecolor": PAPER,
    "axes.facecolor": PAPER,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "hatch.color": PAPER,
    "legend.frameon": False,
    "svg.fonttype": "none",  # Letters stay text, which keeps a figure small.
    "svg.hashsalt": "cardgames",  # Otherwise every run invents new ids.
}


@dataclass(frozen=True, repr=False)
class Shown:
    """Something for the page: `html` to look at, and `text` that says the same in words and numbers."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def figure(draw: Callable[["Axes"], object], caption: str, description: str, height: float = 3.2) -> Shown:
    """Let `draw` fill a pair of axes. The description is for readers who cannot see the picture."""
    svg = Screen.host.prepared(f"figure {caption} {description}", lambda: _drawn(draw, height))
    return captioned(svg, caption, description, width=450)


def _drawn(draw: Callable[["Axes"], object], height: float) -> str:
    # Matplotlib takes a second to load, and a chapter's first screen should not wait for it.
    from matplotlib import style
    from matplotlib.figure import Figure

    saved = StringIO()
    with style.context(["default", _STYLE]):
        canvas = Figure(figsize=(_INCHES, height), layout="constrained")
        draw(canvas.add_subplot())
        canvas.savefig(saved, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    return _compact(saved.getvalue())


def captioned(svg: str, caption: str, description: str, width: int = 600) -> Shown:
    """A finished drawing, as an `<img>` under its caption."""
    source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    picture = f'<img alt="{escape(description)}" width="{width}" style="{_LOOK}" src="{source}">'
    return Shown(f'<div style="margin:12px 0">{heading(caption)}{picture}</div>', f"{caption}\n{description}")


def heading(caption: str) -> str:
    return f'<div style="font-weight:600;margin-bottom:6px">{escape(caption)}</div>'


def _compact(svg: str) -> str:
    """Without the preamble, the indentation, or digits finer than any screen."""
    svg = re.sub(r"\s+", " ", svg[svg.index("<svg") :])
    svg = re.sub(r"<[^>]+>", lambda tag: re.sub(r"(\.\d\d)\d+", r"\1", tag[0]), svg)
    return re.sub(r"'DejaVu Sans'[^;\"]*", "'DejaVu Sans',Verdana,sans-serif", svg)

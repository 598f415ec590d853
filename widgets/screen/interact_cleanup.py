"""`interact` calls its function anew for every slide, and ipywidgets keeps every widget alive until it is closed.

So a widget that was made for one slide is put away at the next. This file has all the private parts that that needs.
"""

import inspect
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from ipywidgets import DOMWidget, interactive


@dataclass
class Slide:
    """One call of an `interact`'s function, and the widgets that end with it."""

    arguments: object
    widgets: list[DOMWidget] = field(default_factory=list)


_latest: WeakKeyDictionary[interactive, Slide] = WeakKeyDictionary()


def current_slide() -> Slide | None:
    """The slide that the caller is a part of, if any. Asking during a new slide ends the one before."""
    frame = inspect.currentframe()
    while frame and frame.f_code is not interactive.update.__code__:
        frame = frame.f_back
    if frame is None:
        return None
    box = frame.f_locals["self"]
    last = _latest.get(box)
    if last is None or last.arguments is not box.kwargs:  # Each call gets a new dictionary.
        _latest[box] = Slide(box.kwargs)
        for widget in last.widgets if last else ():
            widget.close()
            vars(widget).pop("_repr_mimebundle_", None)  # `close` forbids displaying it, but a reader may have kept it.
    return _latest[box]


def bring_back(widget: DOMWidget) -> None:
    """Open a widget that was put away, under a new name: the browser may still be closing the old one."""
    for part in (widget.layout, widget):
        if part.comm is None:
            part._model_id = None
            part.open()

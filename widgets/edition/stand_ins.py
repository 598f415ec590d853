"""The little of IPython and anywidget that our widgets import. The real ones would double the time of a start."""

import sys
from types import ModuleType

DISPLAYED: list[object] = []  # by the cell that is running


def install() -> None:
    """Call it before anything imports ipywidgets."""
    _module("IPython", get_ipython=_nothing, version_info=(9, 0))  # Matplotlib asks, while a page is published.
    _module("IPython.display", display=display, clear_output=_nothing, publish_display_data=_nothing)
    _module("IPython.core.interactiveshell", InteractiveShell=None)

    from ipywidgets import DOMWidget

    _module("anywidget", AnyWidget=DOMWidget)


def display(*shown: object, **keywords: object) -> None:
    DISPLAYED.extend(shown)


def _nothing(*arguments: object, **keywords: object) -> None:
    return None


def _module(name: str, **contents: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(contents)

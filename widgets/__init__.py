"""Card tables for notebooks and Voila."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from widgets.compare import Compare
    from widgets.exercise import Answer, Exercise, HandIn, Progress
    from widgets.explorer import Explorer
    from widgets.felt.bare import Felt
    from widgets.predict import Predict
    from widgets.rulebook import EntryRules, Rulebook
    from widgets.table import Table

__all__ = [
    "Answer",
    "Compare",
    "EntryRules",
    "Exercise",
    "Explorer",
    "Felt",
    "HandIn",
    "Predict",
    "Progress",
    "Rulebook",
    "Table",
]
_HOMES = {
    "Answer": "exercise",
    "EntryRules": "rulebook",
    "Felt": "felt.bare",
    "HandIn": "exercise",
    "Progress": "exercise",
}


def __getattr__(name: str) -> object:
    """Each widget is loaded when it is first asked for, so that a page pays only for those it shows."""
    if name not in __all__:
        raise AttributeError(f"module 'widgets' has no attribute {name!r}")
    return getattr(import_module(f"widgets.{_HOMES.get(name, name.lower())}"), name)

"""All that a chapter needs for showing a result: `from chapters import show`, and then `show.bars(...)`."""

from chapters.show.apps import App as app
from chapters.show.charts import bars, dots, histogram, lines
from chapters.show.diagrams import chance_tree, family, lasso, ring, timeline
from chapters.show.dials import dials
from chapters.show.entries import entry
from chapters.show.reruns import Again as again
from chapters.show.sliders import Slider as slider
from chapters.show.source import code
from chapters.show.speaking import speak
from chapters.show.tables import hands, note, on_paper, rules, shaded, table, together
from chapters.show.trees import game_tree

__all__ = [
    "again", "app", "bars", "chance_tree", "code", "dials", "dots", "entry", "family", "game_tree", "hands",
    "histogram", "lasso", "lines", "note", "on_paper", "ring", "rules", "shaded", "slider", "speak", "table",
    "timeline", "together",
]  # fmt: skip

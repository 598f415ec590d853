"""All that a chapter needs for showing a result: `from chapters import show`, and then `show.bars(...)`."""

from chapters.charts import bars, histogram, lines
from chapters.diagrams import chance_tree, family, lasso, timeline
from chapters.sliders import Slider as slider
from chapters.tables import hands, rules, shaded, table, together

__all__ = [
    "bars", "chance_tree", "family", "hands", "histogram", "lasso", "lines", "rules", "shaded", "slider", "table",
    "timeline", "together",
]  # fmt: skip

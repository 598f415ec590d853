"""How nbval compares a chapter with its saved outputs."""

from typing import Any


def pytest_collectstart(collector: Any) -> None:
    # Pictures change with Matplotlib's version. Each has a text/plain twin that holds its numbers, and that is compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)

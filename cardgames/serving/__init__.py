"""The servers behind `cardgames serve`, `lab` and `classroom`. The commands are public; these modules are not."""

from pathlib import Path

# The three packages lie side by side, in a checkout and in site-packages alike.
BOOK = Path(__file__).resolve().parents[2] / "chapters"
CLASSROOM_NOTEBOOK = "apps/classroom.ipynb"
SHARE = Path(__file__).resolve().parent / "share"

__all__: list[str] = []

"""The servers behind `cardgames serve`, `lab` and `classroom`. The commands are public; these modules are not."""

from pathlib import Path

SHARE = Path(__file__).resolve().parent / "share"
WIDGETS = SHARE.parents[2] / "widgets"
# What a page needs of that folder for its examples.
PAGE_FILES = ["screen/work.js", "exercise/editor.js", "exercise/editor.css"]
PAGE_FILES += ["edition/examples.js", "edition/views.js", "edition/views.css"]

__all__: list[str] = []

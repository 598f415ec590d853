"""The book: a file for each chapter, and how a folder of notebooks becomes pages."""

from pathlib import Path

# The three packages lie side by side, in a checkout and in site-packages alike.
BOOK = Path(__file__).resolve().parents[2] / "chapters"
CONTENTS, APPENDIX, APPS = "index.ipynb", "appendix.ipynb", "apps"
CLASSROOM_NOTEBOOK = f"{APPS}/classroom.ipynb"

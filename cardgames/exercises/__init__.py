"""The checks that a notebook calls, and `own` for a teacher's exercises."""

from cardgames.exercises import own
from cardgames.exercises.checking import Worksheet, check, check_worksheet
from cardgames.worksheets.notebooks import chapter_cells

__all__ = ["Worksheet", "chapter_cells", "check", "check_worksheet", "own"]

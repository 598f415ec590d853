"""A teacher's things, made up for the tests."""

import json
import re
from pathlib import Path

from cardgames.marking.reading import read_cells
from cardgames.marking.recognising import recognise
from cardgames.pupils.pupil import Pupil
from cardgames.worksheets.course import Course

MANUAL = (Path(__file__).parents[1] / "docs/teacher/homework.md").read_text(encoding="utf-8")
# With the ids that it had when the book ended at chapter 9, which is the harder case.
EXAMPLE = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1].replace('"20.', '"10.')
CLASS = [Pupil(name, name) for name in ("Anna Berg", "Борис Ёлкин", 'Cleo --> "O\'Neil"')]


def own_file(folder, source=EXAMPLE):
    path = folder / "mine.py"
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    return path


def recognised(notebook, course=None):
    return recognise(read_cells(json.dumps(notebook).encode()), course or Course())


def set_up(notebook):
    """The names that a pupil has after running the sheet's first code cell."""
    names = {}
    exec("".join(next(cell["source"] for cell in notebook["cells"] if cell["id"] == "imports")), names)
    return names

"""On a served page most cells are not run. Every widget must be the same, and work, without them."""

import nbformat
import pytest
from nbformat import v4

from cardgames.book import BOOK
from cardgames.notebooks.dependencies import needed_code
from cardgames.notebooks.reading import code_cells
from cardgames.notebooks.running import run
from cardgames.notebooks.saved_outputs import is_vouched_for, live_cells, use_saved_outputs
from chapters.refresh import notebooks
from chapters.saving import tidy
from chapters.translations import editions_of, language_of

NO_HEAVY_IMPORTS = "import sys\nassert 'matplotlib' not in sys.modules"
# A slider or a simulation has so far shown a saved picture. Now its own function must give the same one.
USE_THE_WIDGETS = """
from chapters import show

def words(result):
    return (result.still() if isinstance(result, show.slider) else result).text

for widget in list(Out.values()):
    if isinstance(widget, show.again):
        assert words(widget._result(widget._seed)) == words(widget._first)
    elif isinstance(widget, show.slider):
        assert words(widget._draw(widget._values[widget.place])) == words(widget.at(widget.place))
        widget.at(len(widget.names) - 1)
"""


def texts(cell):
    return [output.get("text") or output.data["text/plain"] for output in cell.outputs]


def parts_run(path):
    """Of each code cell: whether a page runs it whole, and else the imports that it lends."""
    notebook = nbformat.read(path, as_version=4)
    cells = code_cells(notebook)
    code = needed_code(cells, live_cells(notebook))
    return {cell.id: its == cell.source or its for cell, its in zip(cells, code, strict=True)}


@pytest.mark.parametrize("path", [path for path in notebooks() if language_of(path) != "en"], ids=str)
def test_a_translation_runs_the_same_cells_as_its_original(path):
    translation, original = parts_run(path), parts_run(editions_of(path)["en"])
    assert translation.pop("speak") is True
    assert translation == original
    assert is_vouched_for(nbformat.read(path, as_version=4)), "Run python -m chapters.refresh."


# So one translation stands for them all here. A refresh and nbval run the others' words.
PATHS = [path for path in notebooks() if language_of(path) == "en" or path.name == "00-play.ipynb"]


@pytest.mark.slow
@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.relative_to(BOOK).as_posix())
def test_the_widgets_work_when_the_other_cells_are_skipped(path):
    notebook = nbformat.read(path, as_version=4)
    live = live_cells(notebook)
    assert is_vouched_for(notebook), "Run python -m chapters.refresh."
    saved = [texts(cell) for cell in live]
    use_saved_outputs(notebook)
    for cell in notebook.cells:
        cell.source = cell.metadata.pop("served", {}).get("code", cell.source)
    notebook.cells += map(v4.new_code_cell, [NO_HEAVY_IMPORTS, USE_THE_WIDGETS])
    run(notebook, path.parent, path.name)
    tidy(notebook, language_of(path))
    assert [texts(cell) for cell in live] == saved

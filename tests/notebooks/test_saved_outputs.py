"""What a served chapter runs, and what it takes from its saved outputs."""

import sys
from html import unescape
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from nbformat import v4

from cardgames.notebooks.dependencies import needed_code
from cardgames.notebooks.saved_outputs import is_vouched_for, use_saved_outputs
from chapters.refresh import refresh
from tests.servers import fetch, serve_folder, write_notebook

pytestmark = pytest.mark.slow

CELLS = [
    "from chapters import show\ncalls = []\nshow.note('Saved', 6 * 7)",
    "def draw(n, seed=0):\n    calls.append((n, seed))\n    return show.note('Drawn', n, seed)",
    "show.slider('n', [1, 2], draw, start=2)",
    "show.again(lambda seed: draw(3, seed))",
    "show.again(lambda seed: calls.append('run') or show.slider('m', [4, 5000], lambda n: draw(n, seed)))",
    "shown = show.slider('a', [6], draw)\nother = show.slider('b', [7], draw)\nother",
]


@pytest.fixture(scope="module")
def chapter(tmp_path_factory):
    path = write_notebook(tmp_path_factory.mktemp("saved") / "chapter.ipynb", *CELLS)
    refresh(path)
    return path


@pytest.mark.parametrize(
    ("before", "live", "needed"),
    [
        ("a = 1; b = slow(); print(b)", "Table(a)", "a = 1"),
        ("a = 1\nb = 2", "Table(a)", "a = 1\nb = 2"),
        ("import a, c\nimport d\nb = slow()", "Table(a)", "import a, c"),
        ("from a import *; b = slow()", "Table()", "from a import *"),
        ("a = slow(); a = 2", "Table(a)", "a = 2"),
        ("a = []; a.append(1); b = 2; a += [3]", "Table(a)", "a = []; a.append(1); a += [3]"),
        ("import show; show.speak('ru'); b = 2", "Table()", "import show; show.speak('ru')"),
        ("a = 1; f = lambda: a; b = f(); a = 2; c = 3", "Table(b)", "a = 1; f = lambda: a; b = f(); a = 2"),
    ],
)
def test_only_what_a_widget_needs_is_run(before, live, needed):
    cells = list(map(v4.new_code_cell, [*before.split("; "), live]))
    assert list(filter(None, needed_code(cells, cells[-1:]))) == [*needed.split("; "), live]


def test_first_pictures_are_not_drawn_again_but_the_others_are(chapter, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # A shell takes its place.
    notebook, shell = nbformat.read(chapter, as_version=4), InteractiveShell()
    use_saved_outputs(notebook)
    made = [shell.run_cell(cell.metadata.served["code"]).result for cell in notebook.cells]
    slider, again, inner, other = made[2], made[3].children[0], made[4].children[0], made[5]
    assert shell.user_ns["calls"] == [(6, 0), (7, 0)]
    draw = shell.user_ns["draw"]
    assert [slider.picture, again.value, inner.picture, other.picture] == [
        draw(*arguments).html for arguments in ([2], [3, 1], [4, 1], [7])
    ]
    assert (inner.label, inner.names) == ("m", ["4", "5,000"])
    slider.place, inner.place = 0, 1
    assert [slider.picture, inner.picture] == [draw(1).html, draw(5000, 1).html]


@pytest.mark.parametrize(
    ("old", "new"), [("6 * 7", "6 * 8"), ("Saved 42", "Saved 43"), ('"version": 2', '"version": 3')]
)
def test_a_changed_notebook_is_run_whole(chapter, old, new):
    assert is_vouched_for(nbformat.read(chapter, as_version=4))
    assert not is_vouched_for(nbformat.reads(chapter.read_text("utf-8").replace(old, new), as_version=4))


def test_a_notebook_saved_by_version_1_is_run_whole_since_it_does_not_say_under_which_rules():
    assert not is_vouched_for(nbformat.read(Path(__file__).with_name("saved-version-1.json"), as_version=4))


def test_a_page_carries_saved_outputs_only_while_they_are_true(chapter):
    chapter.with_name("edited.ipynb").write_text(chapter.read_text("utf-8").replace("6 * 7", "6 * 8"), "utf-8")
    with serve_folder(chapter.parent) as server:
        page = unescape(fetch(server.page(chapter.name)).text)
        assert "Saved 42" in page
        assert "Run this notebook" not in page
        assert "Saved 42" not in fetch(server.page("edited.ipynb")).text

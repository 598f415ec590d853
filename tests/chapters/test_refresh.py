import shutil
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat import v4

from cardgames.book import BOOK
from chapters.refresh import main, renew_cells
from tests.chapters.reading import notebook, outputs

SLIDER = 'from chapters import show\nshow.slider("Card", ["Q♠"], lambda card: show.hands({"It": card}))'


def refresh(*paths):
    return CliRunner().invoke(main, [str(path) for path in paths])


@pytest.mark.slow
def test_refreshing_saves_stills_and_exercises_and_then_changes_nothing(tmp_path, monkeypatch):
    path = tmp_path / "03-last-three-cards.ipynb"
    mine = v4.new_code_cell("mine = 1", id="answer-3-4", metadata={"tags": ["exercise"]})
    cells = [v4.new_code_cell("import cardgames\n" + SLIDER), v4.new_markdown_cell("## Exercises"), mine]
    text = nbformat.writes(v4.new_notebook(cells=cells))
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))

    kept, done = refresh(path).output.splitlines(keepends=True)
    assert kept.endswith(", which is not the book's: mine = 1\n")
    assert done == f"{path.name}: refreshed\n"
    first, cells = path.read_bytes(), nbformat.read(path, as_version=4).cells
    assert set(cells[0].outputs[0].data) == {"text/html", "text/plain", "image/svg+xml"}
    assert 'Exercise("3.1")' in [cell.source for cell in cells]
    assert "mine = 1" in [cell.source for cell in cells]
    assert "Run All Cells" in first.decode()
    assert "pip install" not in first.decode()

    monkeypatch.setenv("JPY_SESSION_NAME", "a notebook that runs the command")
    assert refresh(path).output == kept + f"{path.name}: unchanged\n"
    assert path.read_bytes() == first


def test_a_whole_chapter_runs_and_gives_the_results_that_are_saved_in_it(tmp_path):
    """One chapter for the quick tests. With `--nbval`, every chapter is run."""
    path = Path(shutil.copy(BOOK / "00-play.ipynb", tmp_path))
    assert refresh(path).exit_code == 0
    assert outputs(nbformat.read(path, as_version=4).cells) == outputs(notebook(path.name).cells) != []


@pytest.mark.slow
def test_a_failing_cell_leaves_the_file_alone(tmp_path):
    path = tmp_path / "broken.ipynb"
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell("1 / 0")]), path)
    before, result = path.read_bytes(), refresh(path)
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "ZeroDivisionError" in result.output


@pytest.mark.parametrize("content", [b"", b'{"cells": [', b"[]", b"{}", b'{"nbformat": 4}', b"\xff\xfe{\x00"])
def test_a_file_that_is_no_notebook_gets_a_sentence(tmp_path, content):
    path = tmp_path / "odd.ipynb"
    path.write_bytes(content)
    result = refresh(path)
    assert (result.exit_code, path.read_bytes()) == (1, content)
    assert "odd.ipynb cannot be read as a notebook" in result.output


@pytest.mark.slow
def test_an_edit_saved_while_the_notebook_runs_stays(tmp_path):
    path = tmp_path / "busy.ipynb"
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell("open('busy.ipynb', 'w').write('edited')")]), path)
    result = refresh(path)
    assert (result.exit_code, path.read_text()) == (1, "edited")
    assert "saved while it ran" in result.output


def chapter(**sources):
    make = {"p": v4.new_markdown_cell, "c": v4.new_code_cell}
    return v4.new_notebook(cells=[make[name[0]](source, id=name) for name, source in sources.items()])


def renewed(folder, russian, **english):
    """The Russian chapter's cells once the English one is as given, and the ids of those kept as the reader's."""
    path = folder / "ru" / "story.ipynb"
    path.parent.mkdir(exist_ok=True)
    path.touch()
    nbformat.write(chapter(**english), folder / path.name)
    kept = renew_cells(russian, path)
    return [cell.source for cell in russian.cells[1:] if cell.id != "speak"], [cell.id for cell in kept]


def test_a_russian_chapter_follows_the_english_code_but_keeps_what_a_reader_wrote(tmp_path):
    russian = chapter(p1="Раз", p2="Два")
    renewed(tmp_path, russian, p1="One", c1="a = 1", c2="b = 1", c3="c = 1", c4="d = 1", p2="Two")
    cells = {cell.id: cell for cell in russian.cells}
    cells["c2"].source, cells["c4"].source = "b = 'моё'", "d = 'моё'"
    cells["p1"].attachments = pictures = {"a.png": {"image/png": "AAAA"}}
    russian.cells[2:2] = chapter(p8="Мой абзац", c8="mine = 8").cells

    expected = ["Раз", "Мой абзац", "mine = 8", "a = 2", "b = 'моё'", "d = 'моё'"]
    for _ in range(2):
        sources, kept = renewed(tmp_path, russian, p1="One", c1="a = 2", c2="b = 2", c5="e = 2")
        assert (sources, kept) == ([*expected, "Два", "e = 2"], ["p8", "c8", "c2", "c4", "p2"])
    assert russian.cells[1].attachments == pictures


def test_a_chapter_saved_without_fingerprints_of_its_cells_loses_no_edit(tmp_path):
    assert renewed(tmp_path, chapter(c1="a = 1 + 5"), c1="a = 2")[0] == ["a = 1 + 5"]


def test_an_exercise_that_the_book_has_dropped_goes(tmp_path):
    notebook = chapter(p1="## Exercises")
    renew_cells(notebook, tmp_path / "03-last-three-cards.ipynb")
    assert renew_cells(notebook, tmp_path / "04-is-luck-fair.ipynb") == []
    assert {cell.source[:11] for cell in notebook.cells if cell.source.startswith("Exercise(")} == {'Exercise("4'}

import contextlib
import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from cardgames.book.contents import exercises_of
from cardgames.cli import main
from cardgames.exercises import chapter_cells
from cardgames.worksheets.notebooks import as_saved
from tests.contents import CHAPTERS, EXERCISES, worksheet
from tests.pupils import handed_in, saved

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def command(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main([str(each) for each in arguments])
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.mark.slow
def test_nbval_passes_every_solved_worksheet_and_fails_a_blank_or_wrong_one(tmp_path, command):
    command("worksheets", tmp_path, "--solutions")
    (tmp_path / "blank.ipynb").write_text(as_saved(worksheet(1)), encoding="utf-8")
    (tmp_path / "wrong.ipynb").write_bytes(saved(handed_in({"1.2": "pairs_in_a_game = 18"})))
    nbval = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "-rfp", "-p", "no:cacheprovider"]
    run = subprocess.run(nbval, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace", timeout=600)
    assert set(re.findall(r"^FAILED (\S+)::", run.stdout, re.MULTILINE)) == {"blank.ipynb", "wrong.ipynb"}
    assert len(set(re.findall(r"^PASSED (\d\d-solutions)", run.stdout, re.MULTILINE))) == len(CHAPTERS)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_blank_worksheet_is_valid_holds_no_solution_and_fails_only_in_its_last_cell(chapter, lang):
    notebook = nbformat.reads(as_saved(worksheet(chapter, lang=lang)), as_version=4)
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells)
    for exercise in exercises_of(chapter):
        assert exercise.text.words(lang) in text
        assert exercise.solved.splitlines()[-1] not in text.splitlines()
    *first, last = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    namespace = {}
    exec("\n".join(first), namespace)
    with pytest.raises(AssertionError, match=r"0 (of|из) "):
        exec(last, namespace)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapters_cells_run_unanswered(chapter):
    cells = chapter_cells(chapter)
    nbformat.validate(nbformat.v4.new_notebook(cells=cells))
    namespace = {}
    exec(cells[0].source, namespace)
    shown = []
    for cell in cells[1:]:
        *setup, last = cell.source.splitlines()
        exec("\n".join(setup), namespace)
        with contextlib.closing(eval(last, namespace)) as widget:
            shown.append(repr(widget))
    kinds = [(kind, each) for each in exercises_of(chapter) for kind in ["Exercise", "Answer"][: 1 + each.needs_code]]
    assert shown == [*(f"<{kind} {each.id}: blank>" for kind, each in kinds), f"<HandIn: chapter {chapter}>"]


def test_no_answer_of_a_released_worksheet_has_changed_its_name():
    released = json.loads((SAMPLES / "names-format-1.json").read_text(encoding="utf-8"))
    assert released.items() <= {id: exercise.name for id, exercise in EXERCISES.items()}.items()


@pytest.mark.parametrize("options", [(), ("--solutions",), ("--lang", "ru")])
def test_a_changed_file_is_never_overwritten(tmp_path, command, options):
    folder = tmp_path / "Класс 7" / "new"
    status, printed, _ = command("worksheets", folder, *options)
    changed, deleted, *others = sorted(folder.iterdir())
    assert (status, printed.splitlines()) == (0, [str(path) for path in (changed, deleted, *others)])
    changed.write_text("my work")
    deleted.unlink()
    status, _, warning = command("worksheets", folder, *options)
    assert (status, changed.read_text(), deleted.exists()) == (0, "my work", True)
    assert [str(changed) in line for line in warning.splitlines()] == [True]


def test_a_mistake_in_the_call_is_one_sentence_and_loses_nothing(tmp_path, command):
    work, renamed, empty = tmp_path / "work.ipynb", tmp_path / "work.txt", tmp_path / "empty"
    renamed.write_text("my work")
    work.write_text("my work")
    empty.mkdir()
    for call in (
        ["worksheets", work],
        ["worksheets", work / "inside"],
        ["check"],
        ["check", tmp_path / "missing.zip"],
        ["check", empty],
        ["check", work, "--timeout", "0"],
        ["check", "--csv", work, tmp_path],
        ["check", renamed, "--csv", renamed],
        ["check", work, "--csv", tmp_path / "missing" / "marks.csv"],
    ):
        status, printed, sentence = command(*call)
        assert (status, printed, sentence.count("\n")) == (2, "", 1), call
    assert work.read_text() == renamed.read_text() == "my work"


def test_the_help_warns_the_teacher(command):
    words = " ".join(command("check", "--help")[1].split())
    assert "confined to a temporary folder" in words
    assert "solutions ship with the package" in words

"""What a published page runs, and what the command refuses."""

import shutil
import subprocess

import nbformat
import pytest

from cardgames.language import BadInput
from cardgames.publishing import contents
from cardgames.publishing.plans import runs_of
from cardgames.serving import BOOK
from tests.contents import CHAPTERS
from tests.exercises.teachers import own_file
from tests.servers import CARDGAMES

pytestmark = pytest.mark.slow


def runs_in(chapter):
    return runs_of(nbformat.read(next(BOOK.glob(f"{chapter}-*.ipynb")), as_version=4))


def test_only_widgets_that_read_one_another_share_their_variables():
    groups = [[cell for _, cell in run if cell] for run in runs_in("09")]
    assert [group for group in groups if len(group) > 1] == [["09-own-table", "09-yours"]]


def test_an_exercise_does_not_wait_for_its_chapters_app():
    (run,) = (run for run in runs_in("03") if run[-1][1] == "exercise-3-4")
    assert [code for code, _ in run] == ["from widgets import Answer, Exercise, HandIn", 'Exercise("3.4")']


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_no_calculation_is_taken_for_an_order_that_every_later_widget_waits_for(chapter):
    (run,) = (run for run in runs_in(f"{chapter:02}") if run[-1][1] == "hand-in")
    assert [code for code, _ in run] == ["from widgets import Answer, Exercise, HandIn", f"HandIn({chapter})"]


def test_a_chapter_that_was_edited_and_not_refreshed_is_refused(tmp_path, monkeypatch):
    book = shutil.copytree(BOOK, tmp_path / "book")
    chapter = book / "00-play.ipynb"
    chapter.write_text(chapter.read_text(encoding="utf-8").replace("seed=5", "seed=6"), encoding="utf-8")
    monkeypatch.setattr(contents, "BOOK", book)
    with pytest.raises(BadInput, match=r"00-play\.ipynb has changed"):
        contents.notebooks_with([])


def test_a_foreign_folder_and_a_broken_file_of_exercises_are_refused_before_any_work(tmp_path):
    broken = own_file(tmp_path, "own.number(")
    for arguments, words in (([tmp_path], "holds other files"), ([tmp_path / "new", "--exercises", broken], "line 1")):
        done = subprocess.run([*CARDGAMES, "publish", *arguments], capture_output=True, text=True, check=False)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert words in done.stderr
        assert list(tmp_path.iterdir()) == [broken]

"""What a published page holds and runs, and what the command refuses."""

import json
import re
import subprocess

import pytest
from nbformat import v4

from cardgames.book import BOOK, contents
from cardgames.book.contents import chapter
from cardgames.book.folder import Book, in_language
from cardgames.book.pages import page_of
from cardgames.book.progress import exercises_shown
from cardgames.exercises import own
from cardgames.language import BadInput
from cardgames.notebooks import WIDGET
from cardgames.publishing.browser_code import code_of
from cardgames.publishing.contents import NONE_SET, keep_only, notebooks_of
from cardgames.worksheets.copies import copy_of
from tests.book.test_folder import AKULINA, with_chapters
from tests.contents import CHAPTERS
from tests.servers import CARDGAMES, write_notebook
from tests.teachers import own_file

pytestmark = pytest.mark.slow

DECLARE = "q = own.number('10.1', 'T', 'Q?', name='mine', answer=1234)"


def runs_in(chapter):
    page = contents.chapter(chapter).notebook
    return code_of(Book().notebook(page), page, BOOK)["runs"]


def code_for(folder, *sources):
    """As if they had run, and the last had shown a widget."""
    write_notebook(folder / "mine.ipynb", *sources)
    notebook = Book(folder).notebook("mine.ipynb")
    about = {"kind": "table"}
    if "Exercise(" in sources[-1]:
        about["exercise"] = copy_of(own.number("10.1", "T", "Q?", name="mine", answer=1))
    notebook.cells[-1].outputs = [v4.new_output("execute_result", metadata={WIDGET: about})]
    return code_of(notebook, "mine.ipynb", folder)


def test_a_widget_that_reads_another_gets_that_very_one():
    assert ["09-own-table", "09-yours"] in [[cell for _, cell in run if cell] for run in runs_in(9)]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_exercises_wait_for_no_calculation(chapter):
    (run,) = (run for run in runs_in(chapter) if run[-1][1] == "hand-in")
    *always_run, imports, last = (code for code, _ in run)
    assert (imports, last) == ("from widgets import Answer, Exercise, HandIn", f"HandIn({chapter})")
    assert all(set(re.findall(r"(\w+)\(", code)) <= {"append", "pop", "print"} for code in always_run)


def test_a_page_goes_without_magics_and_what_a_browser_lacks(tmp_path):
    (tmp_path / "helpers.py").write_text("import more")
    (tmp_path / "more.py").write_text("SEED = 1")
    first = "%matplotlib inline\nimport matplotlib.pyplot as plt\nimport helpers\nseed = helpers.more.SEED"
    code = code_for(tmp_path, first, "plt.plot([seed])\nplt.show()", "Table(seed=seed)")
    assert [step for step, _ in code["runs"][0]] == [
        "\npass\nimport helpers\nseed = helpers.more.SEED",
        "Table(seed=seed)",
    ]
    assert list(code["modules"]) == ["helpers", "more"]


@pytest.mark.parametrize(
    "cells", [[DECLARE, "Exercise(q)"], [f"{DECLARE}\nExercise(q)"], ["import secret", "Exercise(secret.q)"]]
)
def test_a_teachers_exercise_is_shown_from_its_pupils_copy(tmp_path, cells):
    (tmp_path / "secret.py").write_text(DECLARE)
    code = json.dumps(code_for(tmp_path, *cells))
    assert ("1234" in code, "secret" in code, "Exercise('10.1')" in code) == (False, False, True)


@pytest.mark.parametrize(
    ("first", "why"),
    [
        (f"seed = 1\n{DECLARE}", "cell 1 holds an exercise's answers"),
        ("from secret import seed", r"secret\.py holds an exercise's answers"),
        ("import scipy\nseed = scipy.e", "has no scipy"),
    ],
)
def test_a_widget_that_needs_what_is_withheld_is_refused(tmp_path, first, why):
    (tmp_path / "secret.py").write_text(DECLARE)
    with pytest.raises(BadInput, match=rf"mine\.ipynb, cell 2 cannot be published, because .*{why}"):
        code_for(tmp_path, first, "Table(seed=seed)")


def test_a_cell_that_fails_is_named(tmp_path):
    write_notebook(tmp_path / "mine.ipynb", "", "x = 1", "x / 0")
    with pytest.raises(BadInput, match=r"^mine\.ipynb, cell 3 stopped with ZeroDivisionError: division by zero$"):
        notebooks_of(Book(tmp_path), [], print)


def test_an_exercise_from_a_file_joins_its_chapter_or_else_a_page_that_the_contents_list(tmp_path):
    mine = [own.number(id, "T", "Q?", name=f"mine_{at}", answer=1) for at, id in enumerate(["1.10", "2.10"])]
    _, pages = notebooks_of(Book(with_chapters(tmp_path, AKULINA)), mine, pytest.fail)
    assert [exercises_shown(pages[page])[-1] for page in (AKULINA, "teacher.ipynb")] == list(map(copy_of, mine))
    assert "| [Your teacher's exercises](teacher.ipynb) |" in json.dumps(pages["index.ipynb"])


def test_a_foreign_folder_a_broken_file_and_an_empty_book_are_refused_before_any_work(tmp_path):
    broken, new = own_file(tmp_path, "own.number("), tmp_path / "new"
    mistakes = {
        "holds other files": [tmp_path],
        "line 1": [new, "--exercises", broken],
        "no notebooks": [new, "--chapters", tmp_path],
    }
    for words, arguments in mistakes.items():
        done = subprocess.run([*CARDGAMES, "publish", *arguments], capture_output=True, text=True, check=False)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert words in done.stderr
        assert list(tmp_path.iterdir()) == [broken]


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_only_the_exercises_that_were_set_stay_and_a_chapter_with_none_says_so(lang):
    three, four = (page_of(Book(), in_language(chapter(number).notebook, lang)) for number in (3, 4))
    for notebook in (three, four):
        keep_only({"3.1", "3.4"}, notebook, lang)
    assert [exercises_shown(each) for each in (three, four)] == [["3.1", "3.4"], []]
    sources = ["\n".join(cell.source for cell in each.cells) for each in (three, four)]
    assert [("HandIn(" in each, NONE_SET(lang) in each) for each in sources] == [(True, False), (False, True)]

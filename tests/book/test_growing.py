"""A copy of the project gains a chapter and an exercise, and has a rule changed."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from nbformat import v4

from cardgames.book import BOOK, contents
from tests.pupils import marks_of, statuses
from tests.servers import write_notebook
from tests.teachers import own_file
from tests.test_records import SAMPLES

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]

NEW = contents.NUMBERS[-1] + 1
NOTEBOOK = f"{NEW}-snap.ipynb"
CHAPTER = f"""
from cardgames.book.chapter import Stage, Chapter, Plan
from cardgames.book.versions import changed
from cardgames.language import Text
from cardgames.questions.forms import Amount
from cardgames.questions.keys import Key
from cardgames.questions.question import Question

asked = dict(text=Text("How many?"), form=Amount("count"), key=Key(compute=lambda: 7))
CHAPTER = Chapter(
    number={NEW},
    notebook="{NOTEBOOK}",
    title=Text("Snap"),
    question=Text("Who is quickest?"),
    predictions=[Question(id="{NEW}a", **asked)],
    exercises=[Question(id="{NEW}.1", name="snaps", title=Text("Count"), **asked)],
    plan=Plan("quick hands.", [Stage(45, Text("Shout."), ["{NEW}a"])], "None.", "Slap them."),
)
VERSIONS = {{"{NEW}.1": lambda exercise, luck: changed(exercise, compute=lambda: 100 + luck.version)}}
"""
ONE_MORE = """
from dataclasses import replace
CHAPTER = replace(CHAPTER, exercises=[*EXERCISES, replace(EXERCISES[1], id="6.99", name="one_more")])
"""
LOOK = f"""
import json
from cardgames.book.folder import Book
from cardgames.book.pages import page_of
from cardgames.classroom import questions, ready_lesson
from cardgames.notebooks.saved_outputs import is_vouched_for
from chapters.lesson_plans import lesson_plans

pages = {{page: page_of(Book(), page) for page in Book().pages}}
print(json.dumps({{
    "pages": {{page: " ".join(cell.source for cell in its.cells) for page, its in pages.items()}},
    "believed": [page for page, its in pages.items() if is_vouched_for(its)],
    "lesson": [[part.subject for part in ready_lesson.parts_of({NEW})[:-1]], list(questions.in_chapter({NEW}))],
    "plans": lesson_plans(),
}}))
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    for package in ("cardgames", "widgets", "chapters"):
        shutil.copytree(BOOK.parent / package, root / package)
    (root / f"cardgames/book/chapter_{NEW}.py").write_text(CHAPTER)
    with (root / "cardgames/book/chapter_6.py").open("a") as file:
        file.write(ONE_MORE)
    cells = [v4.new_markdown_cell(f"# {NEW}. Snap", id="title"), v4.new_markdown_cell("## Exercises", id="heading")]
    notebooks = [write_notebook(root / "chapters" / folder / NOTEBOOK, *cells) for folder in (".", "ru")]
    python(root, "-m", "chapters.refresh", *notebooks)
    return root


def within(root):
    return {"env": os.environ | {"PYTHONPATH": str(root)}}


def python(root, *arguments):
    return subprocess.check_output([sys.executable, *arguments], cwd=root, encoding="utf-8", **within(root))


def test_one_file_and_its_notebooks_make_a_chapter(project):
    seen = json.loads(python(project, "-c", LOOK))
    pages, before = seen["pages"], contents.chapters()[-1].notebook
    for folder in ("", "ru/"):
        assert f"| [{NEW}. Snap]({NOTEBOOK}) | Who is quickest? |\n| [" in pages[f"{folder}index.ipynb"]
        assert f": [{NEW}. Snap]({NOTEBOOK}) · " in pages[folder + before]
        assert f'Exercise("{NEW}.1") HandIn({NEW})' in pages[folder + NOTEBOOK]
        assert folder + NOTEBOOK in seen["believed"]
    assert seen["lesson"] == [[f"{NEW}a"], [f"{NEW}a", f"{NEW}.1"]]
    assert f"| 45 | Shout. | {NEW}a |" in seen["plans"].partition(f"## {NEW}. Snap")[2]


def test_its_sheets_are_marked_and_older_sheets_keep_their_marks(project, tmp_path):
    (tmp_path / "class.csv").write_text("Anna Berg\n")
    flags = ("--solutions", "--only", f"{NEW}", "--class", tmp_path / "class.csv")
    python(project, "-m", "cardgames", "worksheets", tmp_path / "new", *flags)
    (sheet,) = (tmp_path / "new").iterdir()
    assert "snaps = 100" in sheet.read_text(encoding="utf-8")
    samples = {"1.ipynb": "worksheet-6-format-1.json", "3.ipynb": "worksheet-format-3.json"}
    marks = marks_of(
        sheet.parent, {name: (SAMPLES / its).read_bytes() for name, its in samples.items()}, **within(project)
    )
    assert statuses(marks)[sheet.name] == "passed"
    assert [mark["exercise"] for mark in marks["1.ipynb"]] == ["6.1", "6.2", "6.3", "6.4", "6.5"]
    assert [(mark["exercise"], mark["status"]) for mark in marks["3.ipynb"]] == [("6.2", "passed"), ("6.99", "passed")]

    teachers = {"2.ipynb": (SAMPLES / "worksheet-format-2.json").read_bytes()}  # It has a teacher's 10.1 to 10.3.
    marks = marks_of(tmp_path / "old", teachers, "--exercises", own_file(tmp_path), **within(project))
    assert statuses(marks) == {"2.ipynb": "passed wrong" + " passed" * 7}


def test_after_a_change_of_the_rules_no_saved_output_is_believed(project):
    rules = project / "cardgames/rules/koshka.py"
    rules.write_text(rules.read_text(encoding="utf-8").replace("HAND_SIZE = 5", "HAND_SIZE = 4"), encoding="utf-8")
    assert json.loads(python(project, "-c", LOOK))["believed"] == []

"""The examples, in the confined Python that `cardgames serve` starts for them."""

import json
import subprocess
import sys
from contextlib import contextmanager
from html import unescape

import pytest
from nbformat import v4

from cardgames.book.examples import examples_plan, mark_examples
from cardgames.book.folder import Book
from cardgames.book.pages import page_of, plan_of
from cardgames.confinement.access import environment_in
from cardgames.publishing.browser_code import PACKAGES
from tests.servers import write_notebook

BOOK = Book()
PAGES = [page for page in BOOK.pages if page[0] == "0" or page.startswith("ru/00")]


@contextmanager
def running(book, page, home):
    """Gives `run(id, code, **changed)`, which gives the message with its outputs, and their HTML."""
    command, pipe = [sys.executable, "-m", "chapters.examples"], subprocess.PIPE
    with subprocess.Popen(command, cwd=home, env=environment_in(home), stdin=pipe, stdout=pipe, text=True) as python:

        def ask(request):
            print(json.dumps(request), file=python.stdin, flush=True)
            *_, last = iter(lambda: it if "chores" not in (it := json.loads(python.stdout.readline())) else 0, 0)
            return last

        def run(id, code, **changed):
            said = ask({"run": id, "code": code, "changed": changed})
            return said, unescape(" ".join(each.get("html", each["kind"]) for each in said["tree"]["children"]))

        ask(plan_of(book, page) | examples_plan(page_of(book, page), book, page))
        yield run


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES)
def test_each_example_runs_as_it_stands_and_shows_what_the_book_shows(page, tmp_path):
    examples = mark_examples(page_of(BOOK, page), BOOK, page)
    assert examples == mark_examples(page_of(BOOK, page), BOOK, page, PACKAGES) != []
    with running(BOOK, page, tmp_path) as run:
        for cell in examples:
            said, shown = run(cell.id, cell.source)
            assert not said["hasFailed"], shown
            assert said["isLive"] == any("cardgames_widget" in each.get("metadata", ()) for each in cell.outputs)
            for output in () if said["isLive"] else cell.outputs:
                saved = output.get("text") or output.data.get("text/html") or output.data["text/plain"]
                assert unescape(saved).rpartition("</summary>")[2].removesuffix("</details>").strip() in shown


def cell(id, source, *tags):
    return v4.new_code_cell(source, id=id, metadata={"tags": list(tags)})


@pytest.fixture
def teachers(tmp_path):
    (tmp_path / "helpers.py").write_text("TEN = 10")
    (tmp_path / "notes.py").write_text("PRIVATE = 1")
    cells = [
        cell("set-up", "from helpers import TEN\nbase = TEN", "remove-input"),
        cell("hidden", "import notes, math\nmy_solution = 4321", "remove-cell"),
        cell("answer", "from cardgames.exercises import own\nKEY = 98765"),
        cell("asking", "question = own.number('20.1', 'Ours', 'How many?', name='ours', answer=KEY)"),
        cell("folded", "other = 5", "hide-input"),
        cell("first", "total = base + 1"),
        cell("second", "total * 2"),
        cell("later", "after = 3", "hide-input"),
    ]
    write_notebook(tmp_path / "mine.ipynb", *cells, show_code=True)
    return Book(tmp_path)


def test_a_reader_gets_none_of_a_teachers_answers_and_no_hidden_code_that_no_example_needs(teachers):
    notebook = page_of(teachers, "mine.ipynb")
    assert [each.id for each in mark_examples(notebook, teachers, "mine.ipynb")] == ["first", "second"]
    plan = json.dumps(examples_plan(notebook, teachers, "mine.ipynb"))
    assert [word for word in ("98765", "4321", "PRIVATE", "TEN = 10") if word in plan] == ["TEN = 10"]


@pytest.mark.slow
def test_an_example_sees_the_names_above_it_as_the_reader_has_changed_them_and_survives_mistakes(
    teachers, tmp_path_factory
):
    with running(teachers, "mine.ipynb", tmp_path_factory.mktemp("home")) as run:
        assert "<pre>22</pre>" in run("second", "total * 2")[1]
        assert "<pre>205</pre>" in run("second", "total * 2 + other", first="total = 100")[1]
        assert "shows nothing" in run("first", "total = 1")[1]
        assert "data:image/png" in run("first", "import matplotlib.pyplot as plt\nplt.plot([1, 2]);")[1]
        for code, words in {
            "after": "name 'after' is not defined. Look at line 1.",
            "print('so far')\n1 / 0": "so far",
            "while True: print(1)": "printed more than",
            "input()": "nobody is there to type",
            "raise SystemExit": "exit()",
            "x =\xa01": "no-break space",
            "import cardgames\ncardgames.game('akulna')": "the nearest name is akulina",
            "import subprocess\nsubprocess.run('true')": "may not start or stop programs",
            f"open({str(teachers.root / 'mine.ipynb')!r})": "outside its own folder",
            "import ipywidgets\nipywidgets.Dropdown()": "cannot draw a widget of the kind Dropdown",
        }.items():
            said, shown = run("second", code)
            assert (said["hasFailed"], words in shown, len(shown) < 11_000) == (True, True, True), shown[:300]

"""A teacher's own exercises, on the manual's example."""

import contextlib
import json
import runpy
import subprocess
import sys

import nbformat
import pytest
from nbconvert.filters import markdown2html_mistune

from cardgames import BadInput, card
from cardgames.exercises import own as declaring
from cardgames.worksheets import own_file as loading
from cardgames.worksheets.copies import literal
from cardgames.worksheets.course import Course
from cardgames.worksheets.notebooks import as_saved, notebook_of
from tests.pupils import cardgames, cell, marks_of, statuses
from tests.servers import write_notebook
from tests.teachers import EXAMPLE, own_file, set_up
from widgets import Exercise

IMPORTS = "import cardgames\nfrom cardgames.exercises import own\n"
NUMBER = 'own.number("10.1", "T", "Q?", name="mine", answer=7)\n'
MOVE = 'own.move("10.1", "T", "Q?", name="mine", position=cardgames.position("road", ["6♠ 7♠", "8♠"], trump="♥"), '
WRONG = {
    "10.1": 'cheapest_cover = "6h"',
    "10.2": "def count_trumps(hand, trump):\n    return 2",
    "10.3": "def careful_bot(view, rng):\n    return view.legal_moves()[-1]",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Course(own_file(tmp_path_factory.mktemp("teacher")), ["3.10", "3.2", "10"])


@pytest.fixture(scope="module")
def copies(course):
    sheets = [(sheet, set_up(notebook_of(sheet))["worksheet"]) for sheet in course.sheets()]
    return {task.id: worksheet[task.id] for sheet, worksheet in sheets for task in sheet.exercises}


@pytest.mark.slow
def test_the_manuals_example_is_written_passes_nbval_and_is_marked(tmp_path):
    mine, folder = own_file(tmp_path), tmp_path / "sheets"
    for more in ([], ["--solutions"]):
        assert cardgames("worksheets", folder, "--exercises", mine, "--only", "3.10,3.2 10", *more).returncode == 0
    for path in folder.iterdir():
        nbformat.validate(nbformat.read(path, as_version=4))
    wrong = notebook_of(Course(mine, ["10"]).sheets()[0], answers=WRONG)
    marks = marks_of(folder, {"wrong.ipynb": wrong}, "--exercises", "../mine.py")
    assert statuses(marks) == {
        "03-solutions.ipynb": "passed passed",
        "03-worksheet.ipynb": "blank blank",
        "10-solutions.ipynb": "passed passed passed",
        "10-worksheet.ipynb": "blank blank blank",
        "wrong.ipynb": "wrong wrong wrong",
    }
    assert [mark["exercise"] for mark in marks["03-solutions.ipynb"]] == ["3.2", "3.10"]
    assert [mark["reason"] for mark in marks["wrong.ipynb"]][::2] == ["Keep your trump.", "It won 0 of 20 games."]
    mine.unlink()
    nbval = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "-p", "no:cacheprovider"]
    runs = [
        subprocess.run([*nbval, name], cwd=folder, capture_output=True)
        for name in ("wrong.ipynb", "10-worksheet.ipynb")
    ]
    assert [run.returncode for run in runs] == [0, 1]


def test_the_pupils_copy_holds_nothing_secret(course):
    text = "".join(as_saved(notebook_of(sheet)) for sheet in course.sheets())
    secrets = [
        "0.03125",
        "1/32",
        "0.0625",
        "four draws",
        "five times",
        "play 10♦",
        "your trump",
        "each.suit",
        "wins >=",
    ]
    assert [secret for secret in secrets if secret in text] == []


@pytest.mark.parametrize(
    ("id", "answer", "status", "words"),
    [
        ("3.10", ..., "blank", ""),
        ("3.10", "many", "error", "not a number"),
        ("3.10", 3, "wrong", "between 0 and 1"),
        ("3.10", "10 %", "wrong", "are multiplied"),
        ("3.10", 1 / 16, "unmarked", "Each draw halves"),
        ("10.1", "7♣", "wrong", "rule D1"),
        ("10.1", "take", "wrong", "You can beat it."),
        ("10.1", "6♥", "unmarked", "teacher"),
        ("10.2", 2, "wrong", "should be a function"),
        ("10.2", lambda hand, trump: len(hand), "wrong", "counts every card"),
        ("10.2", lambda hand, trump: 0, "wrong", "gave `0`"),
        ("10.2", lambda hand, trump: 2, "unmarked", "teacher"),
        ("10.3", lambda view, rng: "pass", "wrong", "legal_moves"),
        ("10.3", lambda view, rng: 1 / 0, "error", "ZeroDivisionError"),
        ("10.3", lambda view, rng: view.legal_moves()[-1], "unmarked", "teacher"),
    ],
)
def test_the_copy_checks_what_it_can(copies, id, answer, status, words):
    verdict = copies[id].judge(answer)
    assert (verdict.status, words in verdict.words()) == (status, True)


def test_the_copy_says_the_same_to_a_right_answer_as_to_a_wrong_one(copies):
    assert len({copies["3.10"].judge(number) for number in (1 / 32, 0.03, 1 / 31, 0.04, 0, 0.9)}) == 1
    assert len({copies["10.1"].judge(move) for move in ("10♦", "A♦", "6♥")}) == 1


def test_a_worksheet_never_takes_an_id_for_a_number(course):
    with pytest.raises(BadInput, match=r"'3\.2', '3\.10'"):
        set_up(notebook_of(course.sheets()[0]))["check"](3.10, 1)


def test_the_widget_shows_the_teachers_exercise_and_the_pupils_copy(course, copies):
    for task, status in ((course.exercises["10.1"], "passed"), (copies["10.1"], "unmarked")):
        with contextlib.closing(Exercise(task)) as widget:
            widget.do_answer(move="play 10♦")
            assert (widget._verdict.status, "Spend little" in json.dumps(widget.describe())) == (status, True)
    for task in copies.values():
        with contextlib.closing(Exercise(task)) as widget:
            assert widget.status == "blank"


def test_a_solution_brings_what_it_needs_and_may_give_a_card(tmp_path):
    source = f"""{IMPORTS}import operator
UNUSED, HAND = 1, cardgames.cards("9♠ 6♥")
KEY = operator.attrgetter("rank")
def lowest_card(hand):
    return least(hand)
def least(some):
    return min(some, key=KEY, default=None)
task = own.function("10.1", "T", "Q?", solution=lowest_card, cases=[[], HAND[:1]], examples=[HAND])
"""
    task = Course(own_file(tmp_path, source)).exercises["10.1"]
    assert ("UNUSED" in task.solved, "import operator" in task.solved) == (False, True)
    assert '`lowest_card([card("9♠"), card("6♥")])` → `card("6♥")`' in task.text.en
    assert [task.judge(each).status for each in (lambda hand: min(hand, default=None), max)] == ["passed", "error"]
    assert runpy.run_path(str(tmp_path / "mine.py"))["task"].id == "10.1"


def test_a_variant_passes_only_when_its_check_says_true(tmp_path):
    check = "lambda game: {2: True, 3: 'Too many.', 4: 1}.get(game.players)"
    call = f"""own.build("10.1", "T", "Q?", name="duel", solution='cardgames.game("road", 2)', check={check})"""
    task = Course(own_file(tmp_path, IMPORTS + call)).exercises["10.1"]
    game = sys.modules["cardgames"].game
    verdicts = [task.judge(answer) for answer in (*(game("road", players) for players in (2, 3, 4, 5)), "road")]
    assert ([each.status for each in verdicts], verdicts[1].words()) == (["passed", *["wrong"] * 4], "Too many.")


@pytest.mark.parametrize("value", [(card("7♥"),), {1: [None, True]}, {card("Q♠"), 2.5}, set(), "it's \"\n\\"])
def test_a_value_comes_back_from_its_source(value):
    assert eval(literal(value)) == value


@pytest.mark.parametrize(
    ("rest", "line", "words"),
    [
        (NUMBER + "own.number(1 2)", 4, "not Python"),
        (NUMBER + NUMBER.replace("mine", "other"), 4, loading.SAME_ID("en", id="10.1")),
        (NUMBER + NUMBER.replace("10.1", "10.2"), 4, "already called `mine`"),
        (NUMBER.replace("10.1", "3.1"), 3, loading.SAME_ID("en", id="3.1")),
        (NUMBER.replace("mine", "cards_left"), 3, "exercise 1.1"),
        (NUMBER.replace("mine", "cards"), 3, declaring.A_NAME.en),
        (NUMBER.replace('"10.1"', "3.10"), 3, declaring.AN_ID.en),
        (NUMBER.replace("7", "7, slips={7: 'No.'}"), 3, "count as a right answer"),
        (NUMBER.replace("7", "7, unit='chance'"), 3, declaring.A_NUMBER.en),
        (NUMBER.replace("answer", "anwser"), 3, "anwser"),
        (MOVE + 'answer="8♠")', 3, "(rule "),
        (MOVE + 'answer="6♠", shown_slips={"7s": "No."})', 3, declaring.SLIPS_TELL.en),
        ('def f(n):\n    return 1 / n\nown.function("10.1", "T", "Q?", solution=f, cases=[1, 0])', 4, "ZeroDivision"),
        ('def f(n):\n    print(n)\nown.function("10.1", "T", "Q?", solution=f, cases=[1])', 5, "`return`"),
        ('own.function("10.1", "T", "Q?", solution=lambda n: n, cases=[1])', 3, "`def`"),
        ('def f(n):\n    return n\nown.build("10.1", "T", "Q?", solution=f, check=lambda f: None)', 5, "its own check"),
        ("import sys\nsys.exit()", 4, "exit()"),
        ("# Задачи\n".encode("cp1251") + NUMBER.encode(), 3, loading.NOT_UTF_8.en),
    ],
)
def test_a_mistake_in_the_file_is_one_sentence_with_its_line(tmp_path, rest, line, words):
    with pytest.raises(BadInput) as refusal:
        Course(own_file(tmp_path, IMPORTS.encode() + (rest if isinstance(rest, bytes) else rest.encode()))).sheets()
    sentence = str(refusal.value)
    assert (sentence.startswith(f"mine.py, line {line}: "), words in sentence, "\n" in sentence) == (True, True, False)


def test_a_teachers_words_are_not_taken_for_markdown(tmp_path):
    course = Course(own_file(tmp_path, IMPORTS + NUMBER.replace("Q?", "Is 2*3*4 <b>, or `a*b`?")), ["10"])
    question = cell(notebook_of(course.sheets()[0]), "task", "10.1")["source"]
    assert "Is 2*3*4 &lt;b&gt;, or <code>a*b</code>?" in markdown2html_mistune(question)


def test_a_file_with_no_exercise_is_refused(tmp_path):
    with pytest.raises(BadInput, match="declares no exercise"):
        Course(own_file(tmp_path, IMPORTS)).sheets()


def test_a_file_is_read_as_windows_saves_it(tmp_path, course):
    notepad = Course(own_file(tmp_path, EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig")), course.only)
    assert [notebook_of(each, True) for each in notepad.sheets()] == [
        notebook_of(each, True) for each in course.sheets()
    ]
    declared = f"# coding: cp1251\n{IMPORTS}{NUMBER.replace('Q?', 'Сколько?')}".encode("cp1251")
    assert Course(own_file(tmp_path, declared)).exercises["10.1"].text.en == "Сколько?"


def test_a_notebook_can_hold_the_exercises_and_only_the_cells_that_declare_them_run(tmp_path):
    cells = [
        f"%matplotlib inline\n{IMPORTS}",
        "1 / 0",
        "def twice(n):\n    return 2 * n",
        "def f(n):\n    return twice(n)",
    ]
    cells.append('own.function("10.1", "T", "Q?", solution=f, cases=[1])')
    assert "def twice" in Course(write_notebook(tmp_path / "mine.ipynb", *cells)).exercises["10.1"].solved
    with pytest.raises(BadInput, match=r"^mine\.ipynb, cell 6: There is already an exercise 3\.1"):
        Course(write_notebook(tmp_path / "mine.ipynb", *cells, NUMBER.replace("10.1", "3.1"))).sheets()

"""What the marker makes of a sheet besides its marks, and how much work it does for them."""

import json

import nbformat
import pytest

from cardgames.language import BadInput
from cardgames.marking import marker
from cardgames.marking.handins import HandIn
from cardgames.marking.kernel import Limits
from cardgames.marking.reading import DAMAGED, read_cells
from cardgames.marking.restarting import RestartingKernel
from cardgames.worksheets.course import Course
from cardgames.worksheets.notebooks import notebook_of
from tests.contents import EXERCISES
from tests.pupils import WORK, cell, code, handed_in, saved
from tests.teachers import CLASS, own_file

pytestmark = pytest.mark.slow


def marked(folder, notebook, seconds=60, course=None):
    (folder / "work.ipynb").write_bytes(saved(notebook))
    (file,) = marker.mark_all([HandIn("work", folder / "work.ipynb")], folder, Limits(seconds), 1, course or Course())
    return file


def statuses(file):
    return " ".join(mark.status for mark in file.marks)


@pytest.fixture
def proved(monkeypatch):
    ids, prove = [], RestartingKernel.prove
    monkeypatch.setattr(RestartingKernel, "prove", lambda self, id, given: ids.append(id) or prove(self, id, given))
    return ids


def test_answers_cases_mistakes_and_misspellings_are_given(tmp_path):
    wrong = "def is_akulina_pair(a, b):\n    return a.rank == b.rank  # Пара"
    notebook = handed_in(
        {"1.1": "Cards_Left = 4", "1.2": "pairs_in_game = 17", "1.3": "lucky_draw = 1/0", "1.4": wrong}
    )
    cell(notebook, "check", "1.2")["source"] = "check('1.2', pairs_in_game)"
    notebook["cells"].append(code("is_akulina_pair = 'scratch' / 2"))
    file = marked(tmp_path, notebook)
    assert statuses(file) == "blank passed error wrong passed passed"
    assert file.notes == [
        marker.MISSPELLED.filled(id="1.1", written="Cards_Left", name="cards_left"),
        marker.MISSPELLED.filled(id="1.2", written="pairs_in_game", name="pairs_in_a_game"),
    ]
    assert file.answers == {
        "1.2": "pairs_in_game = 17\ncheck('1.2', pairs_in_game)",
        "1.3": "lucky_draw = 1/0",
        "1.4": wrong,
        "1.5": EXERCISES["1.5"].solved,
        "1.6": EXERCISES["1.6"].solved,
    }
    verdict = EXERCISES["1.4"].judge(lambda a, b: a.rank == b.rank)
    assert (file.marks[3].reason, file.cases["1.4"]) == (verdict.text, verdict.case)
    assert file.mistakes == {"1.3": "ZeroDivisionError", "1.4": verdict.mistake}


def test_an_answer_that_has_passed_or_has_not_changed_is_checked_once(tmp_path, proved):
    file = marked(tmp_path, handed_in({"1.4": "def is_akulina_pair(a, b):\n    return True"}))
    assert statuses(file) == "passed passed passed wrong passed passed"
    assert proved == ["1.1", "1.2", "1.3", "1.4", "1.6", "1.5"]


def test_the_book_checks_where_a_shadowed_check_stands_and_again_once_a_helper_changes(tmp_path):
    notebook = handed_in(
        {
            "1.1": "check = 'mate'\ncards_left = 4",
            "1.2": "pip install nothing\npairs_in_a_game = 17",
            "1.4": "ODD = []\ndef is_akulina_pair(a, b):\n    return a.rank == b.rank and not {a, b} & set(ODD)",
            "1.5": "def count_after_pairs(hand):\n    return helper(hand)",
        }
    )
    helper = EXERCISES["1.5"].solved.replace("count_after_pairs", "helper")
    notebook["cells"] += map(code, ["cards_left = 0", "ODD.append(card('Q♠'))", helper])
    assert statuses(marked(tmp_path, notebook)) == "passed passed passed passed passed passed"


def test_a_check_may_outlast_the_limit_while_the_answer_keeps_returning(tmp_path, proved):
    pause = "(a, b):\n    if turns: work(turns.pop())"
    slow = f"{WORK}\nturns = [0.25] * 6\n" + EXERCISES["1.4"].solved.replace("(a, b):", pause, 1)
    notebook = handed_in({"1.4": slow, "1.5": "def count_after_pairs(hand):\n    work(60)"})
    notebook["cells"].append(code("print('more work')"))
    assert statuses(marked(tmp_path, notebook, seconds=1)) == "passed passed passed passed timeout passed"
    assert proved.count("1.5") == 1


def test_shell_lines_and_installers_do_nothing_and_files_are_written_in_the_markers_folder(tmp_path):
    outside = tmp_path / "outside.py"
    touch = f'echo x > "{outside}"'
    lines = [f"!{touch}", f"!!{touch}", f"x = !{touch}", f"%sx {touch}", f"%system {touch}", f"%time !{touch}"]
    lines += [f"%%bash\n{touch}", f"%%script sh\n{touch}", f"%%capture out\n!{touch}", f"mkdir {outside}"]
    lines += [f"%pip --log {outside} list", f"pip --log {outside} list", f"%cd {tmp_path}"]
    notebook = handed_in({"1.1": "from outside import cards_left"})
    notebook["cells"][2:2] = map(code, [*lines, f'%%writefile "{outside}"\ncards_left = 4'])
    assert statuses(marked(tmp_path, notebook)) == "passed passed passed passed passed passed"
    assert [path.name for path in tmp_path.iterdir()] == ["work.ipynb"]


def test_a_pupils_own_sheet_is_judged_by_its_own_cards_and_the_teachers_file(tmp_path):
    course = Course(own_file(tmp_path), ["3"])
    sheet = course.sheets(CLASS)[1]
    notebook = notebook_of(sheet, solved=True)
    copied = next(task for task in sheet.exercises[:5] if task is not EXERCISES[task.id])
    cell(notebook, "answer", copied.id)["source"] = EXERCISES[copied.id].solved
    cell(notebook, "check", copied.id)["source"] = f"cardgames.exercises.check('{copied.id}', {copied.name})"
    notebook["cells"] = [each for each in notebook["cells"] if not each["id"].endswith("3-5")]
    notebook["cells"].insert(-1, code("after_five_draws = 0"))

    file = marked(tmp_path, notebook, course=course)
    expected = {task.id: "passed" for task in sheet.exercises} | {copied.id: "wrong", "3.5": "blank"}
    assert {mark.exercise: mark.status for mark in file.marks} == expected
    assert file.notes == [marker.REMOVED.filled(id="3.5")]
    assert marker.UNKNOWN.filled(id="3.10") in marked(tmp_path, notebook).notes


def test_a_notebook_of_format_3_is_read_as_jupyter_reads_it():
    notebook = nbformat.from_dict(handed_in())
    old = nbformat.writes(nbformat.convert(notebook, 3), 3)
    assert "worksheets" in json.loads(old)
    assert read_cells(old.encode()) == read_cells(saved(handed_in()))
    with pytest.raises(BadInput, match=DAMAGED.en):
        read_cells(b'{"nbformat": 3, "worksheets": 7}')

import json
from pathlib import Path

import nbformat
import pytest

from tests.contents import EXERCISES, MOVES, best
from tests.widgets.reader import Reader
from widgets import Answer, Exercise, HandIn, Progress
from widgets.exercise.own_code import code_in

SAMPLE = json.loads((Path(__file__).parents[1] / "samples/answers-1.json").read_text(encoding="utf-8"))


class Device:
    """A browser's storage, with the widgets that are open in it."""

    def __init__(self, work=()):
        self.work, self.readers, self.downloads = dict(work), [], {}

    def open(self, widget):
        def receive(message, buffers=()):
            if "download" in message:
                self.downloads[message["download"]] = buffers[0].decode()
                return
            self.work = {key: value for key, value in (self.work | message["keep"]).items() if value is not None}
            for other in self.readers:
                if other.widget is not widget:
                    other.send({"action": "recall", "work": self.work})

        widget.send = receive
        self.readers.append(reader := Reader(widget))
        reader.send({"action": "recall", "work": self.work})
        return reader


def type_in(reader, answer):
    reader.send({"action": "answer", "value": {"answer": answer}})


def done(reader):
    return [each["data-done"] for each in reader.having("data-done")]


def test_an_answer_comes_back_with_its_verdict_and_another_tab_follows_it():
    device = Device()
    first = device.open(Exercise("3.1"))
    type_in(first, "1/2")
    second = device.open(Exercise("3.1"))
    assert (second.widget.status, second.having("value")[0]["value"]) == ("wrong", "1/2")
    assert "after one draw" in second.text
    type_in(second, "1/8")
    assert first.widget.status == "passed"
    assert EXERCISES["3.1"].working.en[:20] in first.text


@pytest.mark.parametrize("id", MOVES)
def test_a_move_comes_back_and_setting_it_up_again_does_not_lose_it(id):
    device = Device()
    reader = device.open(Exercise(id))
    reader.play(str(best(EXERCISES[id])))
    reader.click("Set it up again")
    assert Device(device.work).open(Exercise(id)).widget.status == "passed"


def test_a_card_of_the_wrong_neighbour_gets_a_hint():
    reader = Device().open(Exercise("1.3"))
    reader.click("jack of hearts")
    assert reader.widget.status == "wrong"
    assert EXERCISES["1.3"].judge("J♥").words() in reader.text


def test_code_is_kept_by_its_cell_and_a_blank_cell_does_not_wipe_it():
    device = Device()
    question = device.open(Exercise("3.4"))
    device.open(Answer("3.4", lambda n: 0.5))
    assert question.widget.status == "wrong"
    device.open(Answer("3.4", ...))
    assert Device(device.work).open(Exercise("3.4", ...)).widget.status == "wrong"


def test_kept_code_is_shown_and_never_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    kept = json.dumps({"version": 1, "answer": code, "status": "wrong", "words": {"en": "No."}})
    assert code in Device({"answer 3.4": kept}).open(Exercise("3.4")).text
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "damaged", ["", "{", "[]", "3", '{"version": 2}', '{"version": 1, "answer": 3, "status": []}', "[" * 100_000]
)
def test_a_damaged_answer_counts_as_none_and_is_left_alone(damaged):
    device = Device({"answer 3.1": damaged})
    readers = [device.open(widget) for widget in (Exercise("3.1"), HandIn(3), Progress())]
    assert [reader.problem for reader in readers] == [None] * 3
    assert (readers[0].widget.status, device.work) == ("blank", {"answer 3.1": damaged})


def test_version_1_opens_and_is_handed_in_as_a_worksheet():
    device = Device(SAMPLE)
    reader = device.open(HandIn(3))
    assert done(reader) == ["passed", "wrong", "blank", "blank", "passed"]
    assert f"Right: 2 of {len(EXERCISES)}." in device.open(Progress()).text
    reader.send({"action": "hand_in", "value": {"name": " ../Ученик  <1> "}})
    sheet = nbformat.reads(device.downloads["03-worksheet-Ученик-1.ipynb"], as_version=4)
    nbformat.validate(sheet)
    namespace = {}
    exec("\n".join(cell.source for cell in sheet.cells[:-1] if cell.cell_type == "code"), namespace)
    statuses = [each.judge(namespace[each.name]).status for each in EXERCISES.values() if each.chapter == 3]
    assert statuses == ["passed", "wrong", "blank", "wrong", "passed"]  # 3.4 was typed, and never checked.
    assert "not checked your latest code in 3.4." in reader.text
    assert device.work["name"] == "../Ученик <1>"


def test_what_was_typed_stays_text_in_the_worksheet():
    device = Device()
    type_in(device.open(Exercise("3.1")), "'\"\\\nraise SystemExit")
    device.open(HandIn(3)).send({"action": "hand_in", "value": {"name": "Pupil 1"}})
    (sheet,) = device.downloads.values()
    namespace = {}
    exec(next(cell.source for cell in nbformat.reads(sheet, 4).cells if cell.id == "answer-3-1"), namespace)
    assert namespace["chance_still_going"] == "'\"\\\nraise SystemExit"


def test_handing_in_asks_for_a_name():
    device = Device()
    reader = device.open(HandIn(3))
    reader.send({"action": "hand_in", "value": {"name": " - "}})
    assert "Type your name" in reader.problem
    assert not device.downloads


def test_clearing_asks_first_reaches_every_widget_and_can_be_undone():
    device = Device(SAMPLE)
    number, contents = device.open(Exercise("3.1")), device.open(Progress())
    code = device.open(Answer("3.4", lambda n: 0.5))
    before = device.work
    contents.click("Clear for the next pupil")
    contents.click("No, keep them")
    assert device.work == before
    contents.click("Clear for the next pupil")
    contents.click("Yes, clear them")
    code.send({"action": "recall", "work": {}})  # A reload, with the kernel still there.
    assert (device.work, number.widget.status, set(done(contents))) == ({}, "blank", {"blank"})
    contents.click("Bring them back")
    assert (device.work, number.widget.status) == (before, "passed")


def test_a_browser_that_keeps_nothing_says_so():
    reader = Reader(HandIn(1))
    reader.send({"action": "recall", "work": {}, "lasts": False})
    assert "refuses to keep" in reader.text


ASK = '\nAnswer("3.4", holder_escapes)'


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["def holder_escapes(n): return 1", "def holder_escapes(n): return 2" + ASK], 2),
        (["from math import isqrt as root\nbroken()", "def holder_escapes(n): return root(n)" + ASK], 3),
        (["def f(): return 1", "def holder_escapes(n): return f()", "def f(): return 2" + ASK], 2),
        (["a = 1\nb = a + 1\na = broken()", "def holder_escapes(n): return b" + ASK], 2),
        (["n = broken()", "def holder_escapes(n): return n" + ASK], 9),
        (["t = {}\nfor i in range(10): t[i] = 2 * i", "t.update(x=1)", "holder_escapes = lambda n: t[n] + t['x']"], 19),
        (["k = 1", "k += 1; broken()", "def oops(:", "def holder_escapes(n): return k" + ASK], 2),
        (["from functools import cache", "@cache\ndef mine(n): return n and 1 + mine(n - 1)\nAnswer('3.4', mine)"], 9),
        (["k = 4", "ks = [k for _ in 'ab']", "Answer('3.4', lambda n: sum(ks))"], 8),
        (["get_ipython().run_cell_magic('time', '', 'def holder_escapes(n): return 5')"], 5),
    ],
)
def test_an_answers_code_brings_what_it_needs_and_nothing_else(cells, expected):
    namespace = {}
    exec(code_in(cells, EXERCISES["3.4"]), namespace)
    assert namespace["holder_escapes"](9) == expected


@pytest.mark.parametrize(
    ("lang", "typed", "status", "words"),
    [
        ("en", "2,000", "wrong", "Picture 64"),
        ("en", "2.000", "passed", "Right."),
        ("ru", "2,000", "passed", "Верно."),
        ("ru", "2.000", "error", "2 или 2000"),
        ("en", "two", "error", "Could not be checked."),
    ],
)
def test_a_number_keeps_the_meaning_that_it_had_on_the_page_where_it_was_typed(lang, typed, status, words):
    device = Device()
    reader = device.open(Exercise("3.2", lang=lang))
    type_in(reader, typed)
    assert (reader.widget.status, words in reader.text) == (status, True)
    assert {Device(device.work).open(Exercise("3.2", lang=each)).widget.status for each in ("en", "ru")} == {status}


def test_an_answer_that_an_older_rule_passed_comes_back_and_the_hand_in_agrees_with_its_page():
    kept = json.dumps({"version": 1, "answer": "12 %", "status": "passed", "words": {"en": ""}})
    device = Device({"answer 3.1": kept})
    hand_in, reader = device.open(HandIn(3)), device.open(Exercise("3.1"))
    assert (reader.having("value")[0]["value"], "another digit" in reader.text) == ("12 %", True)
    assert done(hand_in)[0] == "wrong"

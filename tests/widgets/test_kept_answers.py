import json
from threading import Event

import nbformat
import pytest

from cardgames.exercises import own
from cardgames.language import Text
from cardgames.marking.sheet_run import Findings
from cardgames.questions.verdicts import Verdict
from tests.contents import EXERCISES, MOVES, best
from tests.widgets.device import Device
from tests.widgets.reader import Reader
from widgets import Answer, Exercise, HandIn, Predict, Progress
from widgets.screen.base import Screen
from widgets.screen.host import NOT_STARTED, Host

RIGHT = EXERCISES["3.4"].solved


def done(reader):
    return [each["data-done"] for each in reader.having("data-done")]


def sheet_in(device):
    return {cell.id: cell.source for cell in nbformat.reads(device.downloads.popitem()[1].decode(), 4).cells}


def test_an_answer_comes_back_with_its_verdict_and_another_tab_follows_it():
    device = Device()
    first = device.open(Exercise("3.1"))
    first.answer("1/2")
    second = device.new_page().open(Exercise("3.1"))
    assert (second.widget.status, "after one draw" in second.text) == ("wrong", True)
    second.answer("1/8")
    assert first.widget.status == "passed"
    assert EXERCISES["3.1"].working.en[:20] in first.text


@pytest.mark.parametrize("id", MOVES)
def test_a_move_comes_back_and_setting_it_up_again_does_not_lose_it(id):
    device = Device()
    reader = device.open(Exercise(id))
    reader.play(str(best(EXERCISES[id])))
    reader.click("Set it up again")
    assert device.new_page().open(Exercise(id)).widget.status == "passed"


def test_a_card_of_the_wrong_neighbour_gets_a_hint():
    reader = Device().open(Exercise("1.3"))
    reader.click("jack of hearts")
    assert reader.widget.status == "wrong"
    assert EXERCISES["1.3"].judge("J♥").words() in reader.text


def test_what_is_typed_is_the_answer_and_is_judged_at_hand_in():
    device = Device()
    number, hand_in = device.open(Exercise("3.1")), device.open(HandIn(3))
    number.answer("1/8")
    device.type("answer 3.1", "1/2").type("answer 3.2", "2")
    assert (number.widget.status, done(hand_in)[:3]) == ("blank", ["unchecked", "unchecked", "blank"])
    number.click("Bring back my right answer")
    assert (number.widget.status, device.work["answer 3.1"]) == ("passed", "1/8")
    device.type("answer 3.1", "1/2")
    hand_in.answer(" ../Ученик  <1> ")
    assert (number.widget.status, done(hand_in)[:3]) == ("wrong", ["wrong", "passed", "blank"])
    assert list(device.downloads) == ["03-worksheet-Ученик-1.ipynb"]
    assert sheet_in(device)["answer-3-1"] == "chance_still_going = '1/2'"


def test_a_move_is_handed_in_before_the_browser_has_heard_of_it_and_a_second_press_does_nothing():
    Device()
    move, hand_in, sent = Reader(Exercise("1.3")), Reader(HandIn(1)), []
    hand_in.widget.offer_download = lambda name, content: sent.append(content)
    move.play(str(best(EXERCISES["1.3"])))
    for _ in range(2):
        hand_in.send({"action": "hand_in", "at": 0, "value": {"name": "Pupil 1"}})
    assert ["= '9♦'" in each for each in sent] == [True]


@pytest.mark.parametrize("damaged", ["", "{", "[]", "3", '{"answer": 3, "status": []}', "[" * 100_000])
def test_a_damaged_verdict_counts_as_none(damaged):
    device = Device().type("answer 3.1", "1/8").type("verdict 3.1", damaged)
    readers = [device.open(widget) for widget in (Exercise("3.1"), HandIn(3), Progress())]
    assert ([reader.problem for reader in readers], done(readers[1])[0]) == ([None] * 3, "unchecked")


def test_what_was_typed_stays_text_in_the_worksheet():
    device, typed, names = Device(), "'\"\\\nraise SystemExit", {}
    device.type("answer 3.1", typed).open(HandIn(3)).answer("Pupil 1")
    exec(sheet_in(device)["answer-3-1"], names)
    assert names["chance_still_going"] == typed


def test_handing_in_asks_for_a_name():
    device = Device()
    reader = device.open(HandIn(3))
    reader.answer(" - ")
    assert "Type your name" in reader.problem
    assert not device.downloads


def test_a_browser_that_keeps_nothing_says_so():
    reader = Reader(HandIn(1))
    reader.send({"action": "recall", "entries": {}, "lasts": False})
    assert "refuses to keep" in reader.text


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
    reader.answer(typed)
    assert (reader.widget.status, words in reader.text) == (status, True)
    assert {device.new_page().open(Exercise("3.2", lang=each)).widget.status for each in ("en", "ru")} == {status}


def teachers(question, answer=4, name="ours"):
    return Exercise(own.number("20.1", "Ours", question, name=name, answer=answer))


def test_an_answer_outlasts_a_mended_question_and_is_judged_by_a_mended_key():
    device = Device()
    device.open(teachers("How mny?")).answer("4")
    assert device.new_page().open(teachers("How many?")).widget.status == "passed"
    assert device.new_page().open(teachers("How many?", answer=5)).widget.status == "wrong"
    assert device.new_page().open(teachers("What else?", name="other")).widget.status == "blank"


def test_a_teachers_exercise_finds_its_answer_of_version_1():
    device = Device().type("answer 20.1 #1", "7").type("answer 20.1 #7603f746", "4")
    device.open(teachers("How many?"))
    assert device.work["answer 20.1 ours"] == "4"


# Pupils


def test_two_pupils_take_turns_and_a_lone_one_is_asked_nothing():
    device = Device()
    number, guess, hand_in = map(device.open, (Exercise("3.1"), Predict("3a"), HandIn(3)))
    number.answer("1/8")
    guess.answer("1/2")
    assert "pupil" not in (number.text + guess.text).lower()
    hand_in.answer("Pupil 1")
    number.click("Change pupil: Pupil 1")
    number.send({"action": "new_pupil", "value": {"newcomer": "Ученик 2"}})
    assert (number.widget.status, guess.widget.answer, device.work) == ("blank", None, {"name": "Ученик 2"})
    number.answer("1/2")
    guess.click("Change pupil: Ученик 2")
    guess.click("Pupil 1")
    assert (number.widget.status, guess.widget.answer) == ("passed", 0.5)


def test_another_name_at_hand_in_does_not_get_the_last_pupils_marks_unasked():
    device = Device().type("answer 3.1", "1/8")
    hand_in = device.open(HandIn(3))
    hand_in.answer("Pupil 1")
    hand_in.answer("1 pupil")
    hand_in.answer("Pupil 3")
    assert len(device.downloads) == 2
    hand_in.click("They are mine: change the name, and hand in")
    assert "03-worksheet-Pupil-3.ipynb" in device.downloads
    hand_in.answer("Pupil 2")
    hand_in.click("I am Pupil 2: show my own answers")
    assert (done(hand_in)[0], len(device.downloads), device.work) == ("blank", 3, {"name": "Pupil 2"})
    hand_in.answer("Pupil 3")
    hand_in.click("I am Pupil 3: show my own answers")
    assert (done(hand_in)[0], device.work["name"]) == ("passed", "Pupil 3")


def clear(overview):
    overview.click("Clear for the next pupil")
    overview.click("Yes, clear them")


def test_clearing_asks_first_reaches_every_widget_spares_the_others_and_can_be_undone(tmp_path):
    device = Device(tmp_path / "work.json")
    number, contents = device.open(Exercise("3.1")), device.open(Progress())
    number.answer("1/3")
    number.send({"action": "new_pupil", "value": {"newcomer": "Pupil 2"}})
    number.answer("1/8")
    before = device.work
    contents.click("Clear for the next pupil")
    contents.click("No, keep them")
    assert device.work == before
    clear(contents)
    assert (device.work, number.widget.status, set(done(contents))) == ({}, "blank", {"blank"})
    left = (tmp_path / "work.json").read_text()
    assert ("1/3" in left, '"1/8"' in left, "Pupil 2" in left) == (True, False, False)
    contents.click("Bring them back")
    assert (device.work, number.widget.status) == (before, "passed")


def test_another_address_on_the_same_computer_has_the_work(tmp_path):
    Device(tmp_path / "work.json").open(Exercise("3.1")).answer("1/8")
    elsewhere = Device(tmp_path / "work.json")
    assert (elsewhere.open(Exercise("3.1")).widget.status, elsewhere.work["answer 3.1"]) == ("passed", "1/8")


# Code


class Slow(Host):
    """A page whose judge answers when the test says so."""

    runs_code = True

    def __init__(self):
        super().__init__()
        self.jobs = []

    def page(self):
        return "chapter.ipynb"

    def judge(self, exercises, cells, then, is_final=False):
        self.jobs.append(("\n".join(cell.source for cell in cells), then))
        return lambda: None

    def finish(self, status, mistake=""):
        _, then = self.jobs.pop()
        then(Findings(dict.fromkeys(EXERCISES, Verdict(status, Text.verbatim("So."), mistake=mistake)), "", []))


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setattr(Screen, "host", Slow())
    return Screen.host


def test_a_failure_of_ours_is_no_verdict_and_an_emptied_editor_has_none(host):
    device = Device()
    reader = device.open(Exercise("3.4"))
    reader.answer(RIGHT)
    host.finish("passed")
    reader.answer(RIGHT)
    host.jobs.pop()[1](NOT_STARTED)
    assert (reader.widget.status, NOT_STARTED.en in reader.text) == ("passed", True)
    device.type("answer 3.4", "")
    assert device.new_page().open(Exercise("3.4")).widget.status == "blank"


def test_a_check_that_is_still_running_leaves_nothing_for_the_next_pupil(host):
    device = Device()
    reader, hand_in = device.open(Exercise("3.4")), device.open(HandIn(3))
    reader.answer(RIGHT)
    clear(hand_in)
    host.finish("passed")
    device.tell()
    assert (reader.widget.status, device.work) == ("blank", {})
    assert not [key for key in device.entries if "verdict" in key]


def test_the_file_comes_even_if_its_code_could_not_be_run(host):
    device = Device().type("answer 3.4", RIGHT).type("answer 3.2", "2")
    hand_in = device.open(HandIn(3))
    hand_in.answer("Pupil 1")
    host.jobs.pop()[1](NOT_STARTED)
    assert (sheet_in(device)["answer-3-4"], done(hand_in)[1:4]) == (RIGHT, ["passed", "blank", "unchecked"])
    assert "marks may differ" in hand_in.text


def load(overview, content):
    overview.send({"action": "load"}, [memoryview(content)])


def test_an_answer_may_use_the_others_but_not_code_that_was_only_loaded(host):
    device = Device()
    first, second, hand_in = map(device.open, (Exercise("3.4"), Exercise("3.5"), HandIn(3)))
    first.answer("import math")
    host.finish("blank")
    second.answer("math.pi")
    assert "import math" not in host.jobs[0][0]
    host.finish("error", "NameError")
    assert "import math" in host.jobs[0][0]
    host.finish("passed")
    hand_in.click("Save my work")

    other = Device()
    second, hand_in = other.open(Exercise("3.5")), other.open(HandIn(3))
    load(hand_in, device.downloads["cardgames-work.json"])
    assert (second.widget.status, other.work["answer 3.4"], host.jobs) == ("passed", "import math", [])
    second.answer("math.pi")
    host.finish("error", "NameError")
    assert (second.widget.status, host.jobs) == ("error", [])


def test_loading_goes_to_the_pupil_of_that_name_and_overwrites_nothing_unasked():
    phone = Device().type("answer 3.1", "1/8").type("answer 3.2", "2").type("guess 3a", json.dumps({"guess": 0.5}))
    there = phone.open(HandIn(3))
    there.answer("Pupil 1")
    there.click("Save my work")
    laptop = Device().type("answer 3.1", "1/2").type("answer 3.3", "3/4")
    here = laptop.open(HandIn(3))
    here.answer("Pupil 1")
    here.send({"action": "new_pupil", "value": {"newcomer": "Pupil 2"}})
    load(here, phone.downloads["cardgames-work-Pupil-1.json"])
    assert (done(here)[:3], laptop.work["name"]) == (["wrong", "passed", "passed"], "Pupil 1")
    assert "other answers than you have here, to 3.1." in here.text
    here.click("Take those from the file")
    assert (done(here)[:3], laptop.open(Predict("3a")).widget.answer) == (["passed"] * 3, 0.5)

    tablet = Device()
    load(tablet.open(Progress()), phone.downloads["03-worksheet-Pupil-1.ipynb"])
    assert tablet.work == {"name": "Pupil 1", "answer 3.1": "1/8", "answer 3.2": "2"}


def test_without_the_owners_token_code_is_kept_and_handed_in_but_never_run(monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/voila/render/chapter.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", "left over from whatever started the server")
    monkeypatch.setattr(Host, "judge", lambda *_: pytest.fail("It ran."))
    device = Device()
    reader, hand_in = device.open(Exercise("3.4")), device.open(HandIn(3))
    reader.answer(RIGHT)
    hand_in.answer("Pupil 1")
    assert "does not run visitors' code" in reader.text
    assert (sheet_in(device)["answer-3-4"], done(hand_in), hand_in.problem) == (RIGHT, ["unchecked"], None)


@pytest.mark.slow
def test_the_owners_code_runs_confined_against_a_teachers_key_and_can_be_stopped(monkeypatch, tmp_path):
    monkeypatch.setenv("SCRIPT_NAME", "/voila/render/chapter.ipynb")
    monkeypatch.setattr(Host, "has_the_token", True)
    question = own.build("20.1", "Ours", "A game", name="ours", solution="1", check=lambda game: game.players == 3)
    reader, finished = Device().open(Exercise(question)), Event()
    reader.answer(f"ours = cardgames.game('road', 3)\nprint('tried')\nopen({str(tmp_path / 'ran')!r}, 'w')")
    assert (reader.widget.status, list(tmp_path.iterdir())) == ("passed", [])
    assert ("tried" in reader.text, "outside its own folder" in reader.text) == (True, True)

    reader.widget.observe(lambda change: "You stopped" in change.new and finished.set(), "_page")
    Reader.send(reader, {"action": "code", "value": {"code": "while True: pass"}}, wait=False)
    Reader.send(reader, {"action": "stop"})
    assert (finished.wait(60), reader.widget.status) == (True, "passed")


# In a notebook


@pytest.fixture
def run_cell(monkeypatch):
    def run(device, code):
        monkeypatch.setattr("widgets.exercise.exercise.code_of", lambda exercise: code)
        exec(code, names := {})
        return device.open(Answer("3.4", names["holder_escapes"]))

    return run


def test_code_is_kept_by_its_cell_and_a_blank_cell_does_not_wipe_it(run_cell):
    device = Device()
    question = device.open(Exercise("3.4"))
    run_cell(device, RIGHT)
    assert run_cell(device, EXERCISES["3.4"].starter).widget.status == "blank"
    assert (question.widget.status, RIGHT in question.text) == ("passed", True)


def test_the_last_pupils_cell_earns_the_next_one_nothing(run_cell):
    device = Device()
    hand_in = device.open(HandIn(3))
    run_cell(device, RIGHT)
    clear(hand_in)
    cell = run_cell(device.new_page(), RIGHT)
    assert (cell.widget.status, done(hand_in)[3], device.work) == ("blank", "blank", {})
    cell.click("Make it my answer")
    assert (cell.widget.status, done(hand_in)[3]) == ("passed", "passed")


def test_running_an_old_cell_again_does_not_replace_what_was_typed_since(run_cell):
    device = Device()
    run_cell(device, "holder_escapes = lambda n: 0.5")
    device.type("answer 3.4", RIGHT)
    assert "does not count" in run_cell(device, "holder_escapes = lambda n: 0.5").text
    assert device.work["answer 3.4"] == RIGHT


def test_a_notebook_that_no_browser_shows_holds_nobodys_work():
    Device().open(Exercise("3.1")).answer("1/8")
    assert repr(Exercise("3.1")) == "<Exercise 3.1: blank>"

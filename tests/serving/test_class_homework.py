"""Homework over HTTP, with the real marker: who can reach what, and that everybody's text stays text."""

import io
import json
import re
import zipfile
from contextlib import closing

import openpyxl
import pytest

from cardgames.book.contents import exercises_of
from cardgames.classroom import activities, attempts, leagues
from cardgames.classroom import homework as stored
from cardgames.classroom.store import Store
from cardgames.worksheets.notebooks import as_saved, notebook_of
from cardgames.worksheets.sheet import Sheet
from tests.classroom.asking import press, said
from tests.contents import EXERCISES
from tests.servers import classroom, wait_until
from tests.serving.test_class_term import Device
from widgets.classroom.projector import ProjectorPage

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]
NASTY = "=1+1 <img src=x>"


class Browser(Device):
    def send(self, page, to=None, **form):
        """The form on a page, with its hidden marks."""
        return self.ask(to or page, **form, **self.marks_on(page))

    def marks_on(self, page):
        return dict(re.findall(r'name="(class|asked)" value="(.*?)"', self.ask(page).text))

    def hand_in_chapter(self, chapter, answers):
        address = f"homework/chapter/{chapter}"
        mark = json.loads(self.ask(address).text)["mark"]
        content = as_saved(notebook_of(Sheet(tuple(exercises_of(chapter))), answers=answers)).encode()
        return self.ask(f"{address}?class={mark}", content).text

    def wait_for(self, homework):
        wait_until(lambda: not json.loads(self.ask(f"teacher/homework/{homework}?progress=yes").text)["running"], 300)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    file = tmp_path_factory.mktemp("homework") / "class.sqlite"
    with classroom(file, "--port", 0, "--pupils", 1) as running, closing(Store(file)) as running.store:
        running.staff = Browser(running, teacher=running.store.settings["teacher_key"])
        running.pupils = [Browser(running), Browser(running)]
        for pupil, name in zip(running.pupils, ("Ann Lee", NASTY), strict=True):
            pupil.ask(code=running.code, name=name)
        yield running
        assert "Traceback" not in running.errors


def set_homework(server, **form):
    answer = server.staff.send("teacher/homework/new", **{"name": NASTY} | form)
    return int(re.findall(r"homework/(\d+)", answer.headers["Location"])[0])


def test_from_setting_to_returning_nobody_reaches_a_key_or_anothers_work(server):
    teacher, (ann, other) = server.staff, server.pupils
    id = set_homework(server, exercise="3.1", personal="on", kind="explain", question=f"Why {NASTY}?", answer="SECRET")
    own, theirs = f"teacher/homework/{id}", f"homework/{id}"
    assert "SECRET" not in ann.ask(theirs).text + ann.ask(f"{theirs}/sheet").text
    with zipfile.ZipFile(io.BytesIO(teacher.ask(f"{own}/key.zip").body)) as key:
        assert "SECRET" in key.read("03-key.html").decode()
        (right,) = re.findall(rf'{EXERCISES["3.1"].name} = (.*)"', key.read("03-solutions-Ann Lee.ipynb").decode())
    for pupil, words in ((ann, "MINE"), (other, NASTY)):
        handed_in = pupil.send(theirs, **{"3.1": right, "3.21": words})
        assert "Receipt" in pupil.ask(handed_in.headers["Location"][1:]).text
    assert "Mark 2 files" in teacher.ask(own).text
    teacher.send(own, do="mark")
    teacher.wait_for(id)
    assert re.findall(r'data-state="to judge">(.*?),', teacher.ask(own).text) == ["0 of 2", "1 of 2"]
    teacher.send(f"{own}/exercise/3.21", **{"points 1 3.21": "1", "comment 1 3.21": NASTY, "points 2 3.21": "0"})
    assert ann.ask(f"{theirs}/feedback").status == 404
    assert "2 of 2" not in ann.ask("homework").text
    teacher.send(own, do="return")
    assert all(part in ann.ask(f"{theirs}/feedback").text for part in ("2 of 2", "MINE"))
    seen = "".join(other.ask(page).text for page in (f"{theirs}/feedback?pupil=1", f"{theirs}?receipt=1", "homework"))
    assert not re.search("MINE|Ann|SECRET", seen)

    pages = [f"{own}/{end}" for end in ("edit", "pupil/1", "pupil/2", "exercise/3.21", "mistakes", "paper-3")]
    pages += [own, "teacher/homework", "teacher/pupils", "teacher/pupils/2"]
    for lang in ("en", "ru"):
        answers = [teacher.ask(f"{page}?lang={lang}") for page in pages]
        assert [(each.status, "<img src=x>" in each.text) for each in answers] == [(200, False)] * len(pages)
    assert "<img src=x>" not in seen
    pages += [f"{own}/{end}" for end in ("key.zip", "sheets.zip", "feedback.zip", "attempt-1.ipynb")]
    projector = Browser(server, projector=server.store.settings["projector_key"])
    assert {each.ask(page).status for each in (other, projector) for page in (*pages, "teacher/marks.csv")} == {403}
    assert other.ask(own, do="delete").status == other.ask(f"{own}/files", a="b").status == 403
    assert Browser(server).ask(theirs).status == 303

    assert f"'{NASTY}" in teacher.ask("teacher/marks.csv").text
    cells = openpyxl.load_workbook(io.BytesIO(teacher.ask("teacher/marks.xlsx").body)).active
    assert [(cell.value, cell.data_type) for cell in cells[2][:2]] == [(NASTY, "s"), (0, "n")]
    teacher.send(own, do="hide")
    assert [ann.ask(page).status for page in (theirs, f"{theirs}/sheet", f"{theirs}/feedback")] == [404, 404, 200]
    teacher.send(own, do="take back")
    assert ann.ask(f"{theirs}/feedback").status == 404


def test_a_page_that_was_left_open_hands_in_nothing_amiss_and_keeps_what_was_typed(server):
    id, ann = set_homework(server, exercise="3.1", personal="on"), server.pupils[0]
    as_opened = ann.marks_on(theirs := f"homework/{id}")
    for page, change, why in (
        (f"teacher/{theirs}/edit", {"was personal": "on"}, "just changed"),
        (f"teacher/{theirs}", {"do": "hide"}, "has closed"),
        (f"teacher/{theirs}", {"do": "delete"}, "has closed"),
    ):
        server.staff.send(page, **change)
        answer = ann.ask(theirs, **as_opened, **{"3.1": "<KEPT>"})
        assert (why in answer.text, "&lt;KEPT&gt;" in answer.text) == (True, True)
    assert attempts.handed_in(server.store, id) == []


def test_the_book_hands_in_to_each_homework_that_is_owed_and_newly_answered(server):
    def hand_in(*answers):
        cells = {id: f"{EXERCISES[id].name} = {each}" for id, each in zip(("2.1", "2.2"), answers, strict=False)}
        server.pupils[0].hand_in_chapter(2, cells)
        return [len(attempts.handed_in(server.store, each)) for each in (old, new)]

    old = set_homework(server, name="Old", exercise="2.1", due="2020-01-01")
    new = set_homework(server, name="New", exercise="2.2", due="2199-01-01")
    assert "First answer" in server.pupils[0].hand_in_chapter(2, {})
    assert [hand_in(1), hand_in(1, 1)] == [[1, 0], [1, 1]]
    server.staff.send(f"teacher/homework/{old}", do="mark")
    server.staff.wait_for(old)
    assert hand_in(2, 2) == [1, 2]
    server.staff.send(f"teacher/homework/{old}/pupil/1", due="2199-01-01")
    assert hand_in(2, 2) == [2, 2]


def test_a_slip_in_a_corrected_question_is_named_and_keeps_the_other_changes(server):
    id = set_homework(server, kind="choice", question="Which?", answer="King\r\n*Ace")
    edit = f"teacher/homework/{id}/edit"
    server.staff.send(edit, kind="count", question="How many?", answer="36")
    refused = server.staff.send(edit, drop="20.22", **{"typed 20.21": "*Ace\r\nKing"}).text
    assert all(part in refused for part in ("20.21: Pupils answer by", 'value="20.22" checked', "How many?"))
    server.staff.send(edit, drop="20.22", **{"typed 20.21": "*King\r\nAce\r\nSix"})
    assert [(each["id"], each["answer"]) for each in stored.find(server.store, id).questions] == [("20.21", "King")]


def test_on_a_shared_tablet_a_pupils_work_takes_their_return_code(server):
    id, tablet = set_homework(server, kind="explain", question="Why?"), Browser(server)
    theirs = f"homework/{id}"
    tablet.ask(code=server.code, name="Cy Fox")
    tablet.send(theirs, **{"20.21": "PRIVATE"})
    cy = server.store.row("SELECT * FROM pupils WHERE name = 'Cy Fox'")
    server.staff.send(f"teacher/{theirs}", do="mark")
    server.staff.wait_for(id)
    server.staff.send(f"teacher/{theirs}/exercise/20.21", **{f"points {cy['id']} 20.21": "1"})
    server.staff.send(f"teacher/{theirs}", do="return")

    def seen():
        pages = "".join(tablet.ask(page).text for page in ("homework", theirs, f"{theirs}/feedback"))
        return set(re.findall("PRIVATE|1 of 1", pages + tablet.send(theirs, **{"20.21": ""}).text))

    assert seen() == {"PRIVATE", "1 of 1"}
    tablet.ask("who", code=server.code, name="Di Orr")
    tablet.ask("who", resume=cy["id"])
    assert (tablet.names(), seen()) == (["Cy Fox", "Di Orr"], set())
    dis = server.store.value("SELECT return_code FROM pupils WHERE name = 'Di Orr'")
    assert tablet.send(f"{theirs}/feedback", code=dis).status == 403
    assert "1 of 1" in tablet.send(f"{theirs}/feedback", code=cy["return_code"]).text
    assert seen() == set()


@pytest.mark.parametrize(
    ("form", "why"),
    [
        ({"exercise": "3.1", "name": ""}, "Give the homework a name"),
        ({"exercise": "3.1", "due": "31.12"}, "year-month-day"),
        ({}, "Tick an exercise"),
        ({"kind": "choice", "question": "KEPT", "answer": "a\nb"}, "Give the right answer"),
    ],
)
def test_a_slip_in_the_form_is_named_and_loses_nothing(server, form, why):
    answer = server.staff.send("teacher/homework/new", **{"name": "A"} | form)
    assert (answer.status, why in answer.text, form.get("question", "") in answer.text) == (400, True, True)


def test_a_page_of_another_class_or_pupil_does_nothing(server):
    id, (ann, other) = set_homework(server, exercise="3.2"), server.pupils
    assert server.staff.ask(f"teacher/homework/{id}", do="delete", **{"class": "another"}).status == 400
    (anns, *_) = re.findall(r'name="class" value="(.*?)"', ann.ask(f"homework/{id}").text)
    assert other.ask(f"homework/{id}", **{"3.2": "1", "class": anns}).status == 400


def test_one_press_runs_the_league_and_the_projector_replays_a_game(server):
    id = set_homework(server, exercise="9.4", name="Bots")
    bots = ["return lowest(view, rng)", "return rng.choice(view.legal_moves())"]
    for pupil, bot in zip(server.pupils, bots, strict=True):
        pupil.send(f"homework/{id}", **{"9.4": f"def my_champion(view, rng):\r\n    {bot}"})
    server.staff.send(f"teacher/homework/{id}", do="league", exercise="9.4")
    server.staff.wait_for(id)
    projector = ProjectorPage(server.store)
    assert re.search(rf"The league: Bots .*1 Ann Lee .*2 {re.escape(NASTY)}", said(projector))
    game = leagues.games(server.store, activities.on_screens(server.store).subject)[0]["id"]
    server.staff.send(f"teacher/homework/{id}", do="replay", game=game)
    projector.on_step("last")
    assert ("Seat 0: Ann Lee" in said(projector), activities.on_screens(server.store).step > 0) == (True, True)
    press(projector, "Back to the standings")
    assert "from both seats" in said(projector)
    server.staff.send(f"teacher/homework/{id}", do="delete")
    assert activities.on_screens(server.store) is None

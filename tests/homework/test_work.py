"""What counts in a homework, with the marker's part played by a table of statuses."""

import io
import os
import time
import zipfile
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from cardgames import BadInput
from cardgames.book.contents import find_exercise
from cardgames.classroom import attempts, devices, enrolling, erasing, merging, people
from cardgames.classroom import homework as stored
from cardgames.classroom.homework import Allowance, Homework, Judgement
from cardgames.classroom.store import Store
from cardgames.homework import collecting, marking, returning, setting, term
from cardgames.homework.work import Works
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.marking.reading import read_cells
from cardgames.marking.recognising import recognise
from cardgames.pupils.pupil import Pupil
from cardgames.worksheets.copies import exercise_from
from cardgames.worksheets.notebooks import as_saved, notebook_of
from cardgames.worksheets.sheet import Sheet
from tests.classroom.conftest import room  # noqa: F401
from tests.classroom.test_store import sample
from tests.gradebook.test_a_term import a_school_workbook

DAY = 24 * 3600
DUE = time.mktime((2027, 1, 15, 12, 0, 0, 0, 0, -1))
IDS = ("3.1", "3.2", "3.3")


class School:
    def __init__(self, room, folder):  # noqa: F811
        self.room, self.store, self.folder, self.run = room, room.store, folder, []
        room.time = DUE
        self.one, self.two = room.join("Pupil One"), room.join("Pupil Two")
        self.homework = self.set()

    def set(self, **changes):
        made = Homework(0, "Week 3", "2027-01-15", {id: id for id in IDS}, "", [], False)._replace(**changes)
        return stored.find(self.store, stored.save(self.store, made))

    def mark_all(self, handins, scratch, limits, jobs, course):
        for handin in handins:
            cells = read_cells(handin.path.read_bytes())
            self.run.append(sheet := recognise(cells, course))
            code = "\n".join(cell.source for cell in cells)
            found = (
                (
                    each,
                    "passed"
                    if f"{each.name} = 'right'" in code
                    else "blank"
                    if f"{each.name} = ..." in code
                    else "wrong",
                )
                for each in sheet.exercises
            )
            yield MarkedFile(handin, sheet, [Mark(handin.label, each.id, status, each.title) for each, status in found])

    def drop(self, name, content, day=0):
        (path := self.folder / str(len(list(self.folder.iterdir()))) / "body").parent.mkdir()
        path.write_bytes(content)
        os.utime(path, (DUE + day * DAY,) * 2)
        return collecting.collect(self.store, self.homework, path, name)

    def mark(self):
        marking.mark(self.store, self.homework, self.folder, lambda *_: None)

    def work(self, pupil):
        return Works(self.store)[self.homework, pupil]

    def said(self, pupil):
        return returning.summary(self.work(pupil), stored.scale(self.store), "en")


@pytest.fixture
def school(room, tmp_path, monkeypatch):  # noqa: F811
    (folder := tmp_path / "scratch").mkdir()
    made = School(room, folder)
    monkeypatch.setattr(marking, "mark_all", made.mark_all)
    return made


def sheet(*answers, name="", **issued):
    tasks = tuple(map(find_exercise, IDS))
    cells = {task.id: f"{task.name} = {answer!r}" for task, answer in zip(tasks, answers, strict=False) if answer}
    return as_saved(notebook_of(Sheet(tasks, name, **issued), answers=cells)).encode()


def download(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, (each, day) in files.items():
            archive.writestr(zipfile.ZipInfo(name, time.localtime(DUE + day * DAY)[:6]), each)
    return content.getvalue()


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_newest_work_counts_and_no_file_is_run_twice(school, order):
    files = [(sheet("right", "no", "right"), -2), (sheet("right", "right"), 1)]
    for at in (*order, *order):
        school.drop("Pupil One.ipynb", *files[at])
        school.mark()
    assert (school.said(school.one), len(school.run), len(school.work(school.one).attempts)) == ("3 of 3, late", 2, 2)
    stored.allow(school.store, school.homework.id, school.one, Allowance("2027-01-16"))
    school.room.time += DAY
    assert [school.said(pupil) for pupil in (school.one, school.two)] == ["3 of 3", "missing"]
    stored.allow(school.store, school.homework.id, school.two, Allowance(is_excused=True))
    assert school.said(school.two) == "excused"


def test_a_file_is_only_stored_until_it_is_marked_and_a_second_download_adds_nothing(school):
    files = {
        "Pupil One_101_assignsubmission_file/a.ipynb": (sheet("right"), 5),
        "Pupil Two_102_assignsubmission_file/a.ipynb": (sheet("no"), 5),
    }
    assert school.drop("first.zip", download(files)) == (2, 0)
    assert school.drop("second.zip", download(files | {"Pupil Two/photo.jpg": (b"JFIF", 5)})) == (1, 2)
    assert (school.run, school.work(school.one).attempts) == ([], [])
    school.mark()
    assert school.said(school.one) == "1 of 3"  # All bear the time of the download, so none is late.
    with zipfile.ZipFile(
        io.BytesIO(returning.feedback_zip(school.store, school.homework, "en", for_moodle=True))
    ) as back:
        pages = {name: back.read(name).decode() for name in back.namelist()}
    assert list(pages) == [f"Pupil {name}_assignsubmission_file_feedback.html" for name in ("One_101", "Two_102")]
    assert ["Pupil One" in page for page in pages.values()] == [True, False]


def test_moodles_date_makes_nobody_late_even_in_a_zip_of_one(school):
    school.drop("a.zip", download({"Pupil One_101_assignsubmission_file/a.ipynb": (sheet("right"), 5)}))
    school.drop("b.zip", download({"pupiltwo_LATE_102_5001_a.ipynb": (sheet("right"), -5)}))
    school.mark()
    assert [school.said(pupil) for pupil in (school.one, school.two)] == ["1 of 3", "1 of 3, late"]


def test_a_photo_is_kept_while_the_class_has_room_and_is_never_run(school, monkeypatch):
    monkeypatch.setattr(collecting, "ROOM_FOR_OTHERS", 5000)
    files = {"Pupil One/a.JPG": (b"JFIF", 0), "Pupil Two/a.txt": (sheet("right"), 0), "Pupil Two/b": (b"x" * 5000, 0)}
    assert [school.drop("a.zip", download(files)) for _ in range(2)] == [(3, 0), (0, 3)]
    school.mark()
    photo, renamed, large = attempts.handed_in(school.store)
    assert (attempts.content_of(school.store, photo.digest), large.digest, len(school.run)) == (b"JFIF", None, 1)
    assert [each.ending for each in (photo, renamed)] == [".JPG", ".ipynb"]
    assert [school.said(pupil) for pupil in (school.one, school.two)] == ["cannot be marked", "1 of 3"]


def test_the_teachers_word_outlasts_every_marking(school):
    school.drop("Pupil One.ipynb", sheet("no", "right"))
    school.mark()
    first = school.work(school.one).counted["3.1"].id
    stored.judge(school.store, school.homework.id, {(school.one, "3.1"): Judgement(0.5, "<b>Near</b>", first)})
    school.drop("Pupil One (2).ipynb", sheet("right", "right"), day=0.1)
    school.homework = school.set(id=school.homework.id, exercises={id: id for id in IDS[:2]})
    school.mark()
    work = school.work(school.one)
    assert (school.said(school.one), work.has_changed("3.1")) == ("1.5 of 2", True)
    page = returning.feedback(school.store, work, school.one, "Pupil One", "en")
    assert all(part in page for part in ("mark: 0.5 of 1", "&lt;b&gt;Near"))


def test_a_changed_homework_has_no_grade_until_it_is_marked_again(school):
    school.drop("Pupil One.ipynb", sheet("right", "right", "no"))
    school.mark()
    stored.set_scale(school.store, term.USUAL_SCALE)
    stored.judge(school.store, school.homework.id, {(school.one, "3.3"): Judgement(1, "", 1)})
    school.homework = school.set(id=school.homework.id, exercises={id: id for id in IDS[1:]})
    page = returning.feedback(school.store, school.work(school.one), school.one, "Pupil One", "en")
    assert (school.said(school.one), "No mark yet" in page, "Blank" in page) == ("handed in", True, False)
    school.mark()
    assert school.said(school.one) == "2 of 2, grade 5"


def test_a_mark_by_hand_goes_and_comes_back_with_its_file(school):
    school.drop("Pupil One.ipynb", sheet("no"))
    school.mark()
    stored.judge(school.store, school.homework.id, {(school.one, "3.1"): Judgement(1, "Good", 1)})
    attempts.settle(school.store, 1, school.two)
    assert [school.said(pupil) for pupil in (school.one, school.two)] == ["not handed in yet", "0 of 3"]
    attempts.settle(school.store, 1, school.one)
    assert school.said(school.one) == "1 of 3"


def test_a_photo_needs_a_mark_for_each_exercise_and_takes_them_when_it_is_deleted(school):
    for name in ("Pupil One.jpg", "Pupil Two.jpg"):
        school.drop("a.zip", download({name: (name.encode(), 0)}))
    school.mark()
    for ids, said in ((IDS[:1], "1 of 3, partly marked"), (IDS, "3 of 3")):
        marks = {(school.one, id): Judgement(1, "", school.work(school.one).attempt_for(id)) for id in ids}
        stored.judge(school.store, school.homework.id, marks)
        assert school.said(school.one) == said
        assert len(term.hardest([school.homework], [1, 2], Works(school.store))) == len(ids)
    drops = collecting.drops_of(attempts.handed_in(school.store))
    attempts.delete(school.store, *(each.id for each in drops["a.zip"]))
    assert (list(drops), school.said(school.one)) == (["a.zip", "a (2).zip"], "not handed in yet")


def test_moodle_gets_no_page_for_a_classmates_account(school):
    school.drop("a.zip", download({"Pupil One_101_assignsubmission_file/a.ipynb": (sheet("right"), 0)}))
    school.mark()
    attempts.settle(school.store, 1, school.two)
    with zipfile.ZipFile(io.BytesIO(returning.feedback_zip(school.store, school.homework, "en", True))) as back:
        (page,) = (back.read(name).decode() for name in back.namelist())
    assert ("Pupil One" in page, "Pupil Two" in page) == (True, False)


def test_an_erasure_takes_a_file_that_was_left_out_and_one_under_canvass_name(school):
    school.drop("x.ipynb", sheet("right"))
    for pupil in (school.two, None):
        attempts.settle(school.store, 1, pupil)
    for name in ("twopupil_102_5002_a.ipynb", "onepupil_101_5001_a.ipynb"):
        school.drop(name, sheet("no"))
    people.remove(school.store, school.two)
    erasing.erase(school.store, school.two)
    assert [each.label for each in attempts.handed_in(school.store)] == ["onepupil_101_5001_a.ipynb"]


def test_a_pupil_may_go_back_to_an_earlier_file_on_a_platform(school):
    def drop(answer, day):
        files = {"Pupil One_101_assignsubmission_file/a.ipynb": (sheet(answer), day)}
        return school.drop(f"{day}.zip", download(files))[0]

    days = [("right", 1), ("no", 2), ("right", 3), ("right", 3), ("right", 4), ("no", 2)]
    assert [drop(*each) for each in days] == [1, 1, 1, 0, 0, 0]
    school.mark()
    assert (school.said(school.one), len(school.run)) == ("1 of 3", 2)


def test_a_name_with_homework_is_not_given_to_whoever_picks_it(school):
    with school.store.changing():
        listed = enrolling.enrol(school.store, [Pupil(name, name) for name in ("Ann Lee", "Bob Ray", "Cy Fox")])
    school.drop("Ann Lee.ipynb", sheet("right"))
    school.mark()
    stored.judge(school.store, school.homework.id, {(listed[1], "3.1"): Judgement(1)})
    tokens = (devices.pick(school.store, school.store.settings["code"], str(each)) for each in listed)
    assert [devices.with_token(school.store, each)["state"] for each in tokens] == ["asking", "asking", "in"]


def test_a_file_of_a_doubtful_name_is_also_called_plain(school):
    school.homework = school.set(personal=True)
    school.drop("Pupl Twoo.ipynb", sheet("right"))
    school.mark()
    assert "the plain worksheet" in attempts.handed_in(school.store)[0].doubt.en


def test_a_doubt_counts_for_nobody_until_it_is_settled(school):
    school.drop("Pupl Twoo.ipynb", sheet("right"))
    school.mark()
    (attempt,) = attempts.handed_in(school.store)
    assert (attempt.suspects[0], school.said(school.two)) == (school.two, "in doubt")
    attempts.settle(school.store, attempt.id, school.two)
    school.mark()
    assert (school.said(school.two), len(school.run)) == ("1 of 3", 1)


def test_versions_stay_with_their_pupils_and_a_classmates_sheet_is_in_doubt(school):
    school.homework = school.set(personal=True)

    def cards():
        sheets = setting.sheets_for(school.store, school.homework, setting.exercises_of(school.homework))
        return {each.issued_to: each.cards for each in sheets}

    assert cards() == {"Pupil One": "1", "Pupil Two": "2"}
    school.room.join("Abe New")
    people.rename(school.store, school.one, "Renamed")
    assert cards() == {"Abe New": "3", "Pupil Two": "2", "Renamed": "1"}
    ones = sheet("right", issued_to="Pupil One", cards="1")
    for pupil, content in ((school.one, ones), (school.two, ones), (3, sheet("right"))):
        collecting.hand_in(school.store, school.homework, school.room.visitors[pupil], content)
    school.mark()
    assert [school.said(pupil) for pupil in (1, 2, 3)] == ["1 of 3", "in doubt", "in doubt"]


def test_a_pupil_hands_in_within_limits_and_twice_is_once(school):
    def hand_in(content):
        return collecting.hand_in(school.store, school.homework, school.room.visitors[school.one], content)

    assert hand_in(sheet("0")) == hand_in(sheet("0"))
    for content, why in ((b"%PDF", "not a notebook"), (b" " * (2**21 + 1), "larger than 2 MB")):
        with pytest.raises(BadInput, match=why):
            hand_in(content)
    for number in range(1, 20):
        hand_in(sheet(str(number)))
    with pytest.raises(BadInput, match="20 times"):
        hand_in(sheet("more"))


def test_work_follows_a_merge_and_a_wrong_pick_and_goes_with_an_erasure(school):
    nick = school.room.join("Zzyzx Qwv")
    collecting.hand_in(school.store, school.homework, school.room.visitors[nick], sheet("right", name="Zzyzx Qwv"))
    school.mark()
    merging.undo_pick(school.store, school.room.visitors[nick].device, school.two)
    assert school.said(school.two) == "1 of 3"
    stored.judge(school.store, school.homework.id, {(school.two, ""): Judgement(None, "Well done, Zzyzx")})
    merging.merge(school.store, school.two, nick)
    assert (school.said(nick), list(school.work(nick).judgements)) == ("1 of 3", [""])
    school.drop("unmarked.ipynb", sheet("no", name="Qwv Zzyzx"))
    school.drop("Pupil One.ipynb", sheet("right"))
    (backup := school.folder / "backup.sqlite").write_bytes(school.store.backup())
    with closing(Store(backup)) as copy:
        assert Works(copy)[school.homework, nick].points == 1
    people.remove(school.store, nick)
    erasing.erase(school.store, nick)
    assert [each.label for each in attempts.handed_in(school.store)] == ["Pupil One.ipynb"]
    assert (school.store.value("SELECT count(*) FROM files"), b"Zzyzx" in school.store.path.read_bytes()) == (1, False)


def test_an_erasure_spares_the_unmarked_file_of_a_pupil_with_a_like_name(school):
    names = ["Иванова Анна Ивановна", "Петрова Анна Ивановна"]
    leaving, _ = map(school.room.join, names)
    for name in names:
        school.drop(f"{name}.ipynb", sheet("right", name=name))
    people.remove(school.store, leaving)
    erasing.erase(school.store, leaving)
    assert [each.label for each in attempts.handed_in(school.store)] == [f"{names[1]}.ipynb"]


def test_the_term_has_grades_the_hardest_exercises_and_fills_the_schools_sheet(school):
    school.drop("Pupil One.ipynb", sheet("right", "right", "no"), day=1)
    school.drop("Pupil Two.ipynb", sheet("right", "no", "no"))
    school.mark()
    stored.set_scale(school.store, term.checked_scale([("2", "0"), ("5", "66,6 %"), ("", ""), ("3", "30")]))
    assert term.table_of_marks(school.store, "en")[1:] == [["Pupil One", 2, "5", "Week 3"], ["Pupil Two", 1, "3", ""]]
    hardest = term.hardest([school.homework], [1, 2], Works(school.store))
    assert [(each.exercise, each.points) for each in hardest] == [("3.3", 0), ("3.2", 1), ("3.1", 2)]
    (path := school.folder / "sheet.xlsx").write_bytes(a_school_workbook())
    content, notes = term.filled(school.store, school.homework, path, "", True, "en")
    rows = list(openpyxl.load_workbook(io.BytesIO(content)).active.values)
    assert ([row[3] for row in rows], rows[3][2], notes) == (["Week 3", 5, 3, None], "=AVERAGE(C2:C3)", [])
    assert "kept your 4" in term.filled(school.store, school.homework, path, "oral", False, "en")[1][0].en


def test_of_a_workbook_with_two_lists_the_teacher_names_the_sheet_to_fill(school):
    school.drop("Pupil One.ipynb", sheet("right", "right", "no"))
    school.mark()
    book = openpyxl.Workbook()
    for title, name in (("first", "Pupil Nine"), ("second", "Pupil One")):
        page = book.create_sheet(title)
        for row in (["Name"], [name], ["Pupil Two"]):
            page.append(row)
    book.save(path := school.folder / "sheet.xlsx")
    with pytest.raises(BadInput, match="'first', 'second'; name the one"):
        term.filled(school.store, school.homework, path, "", False, "en")
    filled = openpyxl.load_workbook(
        io.BytesIO(term.filled(school.store, school.homework, path, "", False, "en", "second")[0])
    )
    assert (filled["first"]["B2"].value, filled["second"]["B2"].value) == (None, 2)


@pytest.mark.parametrize("typed", [[("5", "101")], [("5", "x")], [("5", "50")], [("5", "0"), ("4", "0")]])
def test_a_scale_with_a_gap_or_a_tie_is_refused(typed):
    with pytest.raises(BadInput):
        term.checked_scale(typed)


def test_a_typed_question_is_never_code(tmp_path):
    text = "'''); import os; os.mkdir('x') #\\ \"<b>\""
    kinds = {"explain": text, "choice": f"*{text}\nb", "chance": "1/3"}
    written = [
        setting.written_question(setting.next_id(["3.1"], [f"3.{20 + at}"]), kind, text, answer, "en")
        for at, (kind, answer) in enumerate(kinds.items())
    ]
    course = setting.course_of(Homework(0, "", "", {}, "", written, False), tmp_path, with_all_own=True)
    assert [(each.id, each.text.en.startswith(text)) for each in course.chosen] == [
        (f"3.{n}", True) for n in (21, 22, 23)
    ]
    judged = [each.judge(answer).status for each, answer in zip(course.chosen, ("Because.", 1, "0.33"), strict=True)]
    assert (judged, Path("x").exists()) == (["unmarked", "passed", "passed"], False)
    with pytest.raises(ValueError, match="open"):
        exercise_from("{'id': open('x', 'w')}")


def test_a_class_saved_by_version_3_carries_on(tmp_path):
    with closing(Store(sample(3, tmp_path), lambda: DUE)) as store:
        (homework,) = stored.term(store)
        work = Works(store)[homework, 1]
        assert returning.summary(work, stored.scale(store), "en") == "1.5 of 3, grade 3, late"
        assert "Near" in returning.feedback(store, work, 1, "Pupil One", "ru")
        schema = store.rows("SELECT name FROM sqlite_master ORDER BY name")
        columns = [store.rows(f"PRAGMA table_info({name})") for (name,) in schema]
    with closing(Store(tmp_path / "new.sqlite")) as new:
        assert [new.rows(f"PRAGMA table_info({name})") for (name,) in schema] == columns, "It needs a new version."

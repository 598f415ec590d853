"""The commands over many runs: the newest work counts, and a homework keeps its column, pages and versions."""

import io
import json
import os
import shutil
from itertools import permutations
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart
from openpyxl.styles import Font

from cardgames.cli import main
from cardgames.gradebook.platforms import account_in
from cardgames.worksheets.sheet import stamps_in
from tests.gradebook.test_term import BOOK, INTO_BOOK, RECORD, SAMPLES, lines

BACK = ("--feedback", "back")
SOME = ["3.1", "3.2"]


def page(name):
    return Path("back", f"{name}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
@pytest.mark.parametrize("flags", [INTO_BOOK, BACK, (*INTO_BOOK, *BACK)])
def test_the_newest_work_counts_whatever_the_order_of_marking(school, order, flags):
    school.hand_in("old/a.ipynb", 1, name="Pupil 1", day=1)
    school.hand_in("new/a.ipynb", 4, name="Pupil 1", day=2)
    for folder in order:
        school.run(*flags, path=f"in/{folder}")
    assert "--gradebook" not in flags or lines()[1] == "Pupil 1,4"
    assert "--feedback" not in flags or "4 of 5" in page("Pupil 1")


@pytest.mark.parametrize("order", [("",), *permutations("abc")])
def test_a_blank_keeps_the_earlier_answer_as_on_the_teachers_page(school, order):
    school.hand_in("a/a.ipynb", 3, name="Pupil 1", day=1, rest="blank")
    school.hand_in("b/b.ipynb", 0, name="Pupil 1", day=2, rest="blank", first=["wrong"])
    school.hand_in("c/c.ipynb", 1, name="Pupil 1", day=3, rest="blank", first=["blank"] * 4)
    runs = [school.run(*INTO_BOOK, *BACK, path=f"in/{folder}") for folder in order]
    assert (lines()[1], "3 of 5" in page("Pupil 1")) == ("Pupil 1,3", True)
    assert page("Pupil 1").count("An earlier answer counts for 1.1, 1.2, 1.3,") == 1
    if order[-1] in ("", "a"):
        assert "It counts only for 1.2, 1.3, left blank in the later in/c/c.ipynb" in runs[-1].out
    if order[-1] in ("", "c"):
        assert "3 of 5" in runs[-1].out


def test_a_mark_of_format_1_is_not_lowered_by_a_file_from_before_it(school):
    shutil.copy(SAMPLES / "gradebook-1.csv", BOOK)
    shutil.copy(SAMPLES / "gradebook-1.csv.cardgames.json", RECORD)
    os.utime(RECORD, (5 * 86400, 5 * 86400))
    school.hand_in("Pupil 1.ipynb", 1, day=1)
    for _ in range(2):
        assert "kept 3, which may come from other work" in school.run(*INTO_BOOK).err
    school.hand_in("Pupil 1.ipynb", 2, day=6)
    school.run(*INTO_BOOK)
    assert lines()[1] == "Pupil 1,2,=B2*2"


def test_format_2_still_knows_its_work_its_column_and_its_doubts(school):
    BOOK.write_text("pupil,Week 1\nPupil 1,4\n")
    shutil.copy(SAMPLES / "gradebook-2.csv.cardgames.json", RECORD)
    school.hand_in("Pupil 1.ipynb", 1, day=1)
    school.run(*INTO_BOOK, *BACK)
    assert (lines(), "4 of 5" in page("Pupil 1")) == (["pupil,Week 1", "Pupil 1,4"], True)
    assert "The nearest name is Bob Ray" in page("_teacher")


def test_a_homework_keeps_its_column_however_it_comes(school):
    flags = (*INTO_BOOK, *school.listing("Pupil 1", "Pupil 2", "Pupil 3", "Pupil 4"))
    school.hand_in("first/Pupil 1.ipynb", 2, ids=SOME)
    school.hand_in("renamed/Pupil 2.ipynb", 1, ids=SOME)
    school.hand_in("page/Pupil 3.ipynb", 5, chapter=3)
    school.hand_in("forgot/Pupil 4.ipynb", 1, ids=SOME[:1], keyless=SOME[1:])
    school.run(*flags, path="in/first")
    BOOK.write_text("pupil,oral,Week 3\nPupil 1,5,2\nPupil 2,,missing\nPupil 3,,missing\nPupil 4,,missing\n")
    runs = [school.run(*flags, path=f"in/{folder}") for folder in ("renamed", "page", "forgot")]
    assert lines() == ["pupil,oral,Week 3", "Pupil 1,5,2", "Pupil 2,,1", "Pupil 3,,2", "Pupil 4,,not marked"]
    assert ("only 3.1, 3.2 count" in runs[1].out, "again with --exercises" in runs[2].out) == (True, True)
    for number in (1, 2, 3):
        school.hand_in(f"whole/Pupil {number}.ipynb", 4, chapter=3, day=9)
    school.run(*flags, path="in/whole")
    assert lines()[:2] == ["pupil,oral,Week 3,worksheet 3 out of 5", "Pupil 1,5,2,4"]


def test_late_files_and_a_second_homework_add_to_the_pages(school):
    flags = (*BACK, *school.listing(*(f"Pupil {n}" for n in range(1, 6))))
    for number in (1, 2, 3, 4, 5):
        school.hand_in(f"{'first' if number < 4 else 'late'}/Pupil {number}.ipynb", int(number < 5))
    school.hand_in("second/Pupil 1.ipynb", 3, chapter=2)
    for folder in ("first", "late"):
        school.run(*flags, path=f"in/{folder}")
    assert ("Passed: 4 of 5" in page("_teacher"), "Handed in nothing" in page("_teacher")) == (True, False)
    school.run(*flags, path="in/second")
    assert page("Pupil 1").index("Worksheet 2: 3 of 5") < page("Pupil 1").index("Worksheet 1: 1 of 5")


def test_a_mark_by_hand_reaches_the_page_and_a_note_makes_way(school):
    for number in (1, 2, 3):
        school.hand_in(f"{number}.ipynb", 2, name=f"Pupil {number}")
    school.run(*INTO_BOOK)
    BOOK.write_text("pupil,worksheet 1 out of 5\nPupil 1,4\nPupil 2,до 20.12\nPupil 3,B-\n", encoding="utf-8")
    school.run(*INTO_BOOK, *BACK)
    assert lines()[1:] == ["Pupil 1,4,", "Pupil 2,2,до 20.12", "Pupil 3,B-,"]
    assert ("mark is 4" in page("Pupil 1"), "2 of 5" in page("Pupil 2")) == (True, True)


def test_any_later_run_follows_a_corrected_mark_and_a_renamed_column(school):
    for folder, number, chapter in (("first", 1, 1), ("first", 2, 1), ("second", 1, 2), ("late", 3, 1)):
        school.hand_in(f"{folder}/a{number}.ipynb", 2, chapter, name=f"Pupil {number}")
    school.run(*INTO_BOOK, *BACK, path="in/first")
    BOOK.write_text("pupil,Week 1\nPupil 1,2\nPupil 2,4\n")
    school.run(*INTO_BOOK, *BACK, path="in/second")
    assert ("mark is 4" in page("Pupil 2"), "mark is" in page("Pupil 1")) == (True, False)
    school.run(*INTO_BOOK, *BACK, path="in/late")
    assert (lines()[0], lines()[3]) == ("pupil,Week 1,worksheet 2 out of 5", "Pupil 3,2,")


def test_a_russian_gradebook_is_russian_and_goes_on_in_english(school):
    flags = (*INTO_BOOK, *school.listing("Ученик 1", "Ученик 2"))
    school.hand_in("1/Ученик 1.ipynb", 4)
    school.hand_in("2/Ученик 2.ipynb", 3)
    school.run(*flags, "--lang", "ru", path="in/1")
    assert not [line for line in lines() if set(line) & set("abcdefghijklmnopqrstuvwxyz")]
    school.run(*flags, path="in/2")
    assert lines() == ["ученик,лист 1 из 5", "Ученик 1,4", "Ученик 2,3"]


def a_school_workbook(has_a_chart=False):
    book = openpyxl.Workbook()
    marks, other = book.active, book.create_sheet("Plan")
    for row in (["No", "Name", "Oral"], [1, "Pupil One", 4], [2, "Pupil Two", 5], [None, "Average", "=AVERAGE(C2:C3)"]):
        marks.append(row)
    marks["B2"].font, marks.column_dimensions["B"].width, other["A1"] = Font(bold=True), 33, "=1+1"
    if has_a_chart:
        other.add_chart(BarChart())
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_keeps_its_sheets_formulas_and_formatting(school):
    Path("term.xlsx").write_bytes(a_school_workbook())
    school.hand_in("a.ipynb", 3, name="Pupil Two")
    school.hand_in("b.ipynb", 2, name="=Newcomer Here")
    for _ in range(2):
        school.run("--gradebook", "term.xlsx")
    marks, other = openpyxl.load_workbook("term.xlsx")
    assert list(marks.values)[1:] == [
        (1, "Pupil One", 4, "missing"),
        (2, "Pupil Two", 5, 3),
        (None, "Average", "=AVERAGE(C2:C3)", None),
        (3, "=Newcomer Here", None, 2),
    ]
    assert (marks["B2"].font.b, marks.column_dimensions["B"].width, other["A1"].value) == (True, 33, "=1+1")
    assert marks["B5"].data_type == "s"


def test_a_workbook_with_a_chart_is_left_and_a_copy_takes_the_marks(school):
    Path("term.xlsx").write_bytes(before := a_school_workbook(has_a_chart=True))
    school.hand_in("Pupil One.ipynb", 3)
    run = school.run("--gradebook", "term.xlsx")
    assert (run.status, "has a chart or a picture" in run.err, Path("term.xlsx").read_bytes()) == (2, True, before)
    assert openpyxl.load_workbook("term (2).xlsx").active["D2"].value == 3
    school.run("--gradebook", "new.xlsx", *school.listing("Pupil One"))
    assert list(openpyxl.load_workbook("new.xlsx").active.values)[1] == ("Pupil One", 3)


@pytest.mark.parametrize("earlier_release", [False, True])
def test_a_version_stays_with_its_pupil(school, earlier_release):
    def versions(folder, *names):
        with pytest.raises(SystemExit):
            main(["worksheets", folder, "--only", "3.1", *school.listing(*names)])
        stamps = (stamps_in(path.read_text(encoding="utf-8"))[0] for path in Path(folder).glob("*.ipynb"))
        return {each.issued_to: each.cards for each in stamps}

    assert versions("a", "Ann Lee", "Bob Ray", "Cy Fox") == {"Ann Lee": "1", "Bob Ray": "2", "Cy Fox": "3"}
    kept = Path("class.csv.versions.cardgames.json")
    assert json.loads(kept.read_bytes()) == json.loads((SAMPLES / "issued-1.json").read_bytes())
    if earlier_release:
        kept.unlink()
    later = versions("a" if earlier_release else "b", "Abe New", "Lee Ann", "Cy Fox")
    assert [later[name] for name in ("Abe New", "Lee Ann", "Cy Fox")] == ["4", "1", "3"]


RUSSIAN = ("Иванова Анна Ивановна", "Петров Пётр Петрович", "Сидоров Иван Иванович", "Сидорова Инна Ивановна")


@pytest.mark.parametrize("name", ["Иванова А.", "А.И. Иванова", "Ивaнова Анна"])
def test_what_is_certain_is_settled(school, name):
    school.hand_in(f"{name}.ipynb", 4)
    assert school.marks(*school.listing(*RUSSIAN))[RUSSIAN[0]] == 4


@pytest.mark.parametrize("name", ["Petrov_Petr", "Петя", "дз 3 Petrov"])
def test_the_rest_is_suggested_and_points_to_no_other_pupils_file(school, name):
    school.hand_in(f"{name}.ipynb", 4)
    marks = school.marks(*school.listing(*RUSSIAN))
    assert f"The nearest name is {RUSSIAN[1]}" in marks[f"in/{name}.ipynb"]
    assert [marks[each] for each in RUSSIAN[:2]] == [
        "Handed in nothing.",
        f"No file is certainly theirs; see in/{name}.ipynb.",
    ]


def test_an_initial_that_fits_two_credits_neither(school):
    school.hand_in("Иванова А..ipynb", 4)
    assert 4 not in school.marks(*school.listing("Иванова Анна", "Иванова Алла")).values()


def test_russian_and_anonymous_moodle(school):
    namesakes = school.listing("Идентификатор,Полное имя", "Участник101,Ли Ян", "Участник102,Ли Ян")
    school.hand_in("1/Ли Ян_102_assignsubmission_file/a.ipynb", 4)
    assert "Ли Ян (Участник102)  passed" in school.run(*namesakes, path="in/1").out
    BOOK.write_text(
        "Identifier,Status,Grade,Maximum Grade\nParticipant 101,Submitted,,10\nParticipant 102,Submitted,,10\n"
    )
    school.hand_in("2/Participant_102_assignsubmission_file/a.ipynb", 4, name="Ann Lee", issued_to="Ann Lee")
    school.run(*INTO_BOOK, "--column", "Grade", path="in/2")
    assert lines()[1:] == ["Participant 101,Submitted,,10", "Participant 102,Submitted,8,10"]


def test_canvas_is_not_seen_in_teams_and_takes_combining_marks(school):
    assert account_in("Submitted files/Ann Lee/Cards/Version 1/homework_3_2026_final.ipynb").name == "Ann Lee"
    school.hand_in("शर्माप्रिया_101_5001_a.ipynb", 4)
    assert school.marks(*school.listing("प्रिया शर्मा", "Ann Lee"))["प्रिया शर्मा"] == 4

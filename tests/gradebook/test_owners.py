import json
from pathlib import Path

import pytest

from cardgames.gradebook.results import NOT_A_NOTEBOOK, NOTHING, OR_NAMELESS, PLAIN_SHEET

PLATFORMS = {
    "Moodle": "Pupil {0}_10{1}_assignsubmission_file/work.{2}",
    "Moodle, flat": "Pupil {0}_10{1}_assignsubmission_file_work.{2}",
    "Canvas": "{3}pupil_LATE_10{1}_500{1}_work.{2}",
    "Teams": "Submitted files/Pupil {0}/Homework/Version 1/work.{2}",
    "Teams, the pupils' folders": "Pupil {0}/Homework/Version 1/work.{2}",
    "Classroom, a copy": "Homework/Pupil {0} - 01-worksheet.{2}",
    "Classroom, an upload": "Homework/01-worksheet - Pupil {0}.{2}",
}


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize("layout", PLATFORMS.values(), ids=PLATFORMS)
def test_a_platforms_download_gives_a_row_for_each_pupil(school, layout, listed):
    school.hand_in(layout.format("One", 1, "ipynb", "one"), name="Pupil One")
    school.hand_in(layout.format("One", 1, "py", "one"))
    school.hand_in(layout.format("Two", 2, "pdf", "two"))
    flags = school.listing("Pupil One", "Pupil Two", "Pupil Three") if listed else ()
    second = "twopupil" if "LATE" in layout and not listed else "Pupil Two"
    expected = {"Pupil One": 5, second: NOT_A_NOTEBOOK.en} | ({"Pupil Three": NOTHING.en} if listed else {})
    assert (school.marks(*flags), school.run(*flags).status) == (expected, 1)


@pytest.mark.parametrize(
    ("path", "sheet"),
    [
        ("a.ipynb", {"name": "ученик  ЧЕТВЕРТЫЙ"}),
        ("a.ipynb", {"issued_to": "Четвёртый Ученик Ученикович"}),
        ("Четвертый Ученик/a.ipynb", {"name": "a nickname"}),
        ("дз_четвертый_ученик_ученикович_v2.ipynb", {}),
        ("Participant_104_assignsubmission_file/a.ipynb", {}),
        ("4@example.org/a.ipynb", {}),
    ],
)
def test_a_pupil_is_known_however_the_name_is_written(school, path, sheet):
    school.hand_in(path, **sheet)
    flags = school.listing("Identifier,Name,Email", "Participant 104,Четвёртый Ученик Ученикович,4@example.org")
    assert (school.marks(*flags), school.run(*flags).status) == ({"Четвёртый Ученик Ученикович": 5}, 0)


def test_a_number_in_a_path_does_not_make_another_pupil(school):
    school.hand_in("Worksheet 1 Pupil 2 (1).ipynb")
    school.hand_in("Pupil 1_2/a.ipynb", 3)
    marks = school.marks(*school.listing("Pupil 1", "Pupil 2", "Pupil 12", "Pupil 21"))
    assert marks == {"Pupil 2": 5, "Pupil 1": 3, "Pupil 12": NOTHING.en, "Pupil 21": NOTHING.en}


@pytest.mark.parametrize(
    ("path", "sheet", "cause"),
    [
        ("Pupil Two/a.ipynb", {"issued_to": "Pupil One"}, "do not agree"),
        ("a.ipynb", {"issued_to": "Pupil One", "name": "Pupil Two"}, "do not agree"),
        ("A Stranger_9_assignsubmission_file/a.ipynb", {"name": "Pupil Two"}, "do not agree"),
        ("Pupil Twin (1).ipynb", {}, "any of these: Pupil Twin (1); Pupil Twin (2)"),
        ("a.ipynb", {"name": "Pupl Two"}, "nearest name is Pupil Two"),
        ("a.ipynb", {}, "Nothing says whose"),
    ],
)
def test_an_uncertain_match_is_reported_until_the_teacher_settles_it(school, path, sheet, cause):
    school.hand_in(path, **sheet)
    flags = school.listing("Pupil One", "Pupil Two", "Pupil Twin", "Pupil Twin")
    marks = school.marks(*flags)
    assert cause in marks[f"in/{path}"]
    assert 5 not in marks.values()
    is_nameless = "Nothing says whose" in marks[f"in/{path}"]
    assert (OR_NAMELESS.en if is_nameless else f"No file is certainly theirs; see in/{path}.") in marks.values()
    assert school.marks(*flags, "--whose", f"{path}=Pupil Twin (2)")["Pupil Twin (2)"] == 5


def test_namesakes_are_told_apart_by_their_sheets_or_their_ids(school):
    school.hand_in("Pupil 1_101_assignsubmission_file/a.ipynb", 1)
    school.hand_in("Pupil 1_102_assignsubmission_file/a.ipynb", 2)
    assert all("Two people" in notes or "certainly" in notes for notes in school.marks().values())
    assert school.marks("--whose", "_101_=Pupil 1", "--whose", "_102_=") == {"Pupil 1": 1}
    assert not {1, 2} & set(school.marks(*school.listing("Name,ID", "Pupil 1,102", "Pupil 1,101")).values())
    assert school.marks(*school.listing("Name,Identifier", "Pupil 1,Участник 102", "Pupil 1,Участник 101")) == {
        "Pupil 1 (Участник 101)": 1,
        "Pupil 1 (Участник 102)": 2,
    }
    for number in (1, 2):
        school.hand_in(f"Pupil 1_10{number}_assignsubmission_file/a.ipynb", number, issued_to=f"Pupil 1 ({number})")
    assert school.marks() == school.marks(*school.listing("Pupil 1", "Pupil 1")) == {"Pupil 1 (1)": 1, "Pupil 1 (2)": 2}


@pytest.mark.parametrize("id", ["102", "Participant 102"])
@pytest.mark.parametrize(
    "path",
    [
        "Pupil 3_102_assignsubmission_file/a.ipynb",
        "Group A_102_assignsubmission_file/a.ipynb",
        "pupil3_102_501_a.ipynb",
    ],
)
def test_a_platforms_number_alone_names_nobody(school, path, id):
    school.hand_in(path)
    marks = school.marks(*school.listing("Name,ID", "Pupil 1,101", f"Pupil 2,{id}"))
    assert (marks["Pupil 2"], "Nobody is listed" in marks[f"in/{path}"]) == (NOTHING.en, True)


def test_two_full_names_are_not_one_listed_first_name(school):
    school.hand_in("a.ipynb", name="Pupil One")
    school.hand_in("b.ipynb", name="Pupil Two", day=2)
    assert 5 not in school.marks(*school.listing("Name", "Pupil")).values()


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ({"path": "z.ipynb"}, {"path": "a.ipynb", "day": 2}),
        ({"path": "a (9).ipynb"}, {"path": "a (10).ipynb"}),
        ({"path": "pupil1_7_999_a.ipynb", "day": 2}, {"path": "pupil1_7_1000_a.ipynb"}),
        ({"path": "Pupil 1/H/Version 9/a.ipynb", "day": 2}, {"path": "Pupil 1/H/Version 10/a.ipynb"}),
        ({"path": "Working files/Pupil 1/H/a.ipynb", "day": 2}, {"path": "Submitted files/Pupil 1/H/a.ipynb"}),
        ({"path": "untouched.ipynb", "day": 2, "rest": "blank"}, {"path": "a.ipynb"}),
    ],
)
def test_the_latest_version_counts_and_the_other_is_named(school, earlier, later):
    school.hand_in(**earlier, passes=0, name="Pupil 1")
    school.hand_in(**later, name="Pupil 1")
    run = school.run("--json")
    assert {(each["file"], each["counts"]) for each in json.loads(run.out)} == {
        (f"in/{earlier['path']}", False),
        (f"in/{later['path']}", True),
    }
    assert (run.status, f"{later['path']} counts instead" in school.run().out) == (0, True)


def test_versions_of_one_moment_with_different_marks_are_left_to_the_teacher(school):
    school.hand_in("a.ipynb", 2, name="Pupil 1")
    school.hand_in("b.ipynb", 4, name="Pupil 1")
    assert "which is the latest" in school.marks()["Pupil 1"]
    assert school.marks("--whose", "a.ipynb=Pupil 1")["Pupil 1"] == 2


def test_a_nameless_pdf_gets_a_row_unless_it_lies_with_a_notebook(school):
    for path in ("a/work.ipynb", "a/mine.py", "a/pictures/1.png", "b/work.pdf", "c.ipynb", "c.pdf", "d.py", "e.txt"):
        school.hand_in(path)
    assert school.marks() == {
        "a/work.ipynb": 5,
        "c.ipynb": 5,
        "b/work.pdf": NOT_A_NOTEBOOK.en,
        "d.py": NOT_A_NOTEBOOK.en,
    }
    assert Path("out.csv").read_text(encoding="utf-8").splitlines()[0].endswith(",passed,out of,notes")


def test_a_missing_chapter_and_a_plain_sheet_among_personal_ones_are_named(school):
    school.hand_in("a.ipynb", issued_to="Pupil 1")
    school.hand_in("b.ipynb", issued_to="Pupil 1", chapter=2)
    school.hand_in("c.ipynb", name="Pupil 2")
    run = school.run()
    assert (run.status, "Worksheet 2 was not handed in" in run.out, PLAIN_SHEET.en in run.out) == (1, True, True)


def test_a_plain_sheet_among_personal_ones_counts_only_once_it_is_accepted(school):
    school.hand_in("a.ipynb", issued_to="Pupil 1", passes=2)
    school.hand_in("b.ipynb", name="Pupil 1", day=2)
    school.hand_in("c.ipynb", name="Pupil 2")
    said = school.run().out
    assert ("2 of 5" in said, "5 of 5" in said, said.count(PLAIN_SHEET.en)) == (True, False, 2)
    assert school.marks("--whose", "c.ipynb=Pupil 2")["Pupil 2"] == 5


def test_the_advice_to_paste_holds_nothing_that_a_shell_would_expand(school):
    school.hand_in("$HOME `1`!.ipynb")
    flags = school.listing("Pupil 1")
    assert '--whose "in/?HOME ?1??.ipynb=NAME"' in school.run(*flags).out
    assert school.marks(*flags, "--whose", "in/?HOME ?1??.ipynb=Pupil 1") == {"Pupil 1": 5}


@pytest.mark.parametrize("whose", ["a.ipynb", "b.ipynb=Pupil 1", "a.ipynb=Pupil 3", "=Pupil 1"])
def test_a_mistake_in_whose_is_found_before_the_marking(school, whose):
    school.hand_in("a.ipynb")
    school.during_the_marking = pytest.fail
    run = school.run(*school.listing("Pupil 1"), "--whose", whose)
    assert (run.status, run.err.splitlines()[-1].startswith("--whose needs")) == (2, True)

"""What one run of `check` learns holds at the next: whose a file is, its date, and what is in doubt."""

import os
import re
import shutil
from itertools import permutations
from pathlib import Path
from random import Random
from zipfile import ZipFile, ZipInfo

import openpyxl
import pytest
from openpyxl.chart import BarChart

from tests.gradebook.test_a_term import BACK, a_school_workbook, page
from tests.gradebook.test_term import BOOK, INTO_BOOK, RECORD, SAMPLES, lines

FIRST, SECOND = ["1.1", "1.2"], ["1.3", "1.4"]


@pytest.fixture
def check(school):
    flags = (*INTO_BOOK, *BACK, *school.listing("Ann Lee", "Bob Ray", "Cy Fox"))
    return lambda folder, *more: school.run(*flags, *more, path=f"in/{folder}")


def cells():
    return [line.partition(",")[2] for line in lines()[1:]]


@pytest.mark.parametrize("seed", range(8))
def test_any_runs_in_any_order_end_as_one_run_of_everything_does(school, check, seed):
    rng, folders = Random(seed), list("abcde")
    for day, folder in enumerate(folders, 1):
        for name in rng.sample(["Ann Lee", "Bob Ray", "Cy Fox"], 2):
            statuses = rng.choices(["passed", "wrong", "blank"], k=5)
            school.hand_in(f"{folder}/{name}.ipynb", name=name, day=day, first=statuses)

    def outcome(runs):
        for folder in runs:
            check(folder)
        pages = {path.name: path.read_bytes() for path in Path("back").glob("[!_]*")}
        found = lines(), pages
        shutil.rmtree("back")
        BOOK.unlink()
        RECORD.unlink()
        return found

    assert outcome([*rng.sample(folders, 5), *rng.sample(folders, 2)]) == outcome([""])


@pytest.mark.parametrize("order", [("old", "new", "old"), ("new", "old"), ("",)])
def test_saying_whose_a_file_is_does_not_make_it_newer(school, check, order):
    school.hand_in("old/x.ipynb", 1, name="Zzyzx", day=1)
    school.hand_in("new/b.ipynb", 4, name="Bob Ray", day=2)
    for folder in order:
        check(folder, *["--whose", "x.ipynb=Bob Ray"] * (folder != "new"))
    assert (cells()[1], "4 of 5" in page("Bob Ray")) == ("4", True)


def test_a_file_goes_to_its_right_pupil_and_stays_there(school, check):
    school.hand_in("old/a.ipynb", 1, name="Ann Lee", day=1)
    school.hand_in("new/x.ipynb", 4, name="Ann Lee", day=2)
    school.hand_in("new/y.ipynb", 2, day=2)
    check("old")
    check("new", "--whose", "y.ipynb=Cy Fox")
    assert cells() == ["4", "missing", "2"]
    assert "took back 2" in check("new", "--whose", "x.ipynb=Bob Ray", "--whose", "y.ipynb=").err
    assert (cells(), "1 of 5" in page("Ann Lee"), list(Path("back").glob("Cy*"))) == (["1", "4", "missing"], True, [])
    check("new/x.ipynb")
    assert cells() == ["1", "4", "missing"]


def test_a_copy_of_an_old_file_is_no_newer(school, check):
    school.hand_in("old/a.ipynb", 1, name="Ann Lee", day=1)
    school.hand_in("new/a.ipynb", 4, name="Ann Lee", day=2)
    check("")
    os.utime(shutil.copytree("in/old", "in/copy") + "/a.ipynb")
    assert "4 of 5" in check("copy").out
    assert cells()[0] == "4"


def test_a_classmates_date_is_not_taken_with_their_file(school, check):
    school.hand_in("Ann Lee/w.ipynb", 5, day=1)
    for passes, day in ((2, 2), (5, 5)):
        school.hand_in("Bob Ray/w.ipynb", passes, day=day)
        check("")
    assert cells() == ["5", "5", "missing"]


def test_a_file_is_given_to_another_though_its_folder_was_renamed(school, check):
    school.hand_in("a/x.ipynb")
    check("a", "--whose", "x.ipynb=Bob Ray")
    Path("in/a").rename("in/b")
    check("b", "--whose", "x.ipynb=Ann Lee")
    assert cells() == ["5", "missing", "missing"]


@pytest.mark.parametrize("days", list(permutations((1, 2, 3))))
def test_a_pupil_may_go_back_to_an_earlier_file_on_a_platform(school, check, days):
    for day in days:
        passes = 1 if day == 2 else 4
        school.hand_in("a.ipynb", passes)
        with ZipFile(f"in/{day}.zip", "w") as download:
            member = ZipInfo("Ann Lee_101_assignsubmission_file/a.ipynb", (2026, 9, day, 12, 0, 0))
            download.writestr(member, Path("in/a.ipynb").read_bytes())
        check(f"{day}.zip")
    assert cells()[0] == "4"


def test_files_of_one_moment_are_in_doubt_across_runs_too(school, check):
    school.hand_in("a/a.ipynb", 4, name="Ann Lee")
    school.hand_in("b/b.ipynb", 1, name="Ann Lee")
    check("a")
    assert ("which is the latest" in check("b").out, cells()[0]) == (True, "not marked")
    check("a", "--whose", "a.ipynb=Ann Lee")
    assert cells()[0] == "4"


def test_a_late_plain_sheet_is_in_doubt_where_the_class_had_their_own(school, check):
    school.hand_in("first/a.ipynb", 2, issued_to="Ann Lee")
    school.hand_in("late/c.ipynb", 5, name="Cy Fox")
    check("first")
    assert ("the plain worksheet" in check("late").out, cells()) == (True, ["2", "missing", "not marked"])
    assert "No mark yet" in page("Cy Fox")


def test_a_doubt_lasts_until_it_is_settled(school, check):
    school.hand_in("first/Bob Rai.ipynb", 2)
    school.hand_in("late/a.ipynb", 3, name="Ann Lee")
    check("first")
    assert "see in/first/Bob Rai.ipynb" in check("late").out
    assert ("The nearest name is Bob Ray" in page("_teacher"), "nothing" in page("Bob Ray")) == (True, False)
    check("first", "--whose", "Rai=Bob Ray")
    assert ("The nearest name" in page("_teacher"), cells()) == (False, ["3", "2", "missing"])


def test_forgetting_the_exercises_takes_no_mark_away(school, check):
    school.hand_in("a.ipynb", 2, name="Ann Lee", ids=FIRST)
    check("")
    school.hand_in("a.ipynb", 1, name="Ann Lee", ids=FIRST[:1], keyless=FIRST[1:])
    assert (check("").status, cells()[0], "2 of 2" in page("Ann Lee")) == (1, "2", True)


def test_two_homeworks_of_one_chapter_are_apart_and_a_whole_chapter_counts_where_it_answers(school, check):
    for name in ("Ann Lee", "Bob Ray", "Cy Fox"):
        school.hand_in(f"first/{name}.ipynb", 1, ids=FIRST)
    school.hand_in("second/Ann Lee.ipynb", 2, ids=SECOND)
    check("first")
    assert (check("second").status, cells()) == (1, ["1,2", "1,missing", "1,missing"])
    assert re.search(r"1\.3, 1\.4</h2>\s*<p>Handed in nothing", page("Bob Ray"))
    school.hand_in("page/Bob Ray.ipynb", 2, day=2, rest="blank")
    school.hand_in("page/Cy Fox.ipynb", 3, day=2, rest="blank")
    check("page")
    assert (cells(), "--only" in page("Cy Fox")) == (["1,2", "2,missing", "2,1"], False)


def test_a_whole_chapter_that_came_first_is_pointed_out_and_can_be_put_right(school, check):
    school.hand_in("page/Cy Fox.ipynb")
    for name in ("Ann Lee", "Bob Ray"):
        school.hand_in(f"sheets/{name}.ipynb", 1, ids=FIRST)
    assert ["again with --only 1.1,1.2" in check(folder).err for folder in ("page", "sheets", "sheets")] == [
        False,
        True,
        False,
    ]
    BOOK.write_text("pupil,exercises 1.1 1.2 out of 2\nAnn Lee,1\nBob Ray,1\nCy Fox,missing\n")
    school.hand_in("page/Cy Fox.ipynb", ids=FIRST)  # as --only cuts it
    check("page", "--only", "1.1,1.2")
    assert cells() == ["1", "1", "2"]


def test_a_mark_that_was_taken_back_leaves_another_column_alone(school):
    Path("term.xlsx").write_bytes(a_school_workbook())
    book = openpyxl.load_workbook("term.xlsx")
    book.active["D1"], book.active["E1"] = "First", "Second"
    book.save("term.xlsx")

    def check(column, *more):
        return school.run("--gradebook", "term.xlsx", "--column", column, *more, path=f"in/{column}").err

    for chapter, column in enumerate(("First", "Second"), 1):
        for name in ("Pupil One", "Pupil Two"):
            school.hand_in(f"{column}/{name}.ipynb", 3, chapter)
        check(column)
    book = openpyxl.load_workbook("term.xlsx")
    book["Plan"].add_chart(BarChart())
    book.save("term.xlsx")
    assert ["took back" in said for said in (check("First", "--whose", "Two="), check("Second"))] == [True, False]


def test_a_column_takes_just_its_own_homework_and_all_of_that(school):
    BOOK.write_text("Name,A,B\nAnn Lee,,\nBob Ray,,\n")
    for path, chapter in (("1/Ann Lee", 1), ("1/Bob Ray", 1), ("2/Ann Lee 1", 1), ("2/Ann Lee", 2), ("3/Bob Ray", 2)):
        school.hand_in(f"{path}.ipynb", chapter=chapter, ids=[f"{chapter}.1", f"{chapter}.2"], day=int(path[0]))
    school.run(*INTO_BOOK, "--column", "A", path="in/1")
    for more in ((), ("--whose", "Lee 1=")):
        school.run(*INTO_BOOK, "--column", "B", *more, path="in/2")
    assert cells() == ["2,2", "2,"]
    school.run(*INTO_BOOK, "--column", "B", "--only", "1.1,1.2,2.1,2.2", path="in/3")
    assert cells() == ["2,4", "2,4"]


def test_without_a_list_a_first_name_gets_nobodys_earlier_work(school):
    school.hand_in("1/a.ipynb", name="Anna Petrova")
    school.hand_in("2/a.ipynb", name="Anna", chapter=2)
    for week in "12":
        school.run(*BACK, path=f"in/{week}")
    assert ("Worksheet 1" in page("Anna"), "Worksheet 1" in page("Anna Petrova")) == (False, True)


def test_two_classes_of_one_workbook_are_kept_apart(school):
    book = openpyxl.Workbook()
    for title, passes in (("7a", 5), ("7b", 2)):
        sheet = book.create_sheet(title)
        for row in (["Name"], ["Ann Lee"], [f"Bob {title.upper()}"]):
            sheet.append(row)
        school.hand_in(f"{title}/Ann Lee.ipynb", passes, day=passes)
    book.save("term.xlsx")
    for title in ("7a", "7b", "7a", "7b"):
        school.run("--gradebook", "term.xlsx", "--sheet", title, path=f"in/{title}")
    assert [openpyxl.load_workbook("term.xlsx")[title]["B2"].value for title in ("7a", "7b")] == [5, 2]


def test_a_homework_of_format_1_is_still_known_after_another_is_marked(school, check):
    BOOK.write_text("pupil,exercises 1.1 1.2 out of 2\nAnn Lee,1\nBob Ray,2\nCy Fox,2\n")
    RECORD.write_text('{"version": 1, "written": {"exercises 1.1 1.2 out of 2": {"Ann Lee": 1, "Bob Ray": 2}}}')
    school.hand_in("second/Bob Ray.ipynb", chapter=2)
    school.hand_in("late/Ann Lee.ipynb")
    for folder in ("second", "late"):
        check(folder)
    assert cells() == ["2,missing", "2,5", "2,missing"]


def test_each_copy_of_a_workbook_has_all_the_marks(school):
    Path("term.xlsx").write_bytes(a_school_workbook(has_a_chart=True))
    for folder, name, chapter in (("a", "Pupil One", 1), ("b", "Pupil Two", 1), ("c", "Pupil Two", 2)):
        school.hand_in(f"{folder}/{name}.ipynb", 3, chapter)
        school.run("--gradebook", "term.xlsx", path=f"in/{folder}")
    rows = list(openpyxl.load_workbook("term (4).xlsx").active.values)
    assert [row[3:] for row in rows[1:3]] == [(3, "missing"), (3, 3)]


def test_a_mark_that_was_taken_back_in_a_copy_stays_out_of_the_next(school):
    Path("term.xlsx").write_bytes(a_school_workbook())
    for path, chapter in (("a/Pupil One", 1), ("a/Pupil Two", 1), ("b/Pupil One", 2)):
        school.hand_in(f"{path}.ipynb", 3, chapter)
    school.run("--gradebook", "term.xlsx", path="in/a")
    book = openpyxl.load_workbook("term.xlsx")
    book["Plan"].add_chart(BarChart())
    book.save("term.xlsx")
    school.run("--gradebook", "term.xlsx", "--whose", "Two=", path="in/a")
    school.run("--gradebook", "term.xlsx", path="in/b")
    assert [openpyxl.load_workbook(f"term ({n}).xlsx").active["D3"].value for n in (2, 3)] == ["missing"] * 2


def test_the_marks_and_pages_of_an_earlier_release_outlast_a_partly_blank_file(school):
    school.hand_in("Pupil 1.ipynb", 1, name="Pupil 1", day=6, rest="blank")
    school.run(*BACK)
    Path("back/_teacher.cardgames.json").unlink()
    Path("back/Pupil 1.html").write_text(earlier := page("Pupil 1").replace("1 of 5", "3 of 5"), encoding="utf-8")
    shutil.copy(SAMPLES / "gradebook-1.csv", BOOK)
    os.utime(shutil.copy(SAMPLES / "gradebook-1.csv.cardgames.json", RECORD), (5 * 86400, 5 * 86400))
    for _ in range(2):
        assert "kept 3" in school.run(*INTO_BOOK, *BACK).err
    assert ("mark is 3" in page("Pupil 1"), page("_earlier/Pupil 1")) == (True, earlier)

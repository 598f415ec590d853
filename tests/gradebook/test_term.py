import os
import shutil
from pathlib import Path
from threading import Event, Thread

import pytest

from cardgames.gradebook.term import lock_of

SAMPLES = Path(__file__).parent.parent / "samples"
BOOK, RECORD, LOCK = Path("book.csv"), Path("book.csv.cardgames.json"), Path(".~lock.book.csv#")
INTO_BOOK = ("--gradebook", "book.csv")


def lines(path=BOOK):
    return path.read_text(encoding="utf-8-sig").splitlines()


def test_a_term_of_marking_wipes_nothing_and_running_it_again_changes_nothing(school):
    flags = (*INTO_BOOK, *school.listing("Pupil 1", "=Pupil 2", "Pupil 3"))
    school.hand_in("1/Pupil 1.ipynb", 4)
    school.hand_in("1/Pupil 3.pdf")
    school.hand_in("2/Pupil 1.ipynb", 3, chapter=2)
    school.hand_in("late/Pupil 2.ipynb", 2)
    for folder in ("in/1", "in/2", "in/late"):
        school.run(*flags, path=folder)
    expected = [
        "pupil,worksheet 1 out of 5,worksheet 2 out of 5",
        "Pupil 1,4,3",
        "'=Pupil 2,2,missing",
        "Pupil 3,not marked,missing",
    ]
    assert lines() == expected
    before = BOOK.read_bytes(), RECORD.read_bytes()
    for folder in ("in/1", "in/2", "in/late"):
        school.run(*flags, path=folder)
        assert (BOOK.read_bytes(), RECORD.read_bytes()) == before


def test_format_1_keeps_a_corrected_mark_and_renews_the_others(school):
    shutil.copy(SAMPLES / "gradebook-1.csv", BOOK)
    shutil.copy(SAMPLES / "gradebook-1.csv.cardgames.json", RECORD)
    for number in (1, 2, 3):
        school.hand_in(f"Pupil {number}.ipynb")
    said = school.run(*INTO_BOOK).err
    assert lines()[1:] == ["Pupil 1,5,=B2*2", "Pupil 2,4,spoke to me", "Pupil 3,excused,"]
    assert "Pupil 1, worksheet 1 out of 5: changed from 3 to 5" in said
    assert "Pupil 2, worksheet 1 out of 5: kept your 4" in said


def test_without_a_class_list_a_new_name_gets_a_row_and_a_misspelled_one_does_not(school):
    BOOK.write_text("Pupil One\nPupil Two\n")
    for name in ("Pupil Three", "Pupl Two", "one, pupil"):
        school.hand_in(f"{len(name)}.ipynb", name=name)
    school.run(*INTO_BOOK)
    assert lines() == ["pupil,worksheet 1 out of 5", "Pupil One,5", "Pupil Two,not marked", "Pupil Three,5"]


@pytest.mark.parametrize(
    ("opening", "separator", "encoding", "end"),
    [("", ";", "cp1251", "\r\n"), ("\ufeff", "\t", "utf-16-le", "\r\n"), ("sep=;\n", ";", "utf-8", "\n")],
)
def test_the_teachers_layout_is_kept(school, opening, separator, encoding, end):
    def saved(*rows):
        return (opening + "".join(row.replace("|", separator) + end for row in rows)).encode(encoding)

    BOOK.write_bytes(saved("7Б", "", "No|Name|Oral", "1|Ученик 2|4,5", "2|Ученик 1|", "|Average|4,5"))
    school.hand_in("Ученик 1.ipynb", 3)
    school.run(*INTO_BOOK)
    assert BOOK.read_bytes() == saved(
        "7Б", "", "No|Name|Oral|worksheet 1 out of 5", "1|Ученик 2|4,5|missing", "2|Ученик 1||3", "|Average|4,5|"
    )


def test_a_name_that_the_code_page_lacks_turns_the_file_into_utf_8(school):
    BOOK.write_bytes("Name\nУченик 1\n".encode("cp1251"))
    school.hand_in("a.ipynb", name="Uczeń 2")
    school.run(*INTO_BOOK)
    assert lines()[1:] == ["Ученик 1,missing", "Uczeń 2,5"]


@pytest.mark.parametrize(
    ("export", "path", "column", "mark"),
    [
        (
            'Student,ID,Section,Cards (77)\n    Points Possible,,,10.00\n"One, Pupil",101,A,{}\n"One, Pupil",102,A,\n',
            "onepupil_101_5001_a.ipynb",
            "cards",
            "6",
        ),
        (
            "Identifier;Full name;Grade;Maximum Grade;Grade can be changed\nParticipant 101;Pupil One;{};12,50;Yes\n",
            "Pupil One_101_assignsubmission_file/a.ipynb",
            "Grade",
            "7,5",
        ),
        ("Last name,First name,Homework\nOne,Pupil,{}\n", "Pupil One.ipynb", "Homework", "3"),
    ],
)
def test_a_platforms_export_gets_the_mark_in_its_own_column_and_nothing_else(school, export, path, column, mark):
    BOOK.write_text(export.format(""))
    school.hand_in(path, 3)
    school.hand_in("stranger.ipynb", name="A Stranger")
    school.run(*INTO_BOOK, "--column", column)
    assert BOOK.read_text() == export.format(mark)


@pytest.mark.parametrize("row", ["Ann Lee,3,4,was ill", "Ann Lee,absent,4,was ill", "Ann Lee,B-,A,Ill", "Lee,,,ill"])
def test_a_remark_past_the_last_heading_stays_in_its_cell(school, row):
    BOOK.write_text(f"Name,test 1,test 2\n{row}\n")
    school.hand_in("a.ipynb", name=row.partition(",")[0])
    school.run(*INTO_BOOK)
    assert lines() == ["Name,test 1,test 2,,worksheet 1 out of 5", f"{row},5"]


@pytest.mark.parametrize("points", ["Points", "Баллы"])
def test_a_row_or_column_of_points_is_not_full_marks(school, points):
    BOOK.write_text(f"Name,{points},Cards\n{points},20,20\nPupil 1,,\n", encoding="utf-8")
    school.hand_in("Pupil 1.ipynb", 4)
    for column in (points, points, "Cards"):
        school.run(*INTO_BOOK, "--column", column)
    assert lines()[2] == "Pupil 1,4,4"


def test_two_worksheets_are_not_put_into_one_column(school):
    BOOK.write_text("Name,Mark\nPupil 1,\n")
    school.hand_in("Pupil 1/a.ipynb")
    school.hand_in("Pupil 1/b.ipynb", chapter=2)
    run = school.run(*INTO_BOOK, "--column", "Mark")
    assert (run.status, "--only" in run.err, lines()[1]) == (1, True, "Pupil 1,")


def test_the_order_of_namesakes_rows_is_not_trusted(school):
    BOOK.write_text("Name\nPupil 1\nPupil 1\n")
    school.hand_in("a.ipynb", issued_to="Pupil 1 (2)")
    flags = (*INTO_BOOK, *school.listing("Pupil 1", "Pupil 1"))
    assert "Several rows could be Pupil 1 (2)" in school.run(*flags).err
    BOOK.write_text("Name\nPupil 1 (2)\nPupil 1 (1)\n")
    school.run(*flags)
    assert lines()[1:] == ["Pupil 1 (2),5", "Pupil 1 (1),missing"]


@pytest.mark.parametrize(
    ("file", "content", "flags", "cause"),
    [
        (LOCK, "", INTO_BOOK, "open in a spreadsheet"),
        (Path("~$book.csv"), "", ("--csv", "book.csv"), "open in a spreadsheet"),
        (RECORD, '{"version": 3}', INTO_BOOK, "newer version"),
        (RECORD, "[", INTO_BOOK, "damaged"),
        (BOOK, "1,2\n3,4", INTO_BOOK, "no column of names"),
        (BOOK, "Young Person,test 1\nPupil 1,3\nPupil 2,4", INTO_BOOK, "no column of names"),
        (BOOK, "Name,A 1,A 2", (*INTO_BOOK, "--column", "A"), "exactly one heading"),
        (BOOK, "Name", (*INTO_BOOK, "--column", "Name"), "exactly one heading"),
        (BOOK, "Name,Maximum Grade", (*INTO_BOOK, "--column", "Max"), "exactly one heading"),
        (BOOK, "Name,A,B\nLee,Ann,3,4", INTO_BOOK, "Row 2 of book.csv has more cells"),
        (BOOK, "", (*INTO_BOOK, "--csv", "book.csv"), "would overwrite"),
        (BOOK, "pupil,worksheet 1 out of 5\nPupil 1,4", ("--csv", "book.csv"), "would overwrite"),
        (BOOK, "file,exercise 1.1,passed,out of,notes,mine", ("--csv", "book.csv"), "would overwrite"),
        (BOOK, "file,passed,out of,notes\na,0,,,my remark", ("--csv", "book.csv"), "would overwrite"),
        (BOOK, "", ("--csv", "in/a.ipynb"), "would overwrite"),
        (BOOK, "", ("--gradebook", "book.ods"), "save it as CSV"),
        (BOOK, "", ("--column", "A"), "needs --gradebook"),
    ],
)
def test_what_would_keep_the_marks_from_being_saved_is_found_before_the_marking(school, file, content, flags, cause):
    school.hand_in("a.ipynb", name="Pupil 1")
    file.write_text(content)
    school.during_the_marking = pytest.fail
    run = school.run(*flags)
    assert (run.status, cause in run.err) == (2, True)


def test_a_gradebook_that_was_edited_and_left_open_during_the_marking_loses_nothing(school):
    school.hand_in("a.ipynb", name="Pupil 1")
    school.during_the_marking = lambda: (BOOK.write_text("Name,Oral\nPupil 1,4\n"), LOCK.touch())
    run = school.run(*INTO_BOOK)
    assert (run.status, "book (2).csv" in run.err, lines()[1]) == (2, True, "Pupil 1,4")
    assert lines(Path("book (2).csv"))[1] == "Pupil 1,4,5"


@pytest.mark.parametrize("flag", ["--gradebook", "--csv"])
def test_an_edit_that_cannot_be_read_is_not_overwritten(school, flag):
    edit = 'Name,Oral\nPupil 1,"good\n'
    school.hand_in("a.ipynb", name="Pupil 1")
    school.during_the_marking = lambda: BOOK.write_text(edit)
    run = school.run(flag, "book.csv")
    assert (run.status, "book (2).csv" in run.err, BOOK.read_text()) == (2, True, edit)
    assert ",5" in lines(Path("book (2).csv"))[1]


def test_a_run_waits_for_another_and_keeps_its_column(school):
    has_read, go_on = Event(), Event()

    def other_run():
        with lock_of(BOOK):
            has_read.set()
            go_on.wait(0.15)
            BOOK.write_text("Name,worksheet 2 out of 5\nPupil 1,3\n")

    other = Thread(target=other_run)
    school.hand_in("a.ipynb", name="Pupil 1")
    school.during_the_marking = lambda: (other.start(), has_read.wait())
    school.run(*INTO_BOOK)
    go_on.set()
    other.join()
    assert lines() == ["Name,worksheet 2 out of 5,worksheet 1 out of 5", "Pupil 1,3,5"]


def test_a_full_disk_leaves_the_old_gradebook_and_still_prints_the_marks(school, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    BOOK.write_text("Name\nPupil 1\n")
    school.hand_in("Pupil 1.ipynb")
    monkeypatch.setattr(os, "fsync", full)
    run = school.run(*INTO_BOOK)
    assert (run.status, "5 of 5" in run.out, lines()) == (2, True, ["Name", "Pupil 1"])
    assert sorted(name for name in os.listdir() if not name.endswith(".lock")) == ["book.csv", "in"]

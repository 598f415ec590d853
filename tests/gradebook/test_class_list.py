import io

import openpyxl
import pytest

from cardgames import BadInput
from cardgames.pupils.class_list import ClassList, read_class
from cardgames.pupils.names import alike, plain
from tests.pupils import zipped


@pytest.fixture
def read(tmp_path):
    def pupils_in(content, **choices):
        (tmp_path / "class.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_class(tmp_path / "class.csv", **choices)[0]

    return pupils_in


@pytest.mark.parametrize(
    "content",
    [
        "Pupil One\nPupil Two",
        "\ufeffName\r\nPupil One\r\n\r\nPupil Two\r\n,\r\n",
        "Class 7B\nPupil One\nPupil Two",
        "Spring;;\n;;\nNo;Name;Mark\n1;Pupil One;4,5\n2;Pupil Two;3,5\n;Total;8",
        "Maths 7B\n\nPupil One\n\nPupil Two",
        "Spring\n1;Pupil One\n2;Pupil Two",
        "1. Pupil One\n2) Pupil Two",
        "sep=|\nName|Seat\nPupil One|1\nPupil Two|2",
        "Name\tSeat\nPupil One\t1\nPupil Two\t2".encode("utf-16"),
        '"One, Pupil"\n"Two, Pupil"',
        "One, Pupil\nTwo, Pupil",
        "Name,Seat\nOne, Pupil,1\nPupil Two,2",
        "Name;Seat\nOne, Pupil;1\nTwo, Pupil;2",
        "Email,Last name,First name\n1@example.org,One,Pupil\n2@example.org,Two,Pupil",
        "Surname,Name\nOne,Pupil\nTwo,Pupil",
        "Pupil One,absent\nPupil Two,present",
        "Pupil One,absent\nPupil Two,5",
        "№;Ф.И.О. обучающегося\n1;Pupil One\n2;Pupil Two\n;\n;Классный руководитель: Третий У.\n;Всего: 2 человека",
        "№;Фамилия И.О.\n1;Pupil One\n2;Pupil Two",
        "Фамилия И.О.\nPupil One\nPupil Two\nКлассный руководитель Третий У.У.\nВсего 2 человека",
        "№;ФИО ребёнка;ФИО родителя\n1;Pupil One;Adult One\n2;Pupil Two;Adult Two",
        "№;ФИО родителя;ФИО ребёнка\n1;Adult One;Pupil One\n2;Adult Two;Pupil Two",
        "Nr.;Kind\n1.;Pupil One\n2.;Pupil Two\n\n;Adult One",
        "No,Who\n,Girls\n1,Pupil One\n,Young Men\n1,Pupil Two",
        "Red Team\n1. Pupil One\nBlue Team\n1. Pupil Two",
        "1;Pupil One\n;Pupil Two\n;Signed",
        "Girls\nPupil One\n\nBoys\nPupil Two",
        "Girls:\nPupil One\nBoys:\nPupil Two\n2 pupils",
        "Group A\nPupil One\nGroup B\nPupil Two\n# from the office\nTeacher Adult One",
        "Список учеников\nPupil One\nPupil Two",
        "Child,test 1\nPupil One,3\nPupil Two,4",
        "Name;Class\nPupil One;8A\nName;Class\nPupil Two;8B",
        "Pupil One;Adult One\nPupil Two;Adult One",
        'Student,ID,Section\n    Points Possible,,\n"One, Pupil",1,A\n"Two, Pupil",2,A\n"Student, Test",3,A',
    ],
)
def test_every_layout_gives_the_same_two_pupils(read, content):
    assert [plain(pupil.name) for pupil in read(content)] == ["one pupil", "pupil two"]


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "utf-8", "utf-16"])
@pytest.mark.parametrize("content", ["Список 7Б\n№;Фамилия;Имя\n1;Четвёртый;Ученик", "Ф.И.О.\nЧетвёртый Ученик"])
def test_russian_headers_and_code_pages(read, content, encoding):
    (pupil,) = read(content.encode(encoding))
    assert (pupil.name, plain(pupil.name)) == ("Четвёртый Ученик", plain("ученик четвертый"))


def test_western_accents_are_not_taken_for_cyrillic(read):
    assert [pupil.name for pupil in read("Élève 1\nSchüler 2".encode("cp1252"))] == ["Élève 1", "Schüler 2"]


def test_namesakes_are_told_apart_by_an_id_or_else_by_their_order(read):
    assert [pupil.key for pupil in read("Name,ID\nPupil 1,72\nPupil 2,5\nPupil 1,31")] == [
        "Pupil 1 (72)",
        "Pupil 2",
        "Pupil 1 (31)",
    ]
    assert [pupil.key for pupil in read("Pupil 1\nPupil 1")] == ["Pupil 1 (1)", "Pupil 1 (2)"]
    assert len({pupil.key for pupil in read("Pupil 1\nPupil 1\nPupil 1 (2)")}) == 3


def test_file_names_are_safe_and_distinct(read):
    names = [
        pupil.file_name for pupil in read("Name\n../a/b\nA:B c\nCON\n_teacher\n-rf\n" + "я" * 200 + "\n" + "я" * 199)
    ]
    assert names == ["a b", "A B c", "(CON)", "teacher", "rf", "я" * 60, "я" * 60 + "_"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped([("xl/workbook.xml", b"")]), "save it as CSV"),
        (zipped([("xl/workbook.xml", b" " * 60 * 2**20)]), "too large"),
        ("Pupil One;Adult One\nPupil Two;Adult Two", r"column A \(Pupil One\) and in column B"),
        ("", "no pupils"),
        ("Name\n\n", "no pupils"),
        ('Pupil 1\n"Pupil 2\nPupil 3', "row 2 .* never closed"),
        ("x" * 201, "longer than 200"),
        ("\n".join(f"Pupil {n}" for n in range(1001)), "more than 1,000 pupils"),
        ("a\n" * 5001, "5,000 rows"),
        ("a," * 2001, "2,000 columns"),
        ("a\n" * 2**22, "5 MB"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_what_is_no_class_list_gets_a_sentence(read, content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_a_short_list_in_two_alphabets_is_not_taken_for_an_old_code_page(read):
    assert [pupil.name for pupil in read("Dupont Élise\nЛи Ян\nMüller Zoë".encode())][:2] == ["Dupont Élise", "Ли Ян"]


@pytest.mark.parametrize("name", ["Anna List", "#1 Fan", "Madonna", "Ян Год", "anna list", "Mark Total", "Lea Parent"])
@pytest.mark.parametrize("layout", ["{}\nAnn Lee\nBob Ray", "Ann Lee\nBob Ray\n{}", "1;{}\n2;Ann Lee\n3;Bob Ray"])
def test_no_pupil_vanishes_for_their_name(read, name, layout):
    assert {pupil.name for pupil in read(layout.format(name))} == {name, "Ann Lee", "Bob Ray"}


def test_every_row_that_is_passed_over_is_named(tmp_path):
    (path := tmp_path / "a.csv").write_text("Class 8B\nNo;Name\n1;Pupil One\n2;\n\n;Adult One\n;Total: 1")
    assert [note.en for note in read_class(path)[1]] == [
        f"{path}: 1 pupil.",
        "Passed over row 1, 'Class 8B': a title.",
        "Passed over row 2, 'No · Name': a heading.",
        "Passed over row 4, '2': it has no name.",
        "Passed over row 6, 'Adult One': it has no number, as the pupils have.",
        "Passed over row 7, 'Total: 1': a total or a remark.",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Фамилия Имя;Класс\nPupil One;8А\nPupil One;8Б\nPupil Two;8Б",
        "Pupil One;8А\nPupil One;8 «Б»\nPupil Two;8 «Б»",
        "8А класс\n1;Pupil One\n8Б класс\n1;Pupil One\n2;Pupil Two",
    ],
)
def test_a_class_takes_its_own_pupils_from_a_list_of_two(read, content):
    assert len(read(content)) == 3
    assert [pupil.key for pupil in read(content, class_name="8б")] == ["Pupil One", "Pupil Two"]
    assert [pupil.key for pupil in read(content, class_name="8A")] == ["Pupil One"]
    with pytest.raises(BadInput, match="lists the classes '8А"):
        read(content, class_name="9В")


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.lstrip("_"))
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_gives_the_sheet_that_is_meant_or_says_which_there_are(read):
    one, two = [[], ["No", "Name"], [1, "Pupil One"], [2.0, "Lee, Ann"]], [["Name"], ["Pupil Two"]]
    same = workbook(Notes=[["Bring two packs"]], Autumn=one, Spring=one)
    assert [pupil.name for pupil in read(same)] == ["Pupil One", "Lee, Ann"]
    both = workbook(_8A=one, _8B=two)
    assert read(both, sheet="8B") == read(both, class_name="8b") == read("Pupil Two")
    for choices, cause in (({}, "sheets '8A', '8B'; name the one"), ({"sheet": "9"}, "no sheet '9'")):
        with pytest.raises(BadInput, match=cause):
            read(both, **choices)
    with pytest.raises(BadInput, match="cannot be read as a table"):
        read(both[:-30])


def test_the_teacher_corrects_the_column_and_the_rows():
    found = ClassList.of(b"Class 7B\nAdult One;Pupil One\nAdult Two;Pupil Two", "a.csv")
    found.column, found.corrected = 1, {0: True, 2: False}
    assert [pupil.name for pupil in found.roster().rows] == ["Class 7B", "Pupil One"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Lee Ann", ["Ann Lee"]),
        ("Петров Петр", ["Петров Пётр Петрович"]),
        ("Petrov_Petr", ["Петров Пётр Петрович"]),
        ("Иванова А.", ["Иванова Анна"]),
        ("Ивaнова Анна", ["Иванова Анна"]),
        ("Pupil 2", []),
        ("Bob Lee", []),
        ("A", []),
    ],
)
def test_names_that_are_alike(typed, meant):
    assert alike(typed, ["Ann Lee", "Петров Пётр Петрович", "Иванова Анна", "Иванов Борис", "Pupil 1"]) == meant

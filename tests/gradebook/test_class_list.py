import pytest

from cardgames import BadInput
from cardgames.gradebook.class_list import plain, read_class
from tests.pupils import zipped


@pytest.fixture
def read(tmp_path):
    def pupils_in(content):
        (tmp_path / "class.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_class(tmp_path / "class.csv")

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

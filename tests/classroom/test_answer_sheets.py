"""The answers as downloads, read by the gradebook."""

import time

import pytest

from cardgames.classroom import answer_sheets, erasing, people, questions
from cardgames.classroom.typed_question import typed_question
from cardgames.files.spreadsheet import csv_bytes, read_table
from cardgames.gradebook.register import Register
from cardgames.gradebook.term import Gradebook
from cardgames.pupils.class_list import read_class
from cardgames.pupils.names import tidy
from cardgames.pupils.roster import roster_of
from tests.classroom.asking import send


@pytest.fixture
def answered(room):
    """Three pupils who typed their own names have answered three questions, and a fourth was withdrawn."""
    store = room.store
    store.run("UPDATE class SET name = '8Б'")
    for name in ("anna smith", "Петр Семенов", "=Ninja()"):
        room.join(name)
    question = send(room, "3.1")
    for pupil, typed in enumerate(("1/8", "13 %", "0,5"), 1):
        questions.answer(store, pupil, question, typed)
    questions.send_typed(store, typed_question("choice", "=Why?", "+one\n*@two"), after=1)
    questions.answer(store, 1, 2, 0)
    questions.answer(store, 2, send(room, "1d"), [10, 10, 20])
    questions.answer(store, 1, send(room, "2a"), 0)
    questions.withdraw(store, 4)
    return store


def saved(path, rows, separator=","):
    path.write_bytes(csv_bytes(rows, separator))
    return path


def test_each_answer_is_a_row_that_a_spreadsheet_takes_for_data(answered, tmp_path):
    heading, *rows = read_table(
        saved(tmp_path / "a.csv", answer_sheets.table_of_answers(answered, "en", ";"), ";")
    ).rows
    assert heading[:6] == ["class", "question", "date", "kind", "source", "text"]
    assert rows[0][:5] == ["8Б", "1", time.strftime("%Y-%m-%d", time.localtime(1000)), "exercise", "3.1"]
    assert rows[3][3:6] == ["typed", "", "'=Why?"]
    assert [row[6:] for row in (heading, *rows)] == [
        ["pupil", "answer", "number", "truth", "right"],
        ["'=Ninja()", "0,5", "0,5", "12.5%", "0"],
        ["anna smith", "1/8", "0,125", "12.5%", "1"],
        ["Петр Семенов", "13 %", "0,13", "12.5%", "1"],
        ["anna smith", "'+one", "", "'@two", "0"],
        ["Петр Семенов", "25% · 25% · 50%", "", "42% · 23% · 36%", ""],
    ]


@pytest.mark.parametrize("separator", ",;")
def test_the_gradebook_matches_every_name_once_the_teacher_has_renamed_a_nickname(answered, tmp_path, separator):
    listed = ["Smith, Anna", "Семёнов Пётр Ильич", "O'Neil, Kim"]
    register = Register(read_class(saved(tmp_path / "class.csv", [["Name"], *zip(listed)]))[0])

    def matched():
        path = saved(tmp_path / "answers.csv", answer_sheets.table_of_answers(answered, "en", separator), separator)
        table = read_table(path)
        roster = roster_of(table, path)
        assert len(roster.rows) == 5
        names = (tidy(table.rows[row][roster.columns.names[0]]) for row in roster.rows.values())
        return {name: [pupil.name for pupil in register.named(name)] for name in names}

    assert matched() == {"anna smith": [listed[0]], "Петр Семенов": [listed[1]], "=Ninja()": []}
    people.rename(answered, 3, "Kim O'Neil")
    assert matched() == {"anna smith": [listed[0]], "Петр Семенов": [listed[1]], "Kim O'Neil": [listed[2]]}

    path = saved(tmp_path / "term.csv", answer_sheets.table_of_pupils(answered), separator)
    before, gradebook = read_table(path).rows, Gradebook(path)
    gradebook.enter([], register)
    gradebook.save(path)
    assert read_table(path).rows == before  # It found everybody, and so added no row.
    assert before == [
        ["pupil", "class", "answered", "right", "question 1 (3.1)", "question 2", "question 3 (1d)"],
        ["anna smith", "8Б", "2", "1", "1", "0", ""],
        ["Kim O'Neil", "8Б", "1", "0", "0", "", ""],
        ["Петр Семенов", "8Б", "2", "1", "1", "", ""],
    ]


def test_removing_a_pupil_changes_no_answer_and_erasing_takes_only_the_name(answered):
    before = answer_sheets.table_of_answers(answered, "en", ",")
    people.remove(answered, 3)
    assert answer_sheets.table_of_answers(answered, "en", ",") == before
    erasing.erase(answered, 3)
    before[1][6] = ""
    assert answer_sheets.table_of_answers(answered, "en", ",") == before


def test_a_prediction_is_answered_and_never_marked(room, answered):
    for source, guesses in {"3a": ["1/3", "1/2"], "2a": [2, 0]}.items():
        question = send(room, source)
        for pupil, guess in enumerate(guesses, 1):
            questions.answer(answered, pupil, question, guess)
    rows = answer_sheets.table_of_pupils(answered)
    assert [[*row[2:4], *row[-2:]] for row in rows[2:]] == [[4, 1, None, None]] * 2
    assert [row[-1] for row in answer_sheets.table_of_answers(answered, "en", ",")[-4:]] == [None] * 4

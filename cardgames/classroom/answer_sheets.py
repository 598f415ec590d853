"""Answers and attendance as tables, under the pupils' names as they are now. A withdrawn question is left out."""

from decimal import Decimal
from typing import Any

from cardgames.classroom import attendance, lessons, people, questions
from cardgames.classroom.questions import Asked
from cardgames.classroom.store import Store
from cardgames.classroom.stored_questions import kind_of
from cardgames.files.spreadsheet import for_a_cell
from cardgames.questions.forms import Amount


def table_of_answers(store: Store, lang: str, separator: str) -> list[list[object]]:
    """A row for each answer."""
    heading = ["class", "question", "date", "kind", "source", "text", "pupil", "answer", "number", "truth", "right"]
    rows: list[list[object]] = [[*heading]]
    for asked in _counted(store):
        question = asked.question
        about = [kind_of(question), question.id or None, question.text.words(lang)]
        for _, name, given, time in questions.answers(store, asked.id):
            value = (
                for_a_cell(Decimal(f"{asked.form.read(given):.12g}"), separator)
                if isinstance(asked.form, Amount)
                else None
            )
            said = [name, asked.in_words(given, lang), value, asked.truth_in_words(lang), _mark(asked, given)]
            rows.append([store.settings["name"], asked.id, lessons.date_of(time), *about, *said])
    return rows


def table_of_pupils(store: Store) -> list[list[object]]:
    """A row for each pupil in the class, which is the shape of a class list and of a gradebook."""
    asked = _counted(store)
    marks = [{pupil: _mark(each, given) for pupil, _, given, _ in questions.answers(store, each.id)} for each in asked]
    names = (f"question {each.id}" + (f" ({each.question.id})" if each.question.id else "") for each in asked)
    rows: list[list[object]] = [["pupil", "class", "answered", "right", *names]]
    for pupil in people.pupils(store):
        own = [each.get(pupil["id"]) for each in marks]
        answered = sum(pupil["id"] in each for each in marks)
        rows.append([pupil["name"], store.settings["name"], answered, own.count(1), *own])
    return rows


def table_of_attendance(store: Store) -> list[list[object]]:
    """A row for each pupil, and a column for each lesson: 1 for present, 0 for absent."""
    held, came = lessons.held(store), attendance.history(store)
    rows: list[list[object]] = [["pupil", "class", "present", "absent", *(f"{each.date} {each.time}" for each in held)]]
    for pupil in people.pupils(store):
        own = [None if (known := came.get((each.id, pupil["id"]))) is None else int(known) for each in held]
        rows.append([pupil["name"], store.settings["name"], own.count(1), own.count(0), *own])
    return rows


def _counted(store: Store) -> list[Asked]:
    return [question for question in questions.asked(store) if not question.withdrawn]


def _mark(asked: Asked, given: Any) -> int | None:
    is_right = None if asked.question.is_prediction else asked.is_right(given)  # A guess is not marked.
    return None if is_right is None else int(is_right)

"""The class's answers as tables, under the pupils' names as they are now. A withdrawn question is left out."""

import time
from decimal import Decimal
from typing import Any

from cardgames.classroom import people, questions
from cardgames.classroom.questions import Question
from cardgames.classroom.store import Store
from cardgames.questions.answer_forms import Amount


class _WithComma(Decimal):
    """Where a semicolon parts the columns, a spreadsheet would take 13.5 for a date."""

    def __str__(self) -> str:
        return super().__str__().replace(".", ",")


def table_of_answers(store: Store, lang: str, separator: str) -> list[list[object]]:
    """A row for each answer."""
    heading = ["class", "question", "date", "kind", "source", "text", "pupil", "answer", "number", "truth", "right"]
    rows: list[list[object]] = [[*heading]]
    number = _WithComma if separator == ";" else Decimal
    for question in _counted(store):
        wording, date = question.wording, time.strftime("%Y-%m-%d", time.localtime(question.sent))
        asked = [store.settings["name"], question.id, date, wording.kind, question.source, wording.text.words(lang)]
        truth = question.solution and question.solution.in_words(wording, lang)
        for _, name, given in questions.answers(store, question.id):
            value = number(f"{wording.form.read(given):.12g}") if isinstance(wording.form, Amount) else None
            rows.append([*asked, name, wording.in_words(given, lang), value, truth, _mark(question, given)])
    return rows


def table_of_pupils(store: Store) -> list[list[object]]:
    """A row for each pupil in the class, which is the shape of a class list and of a gradebook."""
    asked = _counted(store)
    marks = [{pupil: _mark(each, given) for pupil, _, given in questions.answers(store, each.id)} for each in asked]
    names = (f"question {each.id}" + (f" ({each.source})" if each.source else "") for each in asked)
    rows: list[list[object]] = [["pupil", "class", "answered", "right", *names]]
    for pupil in sorted(people.pupils(store), key=lambda row: row["name"].casefold()):
        own = [each.get(pupil["id"]) for each in marks]
        answered = sum(pupil["id"] in each for each in marks)
        rows.append([pupil["name"], store.settings["name"], answered, own.count(1), *own])
    return rows


def _counted(store: Store) -> list[Question]:
    return [question for question in questions.asked(store) if not question.withdrawn]


def _mark(question: Question, given: Any) -> int | None:
    if question.solution is None or question.wording.kind == "prediction":  # A guess is not marked.
        return None
    is_right = question.solution.is_right(question.wording, given)
    return None if is_right is None else int(is_right)

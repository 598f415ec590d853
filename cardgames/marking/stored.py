"""A marked file as JSON, so that it need never be run again. Its exercises are kept without their keys."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from cardgames.book import contents
from cardgames.language import Text
from cardgames.marking.handins import HandIn
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.questions.keys import NOTHING
from cardgames.questions.question import Question
from cardgames.questions.verdicts import Verdict, packed, text_in, unpacked, words_of
from cardgames.worksheets.copies import copy_of, exercise_from
from cardgames.worksheets.sheet import Sheet


def as_stored(file: MarkedFile) -> dict[str, Any]:
    def mark(each: Mark) -> dict[str, Any]:
        id = each.exercise or ""
        verdict = Verdict(each.status, each.reason, file.cases.get(id, ()), mistake=file.mistakes.get(id, ""))
        return {"exercise": each.exercise, "answer": file.answers.get(id, ""), **packed(verdict)}

    sheet = file.sheet and {
        **{name: getattr(file.sheet, name) for name in ("name", "issued_to", "cards")},
        "exercises": [copy_of(each) if each.is_own else each.id for each in file.sheet.exercises],
    }
    workings = {id: words_of(text) for id, text in workings_in(file).items()}
    return {
        "sheet": sheet,
        "marks": list(map(mark, file.marks)),
        "notes": list(map(words_of, file.notes)),
        "workings": workings,
    }


def from_stored(data: Mapping[str, Any], handin: HandIn) -> MarkedFile:
    sheet = None
    if kept := data["sheet"]:
        exercises = tuple(exercise_as_issued(each, kept["cards"]) for each in kept["exercises"])
        sheet = Sheet(exercises, kept["name"], kept["issued_to"], kept["cards"])
    verdicts = {each["exercise"]: unpacked(each) for each in data["marks"]}
    return MarkedFile(
        handin,
        sheet,
        [Mark(handin.label, id, each.status, each.text) for id, each in verdicts.items()],
        answers={each["exercise"]: each["answer"] for each in data["marks"] if each["answer"]},
        cases={id: each.case for id, each in verdicts.items() if each.case},
        mistakes={id: each.mistake for id, each in verdicts.items() if each.mistake},
        notes=list(map(text_in, data["notes"])),
        workings={id: text_in(words) for id, words in data["workings"].items()},
    )


@lru_cache(maxsize=2048)
def exercise_as_issued(written: str, cards: str) -> Question:
    """From one of the book's ids, or from the copy of a teacher's exercise."""
    exercise = exercise_from(written)
    return exercise if exercise.is_own else contents.version_of(exercise, cards)


def workings_in(file: MarkedFile) -> dict[str, Text]:
    """What a right answer earns: its lesson, and how to get there."""
    passed, found = {each.exercise for each in file.marks if each.status == "passed"}, dict(file.workings)
    for each in file.sheet.exercises if file.sheet else ():
        if each.key and each.id in passed:
            found[each.id] = _paragraphs(each.key.lesson, each.working or NOTHING)
    return found


def _paragraphs(*texts: Text) -> Text:
    return Text.each(lambda lang: "\n\n".join(filter(None, (each.words(lang) for each in texts))))


def with_answers_of(file: MarkedFile, others: Mapping[str, MarkedFile], note: Text) -> MarkedFile:
    """`others` has, by exercise, the file whose answer and mark take the place of this one's."""

    def merged(field: str) -> dict[str, Any]:
        theirs = {id: getattr(others.get(id, file), field) for id in (mark.exercise or "" for mark in file.marks)}
        return {id: each[id] for id, each in theirs.items() if id in each}

    marks = {id: mark for id, other in others.items() for mark in other.marks if mark.exercise == id}
    return MarkedFile(
        file.handin,
        file.sheet,
        [marks.get(mark.exercise or "", mark) for mark in file.marks],
        merged("answers"),
        merged("cases"),
        merged("mistakes"),
        [*file.notes, note],
        merged("workings"),
    )


def cut_down(file: MarkedFile, ids: tuple[str, ...]) -> MarkedFile:
    """The marks of just these exercises. One that the file lacks is blank."""
    marks = {each.exercise: each for each in file.marks}
    sheet = file.sheet and replace(file.sheet, exercises=tuple(each for each in file.sheet.exercises if each.id in ids))
    return replace(
        file, sheet=sheet, marks=[marks.get(id) or Mark(file.handin.label, id, "blank", NOTHING) for id in ids]
    )

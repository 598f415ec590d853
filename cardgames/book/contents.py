"""The book's chapters and questions. A chapter's file is imported when it is first wanted."""

import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from numbers import Real
from pathlib import Path

from cardgames.book.chapter import Chapter
from cardgames.book.versions import MOST_VERSIONS, Luck
from cardgames.language import BadInput, Text, quoted
from cardgames.questions.question import ID, Question, chapter_of, in_order

NUMBERS = sorted(int(file.stem.removeprefix("chapter_")) for file in Path(__file__).parent.glob("chapter_*.py"))

NO_SUCH_EXERCISE = Text("There is no exercise {given}; they run from {first} to {last}.")
NO_SUCH_CHAPTER = Text("There are no exercises for chapter {given}; chapters {first} to {last} have them.")
NO_SUCH_PREDICTION = Text('There is no prediction {given}; each has its chapter and a letter, such as "4a".')


def chapter(number: int) -> Chapter:
    found: Chapter = import_module(f"{__package__}.chapter_{number}").CHAPTER
    return found


def chapters() -> list[Chapter]:
    return list(map(chapter, NUMBERS))


def chapter_in(notebook: str) -> Chapter | None:
    """The chapter whose notebook has this file name."""
    return next((each for each in chapters() if each.notebook == notebook), None)


@cache
def exercises() -> dict[str, Question]:
    return {exercise.id: exercise for each in chapters() for exercise in each.exercises}


def question(id: str) -> Question | None:
    """An exercise or a prediction."""
    if not re.fullmatch(rf"{ID}|[0-9]{{1,3}}[a-z]", id) or chapter_of(id) not in NUMBERS:
        return None
    its = chapter(chapter_of(id))
    return next((each for each in (*its.exercises, *its.predictions) if each.id == id), None)


def find_exercise(given: str | Question) -> Question:
    found = given if isinstance(given, Question) else question(str(given).strip().replace(",", "."))
    if found is None or found.is_prediction:
        raise no_such_exercise(given, exercises())
    return found


def find_prediction(id: object) -> Question:
    found = question(id) if isinstance(id, str) else None
    if found is None or not found.is_prediction:
        raise BadInput(NO_SUCH_PREDICTION, given=quoted(id))
    return found


def exercises_of(number: int) -> list[Question]:
    if isinstance(number, Real) and number in NUMBERS and (found := chapter(int(number)).exercises):
        return list(found)
    having = [each.number for each in chapters() if each.exercises]
    raise BadInput(NO_SUCH_CHAPTER, given=quoted(number), first=having[0], last=having[-1])


def version_of(exercise: Question, cards: str) -> Question:
    """One of the book's exercises as it is for the pupil at place `cards` in a class list, counting from 1."""
    make = getattr(import_module(f"{__package__}.chapter_{exercise.chapter}"), "VERSIONS", {}).get(exercise.id)
    return make(exercise, Luck(exercise.id, (int(cards) - 1) % MOST_VERSIONS)) if make and cards else exercise


def no_such_exercise(given: object, ids: Iterable[str]) -> BadInput:
    known = sorted(ids, key=in_order)
    return BadInput(NO_SUCH_EXERCISE, given=quoted(given), first=known[0], last=known[-1])

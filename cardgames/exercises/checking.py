"""The checks that a worksheet calls."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from cardgames.book.contents import exercises_of, find_exercise, version_of
from cardgames.cards import Hand
from cardgames.language import BadInput, Text, language_code, quoted
from cardgames.questions.forms import Amount
from cardgames.questions.question import Question
from cardgames.questions.verdicts import HEADLINES, SIGNS, WORKING, Status, Verdict, as_html
from cardgames.worksheets.copies import question_from
from cardgames.worksheets.sheet import first_exercises, stamps_in

COLOURS = {"passed": "#2e9b5f", "wrong": "#d98a00", "error": "#d98a00", "blank": "#8a8a8a", "unmarked": "#3b7dd8"}
ALL_RIGHT = Text("All the answers are right. Save, and hand in.")
LEFT_TO_DO = Text("Right so far: {right} of {all}. Left to do:")
TEACHER_MARKS = Text("Your teacher will mark {ids}.")
NOTHING_LEFT = Text("All that this sheet can check is in order. Save, and hand in.")
CELL_CHANGED = Text("The cell that sets up this sheet has been changed; undo the change, or ask for a fresh sheet.")
NOT_ON_THE_SHEET = Text("This sheet has no exercise {given}; it has {ids}.")
NOT_ANSWERS = Text("Give the answers by their names, as `globals()` does, not {given}.")


@dataclass(frozen=True, repr=False)
class Checked:
    """A verdict that shows itself in a notebook. It is true only if the answer is right."""

    exercise: str
    verdict: Verdict
    lang: str

    @property
    def status(self) -> Status:
        return self.verdict.status

    def __bool__(self) -> bool:
        return self.status == "passed"

    def _headline(self) -> str:
        words = HEADLINES[self.status].words(self.lang) if self.status in HEADLINES else ""
        return f"{SIGNS[self.status]} {self.exercise} {words}".rstrip()

    def _working(self) -> str:
        return WORKING(self.lang, working=self.verdict.working) if self.verdict.working else ""

    def __repr__(self) -> str:
        return f"{self._headline()} {self.verdict.words(self.lang)}\n{self._working()}".rstrip()

    def _repr_html_(self) -> str:
        words = as_html(self.verdict.words(self.lang))
        rows = "".join(
            f'<div style="display:inline-block;vertical-align:top;margin:.5em 1.5em 0 0">'
            f"{escape(row.label.words(self.lang))}<br>{Hand(row.cards)._repr_html_(self.lang)}</div>"
            for row in self.verdict.case
        )
        working = self._working() and f'<div style="margin-top:.4em">{as_html(self._working())}</div>'
        style = f"border-left:4px solid {COLOURS[self.status]};padding:.4em .8em"
        return f'<div style="{style}"><div><b>{self._headline()}</b> {words}</div>{working}{rows}</div>'


class NotFinished(AssertionError):
    """Makes `pytest --nbval-lax` fail on a worksheet that is not all right."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines instead of a traceback through our code."""
        return str(self).splitlines()


def check(exercise: str | Question, answer: object, /, *, lang: str = "en") -> Checked:
    """Check one answer. A wrong one raises nothing, so the cells below it still run.

    >>> check("3.1", ...)
    ○ 3.1 Not answered yet.
    """
    lang = language_code(lang)
    found = find_exercise(exercise)
    return Checked(
        found.id, found.judge(found.form.as_meant(answer, lang) if isinstance(found.form, Amount) else answer), lang
    )


def check_worksheet(chapter: int, answers: Mapping[str, object], /, *, lang: str = "en") -> None:
    """Check all of a chapter's answers, found by name in `answers`. Raises AssertionError unless all are right."""
    known = exercises_of(chapter)
    # A sheet of format 1 ends with this call, and has none of the exercises that its chapter gained later.
    first = first_exercises(known[0].chapter)
    given = answers if isinstance(answers, Mapping) else {}
    _check_all([each for each in known if each.id in first or each.name in given or not first], answers, lang)


class Worksheet:
    """What the first cell of a worksheet of format 2 or 3 sets up: the checks of its own exercises.

    `worksheet["10.1"]` is an exercise as this pupil has it, for `widgets.Exercise`.
    """

    def __init__(self, stamp: str, /, *copies: Mapping[str, Any]) -> None:
        try:
            (stated,) = stamps_in(stamp)
            own = {each.id: each for each in map(question_from, copies)}
            self._exercises = {
                id: version_of(find_exercise(id), stated.cards) if stated.is_the_books(id) else own[id]
                for id in stated.ids
            }
        except (ValueError, TypeError, LookupError, AttributeError):
            raise BadInput(CELL_CHANGED) from None

    def __getitem__(self, exercise: str) -> Question:
        if not isinstance(exercise, str) or exercise not in self._exercises:  # As a number, 3.10 would be 3.1.
            raise BadInput(NOT_ON_THE_SHEET, given=quoted(exercise), ids=", ".join(map(repr, self._exercises)))
        return self._exercises[exercise]

    def check(self, exercise: str, answer: object, /, *, lang: str = "en") -> Checked:
        return check(self[exercise], answer, lang=lang)

    def check_worksheet(self, chapter: int, answers: Mapping[str, object], /, *, lang: str = "en") -> None:
        """Takes the chapter only so that every worksheet ends with the same call."""
        _check_all(self._exercises.values(), answers, lang)


def _check_all(exercises: Iterable[Question], answers: Mapping[str, object], lang: str) -> None:
    if not callable(getattr(answers, "get", None)):
        raise BadInput(NOT_ANSWERS, given=quoted(answers))
    results = [check(each, answers.get(each.name, ...), lang=lang) for each in exercises]
    unmarked = [result.exercise for result in results if result.status == "unmarked"]
    lines = [TEACHER_MARKS(lang, ids=", ".join(unmarked))] if unmarked else []
    if left := [repr(result) for result in results if result.status not in ("passed", "unmarked")]:
        count = LEFT_TO_DO(lang, right=sum(map(bool, results)), all=len(results))
        raise NotFinished("\n".join([count, *left, *lines]))
    warnings = dict.fromkeys(each.verdict.warning.words(lang) for each in results if each.verdict.warning)
    print(*lines, (NOTHING_LEFT if unmarked else ALL_RIGHT)(lang), *warnings)

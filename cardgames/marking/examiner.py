"""The marker's side within the Python that runs a pupil's code: a confined kernel, or a browser's worker."""

import io
from collections.abc import Callable
from time import monotonic
from typing import Any

from cardgames.questions.keys import NOTHING
from cardgames.questions.limits import Watch
from cardgames.questions.question import Question
from cardgames.questions.verdicts import Verdict, packed

BEAT_SECONDS = 0.2
MOST_PRINTED = 2000

judge = Question.judge


class Examiner:
    """Runs the marker's own checks. What it finds goes to `report`, as plain data."""

    def __init__(self, tasks: dict[str, Question], report: Callable[[dict[str, Any]], object]) -> None:
        self.tasks, self.printed = tasks, Printed()
        self._report, self._last_report, self._told = report, 0.0, ""
        self._given: dict[str, object] = {}

    def watch(self, names: dict[str, Any]) -> None:
        """`names` are the pupil's variables. Every way to write a check ends in the method that this replaces."""
        self._names = names
        Question.judge = lambda task, answer, *_: self._overhear(task, answer)  # type: ignore[method-assign]

    def stop_watching(self) -> None:
        Question.judge = judge  # type: ignore[method-assign]

    def prove(self, id: str, given: bool, seconds: float) -> None:
        """Judge what the pupil's check was `given`, or else what the answer's name holds."""
        task = self.tasks[id]
        verdict = judge(task, self._given.get(id, ...) if given else self._named(task), Watch(seconds, self._beat))
        self._tell(**packed(verdict))

    def tell_what_was_printed(self) -> None:
        if self._told != (printed := self.printed.getvalue()):
            self._told = printed
            self._tell(printed=printed)

    def _overhear(self, task: Question, answer: object) -> Verdict:
        if task.id in self.tasks:
            self._given[task.id] = answer
            self._tell(asked=task.id, by_name=answer is self._named(self.tasks[task.id]))
        # Code is judged right after this statement, with time of its own. What is said here earns nothing.
        return Verdict("passed", NOTHING) if task.needs_code else judge(task, answer)

    def _named(self, task: Question) -> object:
        return self._names.get(task.name, ...)

    def _beat(self) -> None:
        if monotonic() - self._last_report > BEAT_SECONDS:
            self._tell()

    def _tell(self, **news: object) -> None:
        self._last_report = monotonic()
        self._report(news)


class Printed(io.StringIO):
    """Keeps the beginning, since a pupil tries a function out by printing what it gives."""

    def write(self, text: str) -> int:
        if (room := MOST_PRINTED - self.tell()) >= 0:
            super().write(text if len(text) <= room else text[:room] + "…")
        return len(text)

    def __setattr__(self, name: str, value: object) -> None:
        """IPython would replace `write`, to keep in memory all that is printed."""

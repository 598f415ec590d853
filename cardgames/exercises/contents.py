"""Every exercise, by its id. Ids and answer names are for ever: old worksheets are marked by them."""

from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Protocol

from cardgames.exercises.model import Task
from cardgames.exercises.own.loading import load
from cardgames.exercises.sheet import Sheet
from cardgames.language import BadInput, Text, quoted

CHAPTERS = range(1, 10)
EXERCISES: dict[str, Task] = {
    exercise.id: exercise
    for chapter in CHAPTERS
    for exercise in import_module(f"cardgames.exercises.book.chapter_{chapter}").EXERCISES
}

NO_SUCH_EXERCISE = Text("There is no exercise {given}; they run from {first} to {last}.")
NO_SUCH_CHAPTER = Text("There are no exercises for chapter {given}; chapters 1 to 9 have them.")


class Listed(Protocol):
    """A pupil in a class list."""

    @property
    def name(self) -> str: ...
    @property
    def key(self) -> str: ...


@dataclass(frozen=True)
class Course:
    """What a teacher has set: the book's exercises and those of their `own` file, or `only` some of them."""

    own: Path | None = None
    only: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.own:  # The marker's kernels work in folders of their own.
            object.__setattr__(self, "own", self.own.absolute())

    @cached_property
    def tasks(self) -> dict[str, Task]:
        """Every exercise that the course knows, chosen or not, in order. The teacher's solutions are tried out."""
        known = EXERCISES | (load(self.own, EXERCISES, prove=True) if self.own else {})
        return {id: known[id] for id in sorted(known, key=in_order)}

    @cached_property
    def chosen(self) -> list[Task]:
        """The exercises that were set. In `only`, a chapter's number stands for all of its exercises."""
        tasks = self.tasks.values()
        for word in self.only:
            if not any(word in (task.id, str(task.chapter)) for task in tasks):
                raise no_such_exercise(word, self.tasks)
        return [task for task in tasks if not self.only or {task.id, str(task.chapter)} & set(self.only)]

    @cached_property
    def _own_tasks(self) -> dict[str, Task]:
        """A kernel need not try out again what the marker has."""
        return vars(self).get("tasks") or (load(self.own, EXERCISES, prove=False) if self.own else {})

    def task(self, id: str, cards: str = "") -> Task:
        """An exercise, in the version that `cards` picks."""
        if id in EXERCISES and cards:
            from cardgames.exercises.personal import version_of  # A published book goes without this package.

            return version_of(EXERCISES[id], cards)
        if id in EXERCISES:
            return EXERCISES[id]
        if id not in self._own_tasks:
            raise no_such_exercise(id, EXERCISES | self._own_tasks)
        return self._own_tasks[id]

    def sheets(self, pupils: Sequence[Listed] = ()) -> list[Sheet]:
        """A sheet for each chapter or, given a class, for each pupil and chapter."""
        chapters = [tuple(tasks) for _, tasks in groupby(self.chosen, lambda task: task.chapter)]
        if not pupils:
            return [Sheet(tasks) for tasks in chapters]
        return [
            Sheet(tuple(self.task(task.id, str(place)) for task in tasks), pupil.name, pupil.key, str(place))
            for place, pupil in enumerate(pupils, 1)
            for tasks in chapters
        ]


def in_order(id: str) -> tuple[int, ...]:
    """The key that sorts 3.10 after 3.9, and 10.1 after 9.5."""
    return tuple(map(int, id.split(".")))


def find_exercise(exercise_id: str | Task) -> Task:
    if isinstance(exercise_id, Task):
        return exercise_id
    try:
        return EXERCISES[str(exercise_id).strip().replace(",", ".")]
    except KeyError:
        raise no_such_exercise(exercise_id, EXERCISES) from None


def no_such_exercise(given: object, ids: Iterable[str]) -> BadInput:
    known = sorted(ids, key=in_order)
    return BadInput(NO_SUCH_EXERCISE, given=quoted(given), first=known[0], last=known[-1])


def exercises_of(chapter: int) -> list[Task]:
    if isinstance(chapter, Sized) or chapter not in CHAPTERS:  # An array would be compared number by number.
        raise BadInput(NO_SUCH_CHAPTER, given=quoted(chapter))
    return [exercise for exercise in EXERCISES.values() if exercise.chapter == chapter]

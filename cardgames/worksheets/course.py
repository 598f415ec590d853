"""What a teacher has set: the book's exercises and their own, or only some of them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby
from pathlib import Path
from typing import Protocol

from cardgames.book import contents
from cardgames.questions.question import Question, in_order
from cardgames.worksheets.own_file import load
from cardgames.worksheets.sheet import Sheet


class Listed(Protocol):
    """A pupil in a class list."""

    @property
    def name(self) -> str: ...
    @property
    def key(self) -> str: ...


@dataclass(frozen=True)
class Course:
    own: Path | None = None
    only: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.own:  # The marker's kernels work in folders of their own.
            object.__setattr__(self, "own", self.own.absolute())

    @cached_property
    def teachers(self) -> dict[str, Question]:
        """The exercises in the `own` file. Their solutions are tried out."""
        return load(self.own, prove=True) if self.own else {}

    @cached_property
    def exercises(self) -> dict[str, Question]:
        """Every exercise that the course knows, chosen or not, in order."""
        return {each.id: each for each in with_own(contents.exercises().values(), self.teachers.values())}

    @cached_property
    def chosen(self) -> list[Question]:
        """The exercises that were set. In `only`, a chapter's number stands for all of its exercises."""
        known = self.exercises.values()
        for word in self.only:
            if not any(word in (each.id, str(each.chapter)) for each in known):
                raise contents.no_such_exercise(word, self.exercises)
        return [each for each in known if not self.only or {each.id, str(each.chapter)} & set(self.only)]

    def sheets(self, pupils: Sequence[Listed] = (), versions: Sequence[int] = ()) -> list[Sheet]:
        """A sheet for each chapter or, given a class, for each pupil and chapter."""
        return sheets_of(self.chosen, zip(pupils, versions or count(1), strict=False) if pupils else None)


def sheets_of(exercises: Iterable[Question], issued: Iterable[tuple[Listed, int]] | None = None) -> list[Sheet]:
    chapters = [tuple(its) for _, its in groupby(exercises, lambda each: each.chapter)]
    if issued is None:
        return [Sheet(its) for its in chapters]
    return [
        Sheet(tuple(as_issued(each, str(version)) for each in its), pupil.name, pupil.key, str(version))
        for pupil, version in issued
        for its in chapters
    ]


def as_issued(exercise: Question, cards: str) -> Question:
    return exercise if exercise.is_own else contents.version_of(exercise, cards)


def with_own(books: Iterable[Question], own: Collection[Question]) -> list[Question]:
    """The book grows, and a teacher's file keeps its ids and names. An own 10.1 takes all of that chapter's sheet."""
    ids, names = {each.id for each in own}, {(each.chapter, each.name) for each in own}
    left = (
        each for each in books if not {each.id, f"{each.chapter}.1"} & ids and (each.chapter, each.name) not in names
    )
    # The book has an order of its own, since an exercise that was added later may lead up to an older one.
    return sorted([*left, *sorted(own, key=lambda each: in_order(each.id))], key=lambda each: each.chapter)

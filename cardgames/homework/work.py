"""How a pupil stands with a homework: which attempt counts for each exercise, and for how many points."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardgames.classroom import attempts, lessons
from cardgames.classroom import homework as stored
from cardgames.classroom.attempts import Attempt
from cardgames.classroom.homework import Allowance, Homework, Judgement
from cardgames.classroom.store import Store
from cardgames.gradebook.counting import Version, counted
from cardgames.marking.handins import HandIn
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.marking.stored import from_stored
from cardgames.questions.keys import NOTHING


@dataclass
class Work:
    homework: Homework
    attempts: Sequence[Attempt]
    judgements: Mapping[str, Judgement]
    allowance: Allowance
    may_have_more: bool  # A file in doubt may be theirs.
    today: str

    @cached_property
    def counted(self) -> dict[str, Attempt]:
        """By exercise: the newest attempt that answers it. A homework may come in several files."""
        marked = [each for each in self.attempts if each.statuses and not each.doubt]
        versions = [Version(HandIn(each.label, saved=each.saved), each.statuses or {}) for each in marked]
        return {id: marked[at] for id, at in counted(versions, self.homework.exercises).items()}

    def status(self, id: str) -> str | None:
        return (self.counted[id].statuses or {})[id] if id in self.counted else None

    def attempt_for(self, id: str) -> int | None:
        """The one that a mark by hand is about: where none counts, the last, such as a photo."""
        return self.counted[id].id if id in self.counted else max((each.id for each in self.attempts), default=None)

    def by_hand(self, id: str) -> float | None:
        return self.judgements[id].points if id in self.judgements else None

    def points_for(self, id: str) -> float:
        return float(self.status(id) == "passed") if (given := self.by_hand(id)) is None else given

    def has_changed(self, id: str) -> bool:
        """Since the teacher judged it."""
        return (
            self.by_hand(id) is not None and id in self.counted and self.judgements[id].attempt != self.counted[id].id
        )

    @cached_property
    def points(self) -> float | None:
        """None while there is nothing to go by."""
        by_hand = not self.is_waiting and any(self.by_hand(id) is not None for id in self.homework.exercises)
        has_any = self.counted or by_hand
        return sum(map(self.points_for, self.homework.exercises)) if has_any else None

    @property
    def is_waiting(self) -> bool:
        return any(each.is_waiting for each in self.attempts)

    @property
    def to_judge(self) -> list[str]:
        """Of work that is marked only by hand, every exercise needs a mark."""
        ids = [id for id in self.counted if self.status(id) == "unmarked"] if self.counted else self.homework.exercises
        return [id for id in ids if self.by_hand(id) is None]

    @property
    def due(self) -> str:
        return self.allowance.due or self.homework.due

    @property
    def is_owed(self) -> bool:
        """Until its last day or, with none, its return; and after that while an answer is lacking."""
        is_open = self.today <= self.due if self.due else not self.homework.is_returned
        return is_open or any(self.status(id) in (None, "blank") for id in self.homework.exercises)

    def is_late(self, attempt: Attempt) -> bool:
        """An extension overrules a platform's word."""
        by_its_time = bool(self.due) and lessons.date_of(attempt.saved) > self.due
        return (
            by_its_time
            if attempt.is_late is None
            else bool(attempt.is_late) and (by_its_time or not self.allowance.due)
        )

    @property
    def counts_late(self) -> bool:
        return any(map(self.is_late, {each.id: each for each in self.counted.values()}.values() or self.attempts))

    @property
    def state(self) -> str:
        if self.allowance.is_excused:
            return "excused"
        if self.points is not None:
            return "to judge" if self.to_judge else "marked"
        if self.is_waiting:
            return "waiting"
        if self.may_have_more or any(each.doubt for each in self.attempts):
            return "in doubt"
        return "unreadable" if self.attempts else "missing" if self.due and self.today > self.due else "not yet"

    def grade(self, scale: Sequence[tuple[str, float]]) -> str:
        if self.state != "marked":
            return ""
        share = 100 * (self.points or 0) / len(self.homework.exercises)
        return next((grade for grade, least in scale if share >= least - 1e-9), "")


class Works:
    """`works[homework, pupil]`, of the whole term or of one homework."""

    def __init__(self, store: Store, homework: int | None = None, pupil: int | None = None) -> None:
        self.attempts = attempts.handed_in(store, homework, pupil)
        self._judgements, self._allowances = stored.judgements(store, homework), stored.allowances(store, homework)
        self._theirs: defaultdict[tuple[int, int | None], list[Attempt]] = defaultdict(list)
        for each in self.attempts:
            self._theirs[each.homework, each.pupil].append(each)
        self._suspected = {(each.homework, pupil) for each in self.attempts for pupil in each.suspects}
        self._today, self._made = lessons.date_of(store.now()), dict[tuple[int, int], Work]()

    def __getitem__(self, whose: tuple[Homework, int]) -> Work:
        if (key := (whose[0].id, whose[1])) not in self._made:
            own, allowance = self._theirs.get(key, []), self._allowances.get(key, Allowance())
            # What the teacher said of a file holds only while it is this pupil's.
            about = {None, *(each.id for each in own)}
            said = {id: each for id, each in self._judgements.get(key, {}).items() if each.attempt in about}
            self._made[key] = Work(whose[0], own, said, allowance, key in self._suspected, self._today)
        return self._made[key]


def marked_file(store: Store, attempt: Attempt) -> MarkedFile:
    handin = HandIn(attempt.label, saved=attempt.saved)
    if detail := attempts.detail_of(store, attempt):
        return from_stored(detail, handin)
    return MarkedFile(handin, None, [Mark(attempt.label, None, "error", attempt.trouble or NOTHING)])

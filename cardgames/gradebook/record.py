"""What the marker remembers beside a gradebook, or in a folder of feedback: every file, its pupil and its marks."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from pathlib import Path
from posixpath import basename
from typing import Any, NamedTuple

from cardgames.files.saving import save
from cardgames.gradebook.register import Register, marks_differ
from cardgames.gradebook.results import Ids, Result, choose_versions
from cardgames.language import BadInput, Text
from cardgames.marking.handins import HandIn
from cardgames.marking.stored import as_stored, from_stored
from cardgames.pupils.names import plain
from cardgames.pupils.pupil import Pupil
from cardgames.questions.verdicts import text_in, words_of

# A change that an older release would misread needs a new number here, and a new sample in the tests.
FORMAT = 2

TOO_NEW = Text("{file} comes from a newer version of cardgames; update it to use this gradebook.")
DAMAGED = Text("{file} is damaged; delete it, and every mark in the gradebook will be kept as your own.")
_KEPT = ("written", "columns", "headings", "withdrawn", "sheet", "by_hand", "undated")
_TROUBLE = (ValueError, TypeError, LookupError, AttributeError, RecursionError, SyntaxError)


class Attempt(NamedTuple):
    homework: Ids
    result: Result

    @property
    def handin(self) -> HandIn:
        return self.result.file.handin

    @property
    def owner(self) -> Pupil | None:
        return self.result.pupil if self.result.is_credited else None

    @property
    def key(self) -> object:
        """Marking a file again renews its marks."""
        return self.owner, self.homework, self.handin.label, self.handin.saved


class Standing(NamedTuple):
    before: list[Result]  # the work that counted before this run
    work: list[Result]
    doubts: list[Result]


class Record:
    def __init__(self, path: Path) -> None:
        self.path = path
        data: Any = {"version": FORMAT, "written": {}}
        try:
            data = json.loads(path.read_bytes()) if path.exists() else data
            if data["version"] > FORMAT:
                raise BadInput(TOO_NEW, file=path)
            # By heading and pupil: the mark that was written. A cell that differs from it was corrected by hand.
            self.written: dict[str, dict[str, float]] = {name: dict(each) for name, each in data["written"].items()}
            self.columns: dict[str, str] = dict(data.get("columns", {}))  # each homework's heading, by its ids
            self.headings: list[str] = list(data.get("headings", ()))  # all of them, when it was last saved
            # Pupils' keys and homeworks, whose marks were taken back only in a copy of the gradebook.
            self.withdrawn: list[tuple[str, Ids]] = [(key, tuple(ids)) for key, ids in data.get("withdrawn", ())]
            self.sheet = str(data.get("sheet", ""))  # of a workbook
            self.by_hand: dict[str, str] = dict(data.get("by_hand", {}))  # for feedback: by homework and pupil
            # Format 1 kept no dates: its marks came from work that was no newer than this.
            self.undated: float = float(data.get("undated", path.stat().st_mtime if data["version"] == 1 else 0))
            self._work: list[dict[str, Any]] = [dict(each, ids=tuple(each["ids"])) for each in data.get("work", ())]
        except BadInput:
            raise
        except _TROUBLE:
            raise BadInput(DAMAGED, file=path) from None

    def save(self, path: Path | None = None) -> None:
        data = {
            "version": FORMAT,
            **{name: getattr(self, name) for name in _KEPT},
        }
        save(
            path or self.path,
            json.dumps(data | {"work": self._work}, ensure_ascii=False, sort_keys=True).encode(errors="replace")
            + b"\n",
        )

    def save_the_work(self) -> None:
        """But not what was written, since the marks went into a copy of the gradebook."""
        kept = Record(self.path)
        kept._work, kept.sheet, kept.withdrawn = self._work, self.sheet, self.withdrawn
        kept.save()

    def homeworks(self) -> list[Ids]:
        """One for each pupil who has handed it in, the oldest first."""
        undated = [
            tuple(heading.split()[1:-3])
            for heading, marks in self.written.items()
            if heading.startswith("exercises ") and heading not in self.columns.values()
            for _ in marks
        ]
        credited = dict.fromkeys((each["pupil"], each["ids"]) for each in self._work if "doubt" not in each)
        return [*undated, *(ids for _, ids in credited)]

    def has_work(self, pupil: Pupil, ids: Ids) -> bool:
        return any((each["pupil"], each["ids"]) == (pupil.key, ids) and "doubt" not in each for each in self._work)

    def attempts(self, register: Register) -> list[Attempt]:
        """Every file that was marked before."""

        @cache
        def named(key: str) -> Pupil:
            # With no list to go by, an "Anna" of this week may not be last week's Anna Petrova.
            alike = (one for one in register.named(key) if one in register.listed or plain(one.key) == plain(key))
            found = [one for one in alike if not marks_differ(key, one.key)]
            return found[0] if len(found) == 1 else Pupil(key, key)

        def read(each: dict[str, Any]) -> Attempt:
            handin = HandIn(str(each["label"]), saved=float(each["saved"]), digest=each.get("digest", ""))
            pupil = named(each["pupil"]) if each["pupil"] else None
            result = Result(from_stored(each["file"], handin), pupil, is_settled=bool(each.get("is_settled")))
            if "doubt" in each:
                result.doubt(text_in(each["doubt"]), list(map(named, each["suspects"])))
            return Attempt(each["ids"], result)

        try:
            return list(map(read, self._work))
        except _TROUBLE:
            raise BadInput(DAMAGED, file=self.path) from None

    def add(self, new: Sequence[Attempt], register: Register, left_out: Iterable[HandIn] = ()) -> Standing:
        """The `new` results learn how they stand among all that was ever marked."""
        earlier = self.attempts(register)
        before = [copy(each) for each in _chosen(earlier) if each.counts]
        credited = {_at_its_path(each.handin) for each in earlier if each.result.is_credited}
        # A file that was credited keeps its pupil, until it is given to another or left out.
        new = [each for each in new if each.result.is_credited or _at_its_path(each.handin) not in credited]
        owners = {_at_its_path(each.handin): each.owner for each in new}
        # The teacher's word also reaches a file whose folder has another name by now.
        said = {_anywhere(each.handin): each.owner for each in new if each.result.is_settled}
        said |= dict.fromkeys(map(_anywhere, left_out))

        def stays(each: Attempt) -> bool:
            if (file := _anywhere(each.handin)) in said:
                return each.owner is not None and each.owner == said[file]
            return owners.get(_at_its_path(each.handin), each.owner) == each.owner

        attempts = {each.key: each for each in (*filter(stays, earlier), *new)}.values()
        results = _chosen(attempts)
        done = {(each.pupil, each.homework) for each in results if each.counts}
        of_this_run = set(new)

        def is_over(each: Attempt) -> bool:
            """An earlier doubt is, once everybody whose file it may be has a mark."""
            suspects = {(pupil, each.homework) for pupil in each.result.suspects}
            return bool(suspects) and suspects <= done and each not in of_this_run

        kept = [each for each in attempts if not is_over(each)]
        self._work = list(map(_as_stored, kept))
        doubts = [each.result for each in kept if each.result.in_doubt]
        return Standing(before, [each for each in results if each.counts], doubts)


def attempts_among(results: Iterable[Result]) -> list[Attempt]:
    return [Attempt(each.homework, each) for each in results if each.ids and (each.pupil or each.in_doubt)]


def _at_its_path(handin: HandIn) -> tuple[str, str]:
    return handin.label, handin.digest


def _anywhere(handin: HandIn) -> tuple[str, str, float]:
    return basename(handin.label), handin.digest, handin.saved


def _chosen(attempts: Iterable[Attempt]) -> list[Result]:
    theirs = defaultdict(list)
    for homework, result in attempts:
        if result.is_credited:
            theirs[result.pupil, homework].append(result)
    for versions in theirs.values():
        choose_versions(versions)
    return [each for versions in theirs.values() for each in versions]


def _as_stored(attempt: Attempt) -> dict[str, Any]:
    result, handin = attempt.result, attempt.handin
    row = {
        "pupil": result.pupil and result.pupil.key,
        "ids": attempt.homework,
        **{name: getattr(handin, name) for name in ("label", "saved", "digest")},
        "is_settled": result.is_settled,
        "file": as_stored(result.unfilled or result.file),
    }
    if result.outcome and not result.is_credited:
        row |= {"doubt": words_of(result.outcome), "suspects": [each.key for each in result.suspects]}
    return row


def settled_before(handins: Sequence[HandIn], earlier: Sequence[Result], register: Register) -> dict[str, Pupil]:
    """By label. The teacher need not say twice whose a file is."""
    said = {_at_its_path(each.file.handin): each.pupil for each in earlier if each.is_settled}
    found = {each.label: pupil for each in handins if (pupil := said.get(_at_its_path(each)))}
    return {label: pupil for label, pupil in found.items() if pupil in register.pupils}

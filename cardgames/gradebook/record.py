"""What the marker remembers beside a gradebook, or in a folder of feedback: each pupil's newest work, and its marks."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardgames.book import contents
from cardgames.files.saving import save
from cardgames.gradebook.owners import Owner
from cardgames.gradebook.register import Register, marks_differ
from cardgames.gradebook.results import Result, latest_of
from cardgames.language import BadInput, Text
from cardgames.marking.handins import HandIn
from cardgames.marking.marker import MarkedFile
from cardgames.marking.stored import as_stored, cut_down, from_stored
from cardgames.pupils.pupil import Pupil
from cardgames.questions.question import chapter_of
from cardgames.worksheets.sheet import first_exercises

Ids = tuple[str, ...]  # The exercises of one homework.

# A change that an older release would misread needs a new number here, and a new sample in the tests.
FORMAT = 2

TOO_NEW = Text("{file} comes from a newer version of cardgames; update it to use this gradebook.")
DAMAGED = Text("{file} is damaged; delete it, and every mark in the gradebook will be kept as your own.")
AS_SET = Text(
    "It has the whole chapter, and only {ids} count, as for the rest of the class. To count all, add --only {chapter}."
)
_TROUBLE = (ValueError, TypeError, LookupError, AttributeError, RecursionError, SyntaxError)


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
            **{name: getattr(self, name) for name in ("written", "columns", "headings", "by_hand", "undated")},
        }
        save(
            path or self.path,
            json.dumps(data | {"work": self._work}, ensure_ascii=False, sort_keys=True).encode(errors="replace")
            + b"\n",
        )

    def homeworks(self) -> list[Ids]:
        """One for each pupil who has handed it in, the oldest first."""
        undated = [
            tuple(heading.split()[1:-3])
            for heading, marks in self.written.items()
            if heading.startswith("exercises ")
            for _ in marks
        ]
        return [ids for _, ids in dict.fromkeys((each["pupil"], each["ids"]) for each in self._work)] or undated

    def has_work(self, pupil: Pupil, ids: Ids) -> bool:
        return any((each["pupil"], each["ids"]) == (pupil.key, ids) for each in self._work)

    def add(self, results: Sequence[Result], register: Register) -> list[Result]:
        """Gives all the work that counts by now. One of the `results` is replaced if newer work was marked before."""
        stored = defaultdict(list)
        for each in self._work:
            found = [one for one in register.named(each["pupil"]) if not marks_differ(each["pupil"], one.key)]
            pupil = found[0] if len(found) == 1 else Pupil(each["pupil"], each["pupil"])
            try:
                file = from_stored(each["file"], HandIn(str(each["label"]), saved=float(each["saved"])))
            except _TROUBLE:
                raise BadInput(DAMAGED, file=self.path) from None
            stored[pupil, each["ids"]].append(Result(file, pupil))
        work = {key: _together(versions) for key, versions in stored.items()}
        for result in results:
            if not (result.counts and result.pupil):
                continue
            key = result.pupil, result.ids
            old = [Result(file, result.pupil) for file in (work[key].files if key in work else ())]
            new = [Result(file, result.pupil, is_settled=result.is_settled) for file in result.files]
            work[key] = whole = _together([*old, *new])
            if whole is new[-1]:
                result.file, result.sources = whole.file, whole.sources
                result.notes += [each for each in whole.notes if each not in result.notes]
            else:
                result.give_way_to(whole)
        self._work = [
            {
                "pupil": pupil.key,
                "ids": ids,
                "label": file.handin.label,
                "saved": file.handin.saved,
                "file": as_stored(file),
            }
            for (pupil, ids), each in work.items()
            for file in each.files
        ]
        return [Result(each.file, each.pupil, sources=each.sources) for each in work.values()]


def _together(versions: Sequence[Result]) -> Result:
    last = latest_of(versions)[-1]
    last.fill_blanks([each for each in versions if each is not last])
    return last


def as_set(files: Sequence[MarkedFile], owners: Sequence[Owner], record: Record) -> list[MarkedFile]:
    """A page hands in a whole chapter. Where the class was set other exercises of it, only those count.

    The chapter is a homework of its own if most of those who hand it in have done the other already, or if few have.
    """
    earlier, own = record.homeworks(), [tuple(mark.exercise for mark in file.marks if mark.exercise) for file in files]
    found = list(files)
    for whole in {ids for ids in own if ids and _is_a_chapter(ids) and ids not in earlier}:
        chapter = chapter_of(whole[0])
        rivals = [ids for ids in (*earlier, *own) if {*map(chapter_of, ids)} == {chapter} and not _is_a_chapter(ids)]
        if not rivals:
            continue
        rival, places = max(reversed(rivals), key=own.count), [at for at, ids in enumerate(own) if ids == whole]
        again = sum(bool(pupil and record.has_work(pupil, rival)) for pupil in (owners[at].pupil for at in places))
        if len(places) == 1 or (2 * again <= len(places) <= 4 * rivals.count(rival)):
            for at in places:
                note = AS_SET.filled(ids=", ".join(rival), chapter=chapter)
                found[at] = replace(cut_down(files[at], rival), notes=[*files[at].notes, note])
    return found


def _is_a_chapter(ids: Ids) -> bool:
    number = chapter_of(ids[0])
    whole = {each.id for each in contents.chapter(number).exercises} if number in contents.NUMBERS else set()
    return set(ids) in (whole, set(first_exercises(number)))

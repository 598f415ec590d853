"""From marked files to results by pupil: which version counts, and who is missing."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from cardgames.gradebook.counting import Version, counted, latest
from cardgames.gradebook.owners import NO_NAME, SIGNED, owners_of, typed_name
from cardgames.gradebook.register import Register
from cardgames.language import Text, joined
from cardgames.marking.handins import HandIn
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.marking.stored import with_answers_of
from cardgames.pupils.pupil import Pupil
from cardgames.questions.question import chapter_of, in_order

Ids = tuple[str, ...]  # The exercises of one homework.

NOT_A_NOTEBOOK = Text("This is not a notebook; the worksheet must be handed in as an .ipynb file.")
NOTHING = Text("Handed in nothing.")
NOT_HANDED_IN = Text("Worksheet {chapters} was not handed in.")
PERHAPS = Text("No file is certainly theirs; see {file}.")
OR_NAMELESS = Text("No file has their name, but there is work with no name at all.")
EARLIER = Text("Does not count: {file} counts instead.")
PARTLY = Text("It counts only for {ids}, left blank in the later {file}.")
FROM_EARLIER = Text("An earlier answer counts for {ids}, left blank in the latest file.")
WHICH_IS_LATER = Text("{name} has versions with different marks, and nothing says which is the latest.")
SETTLE = Text('To settle it, add --whose "{file}=NAME".')
PLAIN_SHEET = Text("This is the plain worksheet, though others in the class had cards of their own.")


@dataclass(eq=False)
class Result:
    """One row of the marks: a file, or a pupil's lack of one."""

    file: MarkedFile
    pupil: Pupil | None
    notes: list[Text] = field(default_factory=list)
    in_doubt: bool = False
    is_settled: bool = False  # The teacher has said whose it is.
    suspects: Sequence[Pupil] = ()  # If it is credited to nobody yet: whose it may be.
    lacks: Sequence[int] = ()  # In a row that does not count: the chapters that it leaves without a mark.
    outcome: Text | None = None  # Why it counts for less, or for more, than it has.
    later: "Result | None" = None  # The one that counts in its place.
    unfilled: MarkedFile | None = None  # The file as it came, if earlier ones fill its blanks.

    @property
    def label(self) -> str:
        return self.file.handin.label

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(mark.exercise for mark in self.file.marks if mark.exercise)

    @property
    def chapters(self) -> set[int]:
        return {chapter_of(id) for id in self.ids}

    @property
    def cards(self) -> str:
        """Which personal version it is, if any."""
        return self.file.sheet.cards if self.file.sheet else ""

    @property
    def version(self) -> Version:
        statuses = {mark.exercise or "": mark.status for mark in self.file.marks}
        return Version(self.file.handin, statuses, self.is_settled)

    @property
    def homework(self) -> Ids:
        """The exercises that were set, with any that could not be marked."""
        counting = self.later or self
        keyless = counting.file.sheet.keyless if counting.file.sheet else ()
        return tuple(sorted((*counting.ids, *keyless), key=in_order)) if keyless else counting.ids

    @property
    def all_notes(self) -> list[Text]:
        return [*self.notes, self.outcome] if self.outcome else self.notes

    @property
    def replaced(self) -> bool:
        return self.later is not None

    @property
    def is_credited(self) -> bool:
        return bool(self.ids and self.pupil and not self.suspects)

    @property
    def counts(self) -> bool:
        return bool(self.ids) and not self.in_doubt and not self.replaced

    @property
    def is_fine(self) -> bool:
        return self.replaced or (self.counts and all(each.status in ("passed", "unmarked") for each in self.file.marks))

    def doubt(self, why: Text, suspects: Sequence[Pupil] = ()) -> None:
        self.in_doubt, self.suspects, self.lacks, self.outcome = True, suspects, sorted(self.chapters), why

    def ask_whose(self, why: Text, suspects: Sequence[Pupil] = ()) -> None:
        harmless = re.sub(r"[^\w .,/()-]", "?", self.label)  # The teacher will paste it into a shell.
        self.doubt(joined(why, SETTLE.filled(file=harmless)), suspects)

    def replace_all(self, earlier: Sequence["Result"]) -> None:
        """It counts in their place. Where it is blank, the newest of their answers counts."""
        versions = [*(each for each in earlier if each.cards == self.cards and not self.in_doubt), self]
        blank = [mark.exercise for mark in self.file.marks if mark.exercise and mark.status == "blank"]
        found = {id: versions[at] for id, at in counted([each.version for each in versions], blank).items()}
        taken = {id: each for id, each in found.items() if each.version.statuses[id] != "blank"}
        if taken:
            self.unfilled, self.outcome = self.file, FROM_EARLIER.filled(ids=", ".join(taken))
            self.file = with_answers_of(self.file, {id: each.file for id, each in taken.items()}, self.outcome)
        for each in earlier:
            ids = ", ".join(id for id in taken if taken[id] is each)
            each.later, each.outcome = self, (PARTLY if ids else EARLIER).filled(ids=ids, file=self.label)


def by_chapter(ids: Ids) -> dict[int, Ids]:
    return {chapter: tuple(id for id in ids if chapter_of(id) == chapter) for chapter in map(chapter_of, ids)}


def passes(marks: Sequence[Mark]) -> int:
    return sum(mark.status == "passed" for mark in marks)


def results_of(
    marked: Sequence[MarkedFile],
    others: Sequence[HandIn],
    register: Register,
    settled: Mapping[str, Pupil],
    has_mark: Callable[[Pupil, Ids], bool] | None = None,
    earlier: Sequence[Result] = (),
) -> list[Result]:
    """A result for each marked file, and for each pupil who has only `others`, such as a PDF, or nothing at all.

    With a gradebook, `has_mark` says who has a worksheet's mark from an `earlier` run, and so is not missing.
    """
    files = [*marked, *(MarkedFile(each, None, [Mark(each.label, None, "error", NOT_A_NOTEBOOK)]) for each in others)]
    results, nameless = [], list[Result]()
    for file, owner in zip(files, owners_of(files, register, settled), strict=True):
        results.append(result := Result(file, owner.pupil, list(file.notes), is_settled=file.handin.label in settled))
        nameless += [result] * (owner.doubt is NO_NAME and register.closed and bool(file.sheet))
        needs_a_name = file.sheet and (register.closed or has_mark)
        if owner.doubt and (owner.doubt is not NO_NAME or needs_a_name):
            result.ask_whose(owner.doubt, owner.suspects)
        elif typed_name(file) and not register.named(typed_name(file)):
            result.notes.append(SIGNED.filled(name=typed_name(file)))
    sheets = {ids for each in results for ids in by_chapter(each.homework).values()}
    labelled = {each.label for each in results}
    doubts = [*results, *(each for each in earlier if each.homework in sheets and each.label not in labelled)]
    results, not_notebooks = results[: len(marked)], results[len(marked) :]
    _doubt_plain_sheets(results, earlier)
    chapters, labels = _chapters_set(results), [each.label for each in results]
    for pupil in register.pupils:
        theirs = [each for each in results if each.pupil == pupil]
        choose_versions([each for each in theirs if each.is_credited])
        done = {chapter for each in theirs for chapter in each.chapters}
        had = {chapter_of(ids[0]) for ids in sheets if has_mark and has_mark(pupil, ids)}
        lacks = [each for each in chapters if each not in done | had]
        rows = [each for each in theirs if not each.ids]
        if not rows:
            rows = [each for each in not_notebooks if each.pupil == pupil and not done][:1]
            if not rows and (lacks or not chapters):
                why = NOT_HANDED_IN.filled(chapters=", ".join(map(str, lacks))) if done else NOTHING
                suspected = (each for each in doubts if pupil in each.suspects)
                perhaps = (each.label for each in suspected if not each.ids or each.chapters & set(lacks))
                is_open = any(each.chapters & set(lacks) for each in nameless)
                rows = [_no_file(pupil, OR_NAMELESS if is_open else why, next(perhaps, None), is_open)]
            results += rows
        for row in rows:
            row.lacks = lacks
    strays = [each for each in not_notebooks if not each.pupil and (each.in_doubt or not register.closed)]
    return results + _alone(strays, labels)


def _no_file(pupil: Pupil, why: Text, perhaps: str | None, may_be_nameless: bool) -> Result:
    mark = Mark("", None, "blank", PERHAPS.filled(file=perhaps) if perhaps else why)
    return Result(MarkedFile(HandIn(""), None, [mark]), pupil, in_doubt=bool(perhaps) or may_be_nameless)


def _doubt_plain_sheets(results: list[Result], earlier: Sequence[Result]) -> None:
    """The plain worksheet's solutions are easy to come by."""
    issued = {chapter for each in results if each.cards for chapter in each.chapters}
    issued_before = {each.ids for each in earlier if each.cards}
    for result in results:
        is_plain = not result.cards and (result.chapters & issued or result.ids in issued_before)
        if is_plain and not result.in_doubt and not result.is_settled:
            result.ask_whose(PLAIN_SHEET, [result.pupil] if result.pupil else [])


def _alone(others: list[Result], notebooks: list[str]) -> list[Result]:
    """The nameless files that lie with no notebook, and so may be all that somebody handed in."""
    shared = posixpath.commonprefix([*notebooks, *(each.label for each in others)]).rpartition("/")[0]

    def place(label: str) -> str:
        folder = posixpath.dirname(label)
        return f"{posixpath.splitext(label)[0] if folder == shared else folder}/"

    def lie_together(one: str, other: str) -> bool:
        return one.startswith(other) or other.startswith(one)

    taken = set(map(place, notebooks))
    return [each for each in others if not any(lie_together(place(each.label), at) for at in taken)]


def _chapters_set(results: list[Result]) -> list[int]:
    """One pupil's stray worksheet does not make the rest of a class late with it."""
    handed_in = {(each.pupil or each.label, chapter) for each in results for chapter in each.chapters}
    pupils = Counter(chapter for _, chapter in handed_in)
    return sorted(chapter for chapter, count in pupils.items() if count > 1 or max(pupils.values()) <= 2)


def choose_versions(versions: Sequence[Result]) -> None:
    """Among the files that are credited to one pupil. An earlier choice is forgotten."""
    for each in versions:
        each.file, each.in_doubt, each.lacks = each.unfilled or each.file, False, ()
        each.later = each.outcome = each.unfilled = None
    earlier: defaultdict[Result, list[Result]] = defaultdict(list)
    for result in versions:
        last = latest_of([each for each in versions if set(each.ids) >= set(result.ids)])
        marks = {tuple(mark.status for mark in each.file.marks if mark.exercise in result.ids) for each in last}
        if result in last and len(marks) > 1 and result.pupil:
            result.ask_whose(WHICH_IS_LATER.filled(name=result.pupil.key))
        elif result is not last[-1]:
            earlier[last[-1]].append(result)
    for later, replaced in earlier.items():
        later.replace_all(replaced)


def latest_of(versions: Sequence[Result]) -> list[Result]:
    return [versions[at] for at in latest([each.version for each in versions])]

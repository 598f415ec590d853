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
from cardgames.questions.question import chapter_of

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
    replaced: bool = False
    is_settled: bool = False  # The teacher has said whose it is.
    lacks: Sequence[int] = ()  # In a row that does not count: the chapters that it leaves without a mark.
    sources: Sequence[MarkedFile] = ()  # If earlier files fill its blanks: those, and then itself as it came.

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
        return Version(self.file.handin, statuses, self.is_settled, bool(self.cards))

    @property
    def files(self) -> Sequence[MarkedFile]:
        return self.sources or [self.file]

    @property
    def counts(self) -> bool:
        return bool(self.ids) and not self.in_doubt and not self.replaced

    @property
    def is_fine(self) -> bool:
        return self.replaced or (self.counts and all(each.status in ("passed", "unmarked") for each in self.file.marks))

    def doubt(self, why: Text) -> None:
        self.in_doubt, self.lacks = True, sorted(self.chapters)
        harmless = re.sub(r"[^\w .,/()-]", "?", self.label)  # The teacher will paste it into a shell.
        self.notes.append(joined(why, SETTLE.filled(file=harmless)))

    def give_way_to(self, later: "Result") -> None:
        taken = [mark.exercise or "" for mark in self.file.marks if any(mark is each for each in later.file.marks)]
        self.replaced = True
        self.notes.append(
            PARTLY.filled(ids=", ".join(taken), file=later.label) if taken else EARLIER.filled(file=later.label)
        )

    def fill_blanks(self, earlier: Sequence["Result"]) -> None:
        """Where it is blank, the newest of the `earlier` answers counts."""
        versions = [*(each for each in earlier if each.cards == self.cards and not each.in_doubt), self]
        blank = [mark.exercise for mark in self.file.marks if mark.exercise and mark.status == "blank"]
        found = {id: versions[at] for id, at in counted([each.version for each in versions], blank).items()}
        if taken := {id: each.file for id, each in found.items() if each.version.statuses[id] != "blank"}:
            self.sources = [*(each.file for each in dict.fromkeys(found[id] for id in taken)), self.file]
            self.file = with_answers_of(self.file, taken, note := FROM_EARLIER.filled(ids=", ".join(taken)))
            self.notes.append(note)


def passes(marks: Sequence[Mark]) -> int:
    return sum(mark.status == "passed" for mark in marks)


def results_of(
    marked: Sequence[MarkedFile],
    others: Sequence[HandIn],
    register: Register,
    settled: Mapping[str, Pupil],
    has_mark: Callable[[Pupil, int], bool] | None = None,
) -> list[Result]:
    """A result for each marked file, and for each pupil who has only `others`, such as a PDF, or nothing at all.

    With a gradebook, `has_mark` says who has a chapter's mark from an earlier run, and so is not missing.
    """
    files = [*marked, *(MarkedFile(each, None, [Mark(each.label, None, "error", NOT_A_NOTEBOOK)]) for each in others)]
    results, nameless = [], list[Result]()
    suspected = defaultdict(list)
    for file, owner in zip(files, owners_of(files, register, settled), strict=True):
        results.append(result := Result(file, owner.pupil, list(file.notes), is_settled=file.handin.label in settled))
        for pupil in owner.suspects:
            suspected[pupil].append(result)
        nameless += [result] * (owner.doubt is NO_NAME and register.closed and bool(file.sheet))
        needs_a_name = file.sheet and (register.closed or has_mark)
        if owner.doubt and (owner.doubt is not NO_NAME or needs_a_name):
            result.doubt(owner.doubt)
        elif typed_name(file) and not register.named(typed_name(file)):
            result.notes.append(SIGNED.filled(name=typed_name(file)))
    results, not_notebooks = results[: len(marked)], results[len(marked) :]
    _doubt_plain_sheets(results)
    chapters, labels = _chapters_set(results), [each.label for each in results]
    for pupil in register.pupils:
        theirs = [each for each in results if each.pupil == pupil]
        _choose_versions([each for each in theirs if each.ids])
        done = {chapter for each in theirs for chapter in each.chapters}
        lacks = [each for each in chapters if each not in done and not (has_mark and has_mark(pupil, each))]
        rows = [each for each in theirs if not each.ids]
        if not rows:
            rows = [each for each in not_notebooks if each.pupil == pupil and not done][:1]
            if not rows and (lacks or not chapters):
                why = NOT_HANDED_IN.filled(chapters=", ".join(map(str, lacks))) if done else NOTHING
                perhaps = (each.label for each in suspected[pupil] if not each.ids or each.chapters & set(lacks))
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


def _doubt_plain_sheets(results: list[Result]) -> None:
    """The plain worksheet's solutions are easy to come by."""
    issued = {chapter for each in results if each.cards for chapter in each.chapters}
    for result in results:
        if not result.cards and result.chapters & issued and not result.in_doubt and not result.is_settled:
            result.doubt(PLAIN_SHEET)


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


def _choose_versions(versions: list[Result]) -> None:
    earlier: defaultdict[Result, list[Result]] = defaultdict(list)
    for result in versions:
        last = latest_of([each for each in versions if set(each.ids) >= set(result.ids)])
        marks = {tuple(mark.status for mark in each.file.marks if mark.exercise in result.ids) for each in last}
        if result in last and len(marks) > 1 and result.pupil:
            result.doubt(WHICH_IS_LATER.filled(name=result.pupil.key))
        elif result is not last[-1]:
            earlier[last[-1]].append(result)
    for later, replaced in earlier.items():
        later.fill_blanks(replaced)
        for result in replaced:
            result.give_way_to(later)


def latest_of(versions: Sequence[Result]) -> list[Result]:
    return [versions[at] for at in latest([each.version for each in versions])]

"""Mark handed-in worksheets. An exercise passes only on proof that the book's own check ran and held."""

import pickle
import sys
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

import cloudpickle

from cardgames.book import contents
from cardgames.files.saving import reason_of
from cardgames.language import BadInput, Text, joined, quoted
from cardgames.marking.handins import HandIn
from cardgames.marking.kernel import Limits
from cardgames.marking.reading import Cell, read_cells
from cardgames.marking.recognising import recognise
from cardgames.marking.restarting import RestartingKernel
from cardgames.marking.sheet_run import Findings, SheetRun
from cardgames.questions.keys import NOTHING
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards, Status
from cardgames.worksheets.course import Course
from cardgames.worksheets.sheet import Sheet

WAKE_SECONDS = 0.1
FILES_FOR_A_JOB = 20  # Open at once, with room for macOS, where a socket takes more of them.
MAX_ANSWER_CHARACTERS = 2000
ALIKE = 0.8  # How much of a name must match for it to be a misspelling.

CANNOT_MARK = Text("Cannot mark it: {reason}.")
MISSPELLED = Text("In exercise {id}, the notebook has `{written}`, but the answer's name is `{name}`.")
UNKNOWN = Text("Exercise {id} is not marked: it is not in the book, nor in a file given with --exercises.")
REMOVED = Text(
    "Exercise {id} was set, but its cells are gone, so it counts as blank; if you removed it, mark with --only."
)


class Mark(NamedTuple):
    file: str
    exercise: str | None  # None when the file could not be marked at all.
    status: Status
    reason: Text


@dataclass(frozen=True)
class MarkedFile:
    handin: HandIn
    sheet: Sheet | None  # None when the file is not a worksheet.
    marks: list[Mark]
    # The next three are by exercise, and leave out those that have none.
    answers: Mapping[str, str] = field(default_factory=dict)  # The code that was marked, shortened.
    cases: Mapping[str, tuple[LabelledCards, ...]] = field(default_factory=dict)
    mistakes: Mapping[str, str] = field(default_factory=dict)  # Equal for the same mistake, whatever the cards.
    notes: list[Text] = field(default_factory=list)
    workings: Mapping[str, Text] = field(default_factory=dict)  # In a file that was stored without the keys.


def mark_all(
    handins: Sequence[HandIn], scratch: Path, limits: Limits, jobs: int, course: Course
) -> Generator[MarkedFile]:
    """Each file's marks, in the order given. Every file has a kernel of its own, and `jobs` of them run at once."""
    cancelled = Event()
    pool = ThreadPoolExecutor(_within_open_files(jobs))
    futures: list[Future[MarkedFile]] = []
    try:
        futures += (pool.submit(mark, handin, scratch, limits, cancelled, course) for handin in handins)
        for future in futures:
            _wait_for(future)
            yield future.result()
    finally:
        cancelled.set()
        pool.shutdown(wait=False, cancel_futures=True)
        for future in futures:
            _wait_for(future)  # Its kernel must be gone before its folder is removed.


def _within_open_files(jobs: int) -> int:
    """A terminal on macOS allows 256. The marker itself needs about as many as two jobs."""
    if sys.platform == "win32":
        return jobs
    import resource

    most, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return jobs if most == resource.RLIM_INFINITY else max(1, min(jobs, most // FILES_FOR_A_JOB - 2))


def _wait_for(future: Future[MarkedFile]) -> None:
    """On Windows, Ctrl+C cannot interrupt a wait that has no timeout."""
    while not future.done():
        wait([future], WAKE_SECONDS)


def mark(handin: HandIn, scratch: Path, limits: Limits, cancelled: Event, course: Course) -> MarkedFile:
    sheet = None
    try:
        if handin.path is None:
            return _not_marked(handin, None, handin.trouble or NOTHING)
        cells = read_cells(handin.path.read_bytes())
        sheet = recognise(cells, course)
        if not sheet.exercises:
            return _not_marked(handin, sheet, joined(*mismatches(sheet)))
        with (
            TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder,
            closing(RestartingKernel(sheet, course.own, Path(folder), limits, cancelled)) as kernel,
        ):
            run = SheetRun(sheet, cells, kernel)
            run.run()
        return _marked(handin, sheet, run)
    except BadInput as refusal:
        return _not_marked(handin, sheet, refusal.text)
    except OSError as error:
        return _not_marked(handin, sheet, CANNOT_MARK.filled(reason=reason_of(error)))
    except Exception as error:  # Whatever one file does, the rest of the class is still marked.
        return _not_marked(handin, sheet, CANNOT_MARK.filled(reason=quoted(error)))


def mark_for_a_page(exercises: Sequence[Question], cells: list[Cell], cancelled: Event) -> Findings:
    """What `mark` would say of these exercises in a file with these cells."""
    sheet = Sheet(tuple(exercises))
    others = {each.id: each for each in exercises if each is not contents.question(each.id)}
    with TemporaryDirectory(prefix="cardgames-", ignore_cleanup_errors=True) as folder:
        own = Path(folder, "exercises.pickle")
        own.write_bytes(pickle.dumps((str(Path.cwd()), cloudpickle.dumps(others))))
        with closing(RestartingKernel(sheet, own if others else None, Path(folder), Limits(), cancelled)) as kernel:
            run = SheetRun(sheet, cells, kernel)
            run.run()
    return run.findings()


def _not_marked(handin: HandIn, sheet: Sheet | None, reason: Text) -> MarkedFile:
    return MarkedFile(handin, sheet, [Mark(handin.label, None, "error", reason)])


def _marked(handin: HandIn, sheet: Sheet, run: SheetRun) -> MarkedFile:
    outcomes = {task.id: run.outcome(task) for task in sheet.exercises}
    verdicts = {id: outcome.verdict for id, outcome in outcomes.items()}
    return MarkedFile(
        handin,
        sheet,
        [
            Mark(handin.label, id, it.status, NOTHING if it.status == "passed" else it.text)
            for id, it in verdicts.items()
        ],
        answers={id: _shortened(outcome.written) for id, outcome in outcomes.items() if outcome.written},
        cases={id: verdict.case for id, verdict in verdicts.items() if verdict.case},
        mistakes={id: verdict.mistake for id, verdict in verdicts.items() if verdict.mistake},
        notes=[*_misspellings(sheet, run), *mismatches(sheet)],
    )


def _misspellings(sheet: Sheet, run: SheetRun) -> Iterator[Text]:
    others = {name.casefold(): name for name in run.written.keys() - run.names}
    for task in sheet.exercises:
        best = run.best[task.id]
        if best.verdict.status == "blank" or not best.by_name:
            for alike in get_close_matches(task.name.casefold(), others, 1, ALIKE):
                yield MISSPELLED.filled(id=task.id, written=others[alike], name=task.name)


def mismatches(sheet: Sheet) -> list[Text]:
    return [*(UNKNOWN.filled(id=id) for id in sheet.unknown), *(REMOVED.filled(id=id) for id in sheet.removed)]


def _shortened(code: str) -> str:
    return code if len(code) <= MAX_ANSWER_CHARACTERS else code[: MAX_ANSWER_CHARACTERS - 1] + "…"

"""The marker's limits, which a pupil's own check applies too. It only reads clocks: no threads, no signals."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, process_time
from typing import Any

from cardgames.language import Text
from cardgames.notebooks.statements import statements_of, without_magics
from cardgames.questions.muting import muted
from cardgames.questions.verdicts import shortened

SECONDS = 20  # Of processor time, for a statement or for one call of an answer.
MEGABYTES = 1024
SLOWER = 2  # The teacher's computer may be slower, so a pupil is warned at this fraction of a time limit.

STILL_RUNNING = Text("The code was still running after {seconds:g} seconds.")
TOO_MUCH_MEMORY = Text("The code used more than {megabytes:,} MB of memory.")
MAKE_IT_FASTER = Text("Marking stops it there, so make it faster.")
NEARLY_TOO_SLOW = Text(
    "But the code ran for {taken:.0f} seconds, and marking stops it after {seconds:g}. Make it faster, to be safe."
)
SLOW_CELL = Text(
    "But the cell `{code}` ran for {taken:.0f} seconds, and marking stops a cell after {seconds:g}. "
    "Keep slow work out of the answers' cells, and type in what it found."
)
LARGE = Text(
    "But the notebook has used {used:,.0f} MB of memory, and marking stops code at {megabytes:,} MB. "
    "Use less, then restart the kernel and check again."
)
TYPED = Text("But nobody types during marking, so an answer must not come from `input()`.")
CONFINED = Text("But marking starts no programs and uses no network, so an answer must not need `{name}`.")
BESIDE = Text("But marking sees only this notebook, so copy into it what your answers need from `{file}`.")


@dataclass(slots=True)
class Time:
    """Limits count processor time, which a busy computer does not stretch. The clock is for code that sleeps."""

    processor: float = 0
    clock: float = 0

    def __add__(self, other: "Time") -> "Time":
        return Time(self.processor + other.processor, self.clock + other.clock)

    def __sub__(self, other: "Time") -> "Time":
        return Time(self.processor - other.processor, self.clock - other.clock)

    def past(self, limit: "Time", seconds: float) -> tuple[float, float] | None:
        """The seconds taken and allowed, if this is more than a limit that is given in multiples of `seconds`."""
        if self.processor > limit.processor * seconds:
            return self.processor, limit.processor * seconds
        return (self.clock, limit.clock * seconds) if self.clock > limit.clock * seconds else None


FOR_A_CALL, FOR_A_CHECK, FOR_A_NOTEBOOK = Time(1, 10), Time(15, 30), Time(45, 90)


class TooSlow(BaseException):
    def __init__(self, seconds: float) -> None:
        self.text = STILL_RUNNING.filled(seconds=seconds)


class Watch:
    """Watches one check. It is told of each call of the answer, and tells `on_call` in turn."""

    def __init__(
        self, seconds: float | None = None, on_call: Callable[[], None] = lambda: None, handed_in: str | None = None
    ) -> None:
        """`handed_in` is the code that will be marked, unless that is the whole notebook."""
        self.seconds, self.on_call, self.handed_in = seconds or SECONDS, on_call, handed_in
        self.started = self.last_call = _now()
        self.nearly: tuple[float, float] | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        token = _watch.set(self)
        try:
            with muted() as self.sink:
                yield
            self.called()
        finally:
            _watch.reset(token)
            _cells.leave_out(_now() - self.started)

    def called(self) -> None:
        now = _now()
        for taken, limit in ((now - self.last_call, FOR_A_CALL), (now - self.started, FOR_A_CHECK)):
            if half := taken.past(limit, self.seconds / SLOWER):
                if whole := taken.past(limit, self.seconds):
                    raise TooSlow(whole[1])
                self.nearly = half
        self.last_call = now
        self.sink.reset()
        self.on_call()

    def warning(self) -> Text | None:
        """Why the marker might yet refuse an answer that has passed."""
        if self.nearly:
            return NEARLY_TOO_SLOW.filled(taken=self.nearly[0], seconds=self.nearly[1] * SLOWER)
        return _cells.warning(self.handed_in)


def watched(function: Callable[..., object]) -> Callable[..., object]:
    """The same function, with each call told to the check that is running."""
    watch = _watch.get(None)

    def call(*arguments: object, **keywords: object) -> object:
        result = function(*arguments, **keywords)
        if watch:
            watch.called()
        return result

    return call


class CellWatch:
    """Follows a notebook's cells, and times them without their checks. Outside a running cell it has nothing to say."""

    def __init__(self) -> None:
        self.cell: Any = None
        self.started = Time()
        self.runs: dict[str, tuple[str, Time]] = {}  # Each cell's code and time, when it last ran.
        if shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)():
            shell.events.register("pre_run_cell", self._start)
            shell.events.register("post_run_cell", self._stop)

    def leave_out(self, taken: Time) -> None:
        self.started += taken

    def warning(self, handed_in: str | None) -> Text | None:
        if self.cell is None:
            return None
        self._note()
        if (used := _peak_megabytes()) > MEGABYTES:
            return LARGE.filled(used=used, megabytes=MEGABYTES)
        runs = [(code, taken) for code, taken in self.runs.values() if handed_in is None or _adds_to(handed_in, code)]
        written = " ".join(code.partition("\n")[0] for code, _ in runs if code.startswith("%%"))
        for file in (each for each in Path.cwd().glob("*.py") if handed_in is None or each.stem in handed_in):
            if getattr(sys.modules.get(file.stem), "__file__", None) == str(file) and file.name not in written:
                return BESIDE.filled(file=file.name)
        for code, taken in reversed(runs):
            if half := taken.past(FOR_A_CALL, SECONDS / SLOWER):
                return SLOW_CELL.filled(code=shortened(code, 40), taken=half[0], seconds=half[1] * SLOWER)
            if re.search(r"=.*\binput\(", code):
                return TYPED
            if found := re.search(r"\b(ProcessPoolExecutor|multiprocessing|subprocess|urlopen)\b", code):
                return CONFINED.filled(name=found[0])
        return None

    def _start(self, cell: Any) -> None:
        self.cell, self.started = cell, _now()

    def _stop(self, result: object) -> None:
        if self.cell is not None:
            self._note()
        self.cell = None

    def _note(self) -> None:
        self.runs[self.cell.cell_id or self.cell.raw_cell] = (self.cell.raw_cell, _now() - self.started)


def _adds_to(code: str, cell: str) -> bool:
    """Whether the cell gives that code more than an import."""
    sources = (each.source for each in statements_of(without_magics(cell)))
    return any(each in code and not each.startswith(("import ", "from ")) for each in sources)


def _now() -> Time:
    return Time(process_time(), monotonic())


def _peak_megabytes() -> float:
    if sys.platform == "emscripten":
        return 0
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


_watch: ContextVar[Watch] = ContextVar("watch")
_cells = CellWatch()

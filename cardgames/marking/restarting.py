"""One notebook's kernel and its time. When code takes the kernel down, a new one replays the harmless code."""

from pathlib import Path
from threading import Event
from typing import Any

from cardgames.language import BadInput, Text
from cardgames.marking.kernel import STARTUP_SECONDS, Limits, MarkingKernel
from cardgames.marking.sheet_run import Failure
from cardgames.questions.limits import FOR_A_NOTEBOOK, Time
from cardgames.worksheets.notebooks import IMPORTS
from cardgames.worksheets.sheet import Sheet

KERNEL_STARTS = 3
PREPARE = f"{IMPORTS}\nget_ipython().begin()"
PROVE = "__import__('IPython').get_ipython().examiner.prove(*{!r})"

TIME_USED_UP = Text("The notebook had used up its {seconds:g} seconds.")
NO_CHECKS = Text("The kernel could not load the checks. {reason}")
NO_KERNEL = Text("No Python kernel would start.")


class RestartingKernel:
    def __init__(self, sheet: Sheet, own: Path | None, folder: Path, limits: Limits, cancelled: Event) -> None:
        self.exercises = (own and str(own.resolve()), sheet.cards, [task.id for task in sheet.exercises])
        self.folder, self.limits, self.cancelled = folder, limits, cancelled
        self.kernel: MarkingKernel | None = None
        self.harmless: list[tuple[str, bool]] = []
        self.taken = Time()
        self.news: list[dict[str, Any]] = []  # What the kernel reported during the latest request.

    def run(self, source: str, numbered: bool) -> Failure | None:
        """Only code that is `numbered` ends a cell: it takes the next number, and leaves its value in `_` and `Out`."""
        failure = self._request(source, numbered)
        self.harmless.append((source if self.kernel else "pass", numbered))
        return failure

    def prove(self, id: str, given: bool) -> Failure | None:
        return self._request(PROVE.format((id, given, self.limits.seconds)), numbered=False, is_check=True)

    def close(self) -> None:
        if self.kernel is not None:
            kernel, self.kernel = self.kernel, None
            kernel.close()

    def _request(self, source: str, numbered: bool, is_check: bool = False) -> Failure | None:
        while not (past := self.taken.past(FOR_A_NOTEBOOK, self.limits.seconds)):
            if self.kernel is not None:
                return self._timed(self.kernel, source, numbered, is_check)
            self._restart()
        self.news = []
        return Failure("timeout", TIME_USED_UP.filled(seconds=past[1]))

    def _timed(self, kernel: MarkingKernel, source: str, numbered: bool, is_check: bool = False) -> Failure | None:
        started = kernel.measure()
        failure = kernel.run(source, self.limits, numbered, is_check)
        self.taken += kernel.measure() - started
        self.news = kernel.news()
        if failure and not failure.error:
            self.close()
        return failure

    def _restart(self) -> None:
        kernel = self.kernel = self._new_kernel()
        if failure := kernel.run(PREPARE, Limits(STARTUP_SECONDS, self.limits.megabytes)):
            raise BadInput(NO_CHECKS, reason=failure.reason)
        for index, (source, numbered) in enumerate(self.harmless):
            self._timed(kernel, source, numbered)
            if self.kernel is None:
                self.harmless[index] = ("pass", numbered)
                return

    def _new_kernel(self) -> MarkingKernel:
        for _ in range(KERNEL_STARTS):
            try:
                return MarkingKernel(self.folder, self.exercises, self.cancelled)
            except RuntimeError:
                continue  # Kernels that start together sometimes pick the same port.
        raise BadInput(NO_KERNEL)

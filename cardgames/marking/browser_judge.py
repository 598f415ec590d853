"""The marker on a published page, in a Python that the page can end. See publishing/static/judging.js.

A request that hangs cannot be interrupted there. The page starts the sheet again in a new Python, and says which
requests to pass over.
"""

import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from typing import Any

from cardgames.language import Text
from cardgames.marking.examiner import Examiner
from cardgames.marking.reading import Cell
from cardgames.marking.sheet_run import Failure, Findings, SheetRun
from cardgames.notebooks.wide_integers import compiled, widen
from cardgames.questions.limits import SECONDS, STILL_RUNNING
from cardgames.questions.muting import muted
from cardgames.questions.question import Question
from cardgames.questions.verdicts import explain_error, packed, text_in, unpacked, words_of
from cardgames.worksheets.copies import exercise_from
from cardgames.worksheets.notebooks import IMPORTS
from cardgames.worksheets.sheet import Sheet

CUT_SHORT = {
    "timeout": Failure("timeout", STILL_RUNNING.filled(seconds=SECONDS)),
    "crashed": Failure("error", Text("The code ran out of memory, or was too much for this browser.")),
}


def outcome_of(job: Mapping[str, Any], on_progress: Callable[[int], None]) -> dict[str, Any]:
    """Plain data, for `findings_in`. `on_progress` hears the number of the request that is getting on."""
    sheet = Sheet(tuple(map(exercise_from, job["exercises"])))
    kernel = _ThisPython(sheet.exercises, job.get("cutShort", {}), on_progress)
    cells = [Cell(*each) for each in job["cells"]]
    widen(kernel.names, "\n".join(cell.source for cell in cells if cell.is_code))
    try:
        run = SheetRun(sheet, cells, kernel)
        run.run()
    finally:
        kernel.examiner.stop_watching()
    verdicts, printed, errors = run.findings()
    return {
        "verdicts": {id: packed(verdict) for id, verdict in verdicts.items()},
        "printed": printed,
        "errors": list(map(words_of, errors)),
    }


def findings_in(outcome: Mapping[str, Any]) -> Findings:
    verdicts = {id: unpacked(verdict) for id, verdict in outcome["verdicts"].items()}
    return Findings(verdicts, outcome["printed"], list(map(text_in, outcome["errors"])))


class _ThisPython:
    def __init__(
        self, tasks: tuple[Question, ...], cut_short: Mapping[str, str], on_progress: Callable[[int], None]
    ) -> None:
        self.news: list[dict[str, Any]] = []
        self._cut_short, self._on_progress, self._requests = cut_short, on_progress, 0
        shell = SimpleNamespace(run_line_magic=_nothing, run_cell_magic=_nothing, system=_nothing, getoutput=_nothing)
        self.names: dict[str, Any] = {"__name__": "__main__", "get_ipython": lambda: shell, "display": _nothing}
        self.names |= {"exit": sys.exit, "quit": sys.exit}
        exec(IMPORTS, self.names)
        self.examiner = Examiner({task.id: task for task in tasks}, self._hear)
        self.examiner.watch(self.names)

    def run(self, source: str, numbered: bool) -> Failure | None:
        return self._request(lambda: exec(compiled(source, "<answer>", self.names), self.names))

    def prove(self, id: str, given: bool) -> Failure | None:
        return self._request(lambda: self.examiner.prove(id, given, SECONDS))

    def _request(self, work: Callable[[], None]) -> Failure | None:
        self.news, self._requests = [], self._requests + 1
        if why := self._cut_short.get(str(self._requests)):
            return CUT_SHORT[why]
        self._on_progress(self._requests)
        try:
            with muted(), redirect_stdout(self.examiner.printed), redirect_stderr(self.examiner.printed):
                work()
        except MemoryError:
            raise  # What fills the memory is still there.
        except BaseException as error:
            return Failure("error", explain_error(type(error).__name__, str(error)), type(error).__name__)
        finally:
            self.examiner.tell_what_was_printed()
        return None

    def _hear(self, news: dict[str, Any]) -> None:
        self.news.append(news)
        if not news:
            self._on_progress(self._requests)


def _nothing(*arguments: object, **keywords: object) -> None:
    return None

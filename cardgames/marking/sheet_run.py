"""Run one worksheet as its pupil did, and check each answer where the pupil's own check stands, and at the end."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from cardgames.language import Text, joined
from cardgames.marking.cell_steps import Step, steps_of
from cardgames.marking.reading import Cell
from cardgames.questions.question import Question
from cardgames.questions.verdicts import BLANK, Status, Verdict, shortened, unpacked
from cardgames.worksheets.sheet import Sheet

# The pupil may well have had the package, the file or the keyboard, so the cell goes on after these.
ONLY_HERE = ("ImportError", "ModuleNotFoundError", "FileNotFoundError", "StdinNotImplementedError", "EOFError")
TELLS_MORE = {"blank": 0, "error": 1, "timeout": 1, "wrong": 2, "unmarked": 3, "passed": 3}

NO_VERDICT = Text("The code kept the check from giving a verdict.")
NEVER_DEFINED = Text("The code never defines `{name}`.")
IN_STEP = Text("It happened in `{call}`.")


@dataclass(frozen=True)
class Failure:
    status: Status
    reason: Text
    error: str = ""  # The exception's name. Without one, the kernel did not survive.

    @property
    def verdict(self) -> Verdict:
        mistake = self.error or ("timeout" if self.status == "timeout" else self.reason.en)
        return Verdict(self.status, self.reason, mistake=mistake)


class Kernel(Protocol):
    """A Python with an `Examiner` in it."""

    news: list[dict[str, Any]]  # What that reported during the latest request.

    def run(self, source: str, numbered: bool) -> Failure | None: ...
    def prove(self, id: str, given: bool) -> Failure | None: ...


class Findings(NamedTuple):
    """What a page shows of a run."""

    verdicts: dict[str, Verdict]
    printed: str
    errors: list[Text]  # of the statements that failed


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    written: str = ""  # The code that the verdict is about.
    by_name: bool = True  # Or else it is about something else that the pupil's check was given.


class SheetRun:
    def __init__(self, sheet: Sheet, cells: list[Cell], kernel: Kernel) -> None:
        self.exercises, self.kernel, self.printed = sheet.exercises, kernel, ""
        self.names = frozenset(task.name for task in sheet.exercises)
        self.cells = steps_of(cells, self.names)
        self.unpassed = {task.id: task for task in sheet.exercises}
        self.best = dict.fromkeys(self.unpassed, Outcome(BLANK))
        self.unchanged: set[str] = set()  # Exercises whose answers have not changed since they were checked.
        self.used: set[str] = set()  # Names that the code so far reads.
        self.written: dict[str, str] = {}  # The code that last gave each name its value.
        self.lost: dict[str, Failure | None] = {}  # Names that have their values only for the pupil, and why.
        self.failures: dict[Step, Failure] = {}
        self.last_definition = {name: step for step in readable(self.cells) for name in step.binds & self.names}

    def run(self) -> None:
        waiting = [left for steps in self.cells for left in self._run_cell(steps, numbered=True)]
        self._check_all()
        # What an error cut off gets its turn now, and a cell that was moved above what it needs gets another.
        while waiting:
            before = waiting
            waiting = [left for steps in before if not self._is_replaced(steps) for left in self._run_cell(steps)]
            if waiting == before:
                break
        self._check_all()

    def findings(self) -> Findings:
        first: dict[Failure, Step] = {}
        for step, failure in self.failures.items():
            if not step.checks:
                first.setdefault(failure, step)
        errors = [
            joined(failure.reason, *[IN_STEP.filled(call=shortened(step.source, 60))] * (not step.syntax_error))
            for failure, step in first.items()
        ]
        return Findings({task.id: self.outcome(task).verdict for task in self.exercises}, self.printed, errors)

    def outcome(self, task: Question) -> Outcome:
        best = self.best[task.id]
        if best.verdict.status != "blank":
            return best
        is_defined = task.name in self.written or any(task.name in step.binds for step in self.failures)
        for step, failure in reversed(self.failures.items()):
            # If the answer's name is nowhere, a broken cell under the exercise's heading was the attempt.
            is_attempt = not is_defined and step.near == task.id and not (step.checks or step.binds & self.names)
            if task.name in step.binds or (is_attempt and not step.parts):
                return Outcome(failure.verdict, step.written)
        return best if is_defined else Outcome(Verdict("blank", NEVER_DEFINED.filled(name=task.name)))

    def _run_cell(self, steps: list[Step], numbered: bool = False) -> list[list[Step]]:
        """Stops at an error, as Jupyter does, and gives the runs of steps that deserve another turn."""
        if self.unpassed and numbered and not steps:
            self.kernel.run("pass", numbered=True)
        for index, step in enumerate(steps):
            if not self.unpassed:
                break
            is_last = index == len(steps) - 1
            failure = self._take(step, numbered and is_last)
            if failure is None:
                continue
            if numbered and not is_last:
                self.kernel.run("pass", numbered=True)
            # An answer falls with the lines that lead up to it, but not with those of another answer in its cell.
            end = next((at for at in range(index, len(steps)) if steps[at].binds & self.names), index) + 1
            self.failures |= dict.fromkeys(steps[index:end], failure)
            again = steps[index:end] if failure.error == "NameError" else []
            return [left for left in (*step.parts, again, steps[end:]) if left]
        return []

    def _take(self, step: Step, numbered: bool) -> Failure | None:
        """Run a step, then the checks that stand in it. Gives a failure only if that ends the cell."""
        failure = self.kernel.run(step.source, numbered)
        asked = {news["asked"]: news["by_name"] for news in self.kernel.news if "asked" in news}
        if not step.checks:
            self.printed = next((news["printed"] for news in self.kernel.news if "printed" in news), self.printed)
        causes = [self.lost[name] for name in sorted(step.uses & self.lost.keys())]
        self.failures.pop(step, None)
        if failure and step.syntax_error:
            failure = Failure("error", step.syntax_error, "SyntaxError")
        if failure:
            self.failures[step] = next(filter(None, causes), failure)
        else:
            self.lost = {name: cause for name, cause in self.lost.items() if name not in step.binds}
            self.written |= dict.fromkeys(step.binds, step.written)
            if "get_ipython" in step.uses:  # Such as `files = !ls`, which gives nothing here.
                self.lost |= dict.fromkeys(step.binds)
        self._note_changes(step)
        for id in [id for id in self.unpassed if id in asked or id in step.checks]:
            self._check_at(step, id, by_name=asked.get(id, True))
        if failure is None or step.checks or asked:
            return None
        is_excused = bool(causes) or failure.error in ONLY_HERE or "get_ipython" in step.uses
        if is_excused or not failure.error:
            self.lost |= dict.fromkeys(step.binds, self.failures[step])
        return None if is_excused else failure

    def _note_changes(self, step: Step) -> None:
        for id, task in self.unpassed.items():
            # A check that has run out of time is too dear to try again on the mere chance of a change.
            by_chance = step.acts and self.best[id].verdict.status != "timeout"
            if by_chance or task.name in step.binds or step.binds & self.used:
                self.unchanged.discard(id)
        if step.binds or step.acts:
            self.used |= step.uses

    def _check_at(self, step: Step, id: str, by_name: bool) -> None:
        if not by_name and step.checks and not step.gives:
            # A value typed into the check itself does not outweigh a different answer.
            self._check(id)
            by_name = self.best[id].verdict.status != "blank"
        if not by_name:
            definitions = [self.written[name] for name in sorted(step.gives & self.written.keys())]
            self._keep(id, Outcome(self._prove(id, True), "\n".join([*definitions, step.source]), by_name=False))
        self._check(id)

    def _check_all(self) -> None:
        for id in list(self.unpassed):
            self._check(id)

    def _check(self, id: str) -> None:
        if id in self.unpassed and id not in self.unchanged:
            self.unchanged.add(id)
            self._keep(id, Outcome(self._prove(id, False), self.written.get(self.unpassed[id].name, "")))

    def _prove(self, id: str, given: bool) -> Verdict:
        if failure := self.kernel.prove(id, given):
            return failure.verdict
        for news in self.kernel.news:
            if "status" in news:
                return unpacked(news | {"status": "timeout"} if news["mistake"] == "timeout" else news)
        return Failure("error", NO_VERDICT).verdict

    def _keep(self, id: str, outcome: Outcome) -> None:
        """Of two verdicts that tell as much, the later counts only if it is about a new attempt."""
        new, old = (TELLS_MORE[each.verdict.status] for each in (outcome, self.best[id]))
        if new > old or (new == old and outcome.written != self.best[id].written):
            self.best[id] = outcome
        if outcome.verdict.status in ("passed", "unmarked"):
            del self.unpassed[id]

    def _is_replaced(self, steps: list[Step]) -> bool:
        """Whether a later cell holds a newer attempt at every answer in these steps."""
        answers = [(name, step) for step in steps for name in step.binds & self.names]
        return bool(answers) and all(self.last_definition.get(name, step) is not step for name, step in answers)


def readable(cells: Iterable[list[Step]]) -> Iterator[Step]:
    for steps in cells:
        for step in steps:
            yield from readable(step.parts) if step.syntax_error else [step]

"""The marker's side inside a pupil's kernel."""

import importlib
import io
import json
import sys
from pathlib import Path, PureWindowsPath
from time import monotonic
from typing import Any, TextIO

from IPython.core.magic_arguments import parse_argstring
from IPython.utils.text import SList

from cardgames.confinement import audit_hook
from cardgames.confinement.access import Access
from cardgames.questions.keys import NOTHING
from cardgames.questions.limits import Watch
from cardgames.questions.question import Question
from cardgames.questions.verdicts import Verdict, packed

# The magics on which an answer may depend, and which do no more than Python could. All others do nothing.
MAGICS = {"time", "prun", "capture", "run", "pwd", "env", "set_env", "reset", "reset_selective", "xdel"}
MAGICS |= {"load_ext", "reload_ext", "autoreload", "aimport"}
BEAT_SECONDS = 0.2

judge = Question.judge


class Examiner:
    """Runs the marker's own checks, and reports in a file that the pupil's code cannot open."""

    def __init__(self, journal: TextIO, access: Access) -> None:
        self.journal, self.access, self.last_report = journal, access, 0.0
        self.tasks: dict[str, Question] = {}
        self.trouble: Exception | None = None  # Why there are no tasks.
        self.given: dict[str, object] = {}

    def begin(self, shell: Any) -> None:
        """Make a kernel that has started ready for a pupil's cells."""
        if self.trouble:
            raise self.trouble
        self.shell = shell
        # Every way to write a check ends in this method.
        Question.judge = lambda task, answer: self._overhear(task, answer)  # type: ignore[method-assign, assignment, misc]
        _silence(shell)
        _disarm(shell)
        audit_hook.install(self.access)

    def prove(self, id: str, given: bool, seconds: float) -> None:
        """Judge what the pupil's check was `given`, or else what the answer's name holds."""
        task = self.tasks[id]
        verdict = judge(task, self.given.get(id, ...) if given else self._named(task), Watch(seconds, self._beat))
        self._report(**packed(verdict))

    def _overhear(self, task: Question, answer: object) -> Verdict:
        if task.id in self.tasks:
            self.given[task.id] = answer
            self._report(asked=task.id, by_name=answer is self._named(self.tasks[task.id]))
        # Code is judged right after this statement, with time of its own. What is said here earns nothing.
        return Verdict("passed", NOTHING) if task.needs_code else judge(task, answer)

    def _named(self, task: Question) -> object:
        return self.shell.user_ns.get(task.name, ...)

    def _beat(self) -> None:
        if monotonic() - self.last_report > BEAT_SECONDS:
            self._report()

    def _report(self, **news: object) -> None:
        self.last_report = monotonic()
        self.journal.write(json.dumps(news) + "\n")


class Void(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)

    def __setattr__(self, name: str, value: object) -> None:
        """IPython would replace `write`, to keep in memory all that is printed."""


def _silence(shell: Any) -> None:
    sys.stdout = sys.stderr = Void()
    shell.display_formatter.format = lambda *value, **options: ({}, {})
    shell.display_pub.publish = shell.showtraceback = lambda *anything, **options: None
    shell.run_line_magic("xmode", "Minimal")  # IPython still writes each traceback, and a deep one takes seconds.


def _disarm(shell: Any) -> None:
    """Shell lines and most magics do nothing, `%%writefile` stays in our folder, and `exit()` is an ordinary error."""
    line_magic, cell_magic, home = shell.run_line_magic, shell.run_cell_magic, Path.home().resolve()

    def run_line_magic(name: str, line: str) -> object:
        return line_magic(name, line, 2) if name in MAGICS else None  # The pupil's variables are two frames up.

    def run_cell_magic(name: str, line: str, cell: str) -> object:
        if name in ("writefile", "file"):
            asked = parse_argstring(shell.find_cell_magic("writefile"), shell.var_expand(line))
            path = Path(asked.filename.strip("\"'")).expanduser()
            if not path.resolve().is_relative_to(home):
                path = home / "work" / PureWindowsPath(path).name
            path.parent.mkdir(parents=True, exist_ok=True)  # The pupil's `!mkdir` did nothing.
            with path.open("a" if asked.append else "w", encoding="utf-8") as file:
                file.write(cell)
            importlib.invalidate_caches()
        return cell_magic(name, line, cell) if name in MAGICS else None

    shell.run_line_magic, shell.run_cell_magic = run_line_magic, run_cell_magic
    shell.system = shell.getoutput = lambda *command, **options: SList()
    shell.ask_exit = sys.exit

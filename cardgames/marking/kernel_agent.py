"""Make a kernel that has started ready for a pupil's cells."""

import importlib
import sys
from pathlib import Path, PureWindowsPath
from typing import Any

from IPython.core.magic_arguments import parse_argstring
from IPython.utils.text import SList

from cardgames.confinement import audit_hook
from cardgames.confinement.access import Access
from cardgames.marking.examiner import Examiner

# The magics on which an answer may depend, and which do no more than Python could. All others do nothing.
MAGICS = {"time", "prun", "capture", "run", "pwd", "env", "set_env", "reset", "reset_selective", "xdel"}
MAGICS |= {"load_ext", "reload_ext", "autoreload", "aimport"}


def begin(shell: Any, examiner: Examiner, access: Access, trouble: Exception | None) -> None:
    """`trouble` is why the examiner has no tasks, which only a running kernel can tell the marker."""
    if trouble:
        raise trouble
    examiner.watch(shell.user_ns)
    _silence(shell)
    sys.stdout = sys.stderr = examiner.printed
    shell.events.register("post_run_cell", lambda _: examiner.tell_what_was_printed())
    _disarm(shell)
    audit_hook.install(access)


def _silence(shell: Any) -> None:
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

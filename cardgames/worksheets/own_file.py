"""Read a teacher's file of exercises. Every mistake in it is told in one sentence, with its line."""

import linecache
import runpy
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from contextvars import ContextVar
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from cardgames.book import contents
from cardgames.language import BadInput, Text
from cardgames.questions.question import Question
from cardgames.questions.verdicts import explain_error
from cardgames.worksheets.sheet import FIRST_EXERCISES

# Whoever reads the teacher's file hears of each exercise here, so the teacher keeps no list of them.
LISTENER: ContextVar[Callable[[Question], None]] = ContextVar("listener", default=lambda question: None)
# What every worksheet begins with, and so all that a solution may take for granted.
CARDS_IMPORTS = "import cardgames\nfrom cardgames import card, cards\nfrom cardgames.bots import lowest"

AT_LINE = Text("{file}, line {line}: {mistake}")
IN_CELL = Text("{file}, cell {number}: {mistake}")
NOT_UTF_8 = Text("This is not UTF-8 text; save the file again as UTF-8.")
NOT_PYTHON = Text("This is not Python: {message}.")
SAME_ID = Text("There is already an exercise {id}.")
SAME_NAME = Text("The answer to exercise {id} is already called `{name}`.")
FAILS_ITSELF = Text("The solution of {id} fails its own check: {reason}")
NO_EXERCISES = Text("{file} declares no exercise; call own.number, own.move, own.function or own.build in it.")


def load(path: Path, *, prove: bool) -> dict[str, Question]:
    """The file's exercises. With `prove`, each solution is run as a solved worksheet would run it."""
    found: dict[str, Question] = {}

    def add(question: Question) -> None:
        for other in (*map(contents.find_exercise, FIRST_EXERCISES), *found.values()):
            if question.id == other.id or question.name == other.name:
                raise BadInput(SAME_ID if question.id == other.id else SAME_NAME, id=other.id, name=other.name)
        if prove:
            _prove(question)
        found[question.id] = question

    is_a_notebook = path.suffix.lower() == ".ipynb"
    cells = _declaring_cells(path) if is_a_notebook else {}
    if not is_a_notebook:
        _make_sure_of_text(path)
    listening = LISTENER.set(add)
    sys.path.append(str(path.parent))  # for the modules beside it
    try:
        with redirect_stdout(sys.stderr):  # Standard output holds only the command's result.
            if is_a_notebook:
                _run_as_one_file(cells, path)
            else:
                runpy.run_path(str(path), run_name="own_exercises")
    except (Exception, SystemExit) as error:
        raise _on_its_line(path, error, cells) from None
    finally:
        LISTENER.reset(listening)
    if not found:
        raise BadInput(NO_EXERCISES, file=path.name)
    return found


def _declaring_cells(path: Path) -> dict[int, str]:
    """By their numbers: the cells of a notebook that declare exercises, and what those need."""
    # Slow to import, and a pupil's check does not need them.
    from cardgames.notebooks.own_exercises import declaring_code
    from cardgames.notebooks.reading import read_notebook

    return declaring_code(read_notebook(path))


def _run_as_one_file(cells: dict[int, str], path: Path) -> None:
    """A solution's source is then found with its helpers, whichever cells they stand in."""
    source = "".join(f"{code}\n" for code in cells.values())
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    exec(compile(source, str(path), "exec"), {"__name__": "own_exercises", "display": print})


def _prove(question: Question) -> None:
    names: dict[str, Any] = {}
    try:
        exec(f"{CARDS_IMPORTS}\n{question.solved}", names)
    except Exception as error:
        raise BadInput(FAILS_ITSELF, id=question.id, reason=_explained(error)) from None
    verdict = question.judge(names.get(question.name))
    if verdict.status != "passed" and not question.is_prose:
        raise BadInput(FAILS_ITSELF, id=question.id, reason=verdict.text)


def _make_sure_of_text(path: Path) -> None:
    content = path.read_bytes()
    try:
        if "\0" not in decode_source(content):  # It follows a byte-order mark and a line that names the coding.
            return
    except (SyntaxError, UnicodeDecodeError):
        pass
    lines = content.decode(errors="replace").split("\n")
    line = next((number for number, text in enumerate(lines, 1) if "\ufffd" in text or "\0" in text), 1)
    raise BadInput(AT_LINE, file=path.name, line=line, mistake=NOT_UTF_8)


def _on_its_line(path: Path, error: BaseException, cells: dict[int, str]) -> BadInput:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    line, mistake = (lines and lines[-1]) or 1, _explained(error)
    if isinstance(error, SyntaxError) and not lines:
        line, mistake = error.lineno or 1, NOT_PYTHON.filled(message=error.msg.rstrip(".?"))
    if numbers := [number for number, code in cells.items() for _ in code.split("\n")]:
        return BadInput(IN_CELL, file=path.name, number=numbers[line - 1], mistake=mistake)
    return BadInput(AT_LINE, file=path.name, line=line, mistake=mistake)


def _explained(error: BaseException) -> Text:
    return error.text if isinstance(error, BadInput) else explain_error(type(error).__name__, str(error))

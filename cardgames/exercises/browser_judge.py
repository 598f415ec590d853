"""Judge code that was typed on a published page. It runs in a Python of its own, which the page can end."""

import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from cardgames.language import Text, joined
from cardgames.questions.limits import SECONDS, STILL_RUNNING, Watch
from cardgames.questions.muting import Sink, muted
from cardgames.questions.question import Question
from cardgames.questions.verdicts import Verdict, broke, packed, unpacked, wrong
from cardgames.worksheets.copies import exercise_from
from cardgames.worksheets.notebooks import IMPORTS

MOST_PRINTED = 2000
_FILE = "<answer>"

ON_LINE = Text("Look at line {line}.")
NOT_DEFINED = Text("The code must define `{name}`.")
CUT_SHORT = {
    "timeout": joined(
        STILL_RUNNING.filled(seconds=SECONDS), Text("It has been stopped. Look for a loop that never ends.")
    ),
    "stopped": Text("You stopped the code before it had finished."),
    "crashed": Text("The code was too much for this browser, and has been stopped."),
    "unloaded": Text("The code could not be checked, because Python did not load. Reload the page, and try again."),
}


def outcome_of(request: Mapping[str, Any], on_call: Callable[[], None]) -> dict[str, Any]:
    """Plain data, for `verdict_in`. `on_call` hears that the check is getting on."""
    exercise = exercise_from(request["exercise"])
    printed = _Printed()
    return packed(_verdict(exercise, request["code"], printed, on_call)) | {"printed": printed.text}


def verdict_in(outcome: Mapping[str, Any] | str) -> tuple[Verdict, str]:
    """With what the code printed. Where there was no outcome, the page gives one of the words of `CUT_SHORT`."""
    if isinstance(outcome, str):
        return Verdict("error", CUT_SHORT[outcome]), ""
    return unpacked(outcome), outcome["printed"]


def _verdict(exercise: Question, code: str, printed: Any, on_call: Callable[[], None]) -> Verdict:
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(IMPORTS, names)  # as a worksheet begins
    try:
        with muted(), redirect_stdout(printed), redirect_stderr(printed):
            exec(compile(code, _FILE, "exec"), names)
    except BaseException as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _FILE]
        if isinstance(error, SyntaxError) and error.filename == _FILE:
            lines, error = [error.lineno], type(error)(error.msg)
        return broke(error, *(ON_LINE.filled(line=line) for line in lines[-1:] if line))
    if exercise.name not in names:
        return wrong(NOT_DEFINED.filled(name=exercise.name))
    on_call()
    return exercise.judge(names[exercise.name], Watch(on_call=on_call))


class _Printed(Sink):
    """Keeps the beginning, since a pupil tries a function out by printing what it gives."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MOST_PRINTED:
            whole = self.text + text[: MOST_PRINTED + 1]
            self.text = whole if len(whole) <= MOST_PRINTED else whole[:MOST_PRINTED] + "…"
        return super().write(text)

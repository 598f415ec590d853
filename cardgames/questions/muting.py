"""Where the output of a pupil's code goes while it is being checked."""

import builtins
import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

MAX_LINES = 100_000
MAX_CHARACTERS = 10_000_000


class TooMuchOutput(BaseException):
    """Not an Exception, so that a pupil's own `except Exception` does not swallow it."""


class Sink(io.TextIOBase):
    """Throws text away, and stops the code that writes too much of it between two resets."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.lines = self.characters = 0

    def write(self, text: str) -> int:
        self.lines += text.count("\n")
        self.characters += len(text)
        if self.lines > MAX_LINES or self.characters > MAX_CHARACTERS:
            self.reset()
            raise TooMuchOutput
        return len(text)


@contextmanager
def muted() -> Iterator[Sink]:
    """A check calls a function hundreds of times. It must not print, or ask for input, that often."""
    asking, builtins.input = builtins.input, _nobody_there
    sink = Sink()
    try:
        with redirect_stdout(sink), redirect_stderr(sink):
            yield sink
    finally:
        builtins.input = asking


def _nobody_there(prompt: object = "", /) -> str:
    raise EOFError

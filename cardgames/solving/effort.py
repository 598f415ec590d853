"""Long thoughts. They are counted in positions, not seconds, so that one seed gives one game on any computer."""

from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")
# A thought that yields now and then, so that a page with no threads can answer a click meanwhile.
Thinking = Generator[None, None, Result]

_BETWEEN_PAUSES = 1000  # positions


def finished(thinking: Thinking[Result]) -> Result:
    """Think it through with no pauses."""
    try:
        while True:
            next(thinking)
    except StopIteration as end:
        result: Result = end.value
        return result


def unpaused(work: Callable[[], Result]) -> Thinking[Result]:
    """Work that cannot pause, as a thought."""
    yield from ()
    return work()


class OutOfPositions(Exception):
    """The budget is spent."""


class Budget:
    def __init__(self, positions: int) -> None:
        self.positions, self.spent = positions, 0

    def spend(self) -> bool:
        """Count one position, and tell whether it is time for a pause."""
        if self.spent >= self.positions:
            raise OutOfPositions
        self.spent += 1
        return self.spent % _BETWEEN_PAUSES == 0

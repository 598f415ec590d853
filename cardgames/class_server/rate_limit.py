"""Slowing down whoever guesses at codes."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardgames.classroom.devices import WrongCode
from cardgames.language import BadInput, Text

FREE_GUESSES = 5
LONGEST_WAIT = 30
FORGOTTEN_AFTER = 600

_SLOW_DOWN = Text("Too many wrong codes: wait {n:second|seconds} and try again.")


class TooSoon(BadInput):
    """That address must wait."""


def status_of(refusal: BadInput) -> int:
    return {WrongCode: 403, TooSoon: 429}.get(type(refusal), 400)


class RateLimit:
    """After a few slips, each wrong code doubles the wait before that address may try again."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._now = clock
        self._wrong: dict[str, tuple[int, float]] = {}

    @contextmanager
    def attempt(self, address: str) -> Iterator[None]:
        """Around a check of a code."""
        if wait := self.wait(address):
            raise TooSoon(_SLOW_DOWN, n=math.ceil(wait))
        try:
            yield
        except WrongCode:
            self.wrong(address)
            raise

    def wait(self, address: str) -> float:
        count, last = self._wrong.get(address, (0, 0))
        if count < FREE_GUESSES:
            return 0
        return max(0, last + min(2 << min(count - FREE_GUESSES, 10), LONGEST_WAIT) - self._now())

    def wrong(self, address: str) -> None:
        now = self._now()
        self._wrong = {each: tried for each, tried in self._wrong.items() if now - tried[1] < FORGOTTEN_AFTER}
        self._wrong[address] = (self._wrong.get(address, (0, 0))[0] + 1, now)

"""Which personal version each pupil has. Once issued, it stays theirs, wherever they stand in a later list."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import count
from typing import TypeVar

Whose = TypeVar("Whose", bound=Hashable)


def issued(pupils: Iterable[Whose], earlier: Mapping[Whose, int]) -> dict[Whose, int]:
    """With those of earlier pupils. A newcomer gets the first version that nobody has had.

    >>> issued(["Abe", "Ann", "Bob"], {"Ann": 1, "Bob": 2})
    {'Ann': 1, 'Bob': 2, 'Abe': 3}
    """
    found, taken = dict(earlier), set(earlier.values())
    free = (number for number in count(1) if number not in taken)
    for pupil in pupils:
        if pupil not in found:
            found[pupil] = next(free)
    return found

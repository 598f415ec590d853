"""Checks on what the public functions are given."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral
from random import Random
from typing import Any, TypeVar

from cardgames.cards import plain
from cardgames.language import BadInput, Text, quoted

_Kind = TypeVar("_Kind")

A_TEXT = Text("a text in quotes")
A_GAME = Text('a game, such as cardgames.game("road")')
A_STATE = Text("a position, such as game.deal(seed=1)")
A_VIEW = Text("what one seat sees, such as state.view(0)")
A_RANDOM = Text("a source of luck, such as random.Random(1)")


def expect(name: str, value: object, kind: type[_Kind], wanted: Text) -> _Kind:
    if not isinstance(value, kind):
        raise BadInput(NOT_WHAT_IS_WANTED, name=name, wanted=wanted, value=quoted(value))
    return value


def demand(holds: bool, name: str, value: object, wanted: Text) -> None:
    if not holds:
        raise BadInput(NOT_WHAT_IS_WANTED, name=name, wanted=wanted, value=quoted(value))


def unwrapped(value: Any) -> Any:
    """Python's own number, truth or text in place of NumPy's."""
    return value.item() if getattr(value, "shape", None) == () and hasattr(value, "item") else value


def truth(name: str, value: object) -> bool:
    try:
        return bool(value)
    except ValueError:  # such as an array of several numbers
        raise BadInput(NOT_WHAT_IS_WANTED, name=name, wanted=_A_TRUTH, value=quoted(value)) from None


def whole_number(name: str, value: object, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise BadInput(_NOT_A_COUNT, name=name, least=least, value=quoted(value))
    return int(value)


def one_line(name: str, text: object, longest: int) -> str:
    if not isinstance(text, str):
        raise BadInput(_NOT_A_TEXT, name=name, value=quoted(text))
    if len(text) > longest:
        raise BadInput(_TOO_LONG, name=name, most=longest)
    return "".join(each for each in " ".join(text.split()) if unicodedata.category(each) not in ("Cc", "Cs"))


def seat_among(players: int, seat: object) -> int:
    if not isinstance(seat, Integral) or not 0 <= int(seat) < players:
        raise BadInput(NO_SUCH_SEAT, seat=quoted(seat), last=players - 1)
    return int(seat)


def seeded(seed: int | str | None) -> Random:
    if seed is None or isinstance(seed, int | str):
        return Random(seed)
    if isinstance(seed, Integral):  # such as NumPy's whole numbers
        return Random(int(seed))
    raise BadInput(_SEED, seed=quoted(seed))


def nearest(typed: str, names: Iterable[str]) -> str:
    """The name that somebody most likely meant."""
    spellings = {plain(name): name for name in names}
    return spellings[get_close_matches(plain(typed)[:60], spellings, n=1, cutoff=0)[0]]


NOT_WHAT_IS_WANTED = Text("{name} must be {wanted}, not {value}.")
NO_SUCH_SEAT = Text("There is no seat {seat}: the seats are 0 to {last}.")
_NOT_A_COUNT = Text("{name} must be a whole number, {least} or more, not {value}.")
_SEED = Text("A seed is a whole number or a text, not {seed}.")
_A_TRUTH = Text("True or False")
_NOT_A_TEXT = Text("{name} must be a text in quotes, not {value}.")
_TOO_LONG = Text("{name} may have {most} characters at most.")

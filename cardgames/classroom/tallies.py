"""Games played with real cards, as the teacher types them in. Any round's can be added to and corrected."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from cardgames.classroom.seating import stored_game
from cardgames.classroom.store import Store
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, quoted

MAX_TALLY = 10_000
_WHOLE_NUMBER = re.compile(r"\d{1,9}|[1-9]\d?\s\d{3}")  # A space may only set off the thousands.


class Tally(NamedTuple):
    id: int
    losses: list[int]
    draws: int
    taken_back: bool


def can_be_drawn(game: Game) -> bool:
    return "D3" in game.rules


def typed_in(store: Store, variant: int) -> list[Tally]:
    """With those that were taken back."""
    rows = store.rows("SELECT id, losses, draws, taken_back FROM tallies WHERE variant = ? ORDER BY id", variant)
    return [Tally(tally, json.loads(losses), draws, bool(taken_back)) for tally, losses, draws, taken_back in rows]


def counted(store: Store, variant: int) -> list[Tally]:
    return [tally for tally in typed_in(store, variant) if not tally.taken_back]


def add(store: Store, variant: int, losses: Sequence[str], draws: str, after: int) -> None:
    """Each seat's losses, as typed. It follows the variant's tally `after`, so it is added only once."""
    with store.changing():
        if store.value("SELECT coalesce(max(id), 0) FROM tallies WHERE variant = ?", variant) == after:
            counts = _checked(store, variant, losses, draws)
            store.run("INSERT INTO tallies (variant, losses, draws) VALUES (?, ?, ?)", variant, *counts)


def correct(store: Store, tally: int, losses: Sequence[str], draws: str) -> tuple[list[str], str]:
    """Gives what it was before."""
    with store.changing():
        variant = store.value("SELECT variant FROM tallies WHERE id = ?", tally)
        counts = _checked(store, variant, losses, draws)
        earlier = next(each for each in typed_in(store, variant) if each.id == tally)
        store.run("UPDATE tallies SET losses = ?, draws = ? WHERE id = ?", *counts, tally)
        return list(map(str, earlier.losses)), str(earlier.draws)


def take_back(store: Store, tally: int, taken_back: bool) -> None:
    with store.changing():
        store.run("UPDATE tallies SET taken_back = ? WHERE id = ?", taken_back, tally)


def _checked(store: Store, variant: int | None, losses: Sequence[str], draws: str) -> tuple[str, int]:
    counts, drawn = [_count(typed) for typed in losses], _count(draws)
    text = store.value("SELECT game FROM variants WHERE id = ?", variant)
    if text is None or len(counts) != (game := stored_game(text)).players or not sum(counts) + drawn:
        raise BadInput(_EMPTY)
    if drawn and not can_be_drawn(game):
        raise BadInput(_NO_DRAWS)
    return json.dumps(counts), drawn


def _count(typed: str) -> int:
    number = _WHOLE_NUMBER.fullmatch(typed.strip() or "0")
    if not number or (count := int("".join(number[0].split()))) > MAX_TALLY:
        raise BadInput(_COUNT, typed=quoted(typed), most=MAX_TALLY)
    return count


_COUNT = Text("{typed} is not a count of games: type a whole number from 0 to {most}.")
_EMPTY = Text("Type how many games each seat lost.")
_NO_DRAWS = Text("This game cannot end in a draw: somebody always loses.")

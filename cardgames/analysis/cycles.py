"""Games that never end."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any

from cardgames.analysis.arguments import at_least_one, seed_and_root
from cardgames.analysis.errors import BotFailed, Fault
from cardgames.analysis.playing import Player, begin, play, seated
from cardgames.bots import MAX_MOVES, Bot
from cardgames.bots.cycles import position_key
from cardgames.records import Record
from cardgames.rules import catalogue
from cardgames.rules.game import Game
from cardgames.rules.state import State


def find_cycle(
    game: Game | str = "road",
    bots: str | Bot | Sequence[str | Bot] = "lowest",
    deals: int = 200,
    seed: int | str | None = 0,
    **options: Any,
) -> Record | None:
    """The shortest game, among so many deals, in which the bots go round in a circle; None if there is none.

    The record ends where a position comes back. `cycle_in` tells where that position was first seen.
    """
    rules = catalogue.game(game, **options)
    players, (_, root) = seated(bots, rules.players), seed_and_root(seed)
    shortest: State | None = None
    for number in range(at_least_one("deals", deals)):
        state, rng = begin(rules, root, number)
        shortest = _circles(state, players, rng, shortest.move_count - 1 if shortest else MAX_MOVES) or shortest
    return Record.of(shortest) if shortest else None


def cycle_in(record: Record) -> tuple[int, int] | None:
    """The first two moments of the main line with the same position, as counts of moves; None if there are none."""
    seen: dict[Hashable, int] = {}
    for node in record.root.line():
        again = node.state.move_count
        if (first := seen.setdefault(position_key(node.state), again)) != again:
            return first, again
    return None


def _circles(state: State, players: Sequence[Player], rng: Random, max_moves: int) -> State | None:
    seen: dict[Hashable, int] = {}
    while not state.over and state.move_count <= max_moves:
        if lap := state.move_count - seen.setdefault(position_key(state), state.move_count):
            # A bot that tosses a coin may come back by chance. In a real cycle the next lap uses no luck at all.
            luck = rng.getstate()
            same_again = position_key(_advance(state, players, rng, lap)) == position_key(state)
            return state if same_again and rng.getstate() == luck else None
        state = _advance(state, players, rng, 1)
    return None


def _advance(state: State, players: Sequence[Player], rng: Random, moves: int) -> State:
    after = play(state, players, rng, moves)
    if isinstance(after, Fault):
        raise BotFailed(after)
    return after

"""Looking back at a Durak for two: the moves that changed its result under best play."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from cardgames.bots.endings import is_always_solved, is_open
from cardgames.engine.state import State
from cardgames.solving.effort import OutOfPositions, Thinking
from cardgames.solving.solver import Solver, most_positions

_POSITIONS = 100_000


class Review(NamedTuple):
    """`losers` holds who loses under best play after each count of moves, from the first that could be solved."""

    losers: dict[int, int | None]

    @property
    def first_solved(self) -> int:
        return min(self.losers)

    @property
    def blunders(self) -> list[int]:
        """The numbers of the moves. A move can only make the result worse for whoever makes it."""
        losers = self.losers
        return [step for step in sorted(losers) if step - 1 in losers and losers[step - 1] != losers[step]]


def review(states: Sequence[State]) -> Thinking[Review]:
    """It goes backwards from the end of the game, since each position's solution helps with the one before."""
    first, last = states[0], states[-1]
    solver = Solver(first.game, most_positions(first.game) if is_always_solved(first.view(None)) else _POSITIONS)
    losers = {last.move_count: last.loser}
    with suppress(OutOfPositions):
        for state in reversed(states[:-1]):
            if not is_open(state.view(None)):
                break
            losers[state.move_count] = yield from solver.loser(state.layout)
    return Review(losers)

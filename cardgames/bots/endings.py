"""What a seat can prove once two players are left and the stock is gone, so that no card is hidden."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random

from cardgames.engine.layout import Layout
from cardgames.engine.moves import Move
from cardgames.engine.view import View
from cardgames.rules.durak import Durak
from cardgames.rules.guessing import guesser
from cardgames.solving import road
from cardgames.solving.effort import OutOfPositions, Thinking
from cardgames.solving.solver import Solver, cheapest_first

_USUAL_PACK = 36
_MANY_CARDS = 24  # With more in play a proof is short or out of reach, so a quarter of the effort does as well.


def is_open(view: View) -> bool:
    """The last card of a stock is the open trump."""
    return isinstance(view.game, Durak) and view.stock_size <= 1 and len(view.counts) - len(view.gone) <= 2


def is_always_solved(view: View) -> bool:
    return road.applies_to(view.game) and _cards_in_play(view) <= _USUAL_PACK


def _cards_in_play(view: View) -> int:
    return len(view.game.pack) - len(view.discard)


class Ending:
    """For a view that `is_open`. `losers` holds the moves that have been solved so far."""

    def __init__(self, view: View, positions: int) -> None:
        self.layout = guesser(view)(Random(0))  # There is nothing left to guess.
        self.seat = self.layout.turn
        self.other = next((at for at in range(len(view.counts)) if at not in (self.seat, *view.gone)), None)
        self.moves = cheapest_first(view.legal_moves(), view.trump)
        self.losers: dict[Move, int | None] = {}
        self.win: Move | None = None
        if _cards_in_play(view) > _MANY_CARDS and not is_always_solved(view):
            positions //= 4
        self._solver, self._positions = Solver(view.game, 0), positions
        self._shares = (
            [road.MOST_POSITIONS] if is_always_solved(view) else [positions // 64, positions // 8, positions // 2]
        )

    def solve(self, every_move: bool) -> Thinking[None]:
        """Each move gets a little effort first, so that a hard one cannot hide an easy win."""
        budget = self._solver.budget
        for share in self._shares:
            for move in self.moves:
                if move not in self.losers and (every_move or not self.win):
                    with self._at_most(min(share, max(self._positions, share) - budget.spent)):
                        self.losers[move] = yield from self._solver.loser(self._solver.after(self.layout, move))
                        self.win = self.win or (move if self.losers[move] not in (None, self.seat) else None)
        hopeful = [move for move in self.moves if self.losers.get(move, self.other) == self.other]
        if self._solver.game.two_can_circle and self.other is not None and hopeful:
            self.win = None
            with self._at_most(self._positions // 2):
                self.win = yield from self._solver.quickest_win(self.layout, self.other, hopeful)
                self.losers[self.win] = self.other

    def worth_trying(self) -> list[Move]:
        """The wins, or else the draws, or else whatever is not sure to lose."""
        sure = {move: loser for move, loser in self.losers.items() if loser != self.seat}
        wins = [move for move in self.moves if sure.get(move) is not None]
        draws = [move for move in self.moves if move in sure]
        unknown = [move for move in self.moves if move not in self.losers]
        return [self.win] if self.win else wins or draws or unknown or self.moves

    @property
    def is_lost(self) -> bool:
        return all(self.losers.get(move) == self.seat for move in self.moves)

    def traps(self) -> Thinking[dict[Move, float]]:
        """In a lost position: after each move, how likely the other's next choice is to give the win away."""
        found: dict[Move, float] = {}
        with self._at_most(2 * self._positions):
            for move in self.moves:
                found[move] = yield from self._chance_of_a_mistake(self._solver.after(self.layout, move), own_choices=1)
        return found

    def _chance_of_a_mistake(self, layout: Layout, own_choices: int) -> Thinking[float]:
        """Half of the time the other player is taken to play the cheapest card, and otherwise any."""
        solver, chances = self._solver, []
        moves = [] if layout.over else cheapest_first(solver.game.moves(layout), layout.trump)
        if len(moves) > 1 and layout.turn != self.seat:
            for move in moves:
                chances.append(float(not (yield from solver.must_lose(solver.after(layout, move), self.seat))))
            return (chances[0] + sum(chances) / len(chances)) / 2
        if own_choices or len(moves) == 1:
            for move in moves:
                solver.budget.spend()
                left = own_choices - (len(moves) > 1)
                chances.append((yield from self._chance_of_a_mistake(solver.after(layout, move), left)))
        return max(chances, default=0.0)

    @contextmanager
    def _at_most(self, positions: int) -> Iterator[None]:
        self._solver.budget.positions = self._solver.budget.spent + positions
        with suppress(OutOfPositions):
            yield

"""A depth-first search with a memo, on the engine itself. At most two players are left, and no card is hidden."""

from collections import defaultdict
from collections.abc import Generator, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from cardgames.cards import Suit
from cardgames.engine.game import Game
from cardgames.engine.layout import Layout
from cardgames.engine.moves import Move
from cardgames.engine.places import LEADING, OVER
from cardgames.solving import road
from cardgames.solving.effort import Budget, OutOfPositions, Thinking

_DEEPEST = 20_000  # choices in one line of play. A search that goes deeper is lost, and would fill the memory.
_MOST_FORCED = 12  # moves at a stretch, since even forced moves can go round in a circle
_LONGEST_WIN = 200  # choices, well within Python's stack
Search = Generator[Any, Any, bool]  # It yields another search, and is sent that one's answer; or None, for a pause.


def most_positions(game: Game) -> int:
    """What fits in about half a gigabyte."""
    return road.MOST_POSITIONS if road.applies_to(game) else 1_000_000


def cheapest_first(moves: Iterable[Move], trump: Suit | None) -> list[Move]:
    """Plain cards from the lowest up, then trumps, then taking or passing. The best move tends to come early."""
    return sorted(moves, key=lambda move: (move.card.suit == trump, move.card.order) if move.card else (2, 0))


@dataclass
class _Attempt:
    """A position may come back before its own search has ended. It is then taken to be safe: circling loses nothing."""

    seat: int
    begun: set[Hashable] = field(default_factory=set)  # and not yet known to be lost, or safe for certain
    assumed: set[Hashable] = field(default_factory=set)


class Solver:
    """Raises `OutOfPositions` when its budget is spent. What it has proved by then, it remembers."""

    def __init__(self, game: Game, positions: int) -> None:
        self.game, self.budget = game, Budget(positions)
        self._road = road.RoadSolver(self.budget) if road.applies_to(game) else None
        self._losers: dict[Hashable, int] = {}
        self._safe: defaultdict[int, set[Hashable]] = defaultdict(set)  # for each seat
        self._slow: dict[tuple[Hashable, int], int] = {}  # in so many choices, that seat cannot be made to lose
        self._last_loser: int | None = None

    def after(self, layout: Layout, move: Move) -> Layout:
        after = layout.copy()
        after.watched = False
        self.game.apply(after, move)
        return after

    def loser(self, layout: Layout) -> Thinking[int | None]:
        """None for a draw or an endless game."""
        holders = [seat for seat in range(len(layout.hands)) if seat not in layout.gone]
        # Whoever lost the last position that was asked about is likely to lose this one too.
        for seat in sorted(holders, key=lambda seat: (seat != self._last_loser, -len(layout.hands[seat]))):
            if (yield from self.must_lose(layout, seat)):
                self._last_loser = seat
                return seat
        return None

    def must_lose(self, layout: Layout, seat: int) -> Thinking[bool]:
        """Whether the other player can force this seat to lose."""
        while True:
            attempt = _Attempt(seat)
            if (yield from _run(self._search(layout, attempt))):
                return True  # A proof of a loss never rests on an assumption.
            if not any(self._losers.get(key) == seat for key in attempt.assumed):
                self._safe[seat] |= attempt.begun
                return False

    def _search(self, layout: Layout, attempt: _Attempt) -> Search:
        seat = attempt.seat
        if layout.phase is OVER:
            return bool(layout.hands[seat])
        if self._road and layout.phase is LEADING:
            return (yield from self._road.must_lose(layout, seat))
        key = layout.key()
        if key in self._losers or key in self._safe[seat]:
            return self._losers.get(key) == seat
        if key in attempt.begun:
            attempt.assumed.add(key)
            return False
        if self.budget.spend():
            yield None
        attempt.begun.add(key)
        # The seat is lost if all its own moves lose, or if any one of the other player's makes it lose.
        is_lost = is_own_turn = layout.turn == seat
        for after in self._choices(layout):
            if (yield self._search(after, attempt)) != is_own_turn:
                is_lost = not is_own_turn
                break
        if is_lost:
            self._losers[key] = seat
        elif not attempt.assumed:
            self._safe[seat].add(key)
        if is_lost or not attempt.assumed:
            attempt.begun.remove(key)
        return is_lost

    def quickest_win(self, layout: Layout, seat: int, moves: list[Move]) -> Thinking[Move]:
        """Of these moves, the one that makes `seat` lose soonest. A slower win may lead round in a circle.

        Cards that leave the game are progress too, since no earlier position can then come back.
        """
        for choices in range(_LONGEST_WIN):
            for move in moves:
                if (yield from self._loses_within(self.after(layout, move), seat, choices, len(layout.discard))):
                    return move
        raise OutOfPositions

    def _loses_within(self, layout: Layout, seat: int, choices: int, discarded: int) -> Thinking[bool]:
        """Whether that seat can be made to lose in so many choices, or to lose at all once more are `discarded`."""
        self._make_forced_moves(layout)
        if layout.phase is OVER or len(layout.discard) > discarded:
            return (yield from self.must_lose(layout, seat))
        key = layout.key()
        if choices <= self._slow.get((key, seat), 0) or key in self._safe[seat]:
            return False
        if self.budget.spend():
            yield
        is_lost = is_own_turn = layout.turn == seat
        for after in self._choices(layout):
            if (yield from self._loses_within(after, seat, choices - 1, discarded)) != is_own_turn:
                is_lost = not is_own_turn
                break
        if is_lost:
            self._losers[key] = seat
        else:
            self._slow[key, seat] = choices
        return is_lost

    def _choices(self, layout: Layout) -> Iterator[Layout]:
        for move in cheapest_first(self.game.moves(layout), layout.trump):
            yield self._make_forced_moves(self.after(layout, move))

    def _make_forced_moves(self, layout: Layout) -> Layout:
        """Within a bout, where they need no place in the memo."""
        for _ in range(_MOST_FORCED):
            if layout.phase in (OVER, LEADING) or len(moves := self.game.moves(layout)) > 1:
                break
            self.game.apply(layout, moves[0])
        return layout


def _run(search: Search) -> Thinking[bool]:
    """Recursion on a stack of our own, since a line of play can be far deeper than Python's."""
    stack, answer = [search], None
    while stack:
        try:
            deeper, answer = stack[-1].send(answer), None
        except StopIteration as end:
            stack.pop()
            answer = end.value
        else:
            if len(stack) > _DEEPEST:
                raise OutOfPositions
            if deeper:
                stack.append(deeper)
            else:
                yield
    return bool(answer)

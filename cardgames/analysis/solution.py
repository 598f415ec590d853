"""`solve`: who loses a Durak for two under best play."""

from contextlib import suppress
from typing import NamedTuple

from cardgames.analysis.errors import NoExactOdds, TooManyPositions
from cardgames.engine.arguments import A_STATE, expect, whole_number
from cardgames.engine.layout import Layout
from cardgames.engine.moves import Move
from cardgames.engine.state import State
from cardgames.language import Text
from cardgames.rules.durak import Durak
from cardgames.solving.effort import OutOfPositions, Thinking, finished
from cardgames.solving.solver import Solver, cheapest_first, most_positions


class Solution(NamedTuple):
    """A loser is a seat, or None for a draw or an endless game. `best` is None only when the game is over."""

    loser: int | None
    moves: dict[Move, int | None]
    best: Move | None


def solve(state: State, max_positions: int | None = None) -> Solution:
    """Who loses if two players know all the cards and make no mistake, and who loses after each move.

    >>> import cardgames
    >>> solve(cardgames.position("road", trump="♥", hands=["6♠ A♦", "7♠"]))
    Solution(loser=1, moves={play 6♠: 0, play A♦: 1}, best=play A♦)
    """
    game, layout = expect("state", state, State, A_STATE).game, state.layout
    limit = most_positions(game) if max_positions is None else whole_number("max_positions", max_positions)
    if not isinstance(game, Durak):
        raise NoExactOdds(_NOT_A_DURAK, name=game.name)
    if state.over:
        return Solution(state.loser, {}, None)
    if (players := game.players - len(layout.gone)) > 2:
        raise NoExactOdds(_TOO_MANY_PLAYERS, n=players)
    if len(layout.stock) > 1:  # The last card is the open trump.
        raise TooManyPositions(_STOCK.filled(n=len(layout.stock)))
    with suppress(OutOfPositions):  # whose traceback would keep the whole memo alive
        return finished(_solution(Solver(game, limit), layout))
    raise TooManyPositions(_TOO_MANY.filled(n=limit))


def _solution(solver: Solver, layout: Layout) -> Thinking[Solution]:
    moves = dict.fromkeys(solver.game.moves(layout))
    in_turn = cheapest_first(moves, layout.trump)
    for move in in_turn:
        moves[move] = yield from solver.loser(solver.after(layout, move))
    best = min(in_turn, key=lambda move: (moves[move] == layout.turn, moves[move] is None))
    loser = moves[best]
    if solver.game.two_can_circle and loser not in (None, layout.turn):
        best = yield from solver.quickest_win(layout, loser, [move for move in in_turn if moves[move] == loser])
    return Solution(loser, moves, best)


_NOT_A_DURAK = Text("Only a Durak can be solved. In {name} luck decides, so ask for its odds.")
_TOO_MANY_PLAYERS = Text("Only a game for two can be solved, and {n} players are still in this one.")
_STOCK = Text("The stock still has {n:card|cards}, and every order of them is another game: solve it once it is gone.")
_TOO_MANY = Text("This has too many positions, or too long a line of play, to be solved with max_positions={n}.")

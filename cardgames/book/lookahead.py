"""Who wins a short Durak ending with open cards, found by trying every move."""

from cardgames.engine.moves import Move
from cardgames.engine.state import State

HORIZON = 12  # Moves. The book's puzzles are all decided sooner, and a test looks further to make sure.


def can_make_lose(state: State, seat: int, moves_left: int = HORIZON) -> bool:
    """Whether `seat` can make the other of two players lose, whatever that player does."""
    if state.over or not moves_left:
        return state.loser not in (None, seat)
    outcomes = (can_make_lose(state.play(move), seat, moves_left - 1) for move in state.legal_moves())
    return any(outcomes) if state.turn == seat else all(outcomes)


def wins(state: State, move: Move) -> bool:
    assert state.turn is not None
    return can_make_lose(state.play(move), state.turn)

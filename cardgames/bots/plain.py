"""Two bots that think about nothing."""

from random import Random

from cardgames.rules.moves import Move
from cardgames.rules.view import View


def random_move(view: View, rng: Random) -> Move:
    """Any legal move, each as likely as the others."""
    return rng.choice(view.legal_moves())


def lowest(view: View, rng: Random) -> Move:
    """The lowest card that can be played, trumps last. It takes or passes only when it has no such card."""
    moves = view.legal_moves()
    costs = [(move.card.suit == view.trump, move.card.order, at) for at, move in enumerate(moves) if move.card]
    return moves[min(costs)[-1] if costs else 0]

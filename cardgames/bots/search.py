"""A bot that thinks: it guesses the hidden cards, tries each move, and plays the game out to see who loses."""

from math import ceil, log2
from random import Random

from cardgames.bots.endings import Ending, is_open
from cardgames.bots.imagined_games import LONG_LOOK, PlayOut, try_each
from cardgames.engine.arguments import A_RANDOM, A_VIEW, expect, whole_number
from cardgames.engine.moves import Move
from cardgames.engine.places import DRAWING
from cardgames.engine.view import View
from cardgames.language import BadInput, Text
from cardgames.rules.guessing import guesser
from cardgames.solving.effort import Thinking, finished
from cardgames.solving.solver import cheapest_first

__all__ = ["PLAYOUTS", "chances", "search", "thinking"]

PLAYOUTS = 640
POSITIONS_PER_PLAYOUT = 25  # what the solver may look at, for about the same work
_PER_CARD = 0.05  # what one more card in hand weighs, where a lost game weighs 1
_PER_TRAP = 2  # and a mistake that the other player is sure to make
_GLANCE = 30  # moves for each player: to tell moves apart, a short look is as good as a long one


def search(view: View, rng: Random, playouts: int = PLAYOUTS) -> Move:
    """The best move of a solved position, or else the one that did best in about `playouts` imagined games.

    More players make those games longer, so there are fewer of them.
    """
    return finished(thinking(view, rng, playouts))


def thinking(view: View, rng: Random, playouts: int = PLAYOUTS) -> Thinking[Move]:
    playouts, moves = _checked(view, rng, playouts), view.legal_moves()
    if not moves:
        raise BadInput(NOT_TO_MOVE)
    if len(moves) == 1 or view.phase is DRAWING:  # P6: no place in a fan is better than another
        return rng.choice(moves)
    if not is_open(view):
        return (yield from _best_of(cheapest_first(moves, view.trump), {}, view, rng, playouts))
    ending = Ending(view, playouts * POSITIONS_PER_PLAYOUT)
    yield from ending.solve(every_move=False)
    return (yield from best_in(ending, view, rng, playouts))


def best_in(ending: Ending, view: View, rng: Random, playouts: int = PLAYOUTS) -> Thinking[Move]:
    """When all moves lose against best play, it looks for the one that invites a mistake."""
    traps = (yield from ending.traps()) if ending.is_lost else {}
    return (yield from _best_of(ending.worth_trying(), traps, view, rng, playouts))


def _best_of(moves: list[Move], traps: dict[Move, float], view: View, rng: Random, playouts: int) -> Thinking[Move]:
    """After each round the worse half of the moves is dropped, so that the close ones get most of the play-outs."""
    guess, harm, rounds = guesser(view), dict.fromkeys(moves, 0.0), ceil(log2(len(moves)))
    while len(moves) > 1:
        for _ in range(max(1, 2 * playouts // len(view.counts) // rounds // len(moves))):
            for move, result in zip(moves, try_each(view.game, guess(rng), moves, rng, _GLANCE), strict=True):
                harm[move] += _harm(result, view) - _PER_TRAP * traps.get(move, 0)
            yield
        moves = sorted(moves, key=harm.__getitem__)[: ceil(len(moves) / 2)]
    return moves[0]


def chances(view: View, rng: Random, playouts: int = 320) -> dict[Move, float]:
    """The estimated chance of losing after each legal move. After a solved move it is 0 or 1, against best play."""
    playouts, moves = _checked(view, rng, playouts), list(view.legal_moves())
    if not moves:
        return {}
    guess, found = guesser(view), {}
    if is_open(view):
        ending = Ending(view, playouts * POSITIONS_PER_PLAYOUT)
        finished(ending.solve(every_move=True))
        found = {move: float(loser == view.seat) for move, loser in ending.losers.items()}
    # P6: all draws are equal, so one of them is tried for all.
    tried = moves[:1] if view.phase is DRAWING else [move for move in moves if move not in found]
    guesses = max(1, playouts // len(tried)) if tried else 0
    losses = dict.fromkeys(tried, 0.0)
    for _ in range(guesses):
        for move, result in zip(tried, try_each(view.game, guess(rng), tried, rng, LONG_LOOK), strict=True):
            losses[move] += result.loss
    found |= {move: lost / guesses for move, lost in losses.items()}
    return {move: found.get(move, found[moves[0]]) for move in moves}


def _checked(view: View, rng: Random, playouts: int) -> int:
    expect("view", view, View, A_VIEW)
    expect("rng", rng, Random, A_RANDOM)
    return whole_number("playouts", playouts)


def _harm(result: PlayOut, view: View) -> float:
    """What the bot steers by: who lost, and by how many cards, since a narrow result could easily turn."""
    end = result.end
    if result.is_estimate:  # on the same scale: a game is typically lost by four cards
        return result.loss + _PER_CARD * 4 * (2 * result.loss - 1)
    if not end.holders():
        return 1 / len(view.counts)
    held = len(end.hands[view.seat or 0])
    others = (sum(map(len, end.hands)) - held) / (len(view.counts) - 1)
    return result.loss + _PER_CARD * (held - others)


NOT_TO_MOVE = Text("It is not this seat's turn to move.")

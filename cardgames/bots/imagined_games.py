"""Looking ahead from one seat's view: guessed cards are played out, quickly and rather simply."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cardgames.bots import hand_value
from cardgames.engine.game import Game
from cardgames.engine.layout import Layout
from cardgames.engine.moves import PASS, Move
from cardgames.engine.places import ADDING, LEADING, OVER, TAKING
from cardgames.rules.durak import Durak, beats

LONG_LOOK = 100  # moves for each player, after which an imagined game is judged by the cards in hand
_WHIM = 0.04  # how often an imagined player makes any move instead of the usual one


class PlayOut(NamedTuple):
    end: Layout
    length: int
    loss: float  # the seat's chance of losing from there
    is_estimate: bool = False  # whether it stopped early, and the hands were weighed


def try_each(game: Game, guessed: Layout, moves: Sequence[Move], rng: Random, look: int) -> list[PlayOut]:
    """How the game goes after each move. All get the same cards and the same whims, so luck favours none of them."""
    whims = rng.getrandbits(64)
    return [_play_out(game, guessed.copy(), move, Random(whims), look * game.players) for move in moves]


def _play_out(game: Game, layout: Layout, move: Move, rng: Random, most_moves: int) -> PlayOut:
    seat, layout.watched = layout.turn, False
    game.apply(layout, move)
    may_stop, leads, length = hand_value.applies_to(game), 0, 1
    while layout.phase is not OVER and length <= most_moves:
        if may_stop and layout.phase is LEADING and layout.stock and (leads := leads + 1) > 1:
            return PlayOut(layout, length, hand_value.chance_of_losing(layout, seat), is_estimate=True)
        game.apply(layout, imagined_move(game, layout, rng, careful=layout.turn == seat and game.players == 2))
        length += 1
    held = len(layout.hands[seat])  # Its share of the cards: 1 for the loser, and less in an unfinished game.
    return PlayOut(layout, length, held and held / sum(map(len, layout.hands)))


def imagined_move(game: Game, layout: Layout, rng: Random, careful: bool) -> Move:
    """Much as `lowest` would. Relies on `listing_order`: the lowest card comes first, and `take` or `pass` last.

    A careful player adds no trump while the stock lasts, and then, knowing the other hand, leads what it cannot beat.
    """
    moves, trump = game.moves(layout), layout.trump
    if (toss := rng.random()) < _WHIM:
        return moves[int(toss / _WHIM * len(moves))]
    if careful and not layout.stock and layout.phase is LEADING and isinstance(game, Durak):
        moves = _unbeatable(game, layout, moves) or moves
    for move in moves:
        if move.card and move.card.suit != trump:
            return move
    return PASS if careful and layout.stock and layout.phase in (ADDING, TAKING) else moves[0]


def _unbeatable(game: Durak, layout: Layout, leads: tuple[Move, ...]) -> tuple[Move, ...]:
    """A trump is worth leading only if a pile goes with it."""
    does_beat, theirs, trump = game.own_beating or beats, layout.hands[layout.defender], layout.trump
    return tuple(
        move
        for move in leads
        if (led := move.card)
        and (layout.pile or led.suit != trump)
        and not any(does_beat(card, led, trump) for card in theirs)
    )

"""Exact odds for the Akulina family, where nobody chooses anything and a game is a Markov chain."""

from dataclasses import dataclass
from math import nan
from typing import Any

import numpy as np

from cardgames.analysis import plots
from cardgames.analysis.arguments import game_of, start_of
from cardgames.analysis.chain import Chain, Positions
from cardgames.analysis.errors import NoExactOdds
from cardgames.analysis.openings import openings
from cardgames.analysis.report import FIRST_OUT, SEAT, Report, describe, in_a_report
from cardgames.analysis.spreads import Spreads
from cardgames.analysis.turns import Array, first_drawer, is_plain_pairing, right_of
from cardgames.bots import MAX_MOVES
from cardgames.engine.arguments import whole_number
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.language import Text

_MOST_FROM_A_DEAL = 1_500_000
_MOST_FROM_A_POSITION = 200_000  # fewer, because their number is not foreseen, and finding out takes time
_NEGLIGIBLE = 1e-17  # less than a float can add to a chance


@dataclass(frozen=True, repr=False)
class Odds(Report):
    """`loss` and `first_out` hold a chance for each seat; `lengths`, a chance for each number of moves."""

    game: Game
    loss: tuple[float, ...]
    first_out: tuple[float, ...]
    draw: float
    unfinished: float
    mean_moves: float
    lengths: dict[int, float]
    positions: int

    def _heading(self, lang: str) -> str:
        return _HEADING(lang, game=describe(self.game, lang))

    def _table(self, lang: str) -> list[list[str]]:
        seats = enumerate(zip(self.loss, self.first_out, strict=True))
        rows = ([str(seat), in_a_report(loss, lang), in_a_report(out, lang)] for seat, (loss, out) in seats)
        return [[SEAT(lang), _LOSES(lang), FIRST_OUT(lang)], *rows]

    def _notes(self, lang: str) -> list[str]:
        notes = [_LENGTH(lang, mean=self.mean_moves)] if self.lengths else []
        no_loser = ((_DRAW, self.draw), (_ENDLESS, self.unfinished))
        return notes + [note(lang, chance=in_a_report(chance, lang)) for note, chance in no_loser if chance]

    def _charts(self, lang: str) -> list[str]:
        return [plots.losses(self.loss, (), lang), plots.lengths(self.lengths, lang)]


def odds(game: Game | State | str, *, max_positions: int | None = None, **options: Any) -> Odds:
    """The exact odds of a game before the deal, or of a position with all its cards known.

    >>> [round(chance, 4) for chance in odds("akulina", players=3).loss]
    [0.4168, 0.2262, 0.357]
    """
    start = start_of(game, options)
    rules, usual = game_of(start), _MOST_FROM_A_POSITION if isinstance(start, State) else _MOST_FROM_A_DEAL
    max_positions = usual if max_positions is None else whole_number("max_positions", max_positions)
    if not is_plain_pairing(rules):
        raise NoExactOdds(_OTHER_GAME, name=rules.name)
    spreads = Spreads(rules)
    if isinstance(start, State):
        rows, chances = np.array([spreads.held_in(start.hands)], np.int32), np.ones(1)
        positions = Positions(rules, spreads)
        drawer, gone = np.array([start.turn or 0]), start.layout.gone
    else:
        rows, chances = openings(rules, spreads, max_positions)
        positions = Positions(rules, spreads)
        drawer, gone = first_drawer(rules, positions.sizes(rows)), ()
    return _follow(rules, positions.explore(rows, drawer, max_positions), chances, gone)


def _follow(game: Game, chain: Chain, opening_chances: Array, gone: tuple[int, ...]) -> Odds:
    """Push the chances along the chain, a move at a time, until all of them have reached an ending."""
    holders = np.count_nonzero(chain.sizes, axis=1)
    endings, cards, draws = np.flatnonzero(holders < 2), chain.sizes.sum(axis=1), chain.draws
    opening = now = np.pad(opening_chances, (0, len(holders) - len(opening_chances)))
    visits, lengths, unfinished = np.zeros(len(holders)), {}, 1.0
    for moves in range(MAX_MOVES + 1):  # G4: a reader's own game may have no end
        visits += now
        if ending := float(now[endings].sum()):
            lengths[moves] = ending
        if moves % 16 == 15:  # Pairs never come back, so positions with many cards drop out for good.
            draws = draws.out_of(cards <= cards[now > _NEGLIGIBLE / _MOST_FROM_A_DEAL].max(initial=0))
        now = draws.after(now)
        if (unfinished := float(now.sum())) < _NEGLIGIBLE:
            unfinished = 0.0
            break
    loss = np.bincount(chain.sizes.argmax(axis=1), visits * (holders == 1), game.players)
    first_out = np.eye(game.players)[gone[0]] if gone else _first_out(chain, opening, visits)
    return Odds(
        game,
        loss=tuple(loss.tolist()),
        first_out=tuple(first_out.tolist()),
        draw=float(visits[holders == 0].sum()),
        unfinished=unfinished,
        mean_moves=float(np.average(list(lengths), weights=list(lengths.values()))) if lengths else nan,
        lengths=lengths,
        positions=len(holders),
    )


def _first_out(chain: Chain, opening: Array, visits: Array) -> Array:
    """Of players who leave together, a giver is out before the drawer; after the deal, the lowest seat is first."""
    players, all_in = chain.sizes.shape[1], chain.sizes.all(axis=1)
    after_deal = np.bincount(chain.sizes.argmin(axis=1), opening * ~all_in, players)
    giver = right_of(chain.sizes, chain.drawer)
    leaver = np.where(chain.sizes[np.arange(len(giver)), giver] == 1, giver, chain.drawer)
    somebody_leaves = chain.draws.into(np.logical_not(all_in))
    return after_deal + np.bincount(leaver, visits * all_in * somebody_leaves, players)


_HEADING = Text("{game}: exact odds")
_LOSES = Text("loses", context="a column")
_LENGTH = Text("A game takes {mean:.2f} moves on average.")
_DRAW = Text("It is a draw with chance {chance}.")
_ENDLESS = Text("It never ends with chance {chance}.")
_OTHER_GAME = Text("Exact odds need a game of the Akulina family without a stock, which {name} is not: use simulate.")

"""What a simulation has counted so far. It keeps counts and never games, so its size does not grow with them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from math import ceil, log10, nan
from typing import NamedTuple

import numpy as np

from cardgames.analysis import plots
from cardgames.analysis.intervals import Interval, wilson
from cardgames.analysis.report import (
    BOT,
    FIRST_OUT,
    INTERVAL,
    LOSSES,
    SEAT,
    Report,
    describe,
    in_a_report,
    number,
    span,
)
from cardgames.analysis.turns import Array
from cardgames.engine.game import Game
from cardgames.language import Text

NOBODY, UNFINISHED = -1, -2
_POINTS_PER_TENFOLD = 20


class Outcomes(NamedTuple):
    """Some games in a row, with an entry for each in every array."""

    loser: Array  # a seat, NOBODY or UNFINISHED
    first_out: Array  # a seat or NOBODY
    moves: Array


@dataclass(frozen=True, repr=False)
class Simulation(Report):
    """`losses` and `first_out` hold a count for each seat; `lengths`, the finished games with each number of moves.

    `running` holds `(games, losses)` as they stood at points along the way, to show an estimate settling.
    """

    game: Game
    bots: tuple[str, ...]
    seed: int | str
    method: str
    losses: tuple[int, ...]
    first_out: tuple[int, ...]
    games: int = 0
    draws: int = 0
    unfinished: int = 0
    lengths: dict[int, int] = field(default_factory=dict)
    running: tuple[tuple[int, tuple[int, ...]], ...] = ()
    interrupted: bool = False

    @property
    def loss(self) -> tuple[float, ...]:
        """The share of all games that each seat lost."""
        return tuple(count / max(self.games, 1) for count in self.losses)

    @property
    def intervals(self) -> tuple[Interval, ...]:
        """A 95 % confidence interval for each seat's chance of losing."""
        return tuple(wilson(count, self.games) for count in self.losses)

    @property
    def mean_moves(self) -> float:
        """The mean length of the finished games."""
        finished = self.games - self.unfinished
        return sum(moves * count for moves, count in self.lengths.items()) / finished if finished else nan

    def _heading(self, lang: str) -> str:
        return _HEADING(lang, game=describe(self.game, lang), n=self.games, seed=self.seed)

    def _table(self, lang: str) -> list[list[str]]:
        table = [[name(lang) for name in (SEAT, BOT, LOSSES, _SHARE, INTERVAL, FIRST_OUT)]]
        for seat, interval in enumerate(self.intervals):
            lost = [number(self.losses[seat], lang), in_a_report(self.loss[seat], lang), f"{span(interval, lang, 2)} %"]
            first_out = in_a_report(self.first_out[seat] / max(self.games, 1), lang)
            table.append([str(seat), self.bots[seat], *lost, first_out])
        return table

    def _notes(self, lang: str) -> list[str]:
        note = _NO_LOSER(lang, draws=self.draws, unfinished=self.unfinished)
        if self.lengths:
            note += " " + _LENGTH(lang, mean=self.mean_moves)
        return [note, *([_INTERRUPTED(lang)] if self.interrupted else [])]

    def _charts(self, lang: str) -> list[str]:
        return [plots.losses(self.loss, self.intervals, lang), plots.lengths(self.lengths, lang)]


def counted(before: Simulation, more: Outcomes) -> Simulation:
    """A new tally with more games in it. The old one stays whole, so an interrupt cannot leave one half updated."""
    games = before.games + len(more.loser)
    marks = _marks(games)
    running = [point for point in before.running if point[0] in marks]
    for mark in sorted(mark for mark in {*marks, games} if before.games < mark <= games):
        running.append((mark, _by_seat(before.losses, more.loser[: mark - before.games])))
    finished = more.loser != UNFINISHED
    lengths = Counter(before.lengths) + Counter(dict(enumerate(np.bincount(more.moves[finished]).tolist())))
    return replace(
        before,
        games=games,
        losses=running[-1][1],
        first_out=_by_seat(before.first_out, more.first_out),
        draws=before.draws + int(np.count_nonzero(more.loser == NOBODY)),
        unfinished=before.unfinished + int(np.count_nonzero(~finished)),
        lengths=dict(sorted(lengths.items())),
        running=tuple(running),
    )


def _by_seat(counts: tuple[int, ...], seats: Array) -> tuple[int, ...]:
    return tuple((np.bincount(seats[seats >= 0], minlength=len(counts)) + counts).tolist())


def _marks(games: int) -> set[int]:
    points = range(ceil(_POINTS_PER_TENFOLD * log10(games + 1)) + 1)
    return {round(10 ** (point / _POINTS_PER_TENFOLD)) for point in points}


_HEADING = Text("{game}: {n:,} simulated games, seed {seed!r}")
_SHARE = Text("share", context="a column")
_NO_LOSER = Text("Draws: {draws:,}. Unfinished: {unfinished:,}.")
_LENGTH = Text("A finished game took {mean:.2f} moves on average.")
_INTERRUPTED = Text("The run was interrupted.")

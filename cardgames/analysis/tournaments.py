"""Every bot against every other, on paired deals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

from cardgames.analysis import plots
from cardgames.analysis.arguments import game_to_deal, seed_and_root
from cardgames.analysis.errors import Fault
from cardgames.analysis.matches import DRAW, FIRST, SECOND, UNFINISHED, Match, against
from cardgames.analysis.one_by_one import Player, begin, play
from cardgames.analysis.report import BOT, INTERVAL, LOSSES, Report, describe, in_a_report, span
from cardgames.analysis.workers import add_up
from cardgames.bots import MAX_MOVES, Bot
from cardgames.engine.arguments import whole_number
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, grammar_of

LUCK = 0.05  # the chance, at most, that a tournament of equal bots names any of them the better
_FAULTS_KEPT = 3


@dataclass(frozen=True, repr=False)
class Tournament(Report):
    """A match for every two bots. `faults` holds the first few positions in which each bot failed."""

    game: Game
    seed: int | str
    matches: tuple[Match, ...]
    faults: tuple[Fault, ...]
    interrupted: bool = False

    def _heading(self, lang: str) -> str:
        return _HEADING(lang, game=describe(self.game, lang), n=self.matches[-1].deals.total(), seed=self.seed)

    def _table(self, lang: str) -> list[list[str]]:
        table = [[name(lang) for name in (BOT, _AGAINST, LOSSES, _DRAWS, _UNFINISHED, _SHARE_LOST, INTERVAL)]]
        for match in self.matches:
            counts = ["{:,} : {:,}".format(*match.losses), f"{match.draws:,}", f"{match.unfinished:,}"]
            shares = [in_a_report(match.share, lang, 1), f"{span(match.interval, lang, 1)} %"]
            table.append([*match.bots, *map(grammar_of(lang).number, counts), *shares])
        return table

    def _notes(self, lang: str) -> list[str]:
        notes, forfeits = [match.words(lang) for match in self.matches], Counter[str]()
        for match in self.matches:
            forfeits.update(dict(zip(match.bots, match.forfeits, strict=True)))
        for bot, games in (+forfeits).items():
            notes.append(_FORFEITS(lang, bot=bot, n=games))
            notes.append(next(fault.words(lang) for fault in self.faults if fault.bot == bot))
        return notes + ([_INTERRUPTED(lang)] if self.interrupted else [])

    def _charts(self, lang: str) -> list[str]:
        names, shares = [against(match.bots, lang) for match in self.matches], [match.share for match in self.matches]
        return [plots.shares_lost(names, shares, [match.interval for match in self.matches], lang)]


def tournament(
    game: Game | str,
    bots: Iterable[str | Bot] | Mapping[str, str | Bot] = ("lowest", "random"),
    deals: int = 100,
    seed: int | str | None = None,
    executor: Executor | None = None,
    *,
    max_moves: int = MAX_MOVES,
    progress: bool = True,
    **options: Any,
) -> Tournament:
    """Let every two bots play the same deals twice, the second time from each other's seats.

    With more than two players the two bots take alternate seats. A bot that fails loses that game.

    >>> tournament("podkidnoy", ["lowest", "random"], deals=20, seed=1).matches[0].better
    'lowest'
    """
    rules, (seed, root) = game_to_deal(game, options), seed_and_root(seed)
    pairs = tuple(combinations(_entrants(bots), 2))
    job = _PairedDeals(rules, pairs, root, whole_number("max_moves", max_moves))
    items, nothing = whole_number("deals", deals) * len(pairs), _Score(Counter(), Counter(), ())
    score, interrupted = add_up(job, items, _Score.plus, nothing, unit="deal", executor=executor, progress=progress)
    matches = [
        Match(
            (first.name, second.name),
            Counter({endings: count for (match, endings), count in score.deals.items() if match == number}),
            (score.forfeits[number, FIRST], score.forfeits[number, SECOND]),
        )
        for number, (first, second) in enumerate(pairs)
    ]
    return Tournament(rules, seed, judged(matches), score.faults, interrupted)


def judged(matches: Sequence[Match]) -> tuple[Match, ...]:
    """Name the better bots by Holm's method: the more matches there are, the more of them luck gets to try."""
    verdicts = list(matches)
    for place, number in enumerate(sorted(range(len(matches)), key=lambda each: matches[each].p_value)):
        match = matches[number]
        if match.p_value > LUCK / (len(matches) - place):
            break
        verdicts[number] = replace(match, better=match.bots[match.share > 0.5])
    return tuple(verdicts)


def _entrants(bots: Iterable[str | Bot] | Mapping[str, str | Bot]) -> list[Player]:
    if isinstance(bots, Mapping):
        given = [Player(str(name), Player.of(bot).bot) for name, bot in bots.items()]
    else:
        given = list(map(Player.of, bots)) if isinstance(bots, Iterable) and not isinstance(bots, str) else []
    if len(given) < 2:
        raise BadInput(_TOO_FEW)
    entrants: dict[str, Player] = {}
    for name, bot in given:
        free = next(each for n in range(len(given)) if (each := f"{name} {n + 1}" if n else name) not in entrants)
        entrants[free] = Player(free, bot)
    return list(entrants.values())


class _Score(NamedTuple):
    deals: Counter[tuple[int, tuple[str, ...]]]  # by match, and how the deal's two games ended
    forfeits: Counter[tuple[int, str]]  # by match and side
    faults: tuple[Fault, ...]

    def plus(self, more: "_Score") -> "_Score":
        faults = self.faults
        for fault in more.faults:
            if sum(kept.bot == fault.bot for kept in faults) < _FAULTS_KEPT:
                faults += (fault,)
        return _Score(self.deals + more.deals, self.forfeits + more.forfeits, faults)


@dataclass(frozen=True)
class _PairedDeals:
    """An item of this job is one deal of one match. All matches get the same deals."""

    game: Game
    pairs: tuple[tuple[Player, Player], ...]
    root: int
    max_moves: int

    def __call__(self, first: int, count: int) -> _Score:
        score = _Score(Counter(), Counter(), ())
        for item in range(first, first + count):
            score = score.plus(self._both_ways(*divmod(item, len(self.pairs))))
        return score

    def _both_ways(self, deal: int, match: int) -> _Score:
        endings, forfeits, faults = [], Counter[tuple[int, str]](), []
        for swapped in (0, 1):
            sides = [(seat + swapped) % 2 for seat in range(self.game.players)]
            state, rng = begin(self.game, self.root, deal)
            end = play(state, [self.pairs[match][side] for side in sides], rng, self.max_moves)
            loser = end.state.turn if isinstance(end, Fault) else end.loser
            if loser is not None:
                endings.append((FIRST, SECOND)[sides[loser]])
            else:
                endings.append(UNFINISHED if isinstance(end, Fault) or not end.over else DRAW)
            if isinstance(end, Fault):
                forfeits[match, endings[-1]] += 1
                faults.append(end)
        return _Score(Counter({(match, tuple(sorted(endings))): 1}), forfeits, tuple(faults))


_HEADING = Text("{game}: {n:,} deals, each played twice with the seats swapped, seed {seed!r}")
_AGAINST = Text("against", context="a column")
_DRAWS = Text("draws", context="a column")
_UNFINISHED = Text("unfinished", context="a column")
_SHARE_LOST = Text("share lost", context="a column")
_INTERRUPTED = Text("The tournament was interrupted.")
_FORFEITS = Text("{bot} failed in {n:game|games}, counted as lost. The first time:")
_TOO_FEW = Text('A tournament needs a list of two bots or more, such as ["lowest", "random"].')

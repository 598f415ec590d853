"""Every bot against every other, on paired deals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any, NamedTuple

from cardgames.analysis import plots
from cardgames.analysis.arguments import game_to_deal, seed_and_root
from cardgames.analysis.errors import Fault
from cardgames.analysis.matches import DRAW, FIRST, SECOND, UNFINISHED, Match, against, beyond_luck
from cardgames.analysis.one_by_one import Player, begin, play
from cardgames.analysis.report import BOT, INTERVAL, LOSSES, SHARE_LOST, Report, describe, in_a_report, span
from cardgames.analysis.standings import WHAT_LUCK_EXPLAINS, Outcome, Standing, chart_of, standings_of, table_of
from cardgames.analysis.workers import add_up
from cardgames.bots import MAX_MOVES, Bot
from cardgames.engine.arguments import whole_number
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, grammar_of

_FAULTS_KEPT = 3


@dataclass(frozen=True, repr=False)
class Tournament(Report):
    """A match for every two bots, and `standings`: each bot's figures by its label, best first.

    `faults` holds the first few positions in which each bot failed.
    """

    game: Game
    seed: int | str
    matches: tuple[Match, ...]
    standings: dict[str, Standing] = field(hash=False)
    faults: tuple[Fault, ...]
    interrupted: bool = False

    def _heading(self, lang: str) -> str:
        return _HEADING(lang, game=describe(self.game, lang), n=self.matches[-1].deals.total(), seed=self.seed)

    def _table(self, lang: str) -> list[list[str]]:
        table = [[name(lang) for name in (BOT, _AGAINST, LOSSES, _DRAWS, _UNFINISHED, SHARE_LOST, INTERVAL)]]
        for match in self.matches:
            counts = ["{:,} : {:,}".format(*match.losses), f"{match.draws:,}", f"{match.unfinished:,}"]
            shares = [in_a_report(match.share, lang, 1), f"{span(match.interval, lang, 1)} %"]
            table.append([*match.bots, *map(grammar_of(lang).number, counts), *shares])
        return table

    def _tables(self, lang: str) -> list[list[list[str]]]:
        """The standings of two bots would only repeat their match."""
        return [table_of(self.standings, lang)] * (len(self.matches) > 1) + [self._table(lang)]

    def _notes(self, lang: str) -> list[str]:
        notes, forfeits = [WHAT_LUCK_EXPLAINS(lang)] * (len(self.matches) > 1), Counter[str]()
        notes += [match.words(lang) for match in self.matches]
        for match in self.matches:
            forfeits.update(dict(zip(match.bots, match.forfeits, strict=True)))
        for bot, games in (+forfeits).items():
            notes.append(_FORFEITS(lang, bot=bot, n=games))
            notes.append(next(fault.words(lang) for fault in self.faults if fault.bot == bot))
        return notes + ([_INTERRUPTED(lang)] if self.interrupted else [])

    def _charts(self, lang: str) -> list[str]:
        if len(self.matches) > 1:
            return [chart_of(self.standings, lang)]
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
    pairs = tuple(combinations(entrants := _entrants(bots), 2))
    job = _PairedDeals(rules, pairs, root, whole_number("max_moves", max_moves))
    items, nothing = whole_number("deals", deals) * len(pairs), _Score(Counter(), Counter(), (), [])
    score, interrupted = add_up(job, items, _Score.plus, nothing, unit="deal", executor=executor, progress=progress)
    matches = [
        Match(
            (first.name, second.name),
            Counter({endings: count for (match, endings), count in score.deals.items() if match == number}),
            (score.forfeits[number, FIRST], score.forfeits[number, SECOND]),
        )
        for number, (first, second) in enumerate(pairs)
    ]
    standings = standings_of([entrant.name for entrant in entrants], score.outcomes)
    return Tournament(rules, seed, judged(matches), standings, score.faults, interrupted)


def judged(matches: Sequence[Match]) -> tuple[Match, ...]:
    """Name the better bots."""
    clear = beyond_luck([match.p_value for match in matches])
    return tuple(
        replace(match, better=match.bots[match.share > 0.5]) if is_clear else match
        for match, is_clear in zip(matches, clear, strict=True)
    )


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
    outcomes: list[Outcome]

    def plus(self, more: "_Score") -> "_Score":
        faults = self.faults
        for fault in more.faults:
            if sum(kept.bot == fault.bot for kept in faults) < _FAULTS_KEPT:
                faults += (fault,)
        self.outcomes.extend(more.outcomes)  # in place, since a copy for each deal would be slow
        return _Score(self.deals + more.deals, self.forfeits + more.forfeits, faults, self.outcomes)


@dataclass(frozen=True)
class _PairedDeals:
    """An item of this job is one deal of one match. All matches get the same deals."""

    game: Game
    pairs: tuple[tuple[Player, Player], ...]
    root: int
    max_moves: int

    def __call__(self, first: int, count: int) -> _Score:
        score = _Score(Counter(), Counter(), (), [])
        for item in range(first, first + count):
            score = score.plus(self._both_ways(*divmod(item, len(self.pairs))))
        return score

    def _both_ways(self, deal: int, match: int) -> _Score:
        endings, forfeits, faults, outcomes = [], Counter[tuple[int, str]](), [], []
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
            lost = [endings[-1] == side for side in (FIRST, SECOND)]
            for side, (name, _) in enumerate(self.pairs[match]):
                outcomes.append(Outcome(name, deal, lost[side], lost[1 - side], lost[side] and isinstance(end, Fault)))
        return _Score(Counter({(match, tuple(sorted(endings))): 1}), forfeits, tuple(faults), outcomes)


_HEADING = Text("{game}: {n:,} deals, each played twice with the seats swapped, seed {seed!r}")
_AGAINST = Text("against", context="a column")
_DRAWS = Text("draws", context="a column")
_UNFINISHED = Text("unfinished", context="a column")
_INTERRUPTED = Text("The tournament was interrupted.")
_FORFEITS = Text("{bot} failed in {n:game|games}, counted as lost. The first time:")
_TOO_FEW = Text('A tournament needs a list of two bots or more, such as ["lowest", "random"].')

"""Bots in order, best first, with the places that luck could explain."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import erfc, gcd, sqrt
from typing import NamedTuple

from cardgames.analysis import plots
from cardgames.analysis.intervals import Interval
from cardgames.analysis.matches import beyond_luck, interval_over_deals, p_value_of
from cardgames.analysis.report import BOT, INTERVAL, LOSSES, SHARE_LOST, in_a_report, number, span
from cardgames.language import Text


class Outcome(NamedTuple):
    """How one game went for one bot. After a draw or an unfinished game it has neither lost nor won."""

    bot: str
    deal: int
    lost: bool
    won: bool
    forfeited: bool = False


class Standing(NamedTuple):
    """`share` is of the decided games. Luck could explain any place from `places[0]` to `places[1]`."""

    place: int
    games: int
    lost: int
    won: int
    forfeits: int
    share: float
    interval: Interval
    places: tuple[int, int]


def standings_of(bots: Sequence[str], outcomes: Iterable[Outcome]) -> dict[str, Standing]:
    """Bots with the same share lost, and as many forfeits, have the same place."""
    games, forfeits = Counter[str](), Counter[str]()
    lost, won = (defaultdict[str, Counter[int]](Counter) for _ in range(2))  # on each deal
    for each in outcomes:
        games[each.bot] += 1
        forfeits[each.bot] += each.forfeited
        lost[each.bot][each.deal] += each.lost
        won[each.bot][each.deal] += each.won
    decided = {bot: lost[bot].total() + won[bot].total() for bot in bots}
    shares = {bot: lost[bot].total() / decided[bot] if decided[bot] else 0.5 for bot in bots}
    scores = {bot: (shares[bot], forfeits[bot]) for bot in bots}
    in_order = sorted(bots, key=scores.__getitem__)

    pairs = list(combinations(in_order, 2))
    gains = {bot: Counter({deal: won[bot][deal] - lost[bot][deal] for deal in lost[bot]}) for bot in bots}
    p_values = [_p_value(gains[one], gains[other]) if shares[one] < shares[other] else 1 for one, other in pairs]
    clear = [pair for pair, is_clear in zip(pairs, beyond_luck(p_values), strict=True) if is_clear]
    ahead_of, behind = Counter(one for one, _ in clear), Counter(other for _, other in clear)
    return {
        bot: Standing(
            1 + sum(score < scores[bot] for score in scores.values()),
            games[bot],
            lost[bot].total(),
            won[bot].total(),
            forfeits[bot],
            shares[bot],
            interval_over_deals(Counter((lost[bot][deal], won[bot][deal]) for deal in lost[bot])),
            (1 + behind[bot], len(bots) - ahead_of[bot]),
        )
        for bot in in_order
    }


def _p_value(gains: Counter[int], others: Counter[int]) -> float:
    """The test of a match: between equal bots, each deal's gap might as well have gone the other way."""
    gaps = [gains[deal] - others[deal] for deal in {*gains, *others}]
    if sum(gaps) <= 0:
        return 1
    unit = gcd(*gaps)
    sizes = Counter(abs(gap) // unit for gap in gaps)
    if max(sizes) <= 2:
        return p_value_of(sizes[1], sizes[2], sum(gaps) // unit)
    # With gaps of many sizes the bell curve stands in for the count, on the cautious side.
    return min(1, erfc((sum(gaps) - unit) / sqrt(2 * sum(gap * gap for gap in gaps))))


def table_of(standings: Mapping[str, Standing], lang: str) -> list[list[str]]:
    table = [[name(lang) for name in (_PLACE, BOT, _GAMES, LOSSES, _FORFEITS, SHARE_LOST, INTERVAL, _BY_LUCK)]]
    for bot, each in standings.items():
        counts = (number(count, lang) for count in (each.games, each.lost, each.forfeits))
        shares = in_a_report(each.share, lang, 1), f"{span(each.interval, lang, 1)} %"
        table.append([str(each.place), bot, *counts, *shares, "–".join(map(str, dict.fromkeys(each.places)))])
    return table


def chart_of(standings: Mapping[str, Standing], lang: str) -> str:
    names, figures = [f"{each.place}. {bot}" for bot, each in standings.items()], standings.values()
    return plots.standings(names, [each.share for each in figures], [each.interval for each in figures], lang)


WHAT_LUCK_EXPLAINS = Text("Under “could be” are the places that a bot may truly deserve: luck could explain any.")
_PLACE = Text("place", context="a column")
_GAMES = Text("games", context="a column")
_FORFEITS = Text("forfeits", context="a column")
_BY_LUCK = Text("could be", context="a column of places")

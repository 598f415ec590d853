"""Two bots on the same deals, and whether the difference between them is more than luck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import lgamma, log

import numpy as np

from cardgames.analysis.intervals import Interval, wilson
from cardgames.analysis.turns import Array
from cardgames.language import Text, grammar_of

LUCK = 0.05  # the chance, at most, that a tournament of equal bots names any of them the better
FIRST, SECOND, DRAW, UNFINISHED = "first", "second", "draw", "unfinished"
# How the two games of one deal ended: which bot lost each, or why neither did.
Deals = Counter[tuple[str, ...]]


@dataclass(frozen=True)
class Match:
    """`bots`, `losses` and `forfeits` each hold two values. A forfeit counts among the losses.

    `better` is the bot that lost less, or None if luck could explain the difference.
    """

    bots: tuple[str, str]
    deals: Deals = field(repr=False)
    forfeits: tuple[int, int]
    better: str | None = None

    def _games(self, ending: str) -> int:
        return sum(endings.count(ending) * count for endings, count in self.deals.items())

    @property
    def losses(self) -> tuple[int, int]:
        return self._games(FIRST), self._games(SECOND)

    @property
    def draws(self) -> int:
        return self._games(DRAW)

    @property
    def unfinished(self) -> int:
        return self._games(UNFINISHED)

    @property
    def share(self) -> float:
        """The share of the decided games that the first bot lost; one half if none was decided."""
        return self.losses[0] / sum(self.losses) if sum(self.losses) else 0.5

    @property
    def interval(self) -> Interval:
        """95 % for `share`."""
        deals = Counter[tuple[int, int]]()
        for endings, count in self.deals.items():
            deals[endings.count(FIRST), endings.count(SECOND)] += count
        return interval_over_deals(deals)

    @property
    def p_value(self) -> float:
        """The chance of a difference this large between two bots that are equally good.

        If they were, swapping their names on any deal would make no difference. So each deal adds to the gap between
        their losses or takes from it, as a coin falls: by 2 if one bot lost both games, and by 1 if only one was lost.
        """
        gaps: Counter[int] = Counter()
        for endings, count in self.deals.items():
            gaps[abs(endings.count(FIRST) - endings.count(SECOND))] += count
        return p_value_of(gaps[1], gaps[2], abs(self.losses[0] - self.losses[1]))

    def words(self, lang: str = "en") -> str:
        """The verdict, in a sentence."""
        luck = grammar_of(lang).number("p < 0.001" if self.p_value < 0.001 else f"p = {round(self.p_value, 9):.3f}")
        return (_BETTER if self.better else _LUCK)(lang, match=against(self.bots, lang), bot=self.better, p=luck)


def interval_over_deals(deals: Counter[tuple[int, int]]) -> Interval:
    """For a share lost, from the deals with so many games lost and won. It is wider if a deal's games tend to agree."""
    losses, wins = (sum(games[side] * count for games, count in deals.items()) for side in (0, 1))
    decided, share = losses + wins, losses / (losses + wins or 1)
    scatter = sum(count * (lost * (1 - share) - won * share) ** 2 for (lost, won), count in deals.items())
    worth = min(1, decided * share * (1 - share) / scatter) if scatter else 1
    return wilson(losses * worth, decided * worth)


def p_value_of(ones: int, twos: int, gap: int) -> float:
    """The chance of such a gap, if so many coins add or take 1, and so many 2."""
    heads = np.arange(twos + 1)
    most_ones = (ones - gap - 2 * (2 * heads - twos)) // 2  # that may be heads, for a gap this large the other way
    one_way = _coins(twos) * np.where(most_ones < 0, 0, _coins(ones).cumsum()[most_ones.clip(0, ones)])
    return min(1.0, 2 * float(one_way.sum()))


def beyond_luck(p_values: Sequence[float]) -> list[bool]:
    """Holm's method: the more comparisons there are, the more of them luck gets to try."""
    verdicts = [False] * len(p_values)
    for place, number in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[number] > LUCK / (len(p_values) - place):
            break
        verdicts[number] = True
    return verdicts


def _coins(count: int) -> Array:
    """The chance of each number of heads."""
    log_factorials = np.array([lgamma(number + 1) for number in range(count + 1)])
    chances: Array = np.exp(log_factorials[-1] - log_factorials - log_factorials[::-1] - count * log(2))
    return chances


def against(bots: tuple[str, str], lang: str) -> str:
    return _AGAINST(lang, first=bots[0], second=bots[1])


_AGAINST = Text("{first} against {second}")
_BETTER = Text("{match}: {bot} is better, by more than luck ({p}).")
_LUCK = Text("{match}: luck could explain it ({p}).")

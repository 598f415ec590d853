"""Exact odds, solving, counting cards, simulation and tournaments. `docs/programmer/analysis.md` describes them.

Each name is imported when it is first used, so that asking for `wilson` does not load NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardgames.analysis.counting import CardChances, card_chances
    from cardgames.analysis.endless import cycle_in, find_cycle
    from cardgames.analysis.errors import BotFailed, Fault, NoExactOdds, TooManyPositions
    from cardgames.analysis.exact import Odds, odds
    from cardgames.analysis.intervals import Interval, wilson
    from cardgames.analysis.matches import Match
    from cardgames.analysis.simulation import simulate
    from cardgames.analysis.solution import Solution, solve
    from cardgames.analysis.standings import Standing
    from cardgames.analysis.tally import Simulation
    from cardgames.analysis.tournaments import Tournament, tournament

__all__ = [
    "BotFailed",
    "CardChances",
    "Fault",
    "Interval",
    "Match",
    "NoExactOdds",
    "Odds",
    "Simulation",
    "Solution",
    "Standing",
    "TooManyPositions",
    "Tournament",
    "card_chances",
    "cycle_in",
    "find_cycle",
    "odds",
    "simulate",
    "solve",
    "tournament",
    "wilson",
]

_MODULES = {
    "counting": ("CardChances", "card_chances"),
    "endless": ("cycle_in", "find_cycle"),
    "errors": ("BotFailed", "Fault", "NoExactOdds", "TooManyPositions"),
    "exact": ("Odds", "odds"),
    "intervals": ("Interval", "wilson"),
    "matches": ("Match",),
    "simulation": ("simulate",),
    "solution": ("Solution", "solve"),
    "standings": ("Standing",),
    "tally": ("Simulation",),
    "tournaments": ("Tournament", "tournament"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__

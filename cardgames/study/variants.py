"""A variant of any game, tried out before it is handed over."""

from random import Random
from typing import Any

from cardgames import catalogue
from cardgames.bots.plain import pick_any, pick_lowest
from cardgames.bots.playing_on import MAX_MOVES, play_in_place
from cardgames.catalogue.own_games import declare
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text

_TRIALS = 20


def variant(base: Game | str, name: str, **changes: Any) -> Game:
    """A game of your own: `base` with other options, numbers or ideas. `says` is your sentence for the change.

    >>> variant("podkidnoy", "ours", hand=5, most_attacks=4).deal(seed=1).view(0).counts
    (5, 5)
    """
    game = declare(catalogue.game(base), name, changes)
    if not any(_ends(game, seed) for seed in range(_TRIALS)):
        raise BadInput(_NEVER_ENDS, name=game.name, games=_TRIALS, moves=MAX_MOVES)
    return game


def _ends(game: Game, seed: int) -> bool:
    # Either way of playing can take very long in a game that the other finishes.
    layout, pick = game.deal(seed).layout, pick_any if seed % 2 else pick_lowest
    play_in_place(game, layout, [pick] * game.players, Random(seed), MAX_MOVES)
    return layout.over


_NEVER_ENDS = Text("{name} does not seem to end: none of {games} trial games was over after {moves:,} moves.")

"""Checks on what the functions of this package are given."""

from secrets import randbelow
from typing import Any

from cardgames import catalogue
from cardgames.engine.arguments import seeded
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.language import BadInput, Text, quoted

Start = Game | State  # a game is dealt afresh each time; a state is played on from


def start_of(game: Game | State | str, options: dict[str, Any]) -> Start:
    if not isinstance(game, State):
        return catalogue.game(game, **options)
    if options:
        raise BadInput(_SETTLED, name=quoted(next(iter(options))))
    return game


def game_to_deal(game: Game | str, options: dict[str, Any]) -> Game:
    start = start_of(game, options)
    if isinstance(start, State):
        raise BadInput(_NEEDS_DEALS)
    return start


def game_of(start: Start) -> Game:
    return start.game if isinstance(start, State) else start


def seed_and_root(seed: int | str | None) -> tuple[int | str, int]:
    """The seed, made up if there is none so that any run can be repeated, and the number that all luck grows from."""
    if seed is None:
        seed = randbelow(10**9)
    root = seeded(seed).getrandbits(64)
    return seed if isinstance(seed, str) else int(seed), root


_SETTLED = Text("A position already has its players and options, so {name} cannot be given with it.")
_NEEDS_DEALS = Text("This needs fresh deals, so give a game and not a position.")

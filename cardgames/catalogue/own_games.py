"""A reader's own game, declared as changes to another."""

from dataclasses import replace
from typing import Any

from cardgames import catalogue
from cardgames.declarations.book_game import BookGame
from cardgames.engine.arguments import nearest, one_line, unwrapped
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, quoted
from cardgames.rules.games import BOOK_GAMES

LONGEST_NAME = 60


def declare(base: Game, name: object, changes: dict[str, Any]) -> Game:
    """`base` under another name, with any of its options and of what it lets a reader change."""
    if not isinstance(base, BookGame):
        raise BadInput(_NO_VARIANTS, game=base.name)
    name = one_line("name", unwrapped(name), LONGEST_NAME)
    if not name:
        raise BadInput(_NEEDS_A_NAME)
    catalogue.refuse_taken(name)
    known = {key: key for key in ("players", "says", *base.settings)} | base.changeable
    for key, value in changes.items():
        if key not in known and not (unwrapped(value) is False and key in base.switches):
            raise BadInput(_CANNOT_CHANGE, game=base.name, name=quoted(key), meant=nearest(key, known))
    fields = {known[key]: value for key, value in changes.items() if key in known}
    return replace(base, name=name, lore=None, **base.outdated_by(changes) | fields)


def base_of(game: Game) -> Game | None:
    """The game of the book that has the same mechanism. None for a reader's own subclass."""
    return next((each for each in BOOK_GAMES if type(each) is type(game)), None)


def changes_of(game: Game) -> dict[str, Any]:
    """All that a reader may change in a game besides its options, as it now stands."""
    return {key: getattr(game, field) for key, field in game.changeable.items()} if isinstance(game, BookGame) else {}


_NO_VARIANTS = Text("{game} belongs to neither family, so it has no variants.")
_NEEDS_A_NAME = Text("A variant needs a name.")
_CANNOT_CHANGE = Text("A variant of {game} cannot change {name}: the nearest that it can is {meant}.")

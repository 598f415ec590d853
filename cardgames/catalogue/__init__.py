"""Every game by name."""

from dataclasses import replace
from typing import Any

from cardgames.cards import plain
from cardgames.catalogue.lore import LORE
from cardgames.engine.arguments import A_GAME, expect, nearest
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, quoted
from cardgames.rules.games import BOOK_GAMES


def _key(name: str) -> str:
    """A name without its case, spaces, hyphens and accents."""
    return "".join(filter(str.isalnum, plain(name))).replace("ё", "е").replace("ç", "c")


_games = {each.name: replace(each, lore=LORE[each.name]) for each in BOOK_GAMES}
_taken = {_key(spelling): name for name, lore in LORE.items() for spelling in (name, *lore.title, *lore.aliases)}
# The plain word usually means Podkidnoy. It is not taken, since readers call their own variants so too.
_names = _taken | {"durak": "podkidnoy", "дурак": "podkidnoy"}


def games() -> tuple[str, ...]:
    """The names of all games."""
    return tuple(_games)


def refuse_taken(name: str) -> None:
    if _key(name) in _taken:
        raise BadInput(_TAKEN, name=quoted(name))


def register(new: Game) -> Game:
    """Let a game of your own be asked for by name: in `game`, at the table, and when its records are opened."""
    expect("new", new, Game, A_GAME)  # type: ignore[type-abstract]
    refuse_taken(new.name)
    _games[new.name] = new
    _names[_key(new.name)] = new.name
    return new


def game(name: str | Game, /, players: int | None = None, **options: Any) -> Game:
    """A game by any of its names, with the players and options given.

    >>> game("Дорожный", players=3)
    game('road', players=3, must_beat=True)
    """
    if players is not None:
        options["players"] = players
    if isinstance(name, Game):
        return name.with_options(**options)
    key = _key(str(name))
    if key not in _names:
        raise BadInput(_UNKNOWN, name=quoted(name), meant=_names[nearest(key, _names)])
    return _games[_names[key]].with_options(**options)


_UNKNOWN = Text("There is no game {name}: the nearest name is {meant}.")
_TAKEN = Text("{name} is the name of a game in the book: choose another.")

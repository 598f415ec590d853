"""The address of a served app, read and written: `play.ipynb?game=road&players=3&must_beat=0&seed=7&lang=ru`.

A variant adds `variant=NAME` and its changes, such as `hand=5`. A second game has a 2 after each key: `game2=simple`.
"""

import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode

from cardgames import catalogue
from cardgames.cards import Card, cards
from cardgames.catalogue.own_games import changes_of, declare
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, language_code, quoted
from cardgames.rules.games import BOOK_GAMES
from cardgames.rules.pairing import Pairing
from cardgames.study.variants import variant
from widgets.screen.base import Screen
from widgets.screen.markup import Node, tag
from widgets.screen.variant_form import LABELS

LONGEST_QUERY = 6000  # A proxy such as nginx refuses an address of over 8,000 characters.
_NOT_OURS = re.compile(r"|theme|token|voila-.*|utm_.*|.*clid")  # what Jupyter, mail and messengers add
_TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
_SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC")


class Address:
    """What a page's address asks for. Whatever cannot be read gives way to the usual, and `notice` says why."""

    def __init__(self) -> None:
        self._problem: Text | None = None
        query = os.environ.get("QUERY_STRING", "")
        if len(query) > LONGEST_QUERY:
            self._problem, query = _TOO_LONG.filled(most=LONGEST_QUERY), ""
        self._unread = dict(parse_qsl(query, keep_blank_values=True))
        self._keys = set(self._unread)
        self._means_free_taking = self._unread.get("v") == "1"  # Links of version 1 leave it unsaid.
        seed = self.take("seed")
        self.seed = _number_or_text(seed) if seed else None
        self.lang: str | None = None
        if lang := self.take("lang"):
            with self.forgiving():
                self.lang = language_code(lang)

    def take(self, key: str) -> str | None:
        """The value of a key. Each is read once, so that the keys that nobody knows are left over."""
        return self._unread.pop(key, None)

    def copied_if_it_has(self, *keys: str) -> None:
        """For an app whose links have no `v`. A copied one that does not state `must_beat` is of version 1."""
        self._means_free_taking |= self._keys >= {"game", "players", "seed", "lang", *keys}

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """A mistake in here is noted, and the page goes on."""
        try:
            yield
        except BadInput as mistake:
            self._problem = self._problem or mistake.text

    def game(self, usual: Game | str = "akulina", suffix: str = "") -> Game:
        def take(key: str) -> str | None:
            return self.take(key + suffix)

        game = catalogue.game(usual)
        with self.forgiving():
            if name := take("game"):
                game = catalogue.game(name)
            changes = _changes_asked(game, take)
            if self._means_free_taking and "must_beat" in game.settings:
                changes.setdefault("must_beat", False)
            if (own_name := take("variant")) is None:
                game = game.with_options(**changes)
            else:
                with warnings.catch_warnings(action="ignore"):
                    game = variant(game, own_name, says=take("says"), **changes)
        return game

    def two_games(self, usual: Game | str, usual_second: Game | str) -> tuple[Game, Game]:
        """A game that is named alone gets its usual rules beside it, or else a relative. `players` seats both."""
        self.copied_if_it_has("game2", "players2", "step")
        is_named, has_own_players = bool(self._unread.get("game")), "players2" in self._unread
        first = self.game(usual)
        if is_named and first.name != catalogue.game(usual).name:
            usual_second = _relative_of(first)
        second = self.game(usual_second, "2")
        return first, second if has_own_players else _seated_like(first, second)

    def notice(self) -> Screen | None:
        """A sentence to show above the app if the address was wrong. Ask for it last."""
        unknown = [key for key in self._unread if not _NOT_OURS.fullmatch(key)]
        problem = self._problem or (unknown and _UNKNOWN_KEY.filled(key=quoted(unknown[0])))
        return _Notice(problem, self.lang) if problem else None


class _Notice(Screen):
    def __init__(self, problem: Text, lang: str | None) -> None:
        self._sentence = _NOT_FOLLOWED.filled(why=problem)
        super().__init__(lang)

    def describe(self) -> Node:
        return tag("div.cg-problem", tag("p", self._sentence.words(self.lang), role="alert"))


def _changes_asked(game: Game, take: Callable[[str], str | None]) -> dict[str, Any]:
    """Each value is read as the kind of thing that the game holds there now."""
    now = {"players": game.players} | dict.fromkeys(game.switches, False) | game.settings | _without_code(game)
    changes: dict[str, Any] = {}
    for key, was in now.items():
        if (text := take(key)) is None:
            continue
        if key in ("without", "odd"):
            changes[key] = text.replace(".", " ")
        elif isinstance(was, bool):
            changes[key] = _TRUTHS.get(text.strip().lower(), text)
            if not isinstance(changes[key], bool):
                raise BadInput(_NOT_A_TRUTH, key=key, value=quoted(text))
        elif text:
            changes[key] = _number_or_text(text.strip().lower())
    return changes


def _number_or_text(text: str) -> int | str:
    return int(text) if re.fullmatch(r"-?[0-9]{1,100}", text) else text


def _without_code(game: Game) -> dict[str, Any]:
    return {key: value for key, value in changes_of(game).items() if key in LABELS}


def _seated_like(first: Game, second: Game) -> Game:
    return second.with_options(players=min(first.players, second.most_players))


def _relative_of(game: Game) -> Game:
    known = [catalogue.game(name) for name in catalogue.games()]
    family = [_seated_like(game, each) for each in known if isinstance(each, Pairing) == isinstance(game, Pairing)]
    others = [each for each in family if each != game]
    return min(others, key=lambda each: (each.name != game.name, type(each) is not type(game)))


def query_for(game: Game, second: Game | None = None, **more: object) -> str:
    """The part of an address after its `?`. `more` are other keys, such as `seed`; None leaves one out."""
    fields = _game_fields(game) | {f"{key}2": value for key, value in (_game_fields(second) if second else {}).items()}
    fields |= {key: value for key, value in more.items() if value is not None}
    query = urlencode({key: _written(value) for key, value in fields.items()}, safe=",")
    if len(query) > LONGEST_QUERY:
        raise BadInput(_DOES_NOT_FIT, most=LONGEST_QUERY)
    return query


def in_letters(text: str) -> str:
    """Cards as QS for Q♠, since a suit's sign takes nine characters of an address."""
    return text.translate(_SUIT_LETTERS)


def _written(value: Any) -> str:
    if isinstance(value, Card):
        return in_letters(str(value))
    if isinstance(value, tuple):
        return ".".join(map(_written, cards(value)))
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _game_fields(game: Game) -> dict[str, Any]:
    ways = []
    for base in (catalogue.game(each.name) for each in BOOK_GAMES if type(each) is type(game)):
        usual, now = (each.settings | _without_code(each) for each in (base, game))
        # `must_beat` is always written, so that no link can be mistaken for one of version 1.
        stated = {key: now[key] for key in now if now[key] != usual.get(key) or key == "must_beat"}
        changes = {"players": game.players} | stated
        if base.name == game.name and game.lore:
            return {"game": game.name} | changes
        changes |= {"says": says} if (says := getattr(game, "says", None)) else {}
        with suppress(BadInput), warnings.catch_warnings(action="ignore"):
            made = declare(base, game.name, changes)
            if (made.settings, changes_of(made)) == (game.settings, changes_of(game)):
                ways.append((made != game, {"game": base.name, "variant": game.name} | changes))
    if not ways:
        raise BadInput(_HAS_CODE, game=game.title)
    # A variant does not remember its base, so take the one that makes it exactly, and in the fewest words.
    return min(ways, key=lambda way: (way[0], len(way[1])))[1]


_NOT_FOLLOWED = Text("This page could not follow its address in full. {why}")
_TOO_LONG = Text("An address may have {most:,} characters at most.")
_UNKNOWN_KEY = Text("There is no setting {key} here.")
_NOT_A_TRUTH = Text("{key} is true or false, 1 or 0, not {value}.")
_DOES_NOT_FIT = Text("This game is too long for a link, which may have {most:,} characters at most.")
_HAS_CODE = Text("{game} has a rule written in Python, which a link cannot carry.")

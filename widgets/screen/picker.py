"""Lists for choosing a game, its players and its options."""

from collections.abc import Iterable

from cardgames import catalogue
from cardgames.catalogue.own_games import base_of, changes_of
from cardgames.engine.game import Game
from cardgames.language import Text
from cardgames.rules.pairing import Pairing
from widgets.screen.markup import Action, Node, select
from widgets.screen.variant_form import LABELS

MOST_SEATS = 8


class GamePicker:
    """Holds the chosen `game`. The screen hands `field` and `value` of the action that it gave to `choose`."""

    def __init__(self, game: Game, among: Iterable[str] | None = None) -> None:
        self.game = game
        self._games = {name: catalogue.game(name) for name in among or catalogue.games()}
        if game.lore is None:
            self.offer(game)

    def offer(self, own: Game) -> None:
        """Put a reader's own game in the list."""
        self._games[own.name] = own

    def take(self, game: Game) -> None:
        """The game that is left stays in the list with its options, for when the reader comes back to it."""
        self._games |= {self.game.name: self.game, game.name: game}
        self.game = game

    def own_games(self) -> list[Game]:
        return [game for game in (self._games | {self.game.name: self.game}).values() if game.lore is None]

    def fields(self, lang: str, send: Action) -> list[Node]:
        game = self.game
        titles = [(name, each.title.words(lang)) for name, each in self._games.items()]
        counts = [(n, str(n)) for n in range(2, min(game.most_players, max(MOST_SEATS, game.players)) + 1)]
        found = [
            select(_GAME(lang), titles, game.name, send | {"field": "game"}),
            select(_PLAYERS(lang), counts, game.players, send | {"field": "players"}),
        ]
        for option in game.options:
            choices = [(choice.value, choice.label(lang)) for choice in option.choices]
            found.append(select(option.label(lang), choices, game.settings[option.name], send | {"field": option.name}))
        return found

    def choose(self, field: str, value: str) -> None:
        if field == "game":
            chosen = self._games[value]
            self.take(chosen.with_options(players=min(self.game.players, chosen.most_players)))
        elif field == "players":
            self.game = self.game.with_options(players=int(value))
        else:
            # A list may report late, when the game has already changed to one without that option.
            choices = [choice for option in self.game.options if option.name == field for choice in option.choices]
            for choice in choices:
                if str(choice.value) == value:
                    self.game = self.game.with_options(**{field: choice.value})


def house_rules(game: Game, lang: str) -> list[str]:
    """The options and numbers that are not the game's usual ones. A reader's pairing game has no usual ones."""
    base = catalogue.game(game.name) if game.lore else base_of(game)
    if base is None or (game.lore is None and isinstance(game, Pairing)):
        return []
    numbers = {key: n for key, n in changes_of(game).items() if key in LABELS and n != changes_of(base)[key]}
    return [
        f"{option.label(lang)}: {choice.label(lang)}"
        for option in game.options
        for choice in option.choices
        if choice.value == game.settings[option.name] != base.settings.get(option.name)
    ] + [f"{LABELS[key](lang)}: {n}" for key, n in numbers.items()]


def full_title(game: Game, lang: str) -> str:
    return " · ".join([game.title.words(lang), *house_rules(game, lang)])


_GAME = Text("Game")
_PLAYERS = Text("Players")

"""The GAME argument and the flags for a game's options, shared by the commands that take a game."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from cardgames import catalogue
from cardgames.cli.speech import remember_language
from cardgames.language import LANGUAGES

language = click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    default="en",
    show_default=True,
    callback=remember_language,
    help="The language to speak.",
)


def with_game(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command GAME, --players and every game's options; it receives the chosen `game`."""
    return click.argument("game")(_with_options(command))


def with_game_option(command: Callable[..., Any]) -> Callable[..., Any]:
    """The same with --game, for a command whose arguments are files."""
    return click.option("--game", required=True, metavar="NAME", help="The game to play.")(_with_options(command))


def _with_options(command: Callable[..., Any]) -> Callable[..., Any]:
    options = {option.name: option for name in catalogue.games() for option in catalogue.game(name).options}

    @wraps(command)
    def run(game: str, **arguments: Any) -> Any:
        given = {name: arguments.pop(name) for name in ("players", *options)}
        chosen = catalogue.game(game, **{name: value for name, value in given.items() if value is not None})
        return command(game=chosen, **arguments)

    decorated: Callable[..., Any] = run
    for option in reversed(options.values()):
        values = [choice.value for choice in option.choices]
        flag, kind = "--" + option.name.replace("_", "-"), type(values[0])
        if kind is bool:
            decorated = click.option(f"{flag}/--no-{flag[2:]}", default=None, help=f"{option.label.en}.")(decorated)
        else:
            choices = "|".join(map(str, values))
            decorated = click.option(flag, type=kind, metavar=choices, help=f"{option.label.en}.")(decorated)
    return click.option("--players", type=int, help="How many play.")(decorated)

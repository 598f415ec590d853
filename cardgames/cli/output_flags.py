"""--json and --csv, for the commands that print a result for each seat."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from math import isnan
from typing import Any

import click

from cardgames.engine.game import Game
from cardgames.files.spreadsheet import csv_text
from cardgames.language import BadInput, Text
from cardgames.records.game_format import describe_game

FORMAT_VERSION = 1


def with_format(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command --json and --csv; it receives `form`, which is "json", "csv" or "table"."""

    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a row for each seat.")
    @wraps(command)
    def run(as_json: bool, as_csv: bool, **arguments: Any) -> Any:
        if as_json and as_csv:
            raise BadInput(_NOT_BOTH)
        return command(form="json" if as_json else "csv" if as_csv else "table", **arguments)

    return run


def print_json(game: Game, values: Mapping[str, object]) -> None:
    content = {"version": FORMAT_VERSION, "game": describe_game(game), **values}
    fields = (f'  "{name}": {json.dumps(_or_none(value), ensure_ascii=False)}' for name, value in content.items())
    click.echo("{\n" + ",\n".join(fields) + "\n}")


def print_csv(by_seat: Mapping[str, Sequence[object]], for_all: Mapping[str, object]) -> None:
    """What holds for the whole game is repeated in every row, so that the file stays one plain table."""
    seats = enumerate(zip(*by_seat.values(), strict=True))
    rows = [[seat, *values, *map(_or_none, for_all.values())] for seat, values in seats]
    # As bytes, or Windows would add a second carriage return to every line.
    sys.stdout.buffer.write(csv_text([["seat", *by_seat, *for_all], *rows]).encode())


def _or_none(value: object) -> object:
    """With no finished game there is no mean length, and JSON has no NaN."""
    return None if isinstance(value, float) and isnan(value) else value


_NOT_BOTH = Text("Choose --json or --csv, not both.")

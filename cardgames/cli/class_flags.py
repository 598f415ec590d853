"""--class and --sheet, for every command that reads a class list."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from cardgames.cli.speech import say
from cardgames.language import BadInput, Text
from cardgames.pupils.class_list import read_class
from cardgames.pupils.pupil import Pupil

A_FILE = click.Path(dir_okay=False, path_type=Path)
_NEEDS_CLASS = Text("--sheet needs --class.")


def class_options(help: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The command receives `class_file` and `sheet`."""
    listed = click.option("--class", "class_file", type=A_FILE, help=help)
    sheet = click.option("--sheet", metavar="NAME", help="The list's sheet, in an .xlsx that has several.")
    return lambda command: listed(sheet(command))


def listed_pupils(class_file: Path | None, sheet: str | None, class_name: str | None = None) -> Sequence[Pupil]:
    if class_file is None:
        if sheet is not None:
            raise BadInput(_NEEDS_CLASS)
        return []
    pupils, notes = read_class(class_file, sheet, class_name)
    for note in notes:
        say(note)
    return pupils

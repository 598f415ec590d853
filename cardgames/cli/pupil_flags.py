"""--class and --whose, for the commands that take what a class has handed in."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from cardgames.cli.class_flags import class_options
from cardgames.gradebook.register import Register
from cardgames.language import BadInput, Text, quoted
from cardgames.marking.handins import HandIn
from cardgames.pupils.pupil import Pupil

_NO_SUCH_FILE = Text('--whose needs "FILE=NAME", where FILE is a part of a handed-in path, not {given}.')


def with_pupils(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command receives `class_file`, `sheet` and `whose`."""
    listed = class_options("The class list: a CSV or an .xlsx with a name in each row.")
    whose = click.option(
        "--whose",
        multiple=True,
        metavar="FILE=NAME",
        help="Say whose a file is; with no NAME, leave it out. May be repeated.",
    )
    return listed(whose(command))


def settled_by(whose: Sequence[str], files: Sequence[HandIn], register: Register) -> tuple[dict[str, Pupil], list[str]]:
    """The files whose pupil the teacher has named, and those to leave out, by their labels."""
    settled: dict[str, Pupil] = {}
    left_out = []
    for given in whose:
        part, _, name = given.rpartition("=")
        pattern = re.escape(part).replace(r"\?", ".")
        labels = [each.label for each in files if part and re.search(pattern, each.label, re.DOTALL)]
        if not labels:
            raise BadInput(_NO_SUCH_FILE, given=quoted(given))
        labels = [part] if part in labels else labels
        if name.strip():
            settled |= dict.fromkeys(labels, register.chosen(name.strip()))
        else:
            left_out += labels
    return settled, left_out

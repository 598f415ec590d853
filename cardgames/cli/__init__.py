"""The `cardgames` command. Each subcommand is the `command` of the module that bears its name."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from cardgames.cli.speech import Listener
from cardgames.engine.arguments import nearest
from cardgames.files.saving import reason_of
from cardgames.language import BadInput, Text, quoted

COMMANDS = (
    "serve", "lab", "publish", "rules", "replay", "odds", "simulate", "worksheets", "check", "league",
    "classroom", "rehearse",
)  # fmt: skip

_NO_SUCH_COMMAND = Text("There is no command {given}: the nearest is {nearest}.")
_CANNOT_USE = Text("Cannot use {file}: {reason}.")


class _Commands(click.Group):
    """Imports a subcommand only when it is called, so that `rules` does not wait for Jupyter."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            raise BadInput(_NO_SUCH_COMMAND, given=quoted(cmd_name), nearest=nearest(cmd_name, COMMANDS))
        command: click.Command = import_module(f"cardgames.cli.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardgames")
def cli() -> None:
    """An encyclopedia of card games that runs."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # A pipe on Windows defaults to a code page that has no suits and often no Cyrillic.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # nbformat's jsonschema would spend over a second loading this grammar of addresses, which no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    listener = Listener()
    try:
        status = cli.main(arguments, prog_name="cardgames", standalone_mode=False, obj=listener)
    except click.ClickException as error:
        _refuse(error.format_message())
    except BadInput as error:
        _refuse(error.words(listener.lang))
    except OSError as error:
        named = _CANNOT_USE(listener.lang, file=error.filename, reason=reason_of(error))
        _refuse(named if error.filename else f"{error}.")
    except click.Abort:
        sys.exit(130)
    sys.exit(status if isinstance(status, int) else 0)


def _refuse(sentence: str) -> NoReturn:
    click.echo(sentence, err=True)
    sys.exit(2)

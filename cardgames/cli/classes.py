"""The part of `cardgames classroom` that lists, chooses, replaces and deletes classes, and asks before it does harm."""

import sys
import time
from pathlib import Path

import click

from cardgames.classroom import classes, files
from cardgames.cli.speech import say, worded
from cardgames.language import BadInput, Text
from cardgames.pupils.names import class_key

_NO_NAME = Text("(no name)", context="of a class")
_NONE_YET = Text("There is no class on this computer yet: cardgames classroom NAME starts one.")
_SIZE = Text("pupils: {pupils}, rounds: {rounds}, last used {day}")
_COPIES = Text("put aside: {file}")
_NO_SUCH_CLASS = Text("There is no class {name} on this computer, only: {names}.")
_START_IT = Text("Start an empty class under that name?")
_NOT_STARTED = Text("No class was started.")
_NO_SUCH_FILE = Text("There is no class in {file} yet.")
_MEANT = Text("Did you mean {file}?")
_NOT_STARTED_THERE = Text("No class was started. To start an empty one there, add --yes.")
_WOULD_REPLACE = Text("--new would put aside the class in {file} (pupils: {pupils}, rounds: {rounds}).")
_REPLACE_IT = Text("Start an empty class in its place?")
_KEPT = Text("The class was not replaced. To replace it without being asked, add --yes to --new.")
_PUT_ASIDE = Text("The last class is kept as {file}.")
_NOTHING_TO_DELETE = Text("There is no such class to delete: --list shows those that there are.")
_WOULD_DELETE = Text("This deletes the class {name} for good, with all its names, games and answers:")
_DELETE_IT = Text("Delete it?")
_NOT_DELETED = Text("Nothing was deleted. To delete without being asked, add --yes.")
_DELETED = Text("The class is deleted. Backups and downloads that you saved elsewhere are yours to delete.")
_YES = Text("yes", context="typed at a question")
_CHOICE = Text("{question} (yes or no)")


def show_all() -> None:
    found = classes.on_this_computer()
    if not found:
        say(_NONE_YET)
    for path in found:
        try:
            known, day = files.summary(path), time.strftime("%Y-%m-%d", time.localtime(path.stat().st_mtime))
            about = worded(_SIZE, pupils=known.pupils, rounds=known.rounds, day=day)
        except BadInput as refusal:
            about = worded(refusal.text)
        click.echo(f"{_label(classes.name_of(path)):<12}  {about}\n    {path}")
        for copy in files.copies_of(path):
            click.echo(f"    {worded(_COPIES, file=copy)}")


def guard_against_a_typo(name: str, file: Path | None, yes: bool) -> None:
    """The class is not there. Where there are others, one of them may have been meant."""
    if file:
        _guard_a_file(name, file, yes)
    elif others := classes.on_this_computer():
        say(_NO_SUCH_CLASS, name=_label(name), names=", ".join(_label(classes.name_of(path)) for path in others))
        if name and not yes and _can_ask() and not _agrees(_START_IT):
            raise BadInput(_NOT_STARTED)


def _guard_a_file(name: str, file: Path, yes: bool) -> None:
    """Where nobody can be asked, only a likely slip is refused."""
    say(_NO_SUCH_FILE, file=file)
    near = [each for each in classes.near(file) if not name or class_key(classes.name_of(each)) == class_key(name)]
    for each in near:
        say(_MEANT, file=each)
    if not yes and not (_agrees(_START_IT) if _can_ask() else not near):
        raise BadInput(_NOT_STARTED_THERE)


def make_way(file: Path, name: str, yes: bool, surely_ours: bool) -> tuple[str, bool]:
    """Put a class aside for --new, unless that looks like the last command run again.

    Gives the name to go on with, and whether the class is a new one.
    """
    try:
        files.examine(file)
        known = files.summary(file)
    except BadInput:  # Nobody can carry on with it. What is in use, or is no class, is refused below.
        known = files.Summary()
    if (known.pupils or known.rounds) and not yes and (_can_ask() or known.may_be_live):
        say(_WOULD_REPLACE, file=file, pupils=known.pupils, rounds=known.rounds)
        if not _agrees(_REPLACE_IT):
            say(_KEPT)
            return name, False
    say(_PUT_ASIDE, file=files.put_aside(file, surely_ours))
    return name or known.name, True


def delete(name: str, file: Path | None, yes: bool) -> None:
    own = files.real(file or classes.file_of(name))
    paths = [own, *classes.copies_of(own)]
    present = [path for path in paths if path.exists() or Path(f"{path}-wal").exists()]
    if not present:
        raise BadInput(_NOTHING_TO_DELETE)
    held = classes.name_of(paths[0])
    if file:
        classes.insist_on_name(file, name, held)
    say(_WOULD_DELETE, name=_label(held or name))
    for path in present:
        click.echo(f"    {path}", err=True)
    if not (yes or _agrees(_DELETE_IT)):
        raise BadInput(_NOT_DELETED)
    files.delete(paths, surely_ours=not file)
    say(_DELETED)


def _label(name: str) -> str:
    return name or worded(_NO_NAME)


def _can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _agrees(question: Text) -> bool:
    """No answer is a no."""
    if not _can_ask():
        return False
    click.echo(worded(_CHOICE, question=question) + " ", nl=False, err=True)
    answer = sys.stdin.readline().strip().casefold()
    return bool(answer) and any(word.startswith(answer) for word in (worded(_YES), _YES.en))

"""`cardgames lab`"""

from pathlib import Path

import click

from cardgames.cli.game_flags import language
from cardgames.cli.serve import server_options
from cardgames.cli.speech import say
from cardgames.language import Text

_YOUR_COPY = Text("Your copy of the book is in {folder}. Ctrl+C stops JupyterLab.")
_REPLACED = Text("Notebooks that you had not changed were brought up to date: {n}.")
_RESTORED = Text("Copied in again: {files}. To keep a chapter out of your book, put _ before its file's name.")
_STALE = Text("The rules have changed, so saved results may be out of date. Run all the cells of: {files}.")
_KEPT = Text("You have changed {yours}, so it stays. The book's new version is beside it: {new}.")


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@server_options(port=8888)
@language
def command(folder: Path | None, port: int, no_browser: bool, lang: str) -> None:
    """Copy the book into DIR and open it in JupyterLab.

    DIR is cardgames-book in your home folder unless you name another. After an upgrade, the chapters that you have not
    changed are replaced, and the new version of any other is put beside yours.
    """
    from cardgames.serving.addresses import open_in_browser
    from cardgames.serving.lab import run_lab
    from cardgames.serving.own_copy import copy_book, trust

    folder = folder or Path.home() / "cardgames-book"
    copy = copy_book(folder)
    trust(copy.as_in_the_book)
    if copy.replaced:
        say(_REPLACED, n=len(copy.replaced))
    for text, files in {_RESTORED: copy.restored, _STALE: copy.stale}.items():
        if files:
            say(text, files=", ".join(file.relative_to(folder).as_posix() for file in files))
    for yours, new in copy.kept.items():
        say(_KEPT, yours=yours.relative_to(folder), new=new.name)

    def ready(address: str) -> None:
        click.echo(address)
        say(_YOUR_COPY, folder=folder)
        if not no_browser:
            open_in_browser(address)

    run_lab(folder, port, lang, ready)

"""`cardgames serve`"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

import click

import cardgames
from cardgames.cli.speech import say
from cardgames.language import BadInput, Text

if TYPE_CHECKING:
    from cardgames.book.folder import Book
    from cardgames.serving.published import PublishedBook

_GAME_OR_BOOK = Text("Choose a game or --book, not both.")
_ONE_BOOK = Text("Choose --chapters or --book, not both.")
_NO_TABLE = Text("{folder} has no {app}, so it cannot open a game; `cardgames lab` copies it in.")
_NOT_YOUR_COPY = Text('This is our book, not your copy of it. For yours, add: --chapters "{folder}"')
_OWN_PAGES = Text("Pages of your own: {pages}. To leave one out, put _ before its file's name.")
_OPEN = Text("Open that address in a browser. Ctrl+C stops the server.")
_OPEN_BEHIND_PROXY = Text(
    "Open that address in a browser. The proxy reaches it on port {port} of this computer. Ctrl+C stops the server."
)


def server_options(port: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The options of every command that starts a server."""
    choose_port = click.option(
        "--port", type=click.IntRange(0, 65535), default=port, metavar="N", help=f"The port to try first ({port})."
    )
    no_browser = click.option("--no-browser", is_flag=True, help="Only print the address.")
    return lambda command: choose_port(no_browser(command))


url_option = click.option(
    "--url", metavar="ADDRESS", help="Where a proxy offers this server, such as https://school.example/cards/."
)


chapters_option = click.option(
    "--chapters",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Use the notebooks in this folder, such as the one that `lab` made.",
)


def book_in(chapters: Path | None) -> "Book":
    """A reader's own if they name it, and else ours."""
    from cardgames.book.folder import Book, is_ours
    from cardgames.serving.own_copy import copy_around

    if not chapters and (copy := copy_around(Path.cwd())):
        say(_NOT_YOUR_COPY, folder=copy)
    book = (Book(chapters.resolve()) if chapters else Book()).checked()
    if own := [page for page in book.pages if not is_ours(page)]:
        say(_OWN_PAGES, pages=", ".join(own))
    return book


def published_in(folder: Path) -> "PublishedBook":
    from cardgames.publishing.folder import files_of
    from cardgames.publishing.manifest import MANIFEST

    files_of(folder)  # Refuse at once: the server is slow to import.

    from cardgames.serving.published import PublishedBook

    return PublishedBook(folder / MANIFEST, partial(files_of, folder))


@click.command()
@click.argument("game", required=False)
@click.option("--book", type=click.Path(path_type=Path), metavar="DIR", help="Open the book published in DIR instead.")
@chapters_option
@server_options(port=8866)
@url_option
@click.option("--kernels", type=click.IntRange(1), metavar="N", help="How many pages may be open at once (40).")
def command(
    game: str | None,
    book: Path | None,
    chapters: Path | None,
    port: int,
    no_browser: bool,
    url: str | None,
    kernels: int | None,
) -> None:
    """Open the book in the browser, or a dealt GAME against bots."""
    if game and book:
        raise BadInput(_GAME_OR_BOOK)
    if chapters and book:
        raise BadInput(_ONE_BOOK)
    app = "apps/play.ipynb"
    start = "index.ipynb" if game is None else f"{app}?" + urlencode({"game": cardgames.game(game).name})
    if game and chapters and not (chapters / app).is_file():
        raise BadInput(_NO_TABLE, folder=chapters, app=app)

    from cardgames.serving.addresses import PublicAddress, open_in_browser
    from cardgames.serving.book import MOST_KERNELS, BookServer
    from cardgames.serving.published import EditionServer

    public = PublicAddress.read(url) if url else None
    server = (
        EditionServer(published_in(book), public)
        if book
        else BookServer(book_in(chapters).root, start, public, most_kernels=kernels or MOST_KERNELS)
    )

    def ready() -> None:
        click.echo(server.address)
        say(_OPEN_BEHIND_PROXY if url else _OPEN, port=server.port)
        if not no_browser:
            open_in_browser(server.address)

    server.run(port, ready)

"""`cardgames publish`"""

from pathlib import Path

import click

from cardgames.cli.class_flags import A_FILE
from cardgames.cli.game_flags import language
from cardgames.cli.serve import book_in, chapters_option
from cardgames.cli.speech import say
from cardgames.cli.worksheets import read_ids
from cardgames.language import Text
from cardgames.worksheets.course import Course

_WAIT = Text("Making the book. This takes about a minute, and the first time it fetches Python for browsers.")
_RUNNING = Text("Running {page}…")
_DONE = Text(
    "The book is in {folder} ({size:.0f} MB). Copy that folder to a web host, "
    'or try it with: cardgames serve --book "{folder}"'
)


@click.command(short_help="Write the book as files for any web host.")
@click.argument("folder", type=click.Path(path_type=Path), metavar="OUT")
@chapters_option
@click.option("--exercises", type=A_FILE, help="Add your own exercises from this file, without their solutions.")
@click.option("--only", multiple=True, callback=read_ids, metavar="IDS", help="Set only these: 3.1,3.2,4.")
@language
def command(folder: Path, chapters: Path | None, exercises: Path | None, only: list[str], lang: str) -> None:
    """Write the whole book into OUT, in all its languages, to run in a reader's browser with nothing installed.

    OUT must be new, empty, or an earlier edition.
    """
    from cardgames.publishing.edition import edition_files
    from cardgames.publishing.folder import check_place, write_edition

    check_place(folder)
    course = Course(exercises, only)
    chosen = {each.id for each in course.chosen}
    own = [each for each in course.teachers.values() if each.id in chosen]
    book = book_in(chapters)
    say(_WAIT)
    files = edition_files(book, own, lambda page: say(_RUNNING, page=page), chosen if only else None)
    write_edition(folder, files)
    say(_DONE, folder=folder, size=sum(map(len, files.values())) / 1e6)

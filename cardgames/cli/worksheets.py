"""cardgames worksheets: write the worksheets, blank or solved, for everybody or for each pupil."""

import os
import re
from pathlib import Path

import click

from cardgames.book import contents
from cardgames.book.versions import MOST_VERSIONS
from cardgames.cli.class_flags import A_FILE, class_options, listed_pupils
from cardgames.cli.game_flags import language
from cardgames.cli.speech import say
from cardgames.files.saving import save
from cardgames.gradebook.issuing import versions_of
from cardgames.language import BadInput, Text
from cardgames.worksheets.course import Course
from cardgames.worksheets.notebooks import files_of
from cardgames.worksheets.paper import paper_pages

_KEPT = Text("Kept {path}, which has been changed; move it away to get a fresh one.")
_REPEATS = Text("There are {most} versions, so from pupil number {next} on the list they come round again.")
_HIDDEN = Text("Your exercises take the place of the book's {ids}; to set both, give yours other ids and names.")
_ONLY_WHAT = Text("--only needs exercises or chapters, such as --only 3.1,3.2,4.")


def read_ids(context: click.Context, flag: click.Parameter, given: tuple[str, ...]) -> list[str]:
    ids = re.findall(r"[^\s,;]+", " ".join(given))
    if given and not ids:
        raise BadInput(_ONLY_WHAT)
    return ids


@click.command("worksheets", short_help="Write the worksheets.")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--solutions", is_flag=True, help="Write the solved worksheets instead.")
@click.option("--exercises", type=A_FILE, help="Add your own exercises from this Python file.")
@click.option(
    "--only", multiple=True, callback=read_ids, metavar="IDS", help="Set only these exercises or chapters: 3.1,3.2,4."
)
@class_options("Write each pupil in this CSV or .xlsx a sheet of their own.")
@click.option("--paper", is_flag=True, help="Write the no-code exercises as pages to print, and their key.")
@language
def command(
    folder: Path,
    solutions: bool,
    exercises: Path | None,
    only: list[str],
    class_file: Path | None,
    sheet: str | None,
    paper: bool,
    lang: str,
) -> None:
    """Write a worksheet for each chapter into DIR. A file that is already there is never overwritten."""
    pupils = list(listed_pupils(class_file, sheet))
    course = Course(exercises, only)
    chapters = {each.chapter for each in course.chosen}
    versions, notes = versions_of(pupils, class_file, folder) if class_file else ({}, [])
    for note in notes:
        say(note)
    sheets, whose = course.sheets(pupils, list(versions.values())), {each.key: each.file_name for each in pupils}
    book = contents.exercises().values()
    if hidden := [each.id for each in book if each.chapter in chapters and course.exercises.get(each.id) is not each]:
        say(_HIDDEN, ids=", ".join(hidden))
    files = (
        paper_pages(sheets, lang, whole_book=not only).items() if paper else files_of(sheets, whose, solutions, lang)
    )
    if max(versions.values(), default=0) > MOST_VERSIONS:
        say(_REPEATS, most=MOST_VERSIONS, next=MOST_VERSIONS + 1)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files:
        path = folder / os.fsdecode(name.encode())  # The locale may have no letters for a pupil's name.
        if not path.exists():
            save(path, text.encode())
        elif path.read_bytes() != text.encode():
            say(_KEPT, path=path)
            continue
        click.echo(path)

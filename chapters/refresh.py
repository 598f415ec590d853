"""Run the book's notebooks and save their outputs: `python -m chapters.refresh [NOTEBOOK ...]`."""

import sys
from copy import deepcopy
from pathlib import Path
from textwrap import shorten
from typing import Any

import click
import nbformat

from cardgames.book import BOOK, contents
from cardgames.book.folder import Book
from cardgames.book.navigation import add_navigation
from cardgames.exercises import chapter_cells
from cardgames.files.saving import save
from cardgames.language import BadInput
from cardgames.notebooks.reading import read_notebook
from cardgames.notebooks.running import run
from chapters.lesson_plans import PLANS, lesson_plans
from chapters.saving import tidy
from chapters.translations import editions_of, fingerprint, language_of, translated, with_switch

EXERCISES_HEADING = "## Exercises"


def notebooks() -> list[Path]:
    """The contents, the chapters and the appendix, in every language. The apps are saved without outputs."""
    return [each for path in sorted(BOOK.glob("*.ipynb")) for each in editions_of(path).values()]


def with_exercises(cells: list[Any], path: Path) -> list[Any]:
    """The cells, with the chapter's exercises as they now stand under its heading for them."""
    if not (chapter := contents.chapter_in(path.name)):
        return cells
    result = []
    for cell in cells:
        if "exercise" not in cell.metadata.get("tags", []):
            result.append(cell)
        if cell.cell_type == "markdown" and cell.source.startswith(EXERCISES_HEADING):
            result += chapter_cells(chapter.number)
    return result


def renew_cells(notebook: Any, path: Path, accept: bool = False) -> list[Any]:
    """Make anew the cells that come from elsewhere, but for those that a reader wrote or edited. Returns those."""
    before = deepcopy(notebook)
    if language_of(path) != "en" and (original := editions_of(path).get("en")):
        english = read_notebook(original)
        notebook.cells = translated(with_exercises(english.cells, path), notebook.cells, path)
        notebook.metadata.voila = english.metadata.get("voila", {})
        originals = {cell.id: cell for cell in english.cells}
        for cell in notebook.cells if accept else ():
            if "english" in cell.metadata:
                cell.metadata.english = fingerprint(originals[cell.id])
        made = [cell for cell in notebook.cells if cell.cell_type == "code"]
    else:
        notebook.cells = with_exercises(notebook.cells, path)
        made = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]
    with_switch(notebook, path)
    note_as_made(notebook, made + [cell for cell in notebook.cells if cell.id == "languages"])
    return keep_readers_cells(notebook, before)


def refresh(path: Path, accept: bool = False) -> bool:
    """Run one notebook, and tell whether its file had to change. If a cell fails, the file stays as it was."""
    before = path.read_bytes()
    notebook = read_notebook(path)
    for cell in renew_cells(notebook, path, accept):
        number, start = notebook.cells.index(cell) + 1, shorten(cell.source, 50, placeholder="…")
        click.echo(f"{_name_of(path)}: kept cell {number}, which is not the book's: {start}")
    if path.resolve().is_relative_to(BOOK):
        add_navigation(notebook, _name_of(path), Book(), anew=True)
    run(notebook, path.parent, _name_of(path))
    tidy(notebook, language_of(path))
    content: bytes = (nbformat.writes(notebook) + "\n").encode()
    if path.read_bytes() != before:
        raise click.ClickException(f"{_name_of(path)} was left as it is, because it was saved while it ran.")
    if content != before:
        save(path, content)
    return content != before


def _name_of(path: Path) -> str:
    return path.name if language_of(path) == "en" else f"{path.parent.name}/{path.name}"


@click.command()
@click.argument("paths", nargs=-1, metavar="[NOTEBOOK]...", type=click.Path(True, dir_okay=False, path_type=Path))
@click.option("--translated", "accept", is_flag=True, help="Note that the translated prose is up to date again.")
def main(paths: tuple[Path, ...], accept: bool) -> None:
    """Run notebooks of the book, by default all of them, and save their outputs."""
    failed = False
    for path in paths or notebooks():
        name = _name_of(path)
        try:
            click.echo(f"{name}: {'refreshed' if refresh(path, accept) else 'unchanged'}")
        except BadInput as refusal:
            click.echo(f"{refusal} The file was left as it is.", err=True)
            failed = True
    if not paths and PLANS.exists():
        save(PLANS, lesson_plans().encode())
    sys.exit(failed)


def note_as_made(notebook: Any, cells: list[Any]) -> None:
    """A fingerprint of each cell that a refresh makes tells a reader's edit from an old version."""
    notebook.metadata.made = {cell.id: fingerprint(cell) for cell in cells}


def keep_readers_cells(notebook: Any, before: Any) -> list[Any]:
    """Put back each cell of `before` that was added or edited, after the cell that it followed. Returns those."""
    made, kept, place = before.metadata.get("made", {}), [], 0
    for cell in before.cells:
        new = next((each for each in notebook.cells if each.id == cell.id), None)
        is_readers = made.get(cell.id) != fingerprint(cell) and (new is None or new.source != cell.source)
        if new is not None:
            place = notebook.cells.index(new)
            notebook.cells[place] = cell if is_readers else new
        elif is_readers:
            notebook.cells.insert(place, cell)
        if is_readers:
            kept.append(cell)
        place += is_readers or new is not None
    return kept


if __name__ == "__main__":
    main()

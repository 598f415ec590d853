"""Run the book's notebooks and save their outputs: `python -m chapters.refresh [NOTEBOOK ...]`."""

import sys
from copy import deepcopy
from pathlib import Path
from textwrap import shorten
from typing import Any

import click
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from cardgames.exercises import chapter_cells
from cardgames.files.saving import save
from cardgames.serving import BOOK
from cardgames.serving.kernels import OwnKernelFirst
from chapters.readers_cells import keep_readers_cells, note_as_made
from chapters.saving import tidy
from chapters.translations import editions_of, fingerprint, language_of, translated, with_switch

EXERCISES_HEADING = "## Exercises"
_SECONDS_FOR_A_CELL = 120


def notebooks() -> list[Path]:
    """The contents, the chapters and the appendix, in every language. The apps are saved without outputs."""
    return [each for path in sorted(BOOK.glob("*.ipynb")) for each in editions_of(path).values()]


def with_exercises(cells: list[Any], path: Path) -> list[Any]:
    """The cells, with the chapter's exercises as they now stand under its heading for them."""
    result = []
    for cell in cells:
        if "exercise" not in cell.metadata.get("tags", []):
            result.append(cell)
        if cell.cell_type == "markdown" and cell.source.startswith(EXERCISES_HEADING) and path.name[:2].isdigit():
            result += chapter_cells(int(path.name[:2]))
    return result


def _parsed(content: bytes) -> Any:
    return nbformat.reads(content.decode("utf-8-sig"), as_version=4)


def renew_cells(notebook: Any, path: Path, accept: bool = False) -> list[Any]:
    """Make anew the cells that come from elsewhere, but for those that a reader wrote or edited. Returns those."""
    before = deepcopy(notebook)
    if language_of(path) != "en" and (original := editions_of(path).get("en")):
        english = _parsed(original.read_bytes())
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
    notebook = _parsed(before)
    for cell in renew_cells(notebook, path, accept):
        number, start = notebook.cells.index(cell) + 1, shorten(cell.source, 50, placeholder="…")
        click.echo(f"{_name_of(path)}: kept cell {number}, which is not the book's: {start}")
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=_SECONDS_FOR_A_CELL,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=ERROR"],
        store_widget_state=False,
        resources={"metadata": {"path": path.parent}},
    )
    client.km = client.create_kernel_manager()
    client.km.kernel_spec_manager = OwnKernelFirst()
    client.execute()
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
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            click.echo(f"{name} was left as it is, because a cell failed.\n{error}", err=True)
            failed = True
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            raise click.UsageError(f"{name} cannot be read as a notebook: {error}") from None
    sys.exit(failed)


if __name__ == "__main__":
    main()

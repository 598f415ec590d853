"""Which exercises a book's pages show, for the `Progress` on its contents page."""

import re
from collections.abc import Callable
from typing import Any

from cardgames.book import contents
from cardgames.book.folder import Book, language_of
from cardgames.language import LANGUAGES
from cardgames.notebooks.reading import code_cells, tags_of
from cardgames.notebooks.saved_outputs import widgets_in

Contents = list[tuple[dict[str, str], list[str]]]  # as `widgets.screen.host.Host.contents`

_SHOWS = re.compile(r"(?m)^[^#\n]*\bExercise\((?:[\"']([\d.]+)[\"'])?")


def shows_progress(cell: Any) -> bool:
    return "Progress(" in cell.source


def contents_of(book: Book, page: str, exercises_on: Callable[[str], list[str]]) -> Contents:
    """As seen from a page, which lists the chapters of its language."""
    found = {each: exercises_on(each) for each in book.chapters(language_of(page))}
    return [
        ({lang: book.title(book.translated(each, lang)) for lang in LANGUAGES}, exercises)
        for each, exercises in found.items()
        if exercises
    ]


def exercises_shown(notebook: Any) -> list[str]:
    """In a notebook that has been run: the id of each of the book's, and the pupil's copy of each of a teacher's."""
    shown = (widget for cell in _on_show(notebook) for widget in widgets_in(cell))
    return list(dict.fromkeys(widget["exercise"] for widget in shown if "exercise" in widget))


def exercises_named(notebook: Any) -> list[str] | None:
    """The same without running it. None unless all are the book's, and plainly named."""
    ids = [id for cell in _on_show(notebook) for id in _SHOWS.findall(cell.source)]
    return list(dict.fromkeys(ids)) if all(map(contents.question, ids)) else None


def exercise_cells(notebook: Any) -> list[Any]:
    return [cell for cell in _on_show(notebook) if _SHOWS.search(cell.source)]


def _on_show(notebook: Any) -> list[Any]:
    return [cell for cell in code_cells(notebook) if "remove-cell" not in tags_of(cell)]

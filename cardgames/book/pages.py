"""A notebook of a book, made ready in memory to be served or published. Its file is never changed."""

from typing import Any
from urllib.parse import quote

from nbformat import v4

from cardgames.book.folder import Book, file_of, is_app, is_ours, language_of
from cardgames.book.navigation import add_navigation, way
from cardgames.language import LANGUAGES, spoken_language
from cardgames.notebooks.own_exercises import secret_cells
from cardgames.notebooks.reading import code_cells, tags_of
from cardgames.notebooks.saved_outputs import is_vouched_for, vouch_for

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
SPEAK = 'from chapters import show\n\nshow.speak("{lang}")'


def page_of(book: Book, page: str) -> Any:
    notebook = book.notebook(page)
    for number, cell in enumerate(notebook.cells, 1):
        cell.metadata.number = number
        _put_pictures_in(cell)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    notebook.metadata.kernelspec = dict(KERNEL)
    if not is_vouched_for(notebook) and not _borrow_outputs(notebook, page):
        for cell in code_cells(notebook):
            cell.outputs = []
    for cell in secret_cells(code_cells(notebook)):
        cell.metadata.tags = [*tags_of(cell), "remove-input"]
    if not is_app(page):
        notebook.metadata.setdefault("voila", {"show_code": True})
        _set_language(notebook, page, book)
        add_navigation(notebook, page, book)
    return notebook


def plan_of(book: Book, page: str) -> dict[str, Any]:
    """What widgets/edition/page.py must know of any page. Its code is left to add."""
    stated = book.notebook(page).metadata.get("lang") or page.rpartition("/")[0]  # by its folder, such as ru
    apps = [file_of(each).removesuffix(".ipynb") for each in book.pages if is_app(each)]
    return {"path": page, "lang": spoken_language(stated), "apps": apps}


def _put_pictures_in(cell: Any) -> None:
    """Those that were pasted into a cell."""
    for name, kinds in cell.pop("attachments", {}).items():
        for kind, data in kinds.items():
            for written in (name, quote(name)):
                cell.source = cell.source.replace(
                    f"attachment:{written}", f"data:{kind};base64,{''.join(data.split())}"
                )


def _borrow_outputs(notebook: Any, page: str) -> bool:
    """A chapter whose code is still ours need not run again, however its prose was edited or its outputs saved."""
    if not is_ours(page) or is_app(page):
        return False
    ours = Book().notebook(page)
    cells, originals = code_cells(notebook), code_cells(ours)
    if not is_vouched_for(ours) or [cell.source for cell in cells] != [cell.source for cell in originals]:
        return False
    for cell, original in zip(cells, originals, strict=True):
        cell.outputs = original.outputs
    vouch_for(notebook)
    return True


def _set_language(notebook: Any, page: str, book: Book) -> None:
    lang = language_of(page)
    others = {other: book.translated(page, other) for other in LANGUAGES}
    notebook.metadata.translations = {other: way(page, its) for other, its in others.items() if its != page}
    notebook.metadata.setdefault("lang", lang)
    cells = code_cells(notebook)
    if lang != LANGUAGES[0] and cells and not any("show.speak(" in cell.source for cell in cells):
        speak = v4.new_code_cell(SPEAK.format(lang=lang), id="speaking", metadata={"tags": ["remove-cell"]})
        notebook.cells.insert(0, speak)

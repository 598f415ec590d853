"""The notebooks that an edition is made of: a book's pages with true outputs, and the exercises of a teacher's file."""

from collections.abc import Callable, Collection
from html import escape
from itertools import groupby
from typing import Any

from nbformat import v4

from cardgames.book import contents
from cardgames.book.folder import Book, in_language, is_app, language_of
from cardgames.book.pages import page_of
from cardgames.language import Text
from cardgames.notebooks import WIDGET
from cardgames.notebooks.reading import code_cells
from cardgames.notebooks.running import run
from cardgames.notebooks.saved_outputs import is_vouched_for, widgets_in
from cardgames.questions.question import Question, chapter_of
from cardgames.questions.verdicts import as_html
from cardgames.worksheets.copies import copy_of, exercise_from
from cardgames.worksheets.course import with_own
from cardgames.worksheets.notebooks import OWN_TITLE

OWN_PAGE = "teacher.ipynb"
NONE_SET = Text("Your teacher has set none of this chapter's exercises.")


def notebooks_of(book: Book, own: Collection[Question], on_run: Callable[[str], None]) -> tuple[Book, dict[str, Any]]:
    """An exercise of `own` joins its chapter, or else a page for the teacher's own, which the book then gains."""
    by_chapter = {number: list(its) for number, its in groupby(with_own((), own), lambda each: each.chapter)}
    beyond = [number for number, its in by_chapter.items() if not _fit_into(book, number, its)]
    languages = {language_of(page) for page in book.pages} if beyond else set()
    own_pages = {in_language(OWN_PAGE, lang): lang for lang in languages}
    titled = {page: v4.new_markdown_cell(f"# {OWN_TITLE(lang)}", id="title") for page, lang in own_pages.items()}
    made = {page: v4.new_notebook(cells=[titled[page]], metadata={"lang": lang}) for page, lang in own_pages.items()}
    book = Book(book.root, {page: notebook for page, notebook in made.items() if page not in book.pages})
    notebooks = {page: page_of(book, page) for page in book.pages}
    for page, notebook in notebooks.items():
        if not is_app(page) and code_cells(notebook) and not is_vouched_for(notebook):
            on_run(page)
            run(notebook, (book.root / page).parent, page)
        for cell in code_cells(notebook):  # A warning or a progress bar would name the teacher's folders.
            cell.outputs = [each for each in cell.outputs if each.get("name") != "stderr"]
        for number, its in by_chapter.items():
            cells = list(map(_exercise, its))
            if number in beyond and page in own_pages:
                notebook.cells[-1:-1] = [*cells, _widget(f"own-hand-in-{number}", "HandIn", number, "")]
            elif number not in beyond and (place := _hand_in(notebook, number)) is not None:
                notebook.cells[place:place] = cells
    return book, notebooks


def keep_only(ids: Collection[str], notebook: Any, lang: str) -> None:
    """Take out the cells of the book's exercises that were not set. A teacher's own stay."""
    shown = {
        id(cell): [each["exercise"] for each in widgets_in(cell) if "exercise" in each] for cell in code_cells(notebook)
    }
    gone = {each for its in shown.values() for each in its if not each.startswith("{") and each not in ids}
    left = {exercise_from(each).chapter for its in shown.values() for each in its if each not in gone}
    notebook.cells = [cell for cell in notebook.cells if not (shown.get(id(cell)) and gone.issuperset(shown[id(cell)]))]
    for number in set(map(chapter_of, gone)) - left:
        if (place := _hand_in(notebook, number)) is not None:
            notebook.cells[place] = v4.new_markdown_cell(NONE_SET(lang), id=f"none-set-{number}")


def _fit_into(book: Book, number: int, own: list[Question]) -> bool:
    """Whether the book has that chapter in each of its languages, with no exercise of the same id or name."""
    if number not in contents.NUMBERS:
        return False
    chapter = contents.chapter(number)
    pages = {in_language(chapter.notebook, language_of(page)) for page in book.pages}
    is_there = all(page in book.pages and _hand_in(book.notebook(page), number) is not None for page in pages)
    return is_there and len(with_own(chapter.exercises, own)) == len(chapter.exercises) + len(own)


def _hand_in(notebook: Any, number: int) -> int | None:
    calls = (cell for cell in code_cells(notebook) if f"HandIn({number})" in cell.source)
    return next(map(notebook.cells.index, calls), None)


def _exercise(exercise: Question) -> Any:
    still = f"<p><b>{exercise.id}. {escape(exercise.title.en)}</b></p>"
    paragraphs = "".join(f"<p>{as_html(each)}</p>" for each in exercise.paragraphs("en"))
    id = f"own-{exercise.id.replace('.', '-')}"
    return _widget(id, "Exercise", exercise.id, f"{still}{paragraphs}", exercise=copy_of(exercise))


def _widget(id: str, kind: str, argument: object, still: str, **about: str) -> Any:
    about = {"kind": kind.lower(), **about}
    output = v4.new_output("execute_result", {"text/html": f"<div>{still}</div>"}, metadata={WIDGET: about})
    source = f"from widgets import {kind}\n\n{kind}({argument!r})"
    return v4.new_code_cell(source, id=id, metadata={"tags": ["remove-input"]}, outputs=[output])

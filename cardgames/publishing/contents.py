"""The notebooks that an edition is made of: the book's, with a teacher's own exercises among them."""

from collections.abc import Sequence
from copy import deepcopy
from html import escape
from itertools import groupby
from typing import Any

import nbformat
from nbformat import v4

from cardgames.book.contents import NUMBERS as CHAPTERS
from cardgames.language import LANGUAGES, BadInput, Text
from cardgames.questions.question import Question
from cardgames.questions.verdicts import as_html
from cardgames.serving import BOOK, CLASSROOM_NOTEBOOK, CONTENTS, in_language
from cardgames.serving.saved_outputs import live_cells, vouch_for
from cardgames.worksheets.notebooks import OWN_TITLE

OWN_PAGE = "teacher.ipynb"
_NOT_REFRESHED = Text("{file} has changed since it was last run: run python -m chapters.refresh, and publish again.")


def is_app(name: str) -> bool:
    return name.startswith("apps/")


def notebooks_with(own: Sequence[Question]) -> dict[str, Any]:
    """By their paths within the book. An exercise joins its chapter, or else a page for the teacher's own."""
    paths = [path for folder in (".", *LANGUAGES, "apps") for path in sorted((BOOK / folder).glob("*.ipynb"))]
    notebooks = {path.relative_to(BOOK).as_posix(): nbformat.read(path, as_version=4) for path in paths}
    del notebooks[CLASSROOM_NOTEBOOK]
    for name, notebook in notebooks.items():
        if not is_app(name) and live_cells(notebook) is None:
            raise BadInput(_NOT_REFRESHED, file=BOOK / name)
        number = name.rpartition("/")[2][:2]
        if tasks := [task for task in own if task.chapter in CHAPTERS and f"{task.chapter:02}" == number]:
            _add(notebook, "hand-in", [_exercise(task) for task in tasks])
    if beyond := [task for task in own if task.chapter not in CHAPTERS]:
        for lang in LANGUAGES:
            name = in_language(BOOK, CONTENTS, lang)
            if name.replace(CONTENTS, OWN_PAGE) not in notebooks:
                notebooks[name.replace(CONTENTS, OWN_PAGE)] = _own_page(notebooks[name], beyond, lang)
                _add(notebooks[name], "progress", [v4.new_markdown_cell(f"**[{OWN_TITLE(lang)}]({OWN_PAGE})**")])
    return notebooks


def _own_page(contents: Any, tasks: Sequence[Question], lang: str) -> Any:
    page = deepcopy(contents)
    page.cells = [v4.new_markdown_cell(f"# {OWN_TITLE(lang)}"), *(cell for cell in page.cells if cell.id == "speak")]
    page.metadata.translations = {
        other: way.replace(CONTENTS, OWN_PAGE) for other, way in page.metadata.get("translations", {}).items()
    }
    cells = []
    for chapter, its in groupby(tasks, lambda task: task.chapter):
        cells += [*map(_exercise, its), _widget(f"hand-in-{chapter}", "HandIn", chapter, "")]
    _add(page, None, cells)
    return page


def _add(notebook: Any, before: str | None, cells: Sequence[Any]) -> None:
    place = next((at for at, cell in enumerate(notebook.cells) if cell.id == before), len(notebook.cells))
    notebook.cells[place:place] = cells
    vouch_for(notebook, [*notebook.metadata.saved.live, *(cell.id for cell in cells if cell.cell_type == "code")])


def _exercise(task: Question) -> Any:
    still = f"<p><b>{task.id}. {escape(task.title.en)}</b></p>"
    still += "".join(f"<p>{as_html(paragraph)}</p>" for paragraph in task.paragraphs("en"))
    return _widget(f"own-{task.id.replace('.', '-')}", "Exercise", task.id, still)


def _widget(id: str, kind: str, argument: object, still: str) -> Any:
    output = v4.new_output("execute_result", {"text/html": f"<div>{still}</div>"})
    source = f"from widgets import {kind}\n\n{kind}({argument!r})"
    return v4.new_code_cell(source, id=id, metadata={"tags": ["remove-input"]}, outputs=[output])

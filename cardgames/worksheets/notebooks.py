"""The exercises as notebook cells: for a chapter, and for the worksheet that is handed in."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from cardgames.book import contents
from cardgames.book.contents import exercises_of
from cardgames.language import Text
from cardgames.questions.question import Question
from cardgames.questions.verdicts import WORKING
from cardgames.worksheets.copies import copy_of
from cardgames.worksheets.own_file import CARDS_IMPORTS
from cardgames.worksheets.sheet import Sheet, Stamp

IMPORTS = f"{CARDS_IMPORTS}\nfrom cardgames.exercises import check, check_worksheet"

OWN_TITLE = Text("Your teacher's exercises")
OPENING = Text(
    "# Worksheet {chapter}: {title}\n\n"
    "Type your name below, and run the cell after it. "
    "Then put each answer in place of the three dots, run its cell, and run the check under it. "
    "Keep the answers' names as they are; you may add any cells you like. Save the notebook before you hand it in."
)
NAME = Text("Your name:", context="on a worksheet")
HEADING = Text("## Exercise {id}: {title}")
LEAVE_IT = Text("This cell sets up your sheet. Run it, and leave it as it is.")
CLOSING = Text("## Before you hand in\n\nRestart the kernel and run all cells. The last one shows what is left to do.")


def chapter_cells(chapter: int) -> list[Any]:
    """The code cells that show a chapter's exercises, as nbformat nodes. Each has the tag "exercise".

    Voila shows only their widgets, since code cannot be edited there.
    """
    from nbformat import from_dict  # Slow to import, and a pupil's check does not need it.

    def tagged(cell_id: str, source: str, in_voila: str = "remove-input") -> Any:
        return from_dict({**_code(cell_id, source), "metadata": {"tags": ["exercise", in_voila]}})

    cells = [tagged("exercise-import", f"{CARDS_IMPORTS}\nfrom widgets import Answer, Exercise, HandIn")]
    for exercise in exercises_of(chapter):
        cells.append(tagged(_cell_id("exercise", exercise), f'Exercise("{exercise.id}")'))
        if exercise.needs_code:
            source = f'{_spaced(exercise.starter)}Answer("{exercise.id}", {exercise.name})'
            cells.append(tagged(_cell_id("answer", exercise), source, "remove-cell"))
    return [*cells, tagged("hand-in", f"HandIn({chapter})")]


def notebook_of(
    sheet: Sheet, solved: bool = False, lang: str = "en", answers: Mapping[str, str] | None = None
) -> dict[str, Any]:
    chapter, stamp = sheet.chapter, sheet.stamp
    in_language = "" if lang == "en" else f', lang="{lang}"'
    first = _setting_up(sheet, stamp, lang) if stamp else f"# cardgames worksheet {chapter}, format 1\n{IMPORTS}"
    cells = [
        _markdown("opening", OPENING(lang, chapter=chapter, title=title_of(sheet.exercises))),
        _raw("name", f"{NAME(lang)} {' '.join(sheet.name.split())}"),
        _code("imports", first),
    ]
    for exercise in sheet.exercises:
        shown = _as_typed if exercise.is_own else str
        title = shown(exercise.title.words(lang))
        paragraphs = [HEADING(lang, id=exercise.id, title=title), *map(shown, exercise.paragraphs(lang))]
        if stamp:  # Unseen, under every question, so that deleting a cell does not make this a plain worksheet.
            paragraphs.append(f"<!-- {stamp} -->")
        answer = (answers or {}).get(exercise.id, exercise.solved if solved else exercise.starter)
        cells += [
            _markdown(_cell_id("task", exercise), "\n\n".join(paragraphs)),
            _code(_cell_id("answer", exercise), answer),
            _code(_cell_id("check", exercise), f'check("{exercise.id}", {exercise.name}{in_language})'),
        ]
        if solved and exercise.working:
            cells.append(_markdown(_cell_id("working", exercise), shown(WORKING(lang, working=exercise.working))))
    cells += [_markdown("closing", CLOSING(lang)), _code("all", f"check_worksheet({chapter}, globals(){in_language})")]
    metadata = {
        "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "voila": {"template": "cardgames", "show_code": True},
    }
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def files_of(sheets: Iterable[Sheet], whose: Mapping[str, str], solved: bool, lang: str) -> Iterator[tuple[str, str]]:
    """Each sheet's file name and text. `whose` has what stands in a name for the pupil to whom it is issued."""
    kind = f"{'solutions' if solved else 'worksheet'}{'' if lang == 'en' else '-' + lang}"
    for sheet in sheets:
        pupil = f"-{whose[sheet.issued_to]}" if sheet.issued_to else ""
        yield f"{sheet.chapter:02}-{kind}{pupil}.ipynb", as_saved(notebook_of(sheet, solved, lang))


def as_saved(notebook: dict[str, Any]) -> str:
    """The file, laid out as Jupyter would save it."""
    cells = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in notebook["cells"]]
    return json.dumps(notebook | {"cells": cells}, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def is_the_books(exercises: Sequence[Question]) -> bool:
    """Whether the chapter of these exercises is. A teacher's own 10.1 makes it theirs."""
    number = exercises[0].chapter
    return number in contents.NUMBERS and not any(each.is_own and each.id == f"{number}.1" for each in exercises)


def title_of(exercises: Sequence[Question]) -> Text:
    """Of some exercises with the same chapter's number."""
    return contents.chapter(exercises[0].chapter).title if is_the_books(exercises) else OWN_TITLE


def _setting_up(sheet: Sheet, stamp: Stamp, lang: str) -> str:
    copies = [copy_of(exercise) for exercise in sheet.exercises if exercise.is_own]
    arguments = "".join(f"    {argument},\n" for argument in [f'"{stamp}"', *copies])
    return (
        f"# {LEAVE_IT(lang)}\n{CARDS_IMPORTS}\nfrom cardgames.exercises import Worksheet\n\n"
        f"worksheet = Worksheet(\n{arguments})\ncheck, check_worksheet = worksheet.check, worksheet.check_worksheet"
    )


def _as_typed(text: str) -> str:
    """A teacher's `2*3*4` or `<b>` is not Markdown. Only backticks mean something, as in the widget."""
    return re.sub(r"(`[^`]*`)|([\\*_<\[#$~&|])", lambda found: found[1] or "\\" + found[2], text)


def _spaced(code: str) -> str:
    return code + ("\n\n\n" if code.startswith("def ") else "\n\n")


def _cell_id(role: str, exercise: Question) -> str:
    return f"{role}-{exercise.id.replace('.', '-')}"


def _markdown(cell_id: str, source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}


def _raw(cell_id: str, source: str) -> dict[str, Any]:
    """A cell that is neither run nor rendered. Without its type, nbconvert would copy it into a page as HTML."""
    return {**_markdown(cell_id, source), "cell_type": "raw", "metadata": {"raw_mimetype": "text/plain"}}


def _code(cell_id: str, source: str) -> dict[str, Any]:
    return {**_markdown(cell_id, source), "cell_type": "code", "execution_count": None, "outputs": []}

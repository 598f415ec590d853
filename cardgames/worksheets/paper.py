"""The exercises that need no code, as pages to print, and their key."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cardgames.language import LANGUAGES, BadInput, Text, grammar_of
from cardgames.questions.keys import MoveKey
from cardgames.questions.moves import Moves
from cardgames.questions.question import Question
from cardgames.worksheets.pages import page
from cardgames.worksheets.sheet import Sheet

WORKSHEET = Text("Worksheet {chapter}")
KEY = Text("Key to worksheet {chapter}")
NAME = Text("Name:", context="on paper")
ANSWER = Text("Answer:", context="on paper")
ALL_NEED_CODE = Text("All of these exercises need code, so there is nothing to print.")


def paper_pages(sheets: Sequence[Sheet], lang: str) -> dict[str, str]:
    """Two files for each chapter, by name: the questions and the key. A whole class's sheets print in one go."""
    printable = [sheet for sheet in sheets if not all(each.needs_code for each in sheet.exercises)]
    if not printable:
        raise BadInput(ALL_NEED_CODE)
    ending = "" if lang == LANGUAGES[0] else f"-{lang}"
    pages = {}
    write = partial(page, Path(__file__).with_name("paper.html.j2"), lang, NAME=NAME, ANSWER=ANSWER, answer_to=_answer)
    for chapter in sorted({sheet.chapter for sheet in printable}):
        its = [sheet for sheet in printable if sheet.chapter == chapter]
        for kind, title in {"paper": WORKSHEET, "key": KEY}.items():
            html = write(title=title(lang, chapter=chapter), sheets=its, is_key=kind == "key")
            pages[f"{chapter:02}-{kind}{ending}.html"] = html
    return pages


def _answer(exercise: Question, lang: str) -> str:
    if isinstance(exercise.form, Moves) and isinstance(exercise.key, MoveKey):
        move = exercise.key.best(exercise.form)
        return (move if move.place is None else exercise.form.state.fan[move.place]).words(lang)
    return grammar_of(lang).number(exercise.solved.rpartition("= ")[2])

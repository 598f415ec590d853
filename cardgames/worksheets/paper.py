"""The exercises that need no code, as pages to print, and their key."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cardgames.book import contents
from cardgames.language import LANGUAGES, BadInput, Text, grammar_of
from cardgames.questions.forms import AnswerForm
from cardgames.questions.keys import MoveKey
from cardgames.questions.moves import Moves
from cardgames.questions.question import Question
from cardgames.worksheets.notebooks import is_the_books
from cardgames.worksheets.pages import page
from cardgames.worksheets.sheet import Sheet

WORKSHEET = Text("Worksheet {chapter}")
KEY = Text("Key to worksheet {chapter}")
NAME = Text("Name:", context="on paper")
ANSWER = Text("Answer:", context="on paper")
ALL_NEED_CODE = Text("All of these exercises need code, so there is nothing to print.")
_WORDS = {
    "NAME": NAME,
    "ANSWER": ANSWER,
    "PREDICTIONS": Text("The chapter's predictions"),
    "SAMPLE": Text("In the book's sample:"),
}


def paper_pages(sheets: Sequence[Sheet], lang: str, whole_book: bool = False, with_keys: bool = True) -> dict[str, str]:
    """Two files for each chapter, by name: the questions and the key. A whole class's sheets print in one go.

    A key also answers its chapter's predictions. With `whole_book`, a chapter that has only those gets one too.
    """
    printable = [sheet for sheet in sheets if any(each.fits_on_paper for each in sheet.exercises)]
    if not printable:
        raise BadInput(ALL_NEED_CODE)
    ending = "" if lang == LANGUAGES[0] else f"-{lang}"
    pages = {}
    write = partial(page, Path(__file__).with_name("paper.html.j2"), lang, answer_to=_answer, **_WORDS)
    without_exercises = {each.number for each in contents.chapters() if whole_book and not each.exercises}
    for chapter in sorted({sheet.chapter for sheet in printable} | without_exercises):
        its = [sheet for sheet in printable if sheet.chapter == chapter]
        predictions = contents.chapter(chapter).predictions if not its or is_the_books(its[0].exercises) else ()
        if its:
            title = WORKSHEET(lang, chapter=chapter)
            pages[f"{chapter:02}-paper{ending}.html"] = write(title=title, sheets=its, is_key=False, predictions=())
        if with_keys:
            title = KEY(lang, chapter=chapter)
            pages[f"{chapter:02}-key{ending}.html"] = write(
                title=title, sheets=its, is_key=True, predictions=predictions
            )
    return pages


def _answer(exercise: Question, lang: str) -> str:
    if exercise.is_prose:
        return "—"
    if exercise.is_prediction and exercise.key and isinstance(exercise.form, AnswerForm):
        return exercise.form.words(exercise.key.truth, lang)
    if isinstance(exercise.form, Moves) and isinstance(exercise.key, MoveKey):
        move = exercise.key.best(exercise.form)
        return (move if move.place is None else exercise.form.state.fan[move.place]).words(lang)
    return grammar_of(lang).number(exercise.solved.rpartition("= ")[2])

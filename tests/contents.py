"""The book's questions, as the tests go through them."""

import pytest

from cardgames.book import contents
from cardgames.questions.code_keys import FunctionKey
from cardgames.questions.forms import Amount
from cardgames.questions.moves import Moves
from cardgames.worksheets.notebooks import notebook_of
from cardgames.worksheets.sheet import Sheet

EXERCISES = contents.exercises()
PREDICTIONS = {each.id: each for chapter in contents.chapters() for each in chapter.predictions}
CHAPTERS = [each.number for each in contents.chapters() if each.exercises]

NUMBERS = {id: each for id, each in EXERCISES.items() if isinstance(each.form, Amount)}
MOVES = {id: each for id, each in EXERCISES.items() if isinstance(each.form, Moves)}
FUNCTIONS = {id: each for id, each in EXERCISES.items() if isinstance(each.key, FunctionKey)}


def each_of(exercises):
    return pytest.mark.parametrize("exercise", exercises.values(), ids=exercises)


def best(exercise):
    return exercise.key.best(exercise.form)


def worksheet(chapter, solved=False, lang="en", name=""):
    return notebook_of(Sheet(tuple(contents.exercises_of(chapter)), name), solved, lang)

"""Copies the book's questions into a class's file, and works out the truth of those that were sent.

The server runs this file as a program of its own, so that no page's kernel loads the exercises or NumPy.
"""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from cardgames.classroom import questions
from cardgames.classroom.plans import PLANS
from cardgames.classroom.store import CannotSave, Store
from cardgames.classroom.wording import Solution, Wording
from cardgames.engine.moves import PASS, PLAY, TAKE
from cardgames.engine.places import ADDING, DEFENDING
from cardgames.exercises.contents import EXERCISES
from cardgames.exercises.predictions import find_prediction, predictions_of
from cardgames.exercises.questions import FindMove, NumberQuestion
from cardgames.language import Text, joined
from cardgames.questions.answer_forms import Amount, Options


def wordings() -> Iterator[tuple[str, int, Wording]]:
    for chapter in range(len(PLANS)):
        for each in predictions_of(chapter):
            yield each.id, chapter, Wording("prediction", each.question, each.form, rows=each.shown)
    for task in EXERCISES.values():
        if isinstance(task, NumberQuestion):
            yield task.id, task.chapter, Wording("exercise", task.question, Amount(task.unit), task.title, task.shown)
        elif isinstance(task, FindMove):
            taps = _taps(task)
            form = Options(tuple(taps.values()))
            yield task.id, task.chapter, Wording("exercise", task.question, form, task.title, (), task.state, (*taps,))


def _taps(task: FindMove) -> dict[str, Text]:
    """What the felt offers. Moves against the rules count as answers too, or refusing them would be a hint."""
    state = task.state
    if state.fan:
        return {str(card): Text.each(card.words) for hand in state.hands for card in hand}
    legal = state.legal_moves()
    phase = state.view(state.turn).phase
    barred = [PLAY[card] for card in state.hands[state.turn or 0] if all(move.card != card for move in legal)]
    barred += [TAKE] if phase is DEFENDING else []
    named = {PASS: _BEATEN} if phase is ADDING else {}
    return {str(move): named.get(move, Text.each(move.words)) for move in sorted((*legal, *barred), key=str)}


def solution_of(source: str, wording: Wording) -> Solution:
    task = EXERCISES.get(source)
    if task is None:
        prediction = find_prediction(source)
        return Solution(prediction.truth, is_sample=prediction.is_sample)
    working = joined(task.working, task.lesson) if task.working else task.lesson
    if isinstance(task, NumberQuestion):
        return Solution(task.value, working=working, slips=tuple(task.slips.items()))
    verdicts = [task.judge(move) for move in wording.moves]
    (best,) = (place for place, verdict in enumerate(verdicts) if verdict.status == "passed")
    slips = tuple((place, verdict.text) for place, verdict in enumerate(verdicts) if place != best)
    return Solution(best, working=working, slips=slips)


def solve_those_sent(store: Store) -> None:
    for question in questions.unsolved(store):
        questions.solve(store, question.id, solution_of(str(question.source), question.wording))


_BEATEN = Text("Pass", context="after a beaten attack")

if __name__ == "__main__":
    try:
        with closing(Store(Path(sys.argv[1]))) as opened:
            if "--offer" in sys.argv[2:]:
                questions.offer(opened, wordings())
            solve_those_sent(opened)
    except CannotSave as refusal:
        sys.exit(str(refusal))

"""The last three cards: endings of one's own."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

from cardgames import analysis
from cardgames.exercises.book.chapter_3 import THEIR_HAND, ending
from cardgames.exercises.personal.luck import SO_MANY, Luck
from cardgames.exercises.questions import YOUR_HAND, NumberQuestion
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text, joined


def chance_still_going(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    draws, answer = luck.pick(product(range(2, 7), range(3, 50)), lambda option: option[1])
    total = answer * 2**draws
    question = Text(
        "Three cards are left, and you are about to draw. What is the chance that the game is still going on after "
        "{draws:draw|draws}? Count both players' draws."
    )
    return replace(
        task,
        question=joined(question.filled(draws=draws), SO_MANY.filled(total=total)),
        unit="count",
        compute=lambda: round(total * (1 - sum(analysis.odds(ending(1)).lengths[n + 1] for n in range(draws)))),
        slips={2 * answer: Text("That is one draw too few. Add one more branch."), total - answer: task.slips[7 / 8]},
        working=Text(
            "Q♠ must be drawn every time, and each draw halves the chance. That leaves 1/{ways}, and "
            "{total} / {ways} = {answer}."
        ).filled(ways=2**draws, total=total, answer=answer),
    )


def escape(left: int) -> Fraction:
    """The chapter's formula, for a holder who is about to be drawn from."""
    return Fraction(left + left % 2, 2 * (left + 2))


def chance_i_lose(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    options = [(left, 2 * (left + 2) * times) for left in range(1, 7) for times in range(2, 21)]
    left, total = luck.pick(options, lambda option: (1 - escape(option[0])) * option[1])
    state, escapes = ending(left + 1, turn=0), int(escape(left) * total)
    question = Text(
        "You hold Q♠, the pairs that you see are split between the two of you, and it is your turn to draw. "
        "What is the chance that you lose?"
    )
    return replace(
        task,
        question=joined(question, SO_MANY.filled(total=total)),
        shown=(LabelledCards(YOUR_HAND, state.hands[0]), LabelledCards(THEIR_HAND, state.hands[1])),
        unit="count",
        compute=lambda: round(total * analysis.odds(state).loss[0]),
        slips={
            total / 2: task.slips[1 / 2],
            float(total * (1 - escape(left + 1))): task.slips[3 / 5],
            escapes: task.slips[1 / 4],
        },
        working=Text(
            "Your draw makes a pair, and then the chapter's formula holds with n = {left}: you escape with chance "
            "{escape}. So you lose with chance {lose}, and {lose} × {total} = {answer}."
        ).filled(left=left, escape=str(escape(left)), lose=str(1 - escape(left)), total=total, answer=total - escapes),
    )


MAKERS = {"3.1": chance_still_going, "3.3": chance_i_lose}

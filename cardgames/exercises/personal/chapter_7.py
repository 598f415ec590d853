"""Road Durak: a table and a loop of one's own."""

from dataclasses import replace
from itertools import product

from cardgames.cards import RANKS, Card, card
from cardgames.exercises.book.chapter_7 import FREE_TAKING
from cardgames.exercises.personal.luck import BIG_PACK, Luck
from cardgames.exercises.questions import FindMove, NumberQuestion
from cardgames.language import Text, joined
from cardgames.rules.positions import position


def road_answer(task: FindMove, luck: Luck) -> FindMove:
    best = luck.card(RANKS[1:], plain=card("9♣"))
    first, second, third = luck.other_suits(best.suit)
    low, middle, high = luck.ranks(3)
    led, top = Card(low, first), Card(luck.one(range(2, best.rank)), best.suit)
    hands = [
        [best, Card(middle, first), Card(high, second)],
        [Card(low, second), Card(high, third)],
        [Card(middle, third), Card(high, first)],
    ]
    question = Text(
        "Three play Road Durak, and trumps are {trump}. {led} was led, and {top} has beaten it. "
        "Make the move that sends the open cards out of the game."
    )
    return replace(
        task,
        question=joined(BIG_PACK, question.filled(trump=best.suit, led=led, top=top), FREE_TAKING),
        set_up=lambda: position("road", hands, trump=best.suit, table=[led, top], deck=52, must_beat=False),
        working=Text("You must beat the top card, {top} (R2), and only a higher trump does that: {best}.").filled(
            top=top, best=best
        ),
    )


def seen_after(option: tuple[int, int, int]) -> int:
    first, loop, asked = option
    return first + (asked - first) % loop


def same_as_move(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    loops = product(range(5, 55), range(6, 10), (150, 200, 250))
    options = (each for each in loops if each[0] % each[1] and seen_after(each) != each[0])  # No slip is right.
    first, loop, asked = option = luck.pick(options, seen_after, plain=16)
    answer = seen_after(option)
    return replace(
        task,
        question=Text(
            "Bots that never use chance are playing. After move {again} every card and the turn are exactly as "
            "they were after move {first}. The position after move {asked} has been seen before, after one of "
            "the moves from {first} to {before}. Which?"
        ).filled(again=first + loop, first=first, asked=asked, before=first + loop - 1),
        compute=lambda: answer,
        slips={first + asked % loop: task.slips[18], answer - first: task.slips[2]},
        hint=Text("How long is the loop? Step back from move {asked} by that much, again and again.").filled(
            asked=asked
        ),
        lesson=Text("One repeat tells you every later position. That is a proof that the game never ends."),
        working=Text(
            "The loop is {loop:move|moves} long. Step back by whole loops: {asked} − {loops} × {loop} = {answer}."
        ).filled(loop=loop, asked=asked, loops=(asked - answer) // loop, answer=answer),
    )


MAKERS = {"7.1": road_answer, "7.2": same_as_move}

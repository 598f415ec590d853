"""Fofany and Koshka: a deal and a hand of one's own."""

from dataclasses import replace
from itertools import product

from cardgames.cards import KING, PACK_SIZES, in_order, pack
from cardgames.exercises.book.chapter_5 import chance_hidden
from cardgames.exercises.personal.luck import SO_MANY, Luck
from cardgames.exercises.questions import YOUR_HAND, NumberQuestion
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text, joined
from cardgames.rules.catalogue import game


def left_over(option: tuple[int, int, int, int]) -> int:
    deck, lost, players, each = option
    return deck - 3 - 2 * lost - players * each


def stock_size(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    options = product(PACK_SIZES, (1, 2, 3), range(2, 7), range(2, 8))
    deck, lost, players, each = option = luck.pick((one for one in options if left_over(one) > 0), left_over, plain=13)
    values = {"deck": deck, "lost": lost, "players": players, "each": each}
    answer = left_over(option)
    return replace(
        task,
        question=Text(
            "{players:friend plays|friends play} Koshka. They take a pack of {deck}, remove the usual queens, and "
            "also throw away {lost:pair|pairs} of torn cards. By their house rule, each is dealt {each:card|cards}. "
            "How many cards are in the stock after the deal, before anybody has laid down a pair?"
        ).filled(**values),
        compute=lambda: len(game("koshka", players=2, deck=deck).pack) - 2 * lost - players * each,
        slips={
            answer + lost: Text("A pair is two cards."),
            answer + 2: task.slips[15],
            answer + 3: Text("Koshka is played without three of the queens."),
        },
        hint=Text("How many cards are left without three queens and the torn pairs, and how many are dealt?"),
        working=Text(
            "Take away three queens, the torn pairs and the hands: "
            "{deck} − 3 − 2 × {lost} − {players} × {each} = {answer}."
        ).filled(answer=answer, **values),
    )


def chance_of_a_king(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    size, times = luck.pick(product((6, 7, 12, 18), range(2, 46)), lambda option: option[1])
    kings = [each for each in pack(36) if each.rank == KING]
    dealt = in_order([luck.one(kings), *luck.some(size - 1, set(pack(36)).difference(kings))])
    unseen = 36 - size
    total = unseen * times
    question = Text(
        "In Fofany, one of the 36 cards is set aside unseen. You are dealt these cards, with one king among them, "
        "and have seen nothing else yet. What is the chance that the hidden card is a king?"
    )
    return replace(
        task,
        question=joined(question, SO_MANY.filled(total=total)),
        shown=(LabelledCards(YOUR_HAND, dealt),),
        unit="count",
        compute=lambda: round(total * chance_hidden(KING, list(dealt))),
        slips={
            total * 4 / 36: task.slips[4 / 36],
            total * 3 / 36: task.slips[3 / 36],
            4 * times: task.slips[4 / 24],
        },
        working=Text(
            "You have not seen 36 − {size} = {unseen} cards, and three of them are kings: "
            "3/{unseen} × {total} = {answer}."
        ).filled(size=size, unseen=unseen, total=total, answer=3 * times),
    )


MAKERS = {"5.1": stock_size, "5.2": chance_of_a_king}

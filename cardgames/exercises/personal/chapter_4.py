"""Is pure luck fair: a table and a margin of one's own."""

from dataclasses import replace
from itertools import product

from cardgames.cards import PACK_SIZES
from cardgames.exercises.book.chapter_4 import margin
from cardgames.exercises.personal.luck import Luck
from cardgames.exercises.questions import NumberQuestion
from cardgames.language import Text
from cardgames.rules.catalogue import game


def odd_among(deck: int, players: int) -> int:
    each, extra = divmod(deck - 3, players)
    return players - extra if each % 2 else extra


def odd_hands(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    every = product(PACK_SIZES, range(3, 7))
    tables = [table for table in every if odd_among(*table) not in (1, table[1] / 2, table[1])]  # No slip is right.
    options = product(tables, range(2, 31))
    (deck, players), deals = luck.pick(options, lambda option: odd_among(*option[0]) * option[1], plain=3)
    vedma, odd, (each, extra) = game("vedma", players, deck=deck), odd_among(deck, players), divmod(deck - 3, players)
    values = {"players": players, "size": deck - 3, "deals": deals}
    return replace(
        task,
        question=Text(
            "{players:friend plays|friends play} Vedma with {size:card|cards}, {deals:game|games} in all. In each "
            "game the pack is dealt and all pairs go down, and then they count the hands with an odd number of "
            "cards. How many do they count over all the games?"
        ).filled(**values),
        compute=lambda: sum(len(hand) % 2 for seed in range(deals) for hand in vedma.deal(seed=seed).hands),
        slips={
            odd: Text("That is for one game."),
            deals: task.slips[1],
            deals * (players - odd): task.slips[2],
        },
        working=Text(
            "{size} = {players} × {each} + {extra}, so some hands have {more} cards and the others {each}. Pairs "
            "leave an odd hand odd. Odd hands in every game: {odd}, and {odd} × {deals} = {answer}."
        ).filled(each=each, extra=extra, more=each + 1, odd=odd, answer=odd * deals, **values),
    )


def games_needed(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    options = product(range(200, 1000, 50), range(3, 8))
    games, times = luck.pick(options, lambda option: option[0] * option[1] ** 2, plain=10_000)
    values = {"games": games, "times": times}
    return replace(
        task,
        question=Text(
            "In {games} games of a fair game for two, luck alone usually keeps your share of the losses within about "
            "{points:.1f} points of 50 %. How many games does it take to make that margin {times:time|times} narrower?"
        ).filled(points=100 * margin(games), **values),
        compute=lambda: round(1 / (margin(games) / times) ** 2),
        slips={
            games * times: Text("That is not enough: the margin shrinks with the square root of the number of games."),
            games / times: task.slips[80],
        },
        hint=Text("Four times the games halve the margin. What do nine times the games do?"),
        working=Text(
            "The margin shrinks with the square root of the number of games, so it takes "
            "{games} × {times} × {times} = {answer}."
        ).filled(answer=games * times**2, **values),
    )


MAKERS = {"4.1": odd_hands, "4.2": games_needed}

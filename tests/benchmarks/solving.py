"""How much `solve` can do, beside a plain search and the release: python -m tests.benchmarks.solving"""

import argparse
import resource
from functools import cache, partial
from statistics import median
from time import process_time

import cardgames
from cardgames import bots
from cardgames.analysis import TooManyPositions, solve
from cardgames.bots.endings import Ending
from cardgames.bots.search import PLAYOUTS, POSITIONS_PER_PLAYOUT
from cardgames.solving.effort import finished
from cardgames.solving.road import position_of

SLOW_DEALS = 20  # that the plain search gets too
RELEASED_LIMIT = 10  # cards still in the game, in cacab07


def plain_search(state):
    """The yardstick: a textbook search with a memo, which finds only the deal's own result."""

    def position(suits, swap):
        trumps, *plain = (suit.translate({76: 68, 68: 76}) if swap else suit for suit in suits)
        return trumps, *sorted(plain)

    def without(suits, suit, place, instead=""):
        return [each[:place] + instead + each[place + 1 :] if at == suit else each for at, each in enumerate(suits)]

    @cache
    def value(suits):
        owners, best = "".join(suits), -1
        if "L" not in owners or "D" not in owners:
            return ("D" in owners) - ("L" in owners)
        for suit, place in ((at, n) for at in (1, 2, 3, 0) for n, owner in enumerate(suits[at]) if owner == "L"):
            rest, worst = without(suits, suit, place), 1
            answers = [(suit, n) for n in range(place, len(rest[suit])) if rest[suit][n] == "D"]
            answers += [(0, n) for n, owner in enumerate(rest[0]) if suit and owner == "D"]
            for answer in answers:
                if (worst := min(worst, -value(position(without(rest, *answer), True)))) <= best:
                    break
            best = max(best, worst if answers else value(position(without(suits, suit, place, "D"), False)))
            if best == 1:
                break
        return best

    return {1: 1, 0: None, -1: 0}[value(position_of(state.layout))]


def timed(work, state):
    start = process_time()
    try:
        return work(state), process_time() - start
    except TooManyPositions as refusal:
        return refusal, process_time() - start


def road(deals):
    states = [cardgames.game("road").deal(seed) for seed in range(deals)]
    losers, seconds = zip(*(timed(lambda state: solve(state).loser, state) for state in states), strict=True)
    print(f"road: median {median(seconds):.2f} s, worst {max(seconds):.1f} s; {peak_megabytes()} MB")
    print("the first leader wins, draws, loses:", *map(losers.count, (1, None, 0)), flush=True)
    plain_losers, plain_seconds = zip(*(timed(plain_search, state) for state in states[:SLOW_DEALS]), strict=True)
    assert plain_losers == losers[:SLOW_DEALS]
    print(f"a plain search takes {sum(plain_seconds) / sum(seconds[:SLOW_DEALS]):.1f} times as long", flush=True)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def first_leads_without_a_stock(name, count):
    """In games between two `lowest` bots."""
    for seed in range(count):
        state = cardgames.game(name).deal(seed)
        while not state.over and (state.layout.stock or state.layout.table):
            state = bots.play_out(state, "lowest", max_moves=1)
        if not state.over:
            yield state


def is_decided_for_the_bot(state):
    ending = Ending(state.view(state.turn), PLAYOUTS * POSITIONS_PER_PLAYOUT)
    finished(ending.solve(every_move=False))
    return bool(ending.win) or len(ending.losers) == len(ending.moves)


def endings(name, count, limit):
    states = list(first_leads_without_a_stock(name, count))
    results = [timed(partial(solve, max_positions=limit), state) for state in states]
    solved = [seconds for result, seconds in results if not isinstance(result, TooManyPositions)]
    small = sum(sum(map(len, state.hands)) + len(state.layout.pile) <= RELEASED_LIMIT for state in states)
    print(
        f"{name}: {len(solved)} of {len(states)} solved, in a median of {median(solved):.2f} s; the longest try took "
        f"{max(seconds for _, seconds in results):.0f} s. `search` knows the result of "
        f"{sum(map(is_decided_for_the_bot, states))}; the release could try {small}. {peak_megabytes()} MB",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["road:200", "podkidnoy:100"])
    parser.add_argument("--max-positions", type=int)
    arguments = parser.parse_args()
    for name, _, count in (each.partition(":") for each in arguments.games):
        if name == "road":
            road(int(count or 30))
        else:
            endings(name, int(count or 30), arguments.max_positions)


if __name__ == "__main__":
    main()

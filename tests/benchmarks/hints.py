"""How often two hints with different luck name different openings: python -m tests.benchmarks.hints [GAME ...]"""

import argparse
from random import Random
from statistics import median
from time import process_time

import cardgames
from cardgames.bots.advice import advise
from cardgames.bots.search import chances
from cardgames.solving.effort import finished


def lowest_chance(view, rng):
    found = chances(view, rng)
    return (min(found, key=found.get),)


def advised(view, rng):
    found = finished(advise(view, rng))
    return found.best[:1] if found.losers else found.best  # Moves with the same solved result are no tie.


def measure(hint, views):
    differ, ties, seconds = 0, 0, []
    for number, view in enumerate(views):
        start = process_time()
        first, second = (hint(view, Random(f"{number}/{run}")) for run in range(2))
        seconds.append((process_time() - start) / 2)
        differ += first[0] != second[0]
        ties += len(first) > 1
    return (
        f"{hint.__name__}: two runs differ in {differ} of {len(views)} openings; {ties} are called a tie; "
        f"a hint takes {median(seconds):.2f} s of processor time, at most {max(seconds):.2f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["circular", "road", "podkidnoy"], metavar="GAME")
    parser.add_argument("--deals", type=int, default=20, help="for each game")
    parser.add_argument("--players", type=int, default=2)
    arguments = parser.parse_args()
    games = [cardgames.game(name, arguments.players) for name in arguments.games]
    states = [game.deal(seed) for game in games for seed in range(arguments.deals)]
    for hint in (advised, lowest_chance):
        print(measure(hint, [state.view(state.turn) for state in states]), flush=True)


if __name__ == "__main__":
    main()

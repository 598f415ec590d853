"""How often `search` loses to `lowest`: python -m tests.benchmarks.strength [--deals N] [--workers N] [GAME ...]"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from cardgames.analysis import tournament

TARGETS = {"circular": 0.20, "road": 0.35, "podkidnoy": 0.35}  # the most that it may lose of the decided games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(TARGETS), metavar="GAME")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    missed = []
    with ProcessPoolExecutor(arguments.workers) as executor:
        for game in arguments.games:
            result = tournament(game, ["search", "lowest"], arguments.deals, seed=2026, executor=executor, players=2)
            print(result, end="\n\n", flush=True)
            if result.interrupted:
                return 130
            if result.matches[0].share > TARGETS.get(game, 0.5):
                missed.append(game)
    print(f"Missed the target in: {', '.join(missed)}." if missed else "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())

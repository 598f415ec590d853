"""`search` against `lowest`, and against a release's `search`: python -m tests.benchmarks.strength [GAME[:PLAYERS] ...]

With more than two players the two bots take alternate seats. Nothing was tuned on these deals.
"""

import argparse
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import median
from time import process_time

import cardgames
from cardgames.analysis.matches import DRAW, FIRST, SECOND, UNFINISHED, Match
from cardgames.analysis.tournaments import judged
from cardgames.bots import MAX_MOVES, get
from cardgames.bots.search import search
from tests.benchmarks.released import checked_out

RELEASE = "cacab07"
# The release keeps its modules elsewhere, so it is sent plain data: a deal and the moves so far.
WORKER = """
import pickle, sys
from random import Random
import cardgames
while True:
    try:
        name, options, deck, moves, seed = pickle.load(sys.stdin.buffer)
    except EOFError:
        break
    state = cardgames.game(name, **options).deal(deck=deck)
    for move in moves:
        state = state.play(move)
    print(cardgames.bots.get("search")(state.view(state.turn), Random(seed)), flush=True)
"""


@cache
def worker_in(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-X", "utf8", "-c", WORKER], cwd=folder, **pipes)


def released_move(folder, state, rng):
    """The release replays the game, and its bot is given only its own view."""
    if len(state.legal_moves()) == 1:
        return state.legal_moves()[0]
    deck, moves, worker = list(map(str, state.origin.deck)), list(map(str, state.history.moves())), worker_in(folder)
    options = {"players": state.game.players, **state.game.settings}  # Its taking is free unless it is told.
    pickle.dump((state.game.name, options, deck, moves, rng.getrandbits(64)), worker.stdin)
    worker.stdin.flush()
    return worker.stdout.readline().decode().strip()


def both_ways(game, other, folder, number):
    endings = []
    for ours in (0, 1):
        state, rng = game.deal(f"strength {number}"), Random(number)
        while not state.over and state.move_count < MAX_MOVES:
            bot = "search" if state.turn % 2 == ours else other
            is_released = bot == "released"
            state = state.play(
                released_move(folder, state, rng) if is_released else get(bot)(state.view(state.turn), rng)
            )
        decided = state.loser is not None and (FIRST if state.loser % 2 == ours else SECOND)
        endings.append(decided or (DRAW if state.over else UNFINISHED))
    return tuple(sorted(endings))


def seconds_for_a_move(game):
    state, rng, seconds = game.deal("timing"), Random(1), []
    while not state.over and len(seconds) < 60:
        start = process_time()
        move = search(state.view(state.turn), rng)
        seconds += [process_time() - start] * (len(state.legal_moves()) > 1)
        state = state.play(move)
    return f"A move with a choice takes {median(seconds):.2f} s, and at most {max(seconds):.2f} s, in one game."


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["circular", "road", "podkidnoy"], metavar="GAME")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--against", nargs="*", default=["released", "lowest"])
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    with checked_out(RELEASE) as release, ProcessPoolExecutor(arguments.workers) as executor:
        for name, _, players in (each.partition(":") for each in arguments.games):
            game = cardgames.game(name, int(players or 2))
            for other in arguments.against:
                deals = Counter(executor.map(partial(both_ways, game, other, release), range(arguments.deals)))
                (match,) = judged([Match(("search", other), deals, (0, 0))])
                low, high = match.interval
                print(f"{game}: lost {match.losses}, {match.share:.1%} ({low:.1%}–{high:.1%}); {match.draws} drawn")
                print(f"{match.unfinished} unfinished. {match.words()}", flush=True)
            print(seconds_for_a_move(game), end="\n\n", flush=True)


if __name__ == "__main__":
    main()

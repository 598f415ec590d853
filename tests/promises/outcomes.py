"""What a seed gives. `seeds-1.json` holds the first release's answers, and is never written again."""

from hashlib import sha256
from random import Random

import cardgames
from cardgames import bots
from cardgames.analysis import simulate


def digest(*things):
    return sha256(repr(things).encode()).hexdigest()[:16]


def course(game, seed, bot, most_moves):
    start = game.deal(seed)
    end = bots.play_out(start, bot, Random(seed), most_moves)
    return start.origin.deck, start.hands, start.fan, [step.move for step in end.history], end.hands, end.loser


def outcomes(name, options):
    game = cardgames.game(name, **options)
    simulated = simulate(game, games=20, seed=5, max_moves=200, progress=False)
    return {
        "random": digest([course(game, seed, "random", 200) for seed in (0, 1, 2, 3, "a text")]),
        "lowest": digest([course(game, seed, "lowest", 200) for seed in range(5)]),
        # In a Durak `search` has grown stronger, as the changelog says.
        **({"search": digest(course(game, 1, "search", 3))} if isinstance(game, cardgames.Pairing) else {}),
        "stacked": digest(game.deal(deck=game.pack).fan, game.deal(3, deck=game.pack).fan),
        "losses": list(simulated.losses),
    }

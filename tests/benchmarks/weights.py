"""Fit the weights of `bots/hand_value.py`: python -m tests.benchmarks.weights [GAMES]

Two careful imagined players play Podkidnoy. A logistic regression predicts the winner from the hands before each bout.
"""

import sys
from random import Random

import numpy as np

import cardgames
from cardgames.bots.hand_value import FULL_STOCK, WEIGHTS, differences
from cardgames.bots.imagined_games import imagined_move
from cardgames.engine.places import LEADING


def examples(games):
    game, rng = cardgames.game("podkidnoy"), Random(1)
    for number in range(games):
        layout, rows = game.laid_out(game.shuffled(f"weights {number}"), watched=False), []
        while not layout.over:
            if layout.phase is LEADING and layout.stock:
                full = len(layout.stock) / FULL_STOCK
                rows.append([each * share for each in differences(layout, 0) for share in (1 - full, full)])
            game.apply(layout, imagined_move(game, layout, rng, careful=True))
        won = 0 if layout.hands[0] else 1 if layout.hands[1] else 0.5
        yield from ([*row, won] for row in rows)


def main(games=40_000):
    table = np.array(list(examples(int(games))))
    counts, won, weights = table[:, :-1], table[:, -1], np.zeros(2 * len(WEIGHTS))
    for _ in range(8):  # Newton's method
        chance = 1 / (1 + np.exp(-counts @ weights))
        weights += np.linalg.solve((counts.T * (chance * (1 - chance))) @ counts, counts.T @ (won - chance))
    for name, pair in zip(WEIGHTS, weights.reshape(-1, 2), strict=True):
        print(f'    "{name}": {tuple(round(1000 * each) for each in pair)},')


if __name__ == "__main__":
    main(*sys.argv[1:])

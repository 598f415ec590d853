"""Who stands better in Podkidnoy for two while the stock lasts, judged by a few counts of the two hands.

A game played to its end says little about one early move, since so much luck follows. This says more, and sooner.
"""

from math import exp

from cardgames.cards import Cards, Suit
from cardgames.engine.game import Game
from cardgames.engine.layout import Layout
from cardgames.rules.podkidnoy import Podkidnoy

FULL_STOCK = 24
# What each count is worth, in thousandths of the log-odds of winning, with the stock gone and with the stock full.
# They are a logistic regression on imagined games: `python -m tests.benchmarks.weights` fits them again.
WEIGHTS = {
    "has the lead": (162, 106),
    "trumps": (365, 229),
    "ranks of the trumps, above six": (15, -10),
    "plain cards": (-437, 75),
    "ranks of the plain cards, above six": (48, 11),
    "plain cards that repeat a rank": (186, -24),
}


def applies_to(game: Game) -> bool:
    """Only to the game that the weights were fitted on, with or without transfers."""
    usual = isinstance(game, Podkidnoy) and (game.deck, game.hand_size, game.most_attacks) == (36, 6, 6)
    return usual and game.players == 2 and not getattr(game, "own_beating", None)


def counts(hand: Cards, trump: Suit | None, leads: bool) -> tuple[int, ...]:
    trumps = [card.rank - 6 for card in hand if card.suit == trump]
    plain = [card.rank - 6 for card in hand if card.suit != trump]
    return leads, len(trumps), sum(trumps), len(plain), sum(plain), len(plain) - len(set(plain))


def differences(layout: Layout, seat: int) -> list[int]:
    ours, theirs = (counts(layout.hands[each], layout.trump, each == layout.turn) for each in (seat, 1 - seat))
    return [one - other for one, other in zip(ours, theirs, strict=True)]


def chance_of_losing(layout: Layout, seat: int) -> float:
    """Between two bouts."""
    stock = len(layout.stock)
    score = sum(
        difference * (when_gone * (FULL_STOCK - stock) + when_full * stock)
        for difference, (when_gone, when_full) in zip(differences(layout, seat), WEIGHTS.values(), strict=True)
    )
    return round(1 / (1 + exp(score / FULL_STOCK / 1000)), 3)  # The last digits of exp differ between computers.

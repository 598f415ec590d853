"""`card_chances`: where the cards are that a seat cannot see."""

from collections import Counter
from math import sqrt
from random import Random

from cardgames.cards import Card
from cardgames.engine.arguments import A_VIEW, expect
from cardgames.engine.hidden_hands import OpenPlayGuesser
from cardgames.engine.view import View
from cardgames.language import BadInput, Text
from cardgames.rules.durak import Durak
from cardgames.rules.guessing import durak_guesser

_GUESSES = 2500


class CardChances(dict[Card, tuple[float, ...]]):
    """`error` is 0 if the chances are exact. Otherwise each is within so much of the truth, 19 times in 20."""

    error = 0.0


def card_chances(view: View) -> CardChances:
    """For each card in another hand or hidden in the stock, the chance that each seat holds it.

    >>> import cardgames
    >>> state = cardgames.position("circular", hands=["9♠", "7♦"], stock="8♦ 6♥")
    >>> card_chances(state.view(1))
    {8♦: (0.5, 0.0), 9♠: (0.5, 0.0)}
    """
    game = expect("view", view, View, A_VIEW).game
    if not isinstance(game, Durak):
        raise BadInput(_NOT_A_DURAK, name=game.name)
    guess, seats = durak_guesser(view), range(len(view.counts))
    is_exact = guess.deals.are_counted and not guess.is_mid_lead
    found = guess.deals.chances() if is_exact else _by_guessing(guess)
    for holder, cards in enumerate(guess.known):
        found |= {card: [float(seat == holder) for seat in seats] for card in cards if holder != view.seat}
    # Rounding leaves a certainty at 1, where adding up shares gives 0.9999999999999999.
    chances = CardChances({card: tuple(round(each, 14) for each in found[card]) for card in sorted(found)})
    chances.error = 0.0 if is_exact else 1 / sqrt(_GUESSES)
    return chances


def _by_guessing(guess: OpenPlayGuesser) -> dict[Card, list[float]]:
    rng, held = Random(0), Counter[tuple[Card, int]]()
    for _ in range(_GUESSES):
        held.update((card, seat) for seat, hand in enumerate(guess(rng).hands) for card in hand)
    return {card: [held[card, seat] / _GUESSES for seat in range(len(guess.known))] for card in guess.unseen}


_NOT_A_DURAK = Text("Cards can be counted only in a Durak, not in {name}.")

from itertools import product

import pytest

import cardgames
from cardgames import IllegalMove, cards


def after(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def draw(state, *wanted):
    """Draw these very cards, wherever they are in each fan."""
    for card in cards(wanted):
        state = state.play(f"draw {state.fan.index(card)}")
    return state


def hands(state):
    return [hand.words() for hand in state.hands]


def moves(state):
    return [str(move) for move in state.legal_moves()]


def refused_by(state, move):
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    return caught.value.rule


def stacked(game, top="", bottom=""):
    """Deal the game's pack in its own order, with some cards moved to the top and the bottom."""
    top, bottom = cards(top), cards(bottom)
    return game.deal(deck=[*top, *(card for card in game.pack if card not in top + bottom), *bottom])


def every_variant(name):
    """A game with every combination of its options."""
    game = cardgames.game(name)
    for values in product(*([choice.value for choice in option.choices] for option in game.options)):
        yield game.with_options(**dict(zip(game.settings, values, strict=True)))

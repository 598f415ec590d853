"""An encyclopedia of card games that runs.

>>> state = game("road", players=3).deal(seed=7)
>>> state.play(state.legal_moves()[0]).turn
1
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cardgames import bots
from cardgames.cards import Card, Hand, card, cards, pack
from cardgames.catalogue import game, games, register
from cardgames.catalogue.positions import beats, position
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.engine.view import View
from cardgames.language import BadInput
from cardgames.records import Record
from cardgames.rules.moves import IllegalMove, Move
from cardgames.rules.pairing import Pairing
from cardgames.rules.rulebook import RULES
from cardgames.study.conformance import BrokenGame, check_game
from cardgames.study.variants import variant

__all__ = [
    "RULES",
    "BadInput",
    "BrokenGame",
    "Card",
    "Game",
    "Hand",
    "IllegalMove",
    "Move",
    "Pairing",
    "Record",
    "State",
    "View",
    "beats",
    "bots",
    "card",
    "cards",
    "check_game",
    "game",
    "games",
    "pack",
    "position",
    "register",
    "variant",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        """`cardgames.learning` needs NumPy, so it is loaded only when it is asked for."""
        if name != "learning":
            raise AttributeError(f"module 'cardgames' has no attribute {name!r}")
        return import_module("cardgames.learning")

"""Filling in what a seat cannot see, in a way that fits what it has seen."""

from functools import lru_cache, partial
from random import Random

from cardgames.cards import Card
from cardgames.engine.arguments import A_RANDOM, A_VIEW, expect
from cardgames.engine.events import Resumed
from cardgames.engine.hidden_hands import Guesser, OpenPlayGuesser
from cardgames.engine.hidden_pairs import PairsGuesser
from cardgames.engine.layout import Layout
from cardgames.engine.moves import TAKE
from cardgames.engine.places import DEFENDING
from cardgames.engine.state import State
from cardgames.engine.view import View
from cardgames.rules.pairing import Pairing


def imagine(view: View, rng: Random) -> State:
    """One of the ways that the cards may lie, as far as this seat knows. It can be played on, but not recorded."""
    layout = guesser(expect("view", view, View, A_VIEW))(expect("rng", rng, Random, A_RANDOM))
    layout.announce(Resumed(rule=""))
    return State.first(view.game, None, layout)


def guesser(view: View) -> Guesser:
    """Reads the history once, and then makes a new guess at every call."""
    return PairsGuesser(view, view.game.mates) if isinstance(view.game, Pairing) else durak_guesser(view)


@lru_cache(maxsize=2)  # `imagine` is often asked about one view many times.
def durak_guesser(view: View) -> OpenPlayGuesser:
    game = view.game

    def ruled_out(target: Card) -> list[Card]:
        """D5: whoever takes holds no card that would have had to beat."""
        if "D5" not in game.rules:
            return []
        facing = partial(Layout, table=(target,), trump=view.trump, phase=DEFENDING)
        return [card for card in game.pack if TAKE not in game.moves(facing([(card,)] * game.players))]

    return OpenPlayGuesser(view, ruled_out)

"""The felt on which a move is to be found."""

from collections.abc import Callable
from functools import cached_property

from cardgames.engine.moves import PLAY, TAKE, Move
from cardgames.engine.places import DEFENDING
from cardgames.engine.state import State
from cardgames.language import Text
from widgets.felt.scene import Scene
from widgets.screen.markup import Action


class Puzzle(Scene):
    """A felt that offers every card in the hand, and taking. Offering only what is legal would give the answer away."""

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        legal = self.view.legal_moves() if self.on_move else ()
        if not legal or self.view.source is not None:
            return legal
        playable = {move.card for move in legal}
        barred = [PLAY[card] for card in self.view.hand if card not in playable]
        return (*legal, *barred, *([TAKE] if self.view.phase is DEFENDING and TAKE not in legal else []))


def unsolved(state: State, lang: str, send: Callable[[str], Action]) -> Puzzle:
    """All cards are open. `send` gives the action for a move's text."""
    scene = Puzzle(state.view(state.turn), lang, you=state.turn, open_state=state)
    scene.prompt = (_CHOOSE_CARD if state.fan else _CHOOSE_MOVE)(lang)
    # A card that is drawn is named, since its place in the fan would tell a teacher nothing.
    drawn = {str(move): str(card) for move, card in zip(state.legal_moves(), state.fan, strict=False)}
    scene.on_move = lambda move: send(drawn.get(move, move))
    if state.fan:
        scene.on_stray = lambda card: send(str(card))
    return scene


_CHOOSE_MOVE = Text("Make your move.")
_CHOOSE_CARD = Text("Choose the card to draw.")

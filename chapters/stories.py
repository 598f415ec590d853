"""Short games that a chapter stages for the reader to step through."""

from collections.abc import Sequence

from cardgames import BadInput, Record, State, cards
from cardgames.engine.arguments import A_STATE, expect
from cardgames.language import Text, quoted
from widgets.screen.markup import Child, Node, tag
from widgets.screen.picker import full_title
from widgets.table import Table
from widgets.table.sitting import PERSON, Seat, listed_seats

__all__ = ["Story", "drawn", "played"]


class Story(Table):
    """A diagram with open cards, rewound to `step`. “Explore” opens it as a table, which cannot be dealt again:
    the text around it is about this game. Unless `seats` says otherwise, the reader may move for everybody.
    """

    _by_event = True

    def __init__(self, state: State, step: int = 0, seats: Sequence[Seat] | None = None) -> None:
        seats = listed_seats(seats) or [PERSON] * (state if isinstance(state, Record) else _checked(state)).game.players
        super().__init__(state, seats=seats, open_cards=True, step=step, seed=0)

    def describe(self) -> Node:
        if not self._is_explored:
            return tag("div.cg-told", self._diagram(), self._on_paper(), key="diagram")
        title = tag("h2.cg-grow", full_title(self.record.game, self.lang))
        return self._board(heading=tag("div.cg-row", title, self._back_to_diagram(), self.language_switch()))

    def _on_paper(self) -> Child:
        """The moves that are still to come, since paper cannot step through them."""
        sitting, scene = self._sitting, self._scene(())
        told = [scene.tell(node.state.last) for node in sitting.line[sitting.step + 1 :]]
        return bool(told) and tag("ol.cg-on-paper", *(tag("li", each) for each in told))


def drawn(state: State, wanted: str) -> State:
    """The game after these cards have been drawn, one by one, wherever they sit in their fans."""
    state = _checked(state)
    for card in cards(wanted):
        if card not in state.fan:
            raise BadInput(_NOT_ON_OFFER, card=card)
        state = state.play(f"draw {state.fan.index(card)}")
    return state


def played(state: State, moves: str) -> State:
    """The game after these moves, written with commas between them: "6♠, 9♠, take"."""
    state = _checked(state)
    if not isinstance(moves, str):
        raise BadInput(_NOT_MOVES, moves=quoted(moves))
    for move in moves.split(","):
        state = state.play(move)
    return state


def _checked(state: object) -> State:
    return expect("state", state, State, A_STATE)


_NOT_ON_OFFER = Text("{card} cannot be drawn now: it is not among the cards on offer.")
_NOT_MOVES = Text('Moves are one text with commas, such as "6♠, 9♠, take", not {moves}.')

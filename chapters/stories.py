"""Short games that a chapter stages for the reader to step through."""

from cardgames import State, cards


def drawn(state: State, wanted: str) -> State:
    """The game after these cards have been drawn, one by one, wherever they sit in their fans."""
    for card in cards(wanted):
        state = state.play(f"draw {state.fan.index(card)}")
    return state


def played(state: State, moves: str) -> State:
    """The game after these moves, written with commas between them: "6♠, 9♠, take"."""
    for move in moves.split(","):
        state = state.play(move)
    return state

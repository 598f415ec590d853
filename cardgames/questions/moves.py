"""The form of "find the move": a position with everybody's cards open, in which the reader has the turn."""

import re
from dataclasses import dataclass
from typing import Any

from cardgames.cards import plain
from cardgames.engine.moves import PASS, PLAY, TAKE, Move, draws, read_move
from cardgames.engine.places import ADDING, DEFENDING
from cardgames.engine.state import State
from cardgames.language import BadInput, Text, joined
from cardgames.questions.forms import Options
from cardgames.questions.typed_numbers import any_of
from cardgames.questions.verdicts import LabelledCards

HOW_TO_MOVE = Text(
    'Write your move in quotes, like `"play 2♣"`, `"transfer 2♣"`, `"take"` or `"pass"`. '
    "For ♠ ♥ ♦ ♣ you may type S, H, D and C."
)
HOW_TO_DRAW = Text('Write the card that you draw in quotes, like `"2♣"`. For ♠ ♥ ♦ ♣ you may type S, H, D and C.')
NOT_IN_FAN = Text("{card} is not in the fan on offer.")
WRONG_HAND = Text("You draw only from the nearest player on your right who has cards: here, player {seat} (P7).")
# Translators: what a pupil may type before the card drawn, in small letters. Part several words with commas.
DRAW_WORDS = Text("draw, take, pick", context="typed in an answer")
# Translators: the same before a card that is played,
PLAY_WORDS = Text(
    "lead, lead with, beat, beat with, beat it with, cover, cover with, defend with, attack with, add, throw, throw in",
    context="typed in an answer",
)
# Translators: and before a card with which an attack is transferred.
TRANSFER_WORDS = Text("transfer with, pass on, pass on with, pass it on with", context="typed in an answer")

YOUR_HAND = Text("Your hand")
FAN = Text("The fan on offer")
OTHER_HAND = Text("Player {seat}")
TABLE = Text("On the table")
COVERS = Text("Beaten with")
PILE = Text("The pile")
_BEATEN = Text("Pass", context="after a beaten attack")


@dataclass(frozen=True)
class Moves(Options):
    """Its options are whatever can be tapped on the felt, and `taps` are the same as the felt reports them."""

    state: State
    taps: tuple[str, ...]
    by_card: bool = False  # A place in the fan, such as "draw 2", is refused: it would be right for every fourth pupil.

    @property
    def how_to_write(self) -> Text:
        return HOW_TO_DRAW if self.state.fan else HOW_TO_MOVE

    def rows(self) -> tuple[LabelledCards, ...]:
        state, view = self.state, self.state.view(self.state.turn)
        others = [
            LabelledCards(FAN, state.fan) if seat == view.source else LabelledCards(OTHER_HAND.filled(seat=seat), hand)
            for seat, hand in enumerate(state.hands)
            if seat != state.turn
        ]
        middle = [LabelledCards(TABLE, view.table), LabelledCards(COVERS, view.covers), LabelledCards(PILE, view.pile)]
        return tuple(row for row in [LabelledCards(YOUR_HAND, view.hand), *middle, *others] if row.cards)

    def legal(self, typed: Any) -> Move:
        """The move that was typed. Raises `BadInput` if there is none, or if the rules refuse it."""
        move = self._read(typed)
        self.state.play(move)
        return move

    def written(self, move: Move) -> str:
        return str(move if move.place is None else self.state.fan[move.place])

    def _read(self, answer: Any) -> Move:
        state, fan = self.state, self.state.fan
        if isinstance(answer, list | tuple) and len(answer) == 1:  # As `cards("J♦")` gives it.
            (answer,) = answer
        try:
            move = read_move(answer)
        except BadInput:
            if not isinstance(answer, str):
                raise
            move = read_move(self._reworded(answer))
        if self.by_card and move.place is not None:
            raise BadInput(HOW_TO_DRAW)
        if not fan or not move.card:
            return move
        # The cards are open, so "draw 9♦" and plain "9♦" are as clear as "draw 2".
        if move.card in fan:
            return draws(len(fan))[fan.index(move.card)]
        is_held = any(move.card in hand for hand in state.hands)
        advice = [WRONG_HAND.filled(seat=state.view(state.turn).source)] if is_held else []
        raise BadInput(joined(NOT_IN_FAN.filled(card=move.card), *advice))

    def _reworded(self, typed: str) -> str:
        """Players have more words for a move than the rules have: "lead K♠" is "play K♠"."""
        text = plain(typed).strip("\"'«»“”.! ")
        verbs = {"play": DRAW_WORDS} if self.state.fan else {"play": PLAY_WORDS, "transfer": TRANSFER_WORDS}
        for verb, words in verbs.items():
            if said := re.fullmatch(rf"(?:{any_of(words)})(?: the)?(.+)", text):
                return f"{verb} {said[1].strip()}"
        return text


def moves_in(state: State, by_card: bool = False) -> Moves:
    if state.fan:
        taps = {str(card): Text.each(card.words) for hand in state.hands for card in hand}
    else:
        named = {PASS: _BEATEN} if state.view(state.turn).phase is ADDING else {}
        taps = {str(move): named.get(move, Text.each(move.words)) for move in sorted(offered(state), key=str)}
    return Moves(tuple(taps.values()), state, tuple(taps), by_card)


def offered(state: State) -> tuple[Move, ...]:
    """Moves against the rules count as answers too: offering only what is legal would give the answer away."""
    view, legal = state.view(state.turn), state.legal_moves()
    if state.fan or not legal:
        return legal
    barred = [PLAY[card] for card in view.hand if all(move.card != card for move in legal)]
    return (*legal, *barred, *[TAKE] * (view.phase is DEFENDING and TAKE not in legal))

"""Why a move is refused. The rules have already decided that it is: these only find the words, and the rule's id."""

from cardgames.engine.layout import Layout
from cardgames.engine.moves import IllegalMove, Move
from cardgames.engine.narration import SUIT_NAMES
from cardgames.engine.places import ADDING, DEFENDING, LEADING, LEADING_MORE, TAKING
from cardgames.language import Text


def of_draw(layout: Layout, move: Move) -> IllegalMove:
    reason = NOT_IN_FAN if move.kind == "draw" else ONLY_DRAW
    return IllegalMove("P5", reason, last=len(layout.hands[layout.giver]) - 1, place=move.place)


def of_lead_or_answer(layout: Layout, move: Move, basic_rule: str) -> IllegalMove:
    if move.kind == "play" and move.card not in layout.hand:
        return IllegalMove(basic_rule, NOT_HELD, card=move.card)
    if layout.phase is LEADING:
        return IllegalMove("D2", LEADER_TAKES) if move.kind == "take" else IllegalMove(basic_rule, MUST_LEAD)
    target = layout.target
    if move.kind == "take":
        return IllegalMove("D5", MUST_BEAT, target=target)
    if move.kind != "play":
        return IllegalMove(basic_rule, MUST_ANSWER, target=target)
    reason = NO_HIGHER_TRUMP if target.suit == layout.trump else DOES_NOT_BEAT
    trumps = SUIT_NAMES.get(layout.trump or "")
    return IllegalMove("D1", reason, card=move.card, target=target, suit=_ONE_OF[target.suit], trumps=trumps)


def by_own_beating(layout: Layout, move: Move, says: str | None) -> IllegalMove:
    reason = NOT_AS_SAID if says else NOT_IN_THIS_VARIANT
    return IllegalMove("V1", reason, card=move.card, target=layout.target, says=says)


def in_a_bout(layout: Layout, move: Move, basic_rule: str) -> IllegalMove | None:
    """None for a mistake that any Durak refuses in the same words."""
    if move.card and move.card not in layout.hand:
        return IllegalMove(basic_rule, NOT_HELD, card=move.card)
    if layout.phase in (ADDING, TAKING):
        return IllegalMove("B4", NO_SUCH_RANK if move.kind == "play" else ADD_OR_PASS, card=move.card)
    if layout.phase is not LEADING_MORE:
        return None
    if move.kind == "play":
        return IllegalMove("F2", NO_SUCH_LEAD, card=move.card, most=layout.limit)
    return IllegalMove("F2", UNFINISHED) if move.kind == "pass" else IllegalMove("F3", STILL_LEADING)


def of_transfer(layout: Layout, move: Move, next_can_defend: bool, most_attacks: int) -> IllegalMove:
    size = len(layout.table) + 1
    if layout.phase is not DEFENDING:
        reason = NOT_DEFENDING
    elif layout.covers:
        reason = ALREADY_BEATEN
    elif size > most_attacks:
        reason = TOO_LONG
    else:
        reason = OTHER_RANK if next_can_defend else TOO_FEW_CARDS
    return IllegalMove("B7", reason, card=move.card, n=size, most=most_attacks)


def of_showing(layout: Layout, move: Move, is_offered: bool, next_can_defend: bool) -> IllegalMove:
    if not is_offered:
        return IllegalMove("B7", NO_SHOWING)
    if layout.phase is not DEFENDING:
        reason = NOT_DEFENDING
    elif layout.covers:
        reason = ALREADY_BEATEN
    elif layout.trump_shown:
        reason = ALREADY_SHOWN
    else:
        reason = NOT_THAT_TRUMP if next_can_defend else TOO_FEW_CARDS
    return IllegalMove("H4", reason, card=move.card, n=len(layout.table))


def with_passing_on(refusal: IllegalMove, legal: tuple[Move, ...]) -> IllegalMove:
    """To beat and to take are not the only answers while the attack can be passed on."""
    if refusal.template is MUST_ANSWER and any(move.kind in ("transfer", "show") for move in legal):
        return IllegalMove(refusal.rule, MAY_PASS_ON, **refusal.blanks)
    return refusal


NOT_IN_FAN = Text("The fan has no card {place}: its cards count from 0 to {last}")
ONLY_DRAW = Text("The only move here is to draw a card from the fan on offer; pairs go down by themselves")

_ONE_OF = {"♠": Text("spade"), "♥": Text("heart"), "♦": Text("diamond"), "♣": Text("club")}
NOT_HELD = Text("{card} is not in the hand of the player to move")
DOES_NOT_BEAT = Text("{card} does not beat {target}: it is not a higher {suit}, and trumps are {trumps}")
NO_HIGHER_TRUMP = Text("{card} does not beat {target}: only a higher trump beats a trump")
NOT_IN_THIS_VARIANT = Text("{card} does not beat {target}, by the reader's own rule")
NOT_AS_SAID = Text("{card} does not beat {target}, by the reader's own rule: “{says}”")
MUST_BEAT = Text("A card in the hand beats {target}, and in this game only a player who cannot beat may take")
LEADER_TAKES = Text("There is nothing to take: it is time to lead a card")
MUST_LEAD = Text("It is time to lead a card")
MUST_ANSWER = Text("The only answers to {target} are to beat it or to take")

NO_SUCH_RANK = Text("{card} cannot be added: no card of its rank is on the table")
ADD_OR_PASS = Text("The choice now is to add a card or to pass")

MAY_PASS_ON = Text("The only answers to {target} are to beat it, to pass the attack on, or to take")
NOT_DEFENDING = Text("Only the defender may transfer an attack")
ALREADY_BEATEN = Text("An attack cannot be transferred once a card of it has been beaten")
TOO_FEW_CARDS = Text("The attack would have {n:card|cards}, and the next player holds fewer")
TOO_LONG = Text("The attack would have {n:card|cards}, and by the reader's own rule a bout has {most} at most")
OTHER_RANK = Text("{card} cannot transfer the attack: it is of another rank")
NO_SHOWING = Text("In this game a card has to be laid down to transfer an attack: showing it is a house rule")
ALREADY_SHOWN = Text("A trump has already been shown in this bout")
NOT_THAT_TRUMP = Text("{card} cannot be shown: it is not the trump of the attack's rank")

NO_SUCH_LEAD = Text(
    "With {card} this hand cannot make a pair and a third card, or two pairs and a fifth, within {most:card|cards}"
)
UNFINISHED = Text("The lead is not complete: it must be one card, a pair and a third, or two pairs and a fifth")
STILL_LEADING = Text("The choice now is to lead another card or to pass")

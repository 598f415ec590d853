"""Starting from a written position: whether it could arise in its game, and what it leaves unsaid."""

from cardgames.cards import Hand, in_order
from cardgames.engine.game import Game
from cardgames.engine.layout import Layout
from cardgames.engine.mates import split_pairs
from cardgames.engine.moves import IllegalMove
from cardgames.engine.state import State
from cardgames.engine.written import Position
from cardgames.language import BadInput, Text
from cardgames.rules.durachki import Durachki, is_lead
from cardgames.rules.durak import Durak, beats
from cardgames.rules.koshka import Koshka
from cardgames.rules.pairing import Pairing
from cardgames.rules.road import Road
from cardgames.rules.simple import Simple


def resume(game: Game, written: Position) -> State:
    layout = written.laid_out(game)
    if isinstance(game, Pairing):
        _resume_pairing(game, layout, written)
    elif isinstance(game, Durak):
        _resume_durak(game, layout, written)
    else:
        raise BadInput(_CANNOT_BE_WRITTEN, name=game.name)
    return State.first(game, written, layout)


def _resume_pairing(game: Pairing, layout: Layout, written: Position) -> None:
    unused = (layout.stock and not isinstance(game, Koshka)) or (layout.aside and not game.aside)
    if unused or layout.trump or layout.table or layout.covers or layout.pile or written.attacker is not None:
        raise BadInput(_NO_SUCH_PLACE, name=game.name)
    lonely, _ = split_pairs(in_order(layout.all_cards()), game.mates)
    if game.kinds and len(lonely) > len(split_pairs(game.pack, game.mates)[0]):
        raise BadInput(_NO_MATES, cards=Hand(lonely))
    layout.laid = game.cards_left_over(layout.all_cards())
    game.lay_opening_pairs(layout)
    if written.turn is None:
        game.start_drawing(layout, *game.first_drawer(layout))
    else:
        game.start_drawing(layout, layout.at_or_left_of(written.turn), rule="P7")


def _resume_durak(game: Durak, layout: Layout, written: Position) -> None:
    """With a card on the table to beat, the written turn is the seat that has to answer it."""
    if layout.stock:
        layout.trump_card = layout.stock[-1]
        layout.trump = layout.trump or layout.trump_card.suit
    if layout.trump is None or (layout.trump_card and layout.trump_card.suit != layout.trump):
        raise BadInput(_TRUMP)
    layout.discard = game.cards_left_over(layout.all_cards())
    if layout.aside or not _could_lie_so(game, layout):
        raise BadInput(_IMPOSSIBLE, name=game.name)
    seat = written.turn or 0
    if not layout.hands[seat] or not (layout.table or layout.holders() > 1):
        raise BadInput(_NOBODY_TO_PLAY)
    if layout.table:
        _resume_defence(game, layout, seat, written.attacker)
    else:
        game.start_attack(layout, seat)


def _could_lie_so(game: Durak, layout: Layout) -> bool:
    if isinstance(game, Road):
        return not (layout.stock or layout.pile or layout.covers) and len(layout.table) < game.players
    if not isinstance(game, Simple):
        return len(layout.table) <= 1 and not layout.covers
    if layout.pile or not layout.table:
        return not layout.pile and not layout.covers
    well_beaten = all(
        (game.own_beating or beats)(*both, layout.trump) for both in zip(layout.covers, layout.table, strict=False)
    )
    well_led = is_lead(layout.table) or not isinstance(game, Durachki)
    return well_beaten and well_led and len(layout.covers) < len(layout.table) <= game.longest_attack(layout)


def _resume_defence(game: Durak, layout: Layout, defender: int, attacker: int | None) -> None:
    if attacker is None:
        attacker = layout.right_of(defender) if layout.holders() > 1 else (defender - 1) % game.players
    if attacker == defender:
        raise BadInput(_IMPOSSIBLE, name=game.name)
    layout.attacker = attacker
    # An attacker whose last card is still on the table is not out yet.
    layout.gone = tuple(seat for seat in layout.gone if seat != attacker)
    layout.turn_to_defend(defender, target=layout.table[-1 if isinstance(game, Road) else len(layout.covers)])
    if isinstance(game, Road):
        layout.limit = max(layout.holders(), len(layout.table) + 1)
    elif isinstance(game, Simple):
        held = len(layout.hand) + len(layout.covers)
        if held < len(layout.table):
            raise IllegalMove("B3", _TOO_MANY_ATTACKS)
        layout.limit = min(game.longest_attack(layout), held)


_CANNOT_BE_WRITTEN = Text("A position of {name} cannot be written: deal it instead.")
_NO_SUCH_PLACE = Text("This position has a trump or cards in a place that {name} does not use.")
_NO_MATES = Text("Too many cards in this position have nothing to pair with: {cards}.")
_TRUMP = Text('A Durak position needs a trump, such as trump="♥", and the last card of a stock must be of that suit.')
_IMPOSSIBLE = Text(
    "The cards in the middle of this position cannot lie like that in {name} with a player to lead or answer."
)
_NOBODY_TO_PLAY = Text("The player to move needs a card, and somebody to play against.")
_TOO_MANY_ATTACKS = Text("The attack has more cards than the defender")

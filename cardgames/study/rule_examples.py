"""What it takes for a rule to be seen to matter, and not merely to be cited."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from cardgames.cards import Cards, Hand, card
from cardgames.engine import events
from cardgames.engine.events import Event
from cardgames.engine.frames import frame
from cardgames.engine.layout import Layout
from cardgames.engine.moves import TAKE
from cardgames.engine.state import State
from cardgames.language import Text
from cardgames.rules.durachki import is_lead
from cardgames.rules.durak import beats


@dataclass
class RuleExample:
    """An event that may show a rule: number `place` of the step from `before` to `after`."""

    before: State | None
    after: State
    place: int
    event: Event

    @cached_property
    def until_now(self) -> Layout:
        return frame(self.before, self.after, self.place).layout

    @cached_property
    def from_now(self) -> Layout:
        return frame(self.before, self.after, self.place + 1).layout

    def matters(self, rule: str) -> bool:
        kind, condition = _SHOWN_BY.get(rule, (Event, None))
        is_cited = rule in self.event.rules or rule in _UNCITED
        return is_cited and isinstance(self.event, kind) and (condition is None or bool(condition(self)))

    def pointer(self, rule: str) -> Text | None:
        """What to look at, where the event's own sentence does not say it."""
        if rule not in _POINTERS or not self.matters(rule):
            return None
        cards = self.until_now.stock[: self.after.game.players + 1] if rule == "G2" else _playable(self)
        return _POINTERS[rule].filled(cards=Hand(cards))

    def eyes(self, rule: str) -> int | None:
        """A rule about what is hidden is shown from one seat, and any other with open cards."""
        if rule not in ("P4", "P6", "P8"):
            return None
        who = getattr(self.event, "who", 0)
        return (who + 1) % self.after.game.players if rule == "P4" else who


def _several_play(seen: RuleExample) -> bool:
    return seen.after.game.players > 2


def _comes_round_to_seat_0(seen: RuleExample) -> bool:
    step = seen.after.last
    return _several_play(seen) and (step.seat, seen.after.turn, len(step.events)) == (seen.after.game.players - 1, 0, 1)


def _others_play_on(seen: RuleExample) -> bool:
    return not seen.after.over and seen.after.layout.holders() > 1


def _uneven(seen: RuleExample) -> bool:
    return len(set(map(len, seen.from_now.hands))) > 1


def _hand_after(seen: RuleExample) -> Cards:
    return seen.from_now.hands[getattr(seen.event, "who", 0)]


def _leaves_one_of_three(seen: RuleExample) -> bool:
    """Under P11 no third card could pair, and any pair will do."""
    laid = {card.rank for card in seen.event.cards_seen()}
    return any(card.rank in laid for card in _hand_after(seen)) or "P11" in seen.event.rules


def _odd_card_stays(seen: RuleExample) -> bool:
    """It is drawn, into a hand that holds its rank if any can. Where no card is named, Q♠ goes down like any other."""
    game, cards = seen.after.game, seen.event.cards_seen()
    if (odd := getattr(game, "odd", None)) is None:
        return isinstance(seen.event, events.LaidPairs) and seen.event.n == 1 and card("Q♠") in cards
    if not isinstance(seen.event, events.Drew) or odd not in cards:
        return False
    same_rank = {each for each in game.pack if each.rank == odd.rank} - {odd}
    return not same_rank or not same_rank.isdisjoint(_hand_after(seen))


def _filled_up_first(seen: RuleExample) -> bool:
    before = seen.after.last.events[seen.place - 1]
    return isinstance(before, events.Refilled) and bool(seen.from_now.stock)


def _keeps_two_of_a_rank(seen: RuleExample) -> bool:
    ranks = [card.rank for card in _hand_after(seen)]
    return len(set(ranks)) < len(ranks)


def _trump_beats_higher_card(seen: RuleExample) -> bool:
    return isinstance(seen.event, events.Beat) and seen.event.card.rank < seen.event.beaten.rank


def _shows_the_trump(seen: RuleExample) -> bool:
    return isinstance(seen.event, events.TrumpTurnedUp | events.DealerShowedTrump)


def _own_idea_differs(seen: RuleExample) -> bool:
    if isinstance(seen.event, events.Beat):
        return not beats(seen.event.card, seen.event.beaten, seen.after.layout.trump)
    return len({card.rank for card in seen.event.cards_seen()[:2]}) > 1


def _playable(seen: RuleExample) -> Cards:
    moves = seen.before.legal_moves() if seen.before else ()
    return tuple(move.card for move in moves if move.card and move.kind == "play")


def _must_spend_a_trump(seen: RuleExample) -> bool:
    if seen.before is None or TAKE in seen.before.legal_moves():
        return False
    layout = seen.before.layout
    return all(each.suit == layout.trump != layout.target.suit for each in _playable(seen))


def _somebody_could_add(seen: RuleExample) -> bool:
    layout = seen.until_now
    ranks = {card.rank for card in layout.table + layout.covers}
    others = (hand for seat, hand in enumerate(layout.hands) if seat != layout.defender)
    return any(card.rank in ranks for hand in others for card in hand)


def _left_out_could_add(seen: RuleExample) -> bool:
    layout = seen.until_now
    ranks = {card.rank for card in layout.table + layout.covers}
    left_out = set(layout.seats_from(layout.defender, without=layout.defender)[1:]) - {layout.attacker}
    return any(card.rank in ranks for seat in left_out for card in layout.hands[seat])


def _two_refill(seen: RuleExample) -> bool:
    return any(isinstance(event, events.Refilled) for event in seen.after.last.events[seen.place + 1 :])


# These are seen where nothing special happens, so the event cites other rules.
_UNCITED = ("G1", "P3", "D5")
_FREE_TAKING = Text("The player could beat with {cards}, but takes.")
_POINTERS = {
    "G1": Text("After this move of the last seat, the turn comes round to seat 0."),
    "G2": Text("The pack begins {cards}. See who gets each of these."),
    "D2": _FREE_TAKING,
    "D5": Text("Taking is not allowed here, so the player has to spend a trump."),
    "H5": _FREE_TAKING,
}
_SHOWN_BY: dict[str, tuple[type[Event], Callable[[RuleExample], object] | None]] = {
    "G1": (Event, _comes_round_to_seat_0),
    "G2": (events.Dealt, None),
    "G3": (events.WentOut, _others_play_on),
    "P1": (events.Dealt, _uneven),
    "P2": (events.LaidPairs, _leaves_one_of_three),
    "P4": (events.LaidPairs, lambda seen: seen.before),
    "P3": (Event, _odd_card_stays),
    "P5": (events.Drew, lambda seen: len(seen.after.last.events) > 1),
    "P6": (events.Drew, lambda seen: len(seen.until_now.hands[seen.until_now.giver]) > 2),
    "P7": (events.StillDraws, None),
    "P8": (events.SetAside, None),
    "P9": (events.Lost, lambda seen: not seen.from_now.stock),
    "P11": (events.LaidPairs, _keeps_two_of_a_rank),
    "P13": (events.DrawsFirst, lambda seen: seen.after.layout.giver != 0),
    "P14": (events.Lost, lambda seen: len(_hand_after(seen)) > 1),
    "K1": (events.Dealt, lambda seen: seen.from_now.stock),
    "K2": (events.Refilled, None),
    "K3": (events.DrawsAgain, _filled_up_first),
    "K4": (events.WentOut, lambda seen: seen.from_now.stock),
    "K5": (events.NoPairLeft, None),
    "D1": (events.Beat, _trump_beats_higher_card),
    "D2": (Event, _playable),
    "D3": (events.LastCardNeedsAnswer, None),
    "D5": (events.Beat, _must_spend_a_trump),
    "C1": (Event, _shows_the_trump),
    "C2": (events.LowestTrumpLeads, lambda seen: seen.after.turn != 0),
    "C3": (events.Led, None),
    "C5": (events.TookWithPile, None),
    "C6": (events.Refilled, _two_refill),
    "C7": (events.TookWithPile, lambda seen: seen.from_now.pile),
    "R1": (Event, _shows_the_trump),
    "R2": (events.BeatOnTop, _several_play),
    "R3": (events.Discarded, _several_play),
    "R5": (events.TookBottom, lambda seen: seen.from_now.table),
    "B1": (Event, _shows_the_trump),
    "B2": (events.Led, None),
    "B3": (events.BoutIsFull, _somebody_could_add),
    "B4": (events.Added, None),
    "B5": (events.Took, None),
    "B6": (events.Refilled, _two_refill),
    "F1": (Event, _shows_the_trump),
    "F2": (events.LedMore, lambda seen: is_lead(seen.from_now.table)),
    "F3": (events.EndedLead, lambda seen: len(seen.from_now.table) > 1),
    "F4": (events.Beat, lambda seen: len(seen.from_now.table) > 1),
    "F5": (events.Took, lambda seen: seen.until_now.covers),
    "F6": (events.Refilled, _two_refill),
    "H2": (events.BoutIsFull, _somebody_could_add),
    "H3": (events.OthersNotAsked, _left_out_could_add),
    "H5": (Event, _playable),
    "V1": (Event, _own_idea_differs),
}

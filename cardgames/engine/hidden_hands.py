"""Filling in what a seat cannot see, where cards are played in the open."""

from collections.abc import Callable
from random import Random

from cardgames.cards import Card, in_order
from cardgames.engine import events
from cardgames.engine.clues import RuledOut, cases_of
from cardgames.engine.fair_deals import FairDeals, mask_of
from cardgames.engine.history import History
from cardgames.engine.layout import Layout
from cardgames.engine.places import FIELDS, LEADING_MORE
from cardgames.engine.view import View

Guesser = Callable[[Random], Layout]
_IN_SIGHT = tuple(name for name in FIELDS if name in View._fields)


class Memory:
    """Which cards everybody knows to be in whose hand. Asked about a game again, it reads only the new steps."""

    def __init__(self) -> None:
        self._last: tuple[History | None, dict[Card, int]] = None, {}

    def holders(self, history: History) -> dict[Card, int]:
        earlier, known = self._last
        new = history.steps_since(earlier) if earlier else None
        holders = {} if new is None else dict(known)
        for step in history if new is None else new:
            for event in step.events:
                if isinstance(event, events.Played):
                    holders.pop(event.card, None)
                elif isinstance(event, events.PlayerEvent):
                    holders |= dict.fromkeys(event.seen_in_hand(), event.who)
        self._last = history, holders
        return holders


def known_and_unseen(view: View) -> tuple[list[list[Card]], list[Card]]:
    """The cards that are known to be in each hand, and those that could be anywhere."""
    known = [list(view.hand) if seat == view.seat else [] for seat in range(len(view.counts))]
    holders = Memory().holders(view.history)
    for card, seat in holders.items():
        if seat != view.seat:
            known[seat].append(card)
    placed = {*view.hand, *view.table, *view.covers, *view.pile, *view.discard, *holders}
    if view.stock_size and view.trump_card:
        placed.add(view.trump_card)
    return known, [card for card in view.game.pack if card not in placed]


class OpenPlayGuesser:
    """Every deal that fits all that a seat has seen is equally likely. What players chose to do counts for nothing."""

    def __init__(self, view: View, ruled_out: RuledOut) -> None:
        self.view = view
        self.known, self.unseen = known_and_unseen(view)
        hidden = [count - len(held) for held, count in zip(self.known, view.counts, strict=True)]
        self.deals = FairDeals(self.unseen, cases_of(view, self.unseen, ruled_out))
        if not self.deals.fit(hidden):  # A new mechanism may move cards in ways that the clues do not know.
            self.deals = FairDeals(self.unseen, {tuple((mask_of(self.unseen),) * count for count in hidden): 1})
        # Somebody who is halfway through a lead holds the cards to finish it.
        self.is_mid_lead = view.phase is LEADING_MORE and view.turn != view.seat

    def __call__(self, rng: Random) -> Layout:
        view = self.view
        while True:
            hidden, rest = self.deals.one(rng)
            layout = in_sight(view, [held + more for held, more in zip(self.known, hidden, strict=True)])
            if not self.is_mid_lead or view.game.moves(layout):
                break
        shown = (view.trump_card,) if view.stock_size and view.trump_card else ()
        layout.stock = (*(rest.pop() for _ in range(view.stock_size - len(shown))), *shown)
        layout.aside, layout.laid = tuple(rest[: view.aside_size]), tuple(rest[view.aside_size :])
        return layout


def in_sight(view: View, hands: list[list[Card]]) -> Layout:
    """A layout with these hands and all that the view shows. The heaps that it only counts are left empty."""
    shown = {name: value for name in _IN_SIGHT if (value := getattr(view, name)) is not None}
    layout = Layout(list(map(in_order, hands)), giver=view.source or 0, **shown)
    layout.target_place = view.table.index(view.target) if view.target else 0
    return layout

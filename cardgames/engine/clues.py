"""What a game's history proves about the cards that nobody has shown.

Think of each card that a player got face down as a slot, with the cards that could fill it. A forced take rules cards
out for the slots that the player has then, but not for later ones. When a hidden card is played, nobody knows which
slot it came from, so every answer is followed, and the ways to reach each are counted.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import product
from math import prod

from cardgames.cards import Card, Cards
from cardgames.engine import events
from cardgames.engine.fair_deals import Case, Slots, mask_of
from cardgames.engine.view import View

RuledOut = Callable[[Card], Iterable[Card]]  # the cards that somebody who takes, facing this one, cannot hold
Clue = tuple[str, int]  # "drew" so many cards, "showed" this one, or "lacks" these
_ANY = (1 << 64) - 1


def cases_of(view: View, unseen: list[Card], ruled_out: RuledOut) -> Counter[Case]:
    """The slots that the hands may have now, each with its number of ways."""
    history = [event for step in view.history for event in step.events]
    clues, still_hidden = _clues(view, history, ruled_out), mask_of(unseen)
    cases: Counter[Case] = Counter()
    for dealt in _first_slots(view, history):
        seats = [_slots_now(*each, still_hidden).items() for each in zip(dealt, clues, strict=True)]
        for chosen in product(*seats):
            cases[tuple(slots for slots, _ in chosen)] += prod(ways for _, ways in chosen)
    return cases


def _first_slots(view: View, history: list[events.Event]) -> list[Case]:
    """Who led first tells of the lowest trump that was dealt. There is a case for each card that it could be."""
    sizes = list(view.counts)
    for journey in (each for event in history if not isinstance(event, events.Dealt) for each in event.journeys()):
        for place, change in ((journey.start, journey.size), (journey.end, -journey.size)):
            if isinstance(place, int):
                sizes[place] += change
    if view.seat is not None and not any(isinstance(event, events.Dealt) for event in history):
        sizes[view.seat] = 0
    trumps = [card for card in view.game.pack if card.suit == view.trump]
    for event in history:
        if isinstance(event, events.NobodyHasTrump):
            return [tuple((_ANY & ~mask_of(trumps),) * size for size in sizes)]
        if isinstance(event, events.LowestTrumpLeads):
            return [_led_with(trumps[: place + 1], event.who, sizes) for place in range(len(trumps))]
    return [tuple((_ANY,) * size for size in sizes)]


def _led_with(lowest_trumps: list[Card], leader: int, sizes: list[int]) -> Case:
    """The leader was dealt the last of these trumps, and nobody any of the others."""
    slots = [(_ANY & ~mask_of(lowest_trumps),) * size for size in sizes]
    slots[leader] = (mask_of(lowest_trumps[-1:]), *slots[leader][1:])
    return tuple(slots)


def _clues(view: View, history: list[events.Event], ruled_out: RuledOut) -> list[list[Clue]]:
    """For each seat. The viewer's own hand is no riddle, but what it was dealt tells of the lowest trump."""
    clues: list[list[Clue]] = [[] for _ in view.counts]
    shown: set[Card] = set()
    for event, table in zip(history, _tables_before(view, history), strict=True):
        if isinstance(event, events.Dealt) and view.seat is not None:
            clues[view.seat] = [("showed", mask_of([card])) for card in event.hands[view.seat]]
        if not isinstance(event, events.PlayerEvent) or event.who == view.seat:
            continue
        if isinstance(event, events.Refilled):
            clues[event.who].append(("drew", event.n))
        elif isinstance(event, events.GotOpenTrump):
            clues[event.who][-1] = ("drew", clues[event.who][-1][1] - 1)
        elif isinstance(event, events.Played | events.ShowedCard) and event.card not in shown:
            clues[event.who].append(("showed", mask_of([event.card])))
        elif isinstance(event, events.Took) and table:
            clues[event.who].append(("lacks", mask_of(ruled_out(table[-1]))))
        shown.update(event.seen_in_hand())
    return clues


def _tables_before(view: View, history: list[events.Event]) -> list[Cards]:
    """The open cards before each event. A written position does not tell its own, so they are worked out backwards."""
    tables = [view.table]
    for event in reversed(history):
        table = tables[-1]
        for journey in event.journeys():
            if journey.start == "table":
                table = journey.cards + table
            elif journey.end == "table":
                table = table[: -journey.size]
        tables.append(table)
    return tables[:0:-1]


def _slots_now(dealt: Slots, clues: list[Clue], still_hidden: int) -> Counter[Slots]:
    ways = Counter([dealt])
    for kind, value in [*clues, ("lacks", ~still_hidden)]:
        before, ways = ways, Counter()
        for slots, count in before.items():
            if kind == "drew":
                ways[slots + (_ANY,) * value] += count
            elif kind == "lacks":
                if all(narrowed := [slot & ~value for slot in slots]):
                    ways[tuple(sorted(narrowed))] += count
            else:
                for slot in dict.fromkeys(slots):
                    if slot & value:
                        place = slots.index(slot)
                        ways[slots[:place] + slots[place + 1 :]] += count * slots.count(slot)
    return ways

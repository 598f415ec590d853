"""Filling in what a seat cannot see, where cards are drawn unseen and go down in pairs."""

from random import Random

from cardgames.cards import Card
from cardgames.engine.events import AsideShown, Drew, LaidPairs, Refilled
from cardgames.engine.hidden_hands import in_sight
from cardgames.engine.layout import Layout
from cardgames.engine.mates import Mates, split_pairs
from cardgames.engine.places import FAN_SEED_BITS
from cardgames.engine.view import View

_TRIES = 100


class PairsGuesser:
    """No hand holds a pair, and all that went down were pairs. A losing card that this seat passed on is followed."""

    def __init__(self, view: View, mates: Mates) -> None:
        self._view, self._mates = view, mates
        events = [event for step in view.history for event in step.events]
        self._own_pairs = tuple(card for event in events if isinstance(event, LaidPairs) for card in event.cards)
        self._aside = [card for event in events if isinstance(event, AsideShown) for card in event.cards]
        seen = {*view.hand, *self._own_pairs, *self._aside}
        self._unseen = [card for card in mates if card not in seen]
        self._trails = {card: trail for card in self._unseen if not mates[card] and (trail := _trail(view, card))}

    def __call__(self, rng: Random) -> Layout:
        for tries_left in reversed(range(_TRIES)):
            layout, fits = self._attempt(rng, follow_trails=tries_left > _TRIES // 2)
            if fits:
                break
        layout.fan_seed = rng.getrandbits(FAN_SEED_BITS)
        return layout

    def _attempt(self, rng: Random, follow_trails: bool) -> tuple[Layout, bool]:
        view, mates = self._view, self._mates
        unseen = rng.sample(self._unseen, len(self._unseen))
        aside = self._aside or [unseen.pop() for _ in range(view.aside_size)]
        in_play, laid, fits = self._split(unseen, rng)
        hands = [list(view.hand) if seat == view.seat else [] for seat in range(len(view.counts))]
        for card, trail in self._trails.items() if follow_trails else ():
            seat = rng.choices(list(trail), list(trail.values()))[0]
            if card in in_play and len(hands[seat]) < view.counts[seat]:
                in_play.remove(card)
                hands[seat].append(card)
        stock: list[Card] = []
        # Cards with many mates have the fewest hands to choose from, so they choose first.
        for card in sorted(in_play, key=lambda each: -len(mates[each].intersection(in_play))):
            room = [count - len(hand) for hand, count in zip(hands, view.counts, strict=True)]
            open_to_it = [free * mates[card].isdisjoint(hand) for hand, free in zip(hands, room, strict=True)]
            open_to_it.append(view.stock_size - len(stock))
            fits = fits and any(open_to_it)
            rng.choices([*hands, stock], open_to_it if any(open_to_it) else [*room, 0])[0].append(card)
        layout = in_sight(view, hands)
        layout.stock, layout.aside = tuple(rng.sample(stock, len(stock))), tuple(aside)
        layout.laid = (*self._own_pairs, *laid)
        return layout, fits

    def _split(self, unseen: list[Card], rng: Random) -> tuple[list[Card], list[Card], bool]:
        """The cards that are still in play, those that others have laid down, and whether these are all pairs."""
        view = self._view
        lonely, paired = split_pairs(tuple(unseen), self._mates)
        in_play, laid = list(lonely), list[Card]()
        wanted = sum(view.counts) - len(view.hand) + view.stock_size
        places = sum(map(bool, view.counts)) - bool(view.hand) + view.stock_size
        for at in rng.sample(range(0, len(paired), 2), len(paired) // 2):
            has_room = len(self._mates[paired[at]].intersection(in_play)) + 2 <= places
            (in_play if has_room and len(in_play) < wanted else laid).extend(paired[at : at + 2])
        both = in_play + laid
        return both[:wanted], both[wanted:], len(in_play) == wanted


def _trail(view: View, card: Card) -> dict[int, float]:
    """Where a card that pairs with nothing may be, if this seat saw it drawn: a weight for each other seat."""
    counts, draws = list(view.counts), list[tuple[int, int, float, bool]]()
    for step in reversed(view.history):
        paired = False
        for event in reversed(step.events):
            if isinstance(event, LaidPairs | Refilled):
                paired = isinstance(event, LaidPairs)
                counts[event.who] += 2 * event.n if paired else -event.n
            elif isinstance(event, Drew):
                if card in event.cards:
                    return _followed({event.who: 1.0}, draws[::-1])
                counts[event.who] -= 1
                counts[event.giver] += 1
                draws.append((event.giver, event.who, 1 / counts[event.giver], paired or bool(event.cards)))
    return {}


def _followed(weights: dict[int, float], draws: list[tuple[int, int, float, bool]]) -> dict[int, float]:
    """A draw moves the card with its chance, unless that draw is known to have been another card."""
    for giver, drawer, chance, was_another in draws:
        moving = weights.get(giver, 0.0) * chance
        weights[giver] = weights.get(giver, 0.0) - moving
        weights[drawer] = weights.get(drawer, 0.0) + (0.0 if was_another else moving)
    return {seat: weight for seat, weight in weights.items() if weight > 0}

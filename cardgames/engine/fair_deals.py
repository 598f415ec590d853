"""Counting the ways to deal cards into slots that each take only some of them, and picking one of those ways fairly."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate
from math import factorial
from random import Random

from cardgames.cards import Card

Slots = tuple[int, ...]  # one player's hidden cards: for each, the mask of the cards that it could be
Case = tuple[Slots, ...]  # for each seat. The cards that are left over lie in the stock.
Room = tuple[tuple[int, int], ...]  # (a mask, how many slots with that mask are empty)

_MOST_COUNTED = 200_000  # rooms, in all cases together


def mask_of(cards: Iterable[Card]) -> int:
    """A set of cards as a number, with a bit for each."""
    return sum(1 << card.order for card in cards)


class FairDeals:
    def __init__(self, cards: list[Card], cases: Mapping[Case, int]) -> None:
        """Each case comes with the number of ways to reach it."""
        self._cards, self._any = cards, mask_of(cards)
        self._ways, self._steps = cache(self._count), cache(self._next_steps)
        kinds = {case: tuple(sorted(Counter(slot for slots in case for slot in slots).items())) for case in cases}
        limit = max(_MOST_COUNTED // (len(set(kinds.values())) or 1), 300)
        rooms = {kind: self._room(kind, limit) for kind in set(kinds.values())}
        self._rooms = {case: rooms[kind] for case, kind in kinds.items() if self._ways(rooms[kind])}
        self._cases = list(self._rooms)
        self._weights = [cases[case] * self._ways(room) for case, room in self._rooms.items()]
        self._running = list(accumulate(self._weights))
        self.are_counted = all(
            mask == self._any or (mask, count) in room
            for case, room in self._rooms.items()
            for mask, count in kinds[case]
        )

    def fit(self, counts: list[int]) -> bool:
        """Whether there is a deal, with so many hidden cards in each hand."""
        return bool(self._cases) and list(map(len, self._cases[0])) == counts

    def _room(self, kinds: Room, limit: int) -> Room:
        """Where counting would take too long, the least choosy slots count as taking any card: `one` checks them."""
        counted, size, free = [], 1, len(self._cards)
        for mask, count in sorted(kinds, key=lambda kind: (kind[0].bit_count(), kind)):
            if mask != self._any and size * (count + 1) * (free - count + 1) <= limit:
                counted.append((mask, count))
                size, free = size * (count + 1), free - count
        return (*counted, (self._any, free)) if free else tuple(counted)

    def _next_steps(self, room: Room) -> tuple[Card, list[tuple[int, Room]], list[int]]:
        """The next card, the kinds of slot that it may go to with the room then left, and the running total of ways."""
        card = self._cards[sum(count for _, count in room) - 1]
        steps, ways = [], []
        for place, (mask, count) in enumerate(room):
            if mask >> card.order & 1:
                left = room[:place] + ((mask, count - 1),) * (count > 1) + room[place + 1 :]
                steps.append((mask, left))
                ways.append(count * self._ways(left))
        return card, steps, list(accumulate(ways))

    def _count(self, room: Room) -> int:
        if not room:
            return 1
        if room[0][0] == self._any:
            return factorial(room[0][1])
        _, _, running = self._next_steps(room)
        return running[-1] if running else 0

    def one(self, rng: Random) -> tuple[list[list[Card]], list[Card]]:
        """Each seat's hidden cards, and the rest in a shuffled order. Every deal that fits is equally likely."""
        while True:
            case = self._cases[_chosen(self._running, rng)]
            room, heaps = self._rooms[case], defaultdict(list)
            while room and room[0][0] != self._any:
                card, steps, running = self._steps(room)
                mask, room = steps[_chosen(running, rng)]
                heaps[mask].append(card)
            rest = heaps[self._any]
            rest += self._cards[: room[0][1] if room else 0]
            for heap in heaps.values():
                rng.shuffle(heap)
            hands = [[heaps.get(slot, rest).pop() for slot in slots] for slots in case]
            if self.are_counted or all(
                slot >> card.order & 1
                for slots, hand in zip(case, hands, strict=True)
                for slot, card in zip(slots, hand, strict=True)
            ):
                return hands, rest

    def chances(self) -> dict[Card, list[float]]:
        """Each card's exact chance to be in each hand. Only for deals that `are_counted`."""
        found = {card: [0.0] * len(self._cases[0]) for card in self._cards}
        holdings: defaultdict[Room, Counter[tuple[int, int]]] = defaultdict(Counter)  # the slots, by seat and mask
        for (case, room), weight in zip(self._rooms.items(), self._weights, strict=True):
            for seat, slots in enumerate(case):
                for slot in slots:
                    holdings[room][seat, slot] += weight
        for room, held in holdings.items():
            in_such_a_slot, alike = self._chances_by_mask(room), dict(room)
            for (seat, mask), weight in held.items():
                for card, chance in in_such_a_slot[mask].items():
                    found[card][seat] += weight / self._running[-1] * chance / alike[mask]
        return found

    def _chances_by_mask(self, start: Room) -> Mapping[int, Mapping[Card, float]]:
        """Follows every way that `one` could go, card by card."""
        found: defaultdict[int, defaultdict[Card, float]] = defaultdict(lambda: defaultdict(float))
        rooms = {start: 1.0}
        for _ in self._cards:
            before, rooms = rooms, defaultdict(float)
            for room, chance in before.items():
                card, steps, running = self._steps(room)
                for (mask, left), below, above in zip(steps, [0, *running], running, strict=False):
                    if above > below:
                        found[mask][card] += (share := chance * ((above - below) / running[-1]))
                        rooms[left] += share
        return found


def _chosen(running: list[int], rng: Random) -> int:
    return bisect(running, rng.randrange(running[-1])) if len(running) > 1 else 0

"""A shortcut for Road Durak for two. It restates the rules, so the tests hold it to the engine, move by move.

The leader plays a card. A defender who can beat it must, both cards leave the game, and the defender leads. Otherwise
the defender takes it, and the leader leads again. So no position ever comes back.

Only the order of the cards within a suit matters. A suit is therefore a string of owners, from its lowest card up:
in "LDD" the leader has one card, and the defender two that beat it. A position is the trumps and then the three plain
suits, sorted, since it makes no difference which is which.

Neighbours in one hand are the same move if the card leaves the game. If it is taken they are not: "LL" becomes "DL" or
"LD", and once in a long while that decides the game.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cardgames.cards import SUITS, in_order
from cardgames.engine.game import Game
from cardgames.engine.layout import Layout
from cardgames.rules.road import Road
from cardgames.solving.effort import Budget, Thinking

Position = tuple[str, ...]
MOST_POSITIONS = 3_000_000  # Ours are small, so more of them fit in memory than of the engine's.
LOSS, DRAW, WIN = -1, 0, 1  # for the leader


def applies_to(game: Game) -> bool:
    """Not to free taking, nor to a reader's own way of beating or subclass."""
    return type(game) is Road and game.must_beat and game.own_beating is None


def position_of(layout: Layout) -> Position:
    """Two players hold cards, and one of them is to lead."""
    owners = dict.fromkeys(SUITS, "")
    for card in in_order(card for hand in layout.hands for card in hand):
        owners[card.suit] += "L" if card in layout.hand else "D"
    return owners.pop(layout.trump or ""), *sorted(owners.values())


@cache
def swapped(suit: str) -> str:
    """The same cards, once the lead has changed hands."""
    return suit.translate(str.maketrans("LD", "DL"))


@cache
def after_beating(suit: str, lowest: int = 0) -> list[str]:
    """What the defender, who then leads, may leave of a suit by playing a card from that place or higher."""
    places = (at for at in range(lowest, len(suit)) if suit[at] == "D")
    return list(dict.fromkeys(swapped(suit[:at] + suit[at + 1 :]) for at in places))


class Lead(NamedTuple):
    """What is left of the led card's suit after each kind of answer."""

    turn: int  # when to try it: the sooner a winning lead comes, the shorter the search
    if_beaten: list[str]
    if_trumped: str
    if_taken: str


@cache
def leads_in(suit: str, may_be_trumped: bool) -> list[Lead]:
    found = []
    for at, owner in enumerate(suit):
        below, above = suit[:at], suit[at + 1 :]
        is_taken = not may_be_trumped and "D" not in above
        if owner == "L" and (is_taken or not below.endswith("L")):
            # Good leads tend to come from a long suit, and to leave the defender few ways to beat them.
            turn = suit.count("D") - 2 * suit.count("L") + above.count("D") + 3 * is_taken
            found.append(Lead(turn, after_beating(below + above, at), swapped(below + above), below + "D" + above))
    return found


def leads(position: Position) -> Iterator[tuple[list[Position], Position | None]]:
    """For each lead, the positions in which the defender has beaten it. If there are none, the one after the take."""
    trumps, a, b, c = position
    suits = (a, b, c), (b, a, c), (c, a, b)
    plain = [(lead, one, other) for suit, one, other in suits for lead in leads_in(suit, "D" in trumps)]
    for lead, one, other in sorted(plain):
        rest = swapped(one), swapped(other)
        answers = [(swapped(trumps), *sorted((left, *rest))) for left in lead.if_beaten]
        answers += [(left, *sorted((lead.if_trumped, *rest))) for left in after_beating(trumps)]
        yield answers, None if answers else (trumps, *sorted((lead.if_taken, one, other)))
    others = sorted((swapped(a), swapped(b), swapped(c)))
    for lead in sorted(leads_in(trumps, False)):
        yield [(left, *others) for left in lead.if_beaten], None if lead.if_beaten else (lead.if_taken, a, b, c)


class _Pause(Exception):
    pass


class RoadSolver:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._memo: dict[int, dict[Position, bool]] = {DRAW: {}, WIN: {}}  # for each goal

    def must_lose(self, layout: Layout, seat: int) -> Thinking[bool]:
        position = position_of(layout)
        while True:
            try:
                return not self.reaches(position, DRAW) if seat == layout.turn else self.reaches(position, WIN)
            except _Pause:
                yield  # The memo leads straight back to where the search was.

    def reaches(self, position: Position, goal: int) -> bool:
        """Whether the leader can be sure of a WIN, or of at least a DRAW."""
        memo = self._memo[goal]
        if (found := memo.get(position)) is not None:
            return found
        owners = "".join(position)
        if "L" not in owners or "D" not in owners:
            return goal <= (LOSS if "L" in owners else WIN if owners else DRAW)
        their_goal = DRAW if goal == WIN else WIN  # A draw spoils a win, and only their win spoils a draw.
        if self._memo[their_goal].get(position) is (goal == DRAW):  # A win is at least a draw.
            return goal == DRAW
        for answers, taken in leads(position):
            if any(map(self._memo[their_goal].get, answers)):  # One good answer is known, so none need be looked for.
                continue
            for answer in answers:
                if found := self.reaches(answer, their_goal):
                    break
            found = self.reaches(taken, goal) if taken else not found
            if found:
                break
        memo[position] = bool(found)
        if self._budget.spend():
            raise _Pause
        return memo[position]

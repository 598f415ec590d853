"""One game at a table: who sits where, the moment on show, and who may see and move. It draws nothing."""

from bisect import bisect
from collections.abc import Collection, Sequence
from itertools import count
from random import SystemRandom

from cardgames import bots
from cardgames.cards import Card
from cardgames.engine.game import Game
from cardgames.engine.moves import PASS, Move
from cardgames.engine.narration import BOT, PLAYER
from cardgames.engine.state import State
from cardgames.language import BadInput, Text, quoted
from cardgames.records.record import Moment, Record
from widgets.screen.controls import OPEN
from widgets.screen.stepper import Stepper
from widgets.table.evening import Evening

PERSON = "person"
Seat = str | bots.Bot
_moments = count()


def listed_seats(seats: object) -> list[Seat]:
    """The seats that a call asks for. An empty list leaves them to the table."""
    if isinstance(seats, Collection) and not isinstance(seats, str | bytes):
        return list(seats)
    if seats:
        raise BadInput(_NOT_SEATS, seats=quoted(seats))
    return []


def against_bots(players: int, person: int = 0) -> list[Seat]:
    return [PERSON if seat == person else "lowest" for seat in range(players)]


def new_seed() -> int:
    return SystemRandom().getrandbits(64)


class Sitting:
    def __init__(self, record: Record, seats: Sequence[Seat], seed: int | str, evening: Evening | None = None) -> None:
        self.record = record
        self.seed = seed
        self.evening = evening or Evening.begin(record.game.players)  # as it stood before this game
        self.eyes: int | str | None = None  # a seat, OPEN, or None for the person who holds the device
        self.running = True  # bots answer by themselves, until somebody steps back
        self.follow(record.root)
        self.go_to(self.last)
        self.reseat(seats)

    def reseat(self, seats: Sequence[Seat]) -> None:
        if len(seats) != self.record.game.players:
            raise BadInput(_SEATS, n=self.record.game.players)
        self.bots = {seat: bots.get(player) for seat, player in enumerate(seats) if player != PERSON}
        self.seats = list(seats)
        self.people = [seat for seat in range(len(seats)) if seat not in self.bots]
        self.holder = self.people[0] if len(self.people) == 1 else None
        if len(self.people) > 1:
            self.eyes = None
        self._show(self.step)  # A bot that is still thinking may have lost its seat.

    def followed_by(self, game: Game, company: Sequence[Seat]) -> "Sitting":
        """A new deal. The evening goes on while as many players play the same game, whoever they are."""
        evening, seed = self.evening.after(self.line[-1].state), new_seed()
        if (game.name, game.players) != (self.record.game.name, self.record.game.players):
            evening = Evening.begin(game.players, evening.headscarf)
        sitting = Sitting(Record.of(game.deal(seed)), [company[player] for player in evening.order], seed, evening)
        sitting.eyes = OPEN if self.eyes == OPEN and len(sitting.people) < 2 else None
        return sitting

    def follow(self, node: Moment) -> None:
        """Show a moment, and make the line through it the one on the slider."""
        self.line = node.line()
        self.forks = [step for step, each in enumerate(self.line) if len(each.children) > 1]
        self._show(node.state.move_count)

    def _show(self, step: int, playing: bool = False) -> None:
        self.stepper = Stepper(0, len(self.line) - 1).at(step, playing)
        # A click names the moment that it answers, so one that comes late or twice does nothing.
        self.moment = next(_moments)

    def go_to(self, step: int, playing: bool = False) -> None:
        self._show(step, playing)
        self.running = self.step == self.last

    def play(self, move: Move | Card | str) -> None:
        node, after = self.line[self.step], self.step + 1
        child = node.play(move)
        if self.step == self.last:
            self.line.append(child)
        if self.line[after] is child:
            self._show(after)
        else:
            self.follow(child)
        self.running = True

    def path(self) -> list[int]:
        """Which way the line goes at each of its forks."""
        return [self.line[step].children.index(self.line[step + 1]) for step in self.forks]

    def follow_path(self, path: Sequence[int]) -> None:
        """Go to the end of the line that `path` gave."""
        try:
            for fork, way in enumerate(path):
                self.follow(self.line[self.forks[fork]].children[way])
        finally:
            self.go_to(self.last)

    def forks_nearby(self, most: int) -> list[int]:
        start = max(0, min(bisect(self.forks, self.step) - most // 2, len(self.forks) - most))
        return self.forks[start : start + most]

    @property
    def step(self) -> int:
        return self.stepper.step

    @property
    def last(self) -> int:
        return self.stepper.last

    @property
    def state(self) -> State:
        return self.line[self.step].state

    @property
    def viewer(self) -> int | None:
        """Whose hand is face up. With nobody but bots at the table, an onlooker sees none."""
        if isinstance(self.eyes, int):
            return self.eyes
        return None if self.covered else self.holder

    @property
    def you(self) -> int | None:
        """The seat that is spoken to."""
        return self.people[0] if len(self.people) == 1 and self.eyes != OPEN else None

    @property
    def automatic(self) -> bool:
        """Whether the next move makes itself: a bot's, or the pass of a person with nothing to add."""
        state = self.state
        return self.running and (state.turn in self.bots or state.legal_moves() == (PASS,))

    @property
    def must_hand_over(self) -> bool:
        """Whether it is the turn of a person who is not holding the device."""
        turn = self.state.turn
        return self.eyes is None and turn in self.people and turn != self.holder and not self.automatic

    @property
    def covered(self) -> bool:
        # Somebody who has just moved may first see what came of it.
        return self.must_hand_over and (self.holder is None or not self.running)

    @property
    def may_move(self) -> bool:
        """Whoever can see the hand may play it. That goes for a bot's hand too, once the game is stopped."""
        turn = self.state.turn
        return turn is not None and not self.automatic and (self.eyes == OPEN or self.viewer == turn)

    @property
    def is_played(self) -> bool:
        """Whether a person has made a move."""
        return any(node.state.last.seat in self.people for node in self.line[1:])

    @property
    def headscarf(self) -> int | None:
        """The seat of whoever lost an earlier game."""
        return None if self.evening.headscarf is None else self.evening.order.index(self.evening.headscarf)

    @property
    def company(self) -> list[Seat]:
        """The players by the numbers in their names, wherever they sit now."""
        return [self.seats[self.evening.order.index(player)] for player in range(len(self.seats))]

    def seats_by_name(self) -> list[str]:
        """For another computer, which lacks a reader's own bots."""
        return [seat if isinstance(seat, str) else "lowest" for seat in self.seats]

    def names(self, lang: str) -> list[str]:
        return [(BOT if seat in self.bots else PLAYER)(lang, seat=n) for seat, n in enumerate(self.evening.order)]


_NOT_SEATS = Text('The seats are a list, such as ["person", "lowest"], not {seats}.')
_SEATS = Text('This game needs a list of {n} seats, each "person" or a bot.')

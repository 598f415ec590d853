"""Playing a league's games.

On each deal every bot plays once in the first seat and once in the second. The bots stand in a ring, and each leads off
against the one so many places on. That distance grows from deal to deal, so that all meet equally often.

A bot has a process for each seat. No process meets a deal twice, so none can remember the other hand.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from threading import Event, Lock
from typing import NamedTuple

from cardgames.analysis.one_by_one import begin
from cardgames.analysis.standings import Outcome
from cardgames.bots.playing_on import MAX_MOVES, Slip, play_on
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.language import BadInput, Text, quoted
from cardgames.league.bot_process import BotProcess, Crashed, Stopped
from cardgames.league.entrants import Entrant
from cardgames.marking.kernel import WATCH_SECONDS, Cancelled, Limits
from cardgames.questions.limits import SECONDS

DEALS, MOVE_SECONDS = 100, 5  # unless somebody says otherwise
MOST_STOPS = 3  # A loop costs everybody's time.
MOST_FAILURES = 15  # in a row. Other failures cost little, and a bot that only sometimes fails plays on.

ILLEGAL = Text("It returned {move}: {why}")
NOT_DEFINED = Text("Its code never defines `{name}`.")


@dataclass(eq=False)
class Member:
    entrant: Entrant
    statements: list[str]  # less those that took a process down
    failures: int = 0  # in a row
    stops: int = 0
    first_failure: Text | None = None
    is_dropped: bool = False
    processes: list[BotProcess | None] = field(default_factory=lambda: [None, None])
    in_second_seat: Lock = field(default_factory=Lock)

    def fail(self, why: Text, was_stopped: bool) -> None:
        self.failures, self.stops = self.failures + 1, self.stops + was_stopped
        self.first_failure = self.first_failure or why
        self.is_dropped |= self.stops >= MOST_STOPS or self.failures >= MOST_FAILURES


class Played(NamedTuple):
    deal: int
    seats: tuple[Member, Member]
    loser: int | None
    is_forfeit: bool

    def outcomes(self) -> list[Outcome]:
        """A dropped bot forfeits all its games, and nobody wins them: a score must not depend on when it was met."""
        dropped = [member.is_dropped for member in self.seats]
        lost = dropped if any(dropped) else [seat == self.loser for seat in (0, 1)]
        return [
            Outcome(
                member.entrant.name,
                self.deal,
                lost[seat],
                won=lost[1 - seat] and not any(dropped),
                forfeited=dropped[seat] or (lost[seat] and self.is_forfeit),
            )
            for seat, member in enumerate(self.seats)
        ]


class Season:
    def __init__(
        self, game: Game, entrants: list[Entrant], function: str, deals: int, root: int, limits: Limits, scratch: Path
    ) -> None:
        self.game, self.function, self.root, self.limits, self.scratch = game, function, root, limits, scratch
        self.members = [Member(entrant, list(entrant.statements)) for entrant in entrants]
        self.deals = deals + -deals % (len(entrants) - 1)
        self.played: list[Played] = []
        self._cancelled = Event()

    def play(self, jobs: int, progress: Callable[[int], object], keep: Callable[[Played, State], None]) -> None:
        """`progress` hears how many games have ended. `keep` is given the end of each that was really played."""
        pool = ThreadPoolExecutor(jobs)
        try:
            waiting = {pool.submit(self._in_first_seat, place, keep) for place in range(len(self.members))}
            while waiting:
                done, waiting = wait(waiting, WATCH_SECONDS)
                for future in done:
                    future.result()
                for process in self._processes():
                    process.watch()
                progress(len(self.played))
        finally:
            self._cancelled.set()
            for process in self._processes():
                process.stop()
            pool.shutdown(cancel_futures=True)
            for process in self._processes():
                process.close()

    def _processes(self) -> list[BotProcess]:
        return [each for member in self.members for each in member.processes if each and not each.is_closed]

    def _in_first_seat(self, place: int, keep: Callable[[Played, State], None]) -> None:
        first, size = self.members[place], len(self.members)
        for deal in range(self.deals):
            second = self.members[(place + 1 + deal % (size - 1)) % size]
            with second.in_second_seat:
                if first.is_dropped or second.is_dropped:
                    self.played.append(Played(deal, (first, second), None, is_forfeit=False))
                else:
                    keep(*self._game(deal, (first, second)))
        if process := first.processes[0]:
            process.close()

    def _game(self, deal: int, seats: tuple[Member, Member]) -> tuple[Played, State]:
        start, bots, end = begin(self.game, self.root, deal)[0], [], None
        for seat, member in enumerate(seats):
            try:
                bots.append(self._ready(member, seat))
                # A bot's luck tells it nothing of the deal's.
                bots[-1].begin(Random(f"{self.root} {deal} {seat}").getrandbits(64))
            except Crashed as error:
                end = Slip(start, seat, error)
                break
        result = end or play_on(start, bots, Random(0), MAX_MOVES)
        if isinstance(result, Slip):
            seats[result.seat].fail(_reason(result), isinstance(result.error, Stopped))
            played, state = Played(deal, seats, result.seat, is_forfeit=True), result.state
        else:
            played, state = Played(deal, seats, result.loser, is_forfeit=False), result
            for member in seats:
                member.failures = 0
        self.played.append(played)
        return played, state

    def _ready(self, member: Member, seat: int) -> BotProcess:
        """As in marking, a statement that fails is passed over, and so is one that takes its Python down."""
        while (process := member.processes[seat]) is None or process.is_closed:
            process = BotProcess(self.function, self.scratch, self.limits.seconds, self.limits.megabytes)
            member.processes[seat] = process
            if self._cancelled.is_set():
                break
            self._load(member, process)
        if self._cancelled.is_set():
            process.close()
            raise Cancelled
        return process

    def _load(self, member: Member, process: BotProcess) -> None:
        why = member.entrant.syntax_error
        for statement in list(member.statements):
            try:
                process.run(statement, max(SECONDS, self.limits.seconds))
            except Stopped:
                if len(member.entrant.statements) - len(member.statements) >= MOST_STOPS:
                    member.is_dropped = True
                    raise
                with suppress(ValueError):  # Its other process may have met it too.
                    member.statements.remove(statement)
                return
            except Crashed as error:
                why = why or error.text
        try:
            process.run(self.function, SECONDS)
        except Crashed:
            member.is_dropped = True
            raise Crashed(why or NOT_DEFINED.filled(name=self.function)) from None


def _reason(slip: Slip) -> Text:
    if isinstance(slip.error, Crashed):
        return slip.error.text
    if slip.refused and isinstance(slip.error, BadInput):
        return ILLEGAL.filled(move=quoted(slip.move), why=slip.error.text)
    raise slip.error  # A failure of ours is nobody's forfeit.

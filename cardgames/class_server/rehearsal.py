"""A lesson played by simulated pupils, against a server of its own on this computer."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from cardgames.class_server.client import PATIENCE_SECONDS, Client, first_visit
from cardgames.class_server.processes import announced, memory_of, processor_seconds, running
from cardgames.classroom import games
from cardgames.classroom.store import Store
from cardgames.language import Text
from cardgames.serving.kernels import allow_many_open_files

BYTES_A_PAGE = 45e6
SLOWEST_ARRIVAL, SLOWEST_MOVE, LEAST_FREE_BYTES = 30, 1.0, 300e6


@dataclass
class Plan:
    pupils: int
    seconds: float
    thinking: float = 2.0  # how long a pupil takes over a move, give or take a half
    game: str | None = None  # in place of the one that the teacher's page suggests
    also_loaded: Sequence[str] = field(default_factory=first_visit)  # beyond the files that the page names
    program: Sequence[object] = ("-m", "cardgames")
    weighed: Callable[[float, int], None] = lambda seconds, memory: None  # hears of the memory as the lesson goes on


@dataclass
class Findings:
    preparing: float = 0  # seconds from the command until every page is ready to be handed out
    arriving: float = 0  # seconds until the last of them has a screen, when all arrive together
    delays: list[float] = field(default_factory=list)  # seconds from a tap until another seat shows the move
    memory: list[int] = field(default_factory=list)  # bytes, from the start of play to its end
    free_memory: int = 0
    idle_processor: float = 0  # share of one core while the class waits
    moves: int = 0
    missing_moves: int = 0
    games: int = 0
    log: str = ""  # what the server printed

    @property
    def slow_move(self) -> float:
        """Nineteen moves in twenty are quicker than this."""
        return sorted(self.delays)[int(0.95 * len(self.delays))] if self.delays else 0

    def troubles(self) -> list[Text]:
        checks = {
            Text("pupils wait too long for their first screen"): self.arriving > SLOWEST_ARRIVAL,
            Text("moves are slow to reach the other seats"): self.slow_move > SLOWEST_MOVE,
            Text("memory is nearly full"): self.free_memory < LEAST_FREE_BYTES,
            Text("moves were lost"): self.missing_moves > 0 or not self.moves,
        }
        return [trouble for trouble, found in checks.items() if found]


async def all_together(arrivals: Iterable[Awaitable[object]]) -> float:
    start = time.monotonic()
    await asyncio.gather(*arrivals)
    return time.monotonic() - start


async def rehearse(plan: Plan, say: Callable[[Text], None]) -> Findings:
    pupils, found, start = plan.pupils, Findings(), time.monotonic()
    allow_many_open_files()  # Every simulated phone holds seven.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file, log = Path(folder, "class.sqlite"), Path(folder, "server.log")
        command = [*plan.program, "classroom", "--no-browser", "--port", 0, "--pupils", pupils, "--file", file]
        async with running(command, log) as server:
            say(Text("Starting a class…"))
            await announced(server, log, "Ready for", PATIENCE_SECONDS + 10 * pupils)
            found.preparing = time.monotonic() - start
            with closing(Store(file)) as store:
                lesson = _Lesson(plan, store, server, found, say)
                try:
                    await lesson.arrive()
                    await lesson.play()
                    await lesson.reveal()
                finally:
                    for client in (lesson.teacher, lesson.projector, *lesson.phones):
                        client.close()
        found.log = log.read_text(encoding="utf-8", errors="replace")
    return found


class _Lesson:
    def __init__(
        self, plan: Plan, store: Store, server: psutil.Process, found: Findings, say: Callable[[Text], None]
    ) -> None:
        self.plan, self.store, self.server, self.found, self.say = plan, store, server, found, say
        address = store.settings["address"]
        self.teacher, self.projector = Client(address), Client(address)
        self.phones = [Client(address) for _ in range(plan.pupils)]
        self.rng = Random(0)
        self.taps: dict[tuple[int, int], tuple[float, Client]] = {}  # by the position that each leads to
        self.accepted: dict[tuple[int, int], str] = {}

    async def arrive(self) -> None:
        async def join(phone: Client, name: str) -> None:
            await phone.fetch("")
            form = {"code": self.store.settings["code"], "name": name}
            await asyncio.gather(phone.open(form=form), phone.download(self.plan.also_loaded))

        await self.teacher.open(f"teacher?key={self.store.settings['teacher_key']}")
        await self.projector.open(f"projector?key={self.store.settings['projector_key']}")
        self.say(Text("The pupils arrive, all at once…"))
        self.found.arriving = await all_together(join(phone, f"Pupil {n}") for n, phone in enumerate(self.phones, 1))
        if self.plan.game:
            await self.teacher.do(self.teacher.offers("choose")[0] | {"value": self.plan.game})
        await self.teacher.do(self.teacher.offers("start")[0])
        for phone in self.phones:
            await phone.do(self.rng.choice(await phone.until(partial(phone.offers, "predict"))))

    async def play(self) -> None:
        self.say(Text("They play for {seconds:.0f} seconds…").filled(seconds=self.plan.seconds))
        await self.teacher.do(self.teacher.offers("deal")[0])
        with suppress(TimeoutError):
            async with asyncio.timeout(self.plan.seconds):
                tasks = [asyncio.ensure_future(work) for work in (self._weigh(), *map(self._play_as, self.phones))]
                try:
                    await asyncio.gather(*tasks)
                finally:
                    for task in tasks:
                        task.cancel()
        self.found.memory.append(await asyncio.to_thread(memory_of, self.server))
        self.found.free_memory = psutil.virtual_memory().available

    async def _weigh(self) -> None:
        start = time.monotonic()
        while True:
            self.found.memory.append(await asyncio.to_thread(memory_of, self.server))
            self.plan.weighed(time.monotonic() - start, self.found.memory[-1])
            await asyncio.sleep(min(60, max(15, self.plan.seconds / 10)))

    async def _play_as(self, phone: Client) -> None:
        seen = (0, 0)

        def notice(*_: object) -> None:
            nonlocal seen
            if (now := _position(phone)) != seen:
                for step in range(seen[1] + 1 if seen[0] == now[0] else 1, now[1] + 1):
                    tapped, by = self.taps.get((now[0], step), (0, phone))
                    if by is not phone:
                        self.found.delays.append(time.monotonic() - tapped)
                seen = now

        phone.listen = notice
        while True:
            await phone.until(lambda: phone.find("data-move"), seconds=None)
            await asyncio.sleep(self.plan.thinking * self.rng.uniform(0.5, 1.5))
            if moves := phone.find("data-move"):
                move = self.rng.choice(moves)["send"]
                self.taps[move["game"], move["after"] + 1] = time.monotonic(), phone
                await phone.do(move)
                if _position(phone) > (move["game"], move["after"]):
                    self.accepted[move["game"], move["after"]] = move["move"]

    async def reveal(self) -> None:
        self.say(Text("The teacher pauses the class and shows the results…"))
        await self.teacher.do(self.teacher.offers("pause")[0])
        for action in self.teacher.offers("reveal"):
            await self.teacher.do(action)
        await self.projector.until(lambda: len(self.projector.find("data-series")) == 4)
        (await self.teacher.fetch("teacher/results.csv")).rethrow()
        stored = games.all_moves(self.store)
        self.found.moves = len(self.accepted)
        self.found.missing_moves = len(self.accepted.items() - stored.items())
        self.found.games = len(games.finished(self.store))
        await asyncio.sleep(1)
        before, start = processor_seconds(self.server), time.monotonic()
        await asyncio.sleep(3)
        self.found.idle_processor = max(0, processor_seconds(self.server) - before) / (time.monotonic() - start)


def _position(phone: Client) -> tuple[int, int]:
    """The game on a phone, and how many moves it shows."""
    games, felts = phone.find("data-game"), phone.find("data-step")
    return (int(games[0]["data-game"]), int(felts[0]["data-step"])) if games else (0, 0)

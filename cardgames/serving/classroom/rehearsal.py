"""A lesson played by simulated pupils, against a server of its own on this computer."""

import asyncio
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from cardgames.classroom.store import Store
from cardgames.serving.classroom.client import PATIENCE_SECONDS, Client

THINKING_SECONDS = (1.0, 3.0)
BYTES_A_PAGE = 45e6
SLOWEST_ARRIVAL, SLOWEST_MOVE, LEAST_FREE_BYTES = 30, 1.0, 300e6


@dataclass
class Findings:
    pupils: int
    preparing: float = 0  # seconds from the command until every page is ready to be handed out
    arriving: float = 0  # seconds until the last of them has a screen, when all arrive together
    delays: list[float] = field(default_factory=list)  # seconds from a tap until another seat shows the move
    memory: list[int] = field(default_factory=list)  # bytes, at the start of play and each minute after
    free_memory: int = 0
    idle_processor: float = 0  # share of one core while the class waits
    moves: int = 0
    missing_moves: int = 0
    games: int = 0

    @property
    def slow_move(self) -> float:
        """Nineteen moves in twenty are quicker than this."""
        return sorted(self.delays)[int(0.95 * len(self.delays))] if self.delays else 0

    def troubles(self) -> list[str]:
        checks = {
            "pupils wait too long for their first screen": self.arriving > SLOWEST_ARRIVAL,
            "moves are slow to reach the other seats": self.slow_move > SLOWEST_MOVE,
            "memory is nearly full": self.free_memory < LEAST_FREE_BYTES,
            "moves were lost": self.missing_moves > 0 or not self.moves,
        }
        return [trouble for trouble, found in checks.items() if found]


def family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def memory_of(process: psutil.Process) -> int:
    """What a server and its kernels use. Where the system can tell, shared pages are counted once."""
    total = 0
    for member in family(process):
        with suppress(psutil.NoSuchProcess):
            try:
                use = member.memory_full_info()
                total += getattr(use, "pss", use.uss)
            except psutil.AccessDenied:
                total += member.memory_info().rss
    return total


def processor_seconds(process: psutil.Process) -> float:
    total = 0.0
    for member in family(process):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:2])
    return total


@asynccontextmanager
async def running(arguments: Sequence[object], log: Path) -> AsyncIterator[psutil.Popen]:
    """A Python program that writes to `log`. It ends with the block, and so do its kernels."""
    with log.open("wb") as output:
        command = [sys.executable, *map(str, arguments)]
        process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=log.parent)
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            members = family(process)
            process.terminate()
            with suppress(psutil.TimeoutExpired):
                process.wait(15)
            for member in members:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            psutil.wait_procs(members[1:], timeout=1)


async def announced(process: psutil.Popen, log: Path, words: str, seconds: float) -> str:
    """Wait until a program has printed `words`, and give all that it has printed."""
    async with asyncio.timeout(seconds):
        while words not in (text := log.read_text(encoding="utf-8", errors="replace")):
            if process.poll() is not None:
                raise ConnectionError(f"The server stopped: {text.strip().rpartition(chr(10))[2]}")
            await asyncio.sleep(0.1)
    return text


async def all_together(arrivals: Iterable[Awaitable[object]]) -> float:
    start = time.monotonic()
    await asyncio.gather(*arrivals)
    return time.monotonic() - start


async def rehearse(
    pupils: int, seconds: float, say: Callable[[str], None], also_loaded: Sequence[str] = ()
) -> Findings:
    """`also_loaded` names files that a real browser would ask for beyond those in the page."""
    found, start = Findings(pupils), time.monotonic()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file, log = Path(folder, "class.sqlite"), Path(folder, "server.log")
        command = ["-m", "cardgames", "classroom", "--no-browser", "--port", 0, "--pupils", pupils, "--file", file]
        async with running(command, log) as server:
            say("Starting a class…")
            await announced(server, log, "Ready for", PATIENCE_SECONDS + 10 * pupils)
            found.preparing = time.monotonic() - start
            with closing(Store(file)) as store:
                lesson = _Lesson(store, server, found, say)
                try:
                    await lesson.arrive(also_loaded)
                    await lesson.play(seconds)
                    await lesson.reveal()
                finally:
                    for client in (lesson.teacher, lesson.projector, *lesson.phones):
                        client.close()
    return found


class _Lesson:
    def __init__(self, store: Store, server: psutil.Process, found: Findings, say: Callable[[str], None]) -> None:
        self.store, self.server, self.found, self.say = store, server, found, say
        address = store.settings["address"]
        self.teacher, self.projector = Client(address), Client(address)
        self.phones = [Client(address) for _ in range(found.pupils)]
        self.rng = Random(0)
        self.taps: dict[tuple[int, int], tuple[float, Client]] = {}  # by the position that each leads to
        self.accepted: dict[tuple[int, int], str] = {}

    async def arrive(self, also_loaded: Sequence[str]) -> None:
        async def join(phone: Client, name: str) -> None:
            await phone.fetch("")
            form = {"code": self.store.settings["code"], "name": name}
            await asyncio.gather(phone.open(form=form), *map(phone.fetch, also_loaded))

        await self.teacher.open(f"teacher?key={self.store.settings['teacher_key']}")
        await self.projector.open(f"projector?key={self.store.settings['projector_key']}")
        self.say("The pupils arrive, all at once…")
        self.found.arriving = await all_together(join(phone, f"Pupil {n}") for n, phone in enumerate(self.phones, 1))
        await self.teacher.do(self.teacher.offers("start")[0])
        for phone in self.phones:
            await phone.do(self.rng.choice(await phone.until(lambda phone=phone: phone.offers("predict"))))  # type: ignore[misc]

    async def play(self, seconds: float) -> None:
        self.say(f"They play for {seconds:.0f} seconds…")
        await self.teacher.do(self.teacher.offers("deal")[0])
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                tasks = [asyncio.ensure_future(work) for work in (self._weigh(), *map(self._play_as, self.phones))]
                try:
                    await asyncio.gather(*tasks)
                finally:
                    for task in tasks:
                        task.cancel()
        self.found.memory.append(await asyncio.to_thread(memory_of, self.server))
        self.found.free_memory = psutil.virtual_memory().available

    async def _weigh(self) -> None:
        while True:
            self.found.memory.append(await asyncio.to_thread(memory_of, self.server))
            await asyncio.sleep(60)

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
            await asyncio.sleep(self.rng.uniform(*THINKING_SECONDS))
            if moves := phone.find("data-move"):
                move = self.rng.choice(moves)["send"]
                self.taps[move["game"], move["after"] + 1] = time.monotonic(), phone
                await phone.do(move)
                if _position(phone) > (move["game"], move["after"]):
                    self.accepted[move["game"], move["after"]] = move["move"]

    async def reveal(self) -> None:
        self.say("The teacher pauses the class and shows the results…")
        await self.teacher.do(self.teacher.offers("pause")[0])
        for action in self.teacher.offers("reveal"):
            await self.teacher.do(action)
        await self.projector.until(lambda: len(self.projector.find("data-series")) == 4)
        (await self.teacher.fetch("teacher/results.csv")).rethrow()
        stored = {
            (game, number): move for game, number, move in self.store.rows("SELECT game, number, move FROM moves")
        }
        self.found.moves = len(self.accepted)
        self.found.missing_moves = len(self.accepted.items() - stored.items())
        self.found.games = self.store.value("SELECT count(*) FROM games WHERE status = 'over'")
        await asyncio.sleep(1)
        before, start = processor_seconds(self.server), time.monotonic()
        await asyncio.sleep(3)
        self.found.idle_processor = max(0, processor_seconds(self.server) - before) / (time.monotonic() - start)


def _position(phone: Client) -> tuple[int, int]:
    """The game on a phone, and how many moves it shows."""
    games, felts = phone.find("data-game"), phone.find("data-step")
    return (int(games[0]["data-game"]), int(felts[0]["data-step"])) if games else (0, 0)

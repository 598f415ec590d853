"""Pages that are ready before anybody asks: a running kernel and its HTML.

Voila's own pool replaces each kernel that it hands out. That doubles the memory of a class, and starts thirty
kernels at the very moment when thirty pages load. This one counts the kernels in use, and refills only its spares.
"""

import asyncio
import contextlib
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from cardgames.class_server import sockets
from cardgames.classroom import devices, pages
from cardgames.classroom.devices import Visitor
from cardgames.classroom.store import CannotSave, Store
from cardgames.serving.kernels import Reaper

PAGES_EACH = 2  # of one pupil, of the teacher, of the projector
SPARES = 2
_AT_ONCE = 2
_MOST_FAILURES = 5


class RunningPage(NamedTuple):
    """The id of a kernel that has run the class's notebook, and the HTML that connects to it."""

    kernel: str
    html: str


class Full(Exception):
    """There is no kernel for this visitor just now."""


def most_pupil_pages(pupils: int) -> int:
    wanted, budget = pupils + pupils // 2, sockets.budget()
    return min(wanted, budget.pupil_pages) if budget else wanted


def _person(visitor: Visitor) -> Visitor:
    return visitor._replace(device=None)


class Pool:
    def __init__(self, make: Callable[[], Awaitable[RunningPage]], reaper: Reaper, store: Store, pupils: int) -> None:
        self._make = make
        self._reaper = reaper
        self._store = store
        self._pupils = pupils
        self._ready: deque[RunningPage] = deque()
        self._waiting: deque[asyncio.Future[RunningPage]] = deque()
        self._asking: Counter[Visitor] = Counter()
        self._making: set[asyncio.Task[RunningPage]] = set()
        self._to_forget: set[str] = set()
        self._changed = asyncio.Event()
        self.owners: dict[str, Visitor] = {}  # oldest first
        self.lines: dict[str, Callable[[], None]] = {}  # what cuts each kernel's one line to a browser
        self.displaced: deque[str] = deque(maxlen=500)  # ended because their owner opened another page
        self.filled = asyncio.Event()

    async def take(self, visitor: Visitor) -> RunningPage:
        """A page of the visitor's own. The teacher and the projector get one however many pupils there are."""
        if self._asking[_person(visitor)] >= PAGES_EACH:
            raise Full
        self._asking[_person(visitor)] += 1
        store = self._store
        try:
            await self._make_room(visitor)
            page = await self._next_page()
        finally:
            self._asking[_person(visitor)] -= 1
        if store is not self._store:  # The visitor belongs to a class that was closed meanwhile.
            self._offer(page)
            raise Full
        self.owners[page.kernel] = visitor
        self._reaper.spared.discard(page.kernel)
        pages.hand_over(self._store, page.kernel, visitor)
        return page

    async def _make_room(self, visitor: Visitor) -> None:
        own = sorted(
            (k for k, owner in self.owners.items() if _person(owner) == _person(visitor)), key=self._reaper.is_connected
        )
        for kernel in own[: max(0, len(own) + self._asking[_person(visitor)] - PAGES_EACH)]:
            self.displaced.append(kernel)
            await self.end(kernel)
        while visitor.role == "pupil" and self._pupil_pages() > most_pupil_pages(self._pupils):
            vanished = [k for k, owner in self.owners.items() if owner.role == "pupil" and self._reaper.was_left(k)]
            if vanished:
                await self.end(vanished[0])
            elif spare := self._second_pages():
                self.displaced.append(spare[0])
                await self.end(spare[0])
            else:
                raise Full

    def _second_pages(self) -> list[str]:
        """The older of each pupil's two, where they would keep out one of the pupils who were expected."""
        held = Counter(each.pupil for each in (*self.owners.values(), *self._asking.elements()) if each.role == "pupil")
        twice = [kernel for kernel, owner in self.owners.items() if held[owner.pupil] > 1]
        return twice if len(held) <= self._pupils else []

    def is_connected(self, visitor: Visitor) -> bool:
        return any(
            owner.pupil == visitor.pupil and self._reaper.is_connected(kernel) for kernel, owner in self.owners.items()
        )

    async def end_pages_of(self, visitor: Visitor) -> None:
        for kernel in [kernel for kernel, owner in self.owners.items() if owner == visitor]:
            await self.end(kernel)

    async def end_all_pages(self) -> None:
        """The spare ones stay, since they belong to no class yet."""
        while self.owners:
            await asyncio.gather(*map(self.end, list(self.owners)))

    def turn_to(self, store: Store) -> None:
        self._store = store

    def _pupil_pages(self) -> int:
        return sum(each.role == "pupil" for each in (*self.owners.values(), *self._asking.elements()))

    async def _next_page(self) -> RunningPage:
        self._changed.set()
        while self._ready:
            page = self._ready.popleft()
            if await self._reaper.is_alive(page.kernel):
                return page
            await self.end(page.kernel)
        self._waiting.append(asyncio.get_running_loop().create_future())
        return await self._waiting[-1]

    def hang_up(self, kernel: str) -> None:
        if cut := self.lines.pop(kernel, None):
            cut()

    async def end(self, kernel: str) -> None:
        self.hang_up(kernel)
        self.owners.pop(kernel, None)
        self._reaper.spared.discard(kernel)
        self._to_forget.add(kernel)
        self._forget()
        await self._reaper.end(kernel)
        self._changed.set()

    def _forget(self) -> None:
        with contextlib.suppress(CannotSave):  # A full disk or a locked file can be mended while the lesson waits.
            for kernel in list(self._to_forget):
                pages.forget(self._store, kernel)
                self._to_forget.remove(kernel)

    async def run(self) -> None:
        """Keep enough pages ready for the expected pupils, the teacher and the projector, and a few spares."""
        failures = 0
        try:
            while True:
                self._changed.clear()
                for task in [task for task in self._making if task.done()]:
                    self._making.remove(task)
                    failures = failures + 1 if task.exception() else 0
                    if failures in (0, _MOST_FAILURES):  # One kernel may fail by chance; five in a row is a fault.
                        self._offer(task.result())
                self._forget()
                await self._forget_the_ended()
                self._top_up()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(2):
                        await self._changed.wait()
        finally:
            for pending in (*self._making, *self._waiting):
                pending.cancel()

    def _offer(self, page: RunningPage) -> None:
        if self._waiting:
            self._waiting.popleft().set_result(page)
        else:
            self._ready.append(page)

    async def _forget_the_ended(self) -> None:
        running = self._reaper.kernels
        welcome = devices.welcome(self._store)
        ended = [page.kernel for page in self._ready if page.kernel not in running]
        self._ready = deque(page for page in self._ready if page.kernel in running)
        for kernel, owner in self.owners.items():
            if kernel not in running or (owner.role == "pupil" and owner not in welcome):
                ended.append(kernel)
        for kernel in ended:
            await self.end(kernel)

    def _top_up(self) -> None:
        wanted = max(SPARES + len(self._waiting), self._pupils + 2 - len(self.owners))
        if len(self._ready) >= wanted:
            self.filled.set()
        for _ in range(min(wanted - len(self._ready), _AT_ONCE) - len(self._making)):
            task = asyncio.ensure_future(self._make())
            task.add_done_callback(lambda _: self._changed.set())
            self._making.add(task)

"""Kernels run in the Python that has the book, and end when their page has gone."""

import asyncio
import os
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from cardgames.serving.jupyter_internals import has_connections

PING_SECONDS = 10
SILENCE_SECONDS = 30  # A page that answers no ping for this long counts as gone.
GRACE_SECONDS = 60  # Its kernel waits this long for it to come back.


def prefer_this_python() -> None:
    """Make the process behave as if its environment had been activated."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    put_first("PATH", Path(sys.executable).parent)


def allow_many_open_files() -> None:
    """A page takes some twenty of them, and a terminal on macOS allows 256 unless asked for more."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if most == resource.RLIM_INFINITY else min(8192, most)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def run_unheard(kernel: Any, code: str) -> None:
    """Nothing waits for the code, or learns how it went, and it leaves no names behind."""
    with closing(kernel.connect_shell()) as line:
        kernel.session.send(line.socket, "execute_request", {"code": f"exec({code!r}, {{}})", "silent": True})


class OwnKernelFirst(KernelSpecManager):
    """`python3` means this Python, even where the reader has registered another under that name."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {**super().find_kernel_specs(), "python3": RESOURCES}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name.lower() == "python3":
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


class OwnKernelOnly(OwnKernelFirst):
    """The one kernel of a served page. It can talk about widgets before the first cell has run."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec("python3")
        quiet = ["--log-level=ERROR", "--HistoryManager.enabled=False"]
        spec.argv = [*spec.argv, *quiet, "--IPKernelApp.exec_lines=import ipywidgets"]
        # Jupyter interrupts a kernel before ending it, and a signal makes one that is starting print a traceback.
        spec.interrupt_mode = "message"
        return spec

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": RESOURCES}


class Kernels(AsyncMappingKernelManager):
    """Starts and ends a kernel to the finish, even if whoever asked is cancelled.

    Jupyter can neither find nor end a kernel that was left half started or half ended.
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)  # type: ignore[no-untyped-call]
        self._starts: set[asyncio.Task[str]] = set()
        self._ends: dict[str, asyncio.Task[None]] = {}
        self._is_closed = False

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        if self._is_closed:
            raise asyncio.CancelledError
        start = asyncio.create_task(super().start_kernel(**options))
        self._starts.add(start)
        start.add_done_callback(self._starts.discard)
        return await asyncio.shield(start)

    async def shutdown_kernel(self, kernel_id: str, now: bool = False, restart: bool = False) -> None:  # type: ignore[override]
        if kernel_id not in self._ends:
            ending = super().shutdown_kernel(kernel_id, now, restart)  # type: ignore[no-untyped-call]
            self._ends[kernel_id] = asyncio.create_task(ending)
            self._ends[kernel_id].add_done_callback(lambda _: self._ends.pop(kernel_id))
        await asyncio.shield(self._ends[kernel_id])

    async def close(self) -> None:
        """End every kernel, and before that every other task: a page that is loading would report its loss."""
        self._is_closed = True
        while under_way := [*self._starts, *self._ends.values()]:
            await asyncio.wait(under_way)
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        endings = [self.shutdown_kernel(kernel_id, now=True) for kernel_id in self.list_kernel_ids()]
        await asyncio.gather(*endings, return_exceptions=True)


class Reaper:
    """Ends the kernels that have died, or have had no page for `grace` seconds.

    Jupyter's own culler looks at activity, so a table of bots would keep its kernel for ever.
    """

    def __init__(self, kernels: Any, grace: float) -> None:
        self.kernels = kernels
        self.grace = grace
        self.spared: set[str] = set()
        self._last_seen: dict[str, float] = {}
        self._visited: set[str] = set()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(min(2, self.grace))
            await asyncio.gather(*[self.end(kernel_id) for kernel_id in await self._finished()])

    async def _finished(self) -> list[str]:
        now = time.monotonic()
        self._visited &= set(self.kernels.list_kernel_ids())
        self._last_seen = {
            kernel_id: now if self._is_wanted(kernel_id) else self._last_seen.get(kernel_id, now)
            for kernel_id in self.kernels.list_kernel_ids()
        }
        return [
            kernel_id
            for kernel_id, seen in self._last_seen.items()
            if now - seen > self.grace or not await self.is_alive(kernel_id)
        ]

    def _is_wanted(self, kernel_id: str) -> bool:
        return kernel_id in self.spared or self.is_connected(kernel_id)

    def is_connected(self, kernel_id: str) -> bool:
        connected = has_connections(self.kernels, kernel_id)
        if connected:
            self._visited.add(kernel_id)
        return connected

    def was_left(self, kernel_id: str) -> bool:
        """It had a page, and has none now. A kernel whose page is still loading has not been left."""
        return not self.is_connected(kernel_id) and kernel_id in self._visited

    async def is_alive(self, kernel_id: str) -> bool:
        return kernel_id in self.kernels and await self.kernels.get_kernel(kernel_id).is_alive()

    async def end(self, kernel_id: str) -> None:
        try:
            await self.kernels.shutdown_kernel(kernel_id, now=True)
        except Exception as error:  # Its page may have said goodbye already.
            self.kernels.log.debug("Kernel %s could not be ended: %r", kernel_id, error)

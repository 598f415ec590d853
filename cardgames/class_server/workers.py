"""The programs and threads to which the server leaves its long work."""

import asyncio
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from cardgames.classroom import questions
from cardgames.classroom.store import Store

_RETRY_SECONDS = 10


@contextmanager
def worker_running(module: str, *arguments: str, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """It ends with the block. Ctrl+C would give it a traceback, so it is kept out of the terminal's process group."""
    command = [sys.executable, "-P", "-m", module, *arguments]
    on_windows = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # There, start_new_session does nothing.
    with subprocess.Popen(command, start_new_session=True, creationflags=on_windows, **options) as worker:
        try:
            yield worker
        finally:
            worker.kill()


async def in_a_thread(work: Callable[[threading.Event], None], wake: Callable[[], None] = lambda: None) -> None:
    """When this is cancelled, it sets the event and waits until the work has let go of its files."""
    stop = threading.Event()
    running = asyncio.ensure_future(asyncio.to_thread(work, stop))
    try:
        await asyncio.shield(running)
    finally:
        stop.set()
        wake()
        await asyncio.wait([running])


async def keep_keys_ready(store: Store) -> None:
    while True:
        if questions.unsolved(store):
            with worker_running("cardgames.classroom.key_worker", str(store.path)) as worker:
                while worker.poll() is None:
                    await asyncio.sleep(0.2)
                await asyncio.sleep(_RETRY_SECONDS if worker.returncode else 0)
        await asyncio.sleep(0.5)

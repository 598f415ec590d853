"""The server's chore of running `from_the_book` whenever it is needed."""

import asyncio

from cardgames.class_server.workers import worker_running
from cardgames.classroom import questions
from cardgames.classroom.store import Store

_PROGRAM = f"{__package__}.from_the_book"  # Importing it would load the exercises into the server.
_RETRY_SECONDS = 10


async def keep_questions_ready(store: Store) -> None:
    while not await _run(store, "--offer") and not questions.offered(store, 0):
        await asyncio.sleep(_RETRY_SECONDS)
    while True:
        failed = questions.unsolved(store) and not await _run(store)
        await asyncio.sleep(_RETRY_SECONDS if failed else 0.5)


async def _run(store: Store, *options: str) -> bool:
    with worker_running(_PROGRAM, str(store.path), *options) as worker:
        while worker.poll() is None:
            await asyncio.sleep(0.2)
        return worker.returncode == 0

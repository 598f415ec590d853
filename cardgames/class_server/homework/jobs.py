"""Running the worker. A marking or a league goes on beside the lesson, one at a time."""

import asyncio
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cardgames.class_server.workers import worker_running
from cardgames.classroom.homework import Homework
from cardgames.homework import RESULT
from cardgames.language import BadInput, Text
from cardgames.questions.verdicts import text_in

QUICK_SECONDS = 300

_BROKE = Text("That did not finish. The window where the server runs says why.")
_TOO_SLOW = Text("Your Python file was still running after {n} minutes.")
BUSY = Text("A marking or a league is still going on. Wait for it, or stop it.")


@dataclass
class Job:
    homework: int
    does: str
    done: int = 0
    of: int = 0
    problem: Text | None = None


class Jobs:
    def __init__(self) -> None:
        self.last: Job | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def running(self) -> Job | None:
        return self.last if self._task and not self._task.done() else None

    def start(self, path: Path, homework: Homework, does: str, **more: str) -> None:
        """A second press for the same job changes nothing."""
        if self.running and (self.running.homework, self.running.does) != (homework.id, does):
            raise BadInput(BUSY)
        if not self.running:
            self.last = Job(homework.id, does)
            self._task = asyncio.create_task(_in_the_background(self.last, path, homework, more))

    async def stop(self) -> None:
        if self._task and self._task.cancel():
            await asyncio.wait([self._task])
        self.last = None


async def result_of(path: Path, homework: Homework, does: str, **more: str) -> bytes:
    try:
        async with asyncio.timeout(QUICK_SECONDS):
            return await _run(Job(homework.id, does), path, homework, more)
    except TimeoutError:
        raise BadInput(_TOO_SLOW, n=QUICK_SECONDS // 60) from None


async def _in_the_background(job: Job, path: Path, homework: Homework, more: dict[str, str]) -> None:
    try:
        await _run(job, path, homework, more)
    except BadInput as refusal:
        job.problem = refusal.text


async def _run(job: Job, path: Path, homework: Homework, more: dict[str, Any]) -> bytes:
    with TemporaryDirectory(prefix="cardgames-", ignore_cleanup_errors=True) as folder:
        asked = {"do": job.does, "class": str(path), "homework": homework, **more}
        Path(folder, "job").write_text(json.dumps(asked), encoding="utf-8")
        with worker_running(
            "cardgames.homework.worker", folder, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL
        ) as worker:
            assert worker.stdout is not None
            while line := await asyncio.to_thread(worker.stdout.readline):
                news = json.loads(line) if line.startswith(b'{"') else {}  # A teacher's file may print past Python.
                if "refusal" in news:
                    raise BadInput(text_in(news["refusal"]))
                job.done, job.of = news.get("done", job.done), news.get("of", job.of)
        if not Path(folder, RESULT).exists():
            raise BadInput(_BROKE)
        return Path(folder, RESULT).read_bytes()

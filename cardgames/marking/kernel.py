"""A pupil's kernel, watched for time and memory, and confined to a temporary folder."""

import contextlib
import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from threading import Event
from typing import Any

import psutil

from cardgames.confinement.access import environment_in
from cardgames.language import Text
from cardgames.marking.nbval_internals import NbvalKernel
from cardgames.marking.sheet_run import Failure
from cardgames.questions.limits import FOR_A_CALL, MEGABYTES, SECONDS, STILL_RUNNING, TOO_MUCH_MEMORY, Time
from cardgames.questions.verdicts import explain_error

STARTUP_SECONDS = 120
WATCH_SECONDS = 0.05
LAUNCHER = "cardgames.marking.launcher"

KERNEL_DIED = Text("The code made the kernel die.")


@dataclass(frozen=True)
class Limits:
    seconds: float = SECONDS
    megabytes: int = MEGABYTES


class Cancelled(BaseException):
    """The teacher pressed Ctrl+C, or the pupil Stop."""


class MarkingKernel(NbvalKernel):
    def __init__(self, scratch: Path, exercises: object, cancelled: Event) -> None:
        if cancelled.is_set():
            raise Cancelled
        self.cancelled = cancelled
        # A folder of its own, since a file that an earlier kernel wrote could stand in for a module.
        folder = Path(mkdtemp(dir=scratch)).resolve()
        self.journal, self.bytes_read = folder / "journal", 0
        self.journal.touch()
        home = folder / "home"
        (home / "work").mkdir(parents=True)
        connection = home / "kernel.json"
        super().__init__(
            [sys.executable, "-m", LAUNCHER, str(connection), str(self.journal), json.dumps(exercises)],
            connection,
            STARTUP_SECONDS,
            cwd=str(home / "work"),
            env=environment_in(home),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        # On Windows, a virtual environment's python.exe is only a launcher, and the kernel is its child.
        started = psutil.Process(self.pid)
        self.processes = [started, *started.children(recursive=True)]
        self.processor_seconds = self.megabytes = 0.0

    def run(self, source: str, limits: Limits, numbered: bool = False, is_check: bool = False) -> Failure | None:
        """A check has its time afresh whenever the journal shows that the answer has returned."""
        started, size = self.measure(), self.bytes_read
        request = self.send(source if numbered else f"{source}\npass", numbered)
        while not self.cancelled.is_set():
            reply = self.reply_to(request, WATCH_SECONDS)
            now = self.measure()
            if self.megabytes > limits.megabytes:
                return Failure("error", TOO_MUCH_MEMORY.filled(megabytes=limits.megabytes))
            if reply:
                if reply["status"] == "ok":
                    return None
                error = reply.get("ename", "Error")
                return Failure("error", explain_error(error, reply.get("evalue", "")), error)
            if not self.is_alive():
                return Failure("error", KERNEL_DIED)
            if is_check and size < (size := self.journal.stat().st_size):
                started = now
            if past := (now - started).past(FOR_A_CALL, limits.seconds):
                return Failure("timeout", STILL_RUNNING.filled(seconds=past[1]))
        raise Cancelled

    def news(self) -> list[dict[str, Any]]:
        """What the kernel has written in its journal since the last look."""
        with self.journal.open("rb") as journal:
            journal.seek(self.bytes_read)
            lines = [line for line in journal if line.endswith(b"\n")]
        self.bytes_read += sum(map(len, lines))
        return [json.loads(line) for line in lines]

    def measure(self) -> Time:
        """Also notes the memory in use. A kernel that has died keeps its last figures."""
        with contextlib.suppress(psutil.Error):
            self.processor_seconds = sum(sum(process.cpu_times()[:2]) for process in self.processes)
            self.megabytes = sum(process.memory_info().rss for process in self.processes) / 2**20
        return Time(self.processor_seconds, time.monotonic())

    def close(self) -> None:
        with contextlib.suppress(psutil.Error):
            for child in self.processes[0].children(recursive=True):
                child.kill()
        self.stop()

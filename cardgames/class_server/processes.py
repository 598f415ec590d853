"""Start a server for a while, and weigh it together with its kernels."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from cardgames.class_server.client import BrokeOff
from cardgames.language import Text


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
                raise BrokeOff(Text("The server stopped: {reason}").filled(reason=text.strip().rpartition("\n")[2]))
            await asyncio.sleep(0.1)
    return text

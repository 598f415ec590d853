"""The programs to which the server leaves its long sums."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def worker_running(module: str, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    """It ends with the block. Ctrl+C would give it a traceback, so it is kept out of the terminal's process group."""
    command = [sys.executable, "-P", "-m", module, *arguments]
    on_windows = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # There, start_new_session does nothing.
    with subprocess.Popen(command, start_new_session=True, creationflags=on_windows) as worker:
        try:
            yield worker
        finally:
            worker.kill()

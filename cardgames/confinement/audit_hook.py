"""Confinement by Python's audit events, on every system. It stops ordinary Python, but not compiled code."""

import errno
import multiprocessing.synchronize
import os
import socket
import sys
from pathlib import Path
from typing import Any, NoReturn

from cardgames.confinement.access import Access, is_within
from cardgames.confinement.refusals import NO_FILES, NO_NETWORK, NO_PROGRAMS
from cardgames.language import Text

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

NEVER = {
    event: reason
    for reason, events in {
        NO_FILES: "os.link os.symlink _winapi.CreateJunction winreg.CreateKey winreg.DeleteKey winreg.DeleteValue "
        "winreg.SetValue",
        NO_PROGRAMS: "os.exec os.fork os.forkpty os.kill os.killpg os.posix_spawn os.spawn os.startfile os.system "
        "resource.prlimit subprocess.Popen _winapi.CreateProcess _winapi.OpenProcess",
        NO_NETWORK: "socket.bind socket.connect socket.getaddrinfo socket.gethostbyaddr socket.gethostbyname "
        "socket.getnameinfo socket.sendmsg socket.sendto",
    }.items()
    for event in events.split()
}
# How many of each event's first arguments are files that it may change.
CHANGES = {
    **dict.fromkeys(["os.chflags", "os.chmod", "os.chown", "os.removexattr", "os.setxattr", "os.utime"], 1),
    **dict.fromkeys(["os.mkdir", "os.remove", "os.rmdir", "os.truncate", "sqlite3.connect", "_winapi.CreateFile"], 1),
    **dict.fromkeys(["os.rename", "_winapi.CopyFile2"], 2),
}
WATCHED = {"open", "os.listdir", "os.scandir", "socket.__new__", *NEVER, *CHANGES}


def install(access: Access) -> None:
    """From now on, a refused call raises PermissionError with one of the `refusals`."""
    writable = access.write
    readable = writable | access.read
    listable = readable | access.list

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in WATCHED:
            return
        if event in NEVER:
            _refuse(NEVER[event])
        if event == "socket.__new__":
            if arguments[1] != getattr(socket, "AF_UNIX", None):  # An event loop needs a local pair.
                _refuse(NO_NETWORK)
        elif event == "sqlite3.connect" and os.fsdecode(arguments[0]).startswith("file:"):  # A URI can name any file.
            _refuse(NO_FILES)
        elif event in CHANGES:
            for path in arguments[: CHANGES[event]]:
                _keep_within(writable, path, may_create=True)
        elif event != "open":
            _keep_within(listable, arguments[0] or ".")
        # Later calls can name files relative to an open folder, and their events do not tell which folder it is.
        elif arguments[2] & WRITING or os.path.isdir(arguments[0]):
            _keep_within(writable, arguments[0], may_create=True)
        else:
            _keep_within(readable, arguments[0])

    sys.addaudithook(hook)
    # A process pool begins with a lock, which Landlock refuses without a reason, and later calls have no event.
    multiprocessing.synchronize.SemLock.__init__ = _start_nothing  # type: ignore[method-assign]
    if sys.platform != "win32":
        import _posixsubprocess

        _posixsubprocess.fork_exec = _start_nothing


def _keep_within(allowed: frozenset[Path], given: Any, may_create: bool = False) -> None:
    """A path from the pupil's own computer is left to fail as missing."""
    if isinstance(given, int):  # It was judged when it was opened.
        return
    path = Path(os.path.realpath(os.fsdecode(given)))
    if not is_within(path, allowed) and os.path.exists(path.parent if may_create else path):
        _refuse(NO_FILES)


def _start_nothing(*arguments: object, **options: object) -> NoReturn:
    _refuse(NO_PROGRAMS)


def _refuse(reason: Text) -> NoReturn:
    raise PermissionError(errno.EACCES, reason.en)

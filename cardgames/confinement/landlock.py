"""Confinement by Linux itself, which holds for compiled code too. See landlock(7)."""

import ctypes
import os
import signal
import struct
import sys

from cardgames.confinement.access import Access

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # System calls.
GET_VERSION, PATH_BENEATH, SET_PDEATHSIG, SET_NO_NEW_PRIVS = 1, 1, 1, 38

WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(1, 6))
MAKE_DIR, MAKE_FILE, MOVE, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
READ = READ_FILE | READ_DIR
WRITE = READ | WRITE_FILE | TRUNCATE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MOVE
OF_A_FILE = READ_FILE | WRITE_FILE | TRUNCATE

# What each version of Landlock added that can be refused: the bits for files, for the network and for other processes.
ADDED = {
    1: ((1 << 13) - 1, 0, 0),  # Reading, writing, making, removing and running files.
    2: (MOVE, 0, 0),
    3: (TRUNCATE, 0, 0),
    4: (0, 0b10, 0),  # Connecting by TCP. Listening stays, since that is how a kernel gets its cells.
    5: (1 << 15, 0, 0),  # Controlling devices.
    6: (0, 0, 0b11),  # Abstract sockets and signals.
    9: (1 << 16, 0, 0),  # Sockets that are files.
    10: (0, 0b1100, 0),  # UDP.
}


def version() -> int:
    """0 where there is no Landlock."""
    return max(0, _syscall(CREATE_RULESET, 0, 0, GET_VERSION)) if sys.platform == "linux" else 0


def restrict(access: Access) -> None:
    """Binds the calling thread, and the threads and processes that it starts later."""
    offered = version()
    if sys.platform != "linux" or not offered:
        return
    files, network, scopes = map(sum, zip(*(bits for since, bits in ADDED.items() if since <= offered), strict=True))
    refused = struct.pack("=QQQ", files, network, scopes)
    ruleset = _checked(_syscall(CREATE_RULESET, refused, len(refused), 0))
    for paths, rights in ((access.write, WRITE), (access.read, READ), (access.list, READ_DIR)):
        for path in paths:
            opened, is_folder = os.open(path, os.O_PATH), path.is_dir()
            rule = struct.pack("=Qi", files & (rights if is_folder else rights & OF_A_FILE), opened)
            _checked(_syscall(ADD_RULE, ruleset, PATH_BENEATH, rule, 0))
            if not is_folder:  # In /proc and on some shared drives, a folder keeps its rule only while it is open.
                os.close(opened)
    _checked(ctypes.CDLL(None, use_errno=True).prctl(SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0))))
    _checked(_syscall(RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)


def end_with_parent() -> None:
    """Or an endless loop would outlive a page that was closed. The parent is the thread that started this process."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


def _syscall(*arguments: int | bytes) -> int:
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    return int(ctypes.CDLL(None, use_errno=True).syscall(*words))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result

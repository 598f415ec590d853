"""All the work on one device, pupil by pupil. It is a stored format, which widgets/screen/work.js shares.

A browser, a page's Python and the computer each hold a copy. Every entry has a time, and the later one counts, so
copies can be merged in any order. What comes in may have been written by anybody at that device: never run it unasked.
"""

import json
import re
import time
from collections.abc import Mapping
from pathlib import Path
from secrets import token_hex
from threading import RLock
from typing import Any, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from cardgames.files.saving import save

VERSION = 2
FIRST = "first"  # Begins the id of whoever had the device before anybody was asked.
CURRENT, PUPIL = "current", "pupil "  # Keys: the id of the pupil at work, and before an id that pupil's name.


class Entry(NamedTuple):
    time: int  # in milliseconds
    value: str | None  # None says that it was removed.


Entries = dict[str, Entry]
_NEVER = Entry(0, None)


class Listener(Protocol):
    def work_changed(self) -> None: ...


class Work:
    """A pupil's own keys begin with their id and a slash. With a `file`, all is kept on this computer too."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file
        self.is_on_the_computer = self.is_in_the_browser = False
        self.name = token_hex(4)  # by which a browser tells its Pythons apart
        self.lock = RLock()
        self.listeners: WeakKeyDictionary[Listener, None] = WeakKeyDictionary()
        self._entries: Entries = {}
        self._reported: str | None = None

    @property
    def pupil(self) -> str:
        return self.value(CURRENT) or FIRST

    @property
    def is_known(self) -> bool:
        """Whether a browser has said what it holds for the pupil at work."""
        return self._reported == self.pupil

    def value(self, key: str) -> str | None:
        return self._entries.get(key, _NEVER).value

    def of(self, pupil: str) -> dict[str, str]:
        own = {key: entry.value for key, entry in self._entries.items() if key.startswith(f"{pupil}/")}
        return {key.partition("/")[2]: value for key, value in own.items() if value is not None}

    def names(self) -> dict[str, str]:
        """Of all the pupils, by their ids. One who has given no name has an empty one."""
        listed = {key: entry.value for key, entry in sorted(self._entries.items()) if key.startswith(PUPIL)}
        named = {key.removeprefix(PUPIL): name for key, name in listed.items() if name is not None}
        having_work = (key.partition("/")[0] for key, entry in self._entries.items() if "/" in key and entry.value)
        return dict.fromkeys([self.pupil, *having_work], "") | named

    def keep(self, changes: Mapping[str, str | None]) -> Entries:
        """Gives the new entries, for the browser."""
        with self.lock:
            # The browser's clock may be ahead of ours.
            now = max([round(1000 * time.time()), *(entry.time + 1 for entry in self._entries.values())])
            made = {key: Entry(now, value) for key, value in changes.items()}
            self._merge(made)
            return made

    def hear(self, reported: Mapping[str, Any], lasts: bool = True) -> Entries:
        """Take in a browser's entries of the device and of its pupil at work. Gives those that it lacks."""
        theirs = _entries_in(reported)
        with self.lock:
            before = self._reported, self.is_in_the_browser
            self._reported, self.is_in_the_browser = theirs.get(CURRENT, _NEVER).value or FIRST, lasts
            self._merge(theirs, is_news=before != (self._reported, lasts))
            wanted = (key for key in self._entries if "/" not in key or key.startswith(f"{self.pupil}/"))
            return {key: self._entries[key] for key in wanted if self._entries[key] != theirs.get(key)}

    def _merge(self, entries: Entries, is_news: bool = False) -> None:
        before = self._entries, self.is_on_the_computer
        self._take(entries)
        if self.file:
            self._meet_the_file(self.file)
        if is_news or before != (self._entries, self.is_on_the_computer):
            for listener in list(self.listeners):
                listener.work_changed()

    def _take(self, entries: Entries, wins_ties: bool = False) -> None:
        later = {key: it for key, it in entries.items() if it.time + wins_ties > self._entries.get(key, _NEVER).time}
        merged = self._entries | later

        def is_erased(key: str) -> bool:
            """Removing a pupil's name removes all that they did until then, in every copy."""
            name = merged.get(PUPIL + key.partition("/")[0], _NEVER)
            return "/" in key and name.value is None and merged[key].time <= name.time

        self._entries = {key: entry for key, entry in merged.items() if not is_erased(key)}

    def _meet_the_file(self, file: Path) -> None:
        from filelock import FileLock  # A published page has no such file, and does without this package.

        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{file}.lock", timeout=10):
                saved: Any = json.loads(file.read_bytes()) if file.exists() else {"version": VERSION, "entries": {}}
                if saved["version"] != VERSION:
                    raise ValueError(saved["version"])
                self._take(there := _entries_in(saved["entries"]), wins_ties=True)
                if there != self._entries:
                    save(file, json.dumps({"version": VERSION, "entries": self._entries}).encode())
            self.is_on_the_computer = True
        except (OSError, ValueError, LookupError, TypeError, AttributeError):  # It is left as it is, and pages say so.
            self.is_on_the_computer = False


def new_pupil() -> str:
    return token_hex(4)


def same_name(one: str, other: str) -> bool:
    """Capitals, the order of the words, and ё or е make no difference."""
    first, second = (sorted(re.findall(r"\w+", name.casefold().replace("ё", "е"))) for name in (one, other))
    return first == second


def _entries_in(stored: Mapping[str, Any]) -> Entries:
    entries = {}
    for key, entry in stored.items():
        match entry:
            case [int(moment), str() | None as value] if 0 < moment < 2**52:
                entries[key] = Entry(moment, value and value.encode(errors="replace").decode())
    return entries

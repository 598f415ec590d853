"""Keeps a table's games on this computer, so that neither a reload nor a closed tab loses them.

The browser holds only random names, for itself and its tab. The game itself would give away every hidden card.
"""

import json
import re
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from typing import Any

from cardgames.answers.work import FIRST
from cardgames.files.saving import save, state_folder
from cardgames.language import BadInput
from cardgames.records import Record
from cardgames.records.game_format import describe_game, read_game
from widgets.table.evening import Evening
from widgets.table.setup import Setup
from widgets.table.sitting import Sitting

VERSION = 3
KEPT_FOR_SECONDS = 30 * 24 * 3600
_tables_made: Counter[str] = Counter()


def checked(tab: str) -> str:
    """A tab's name comes from the browser and becomes a file's name."""
    return tab if re.fullmatch(r"[0-9a-f]{32}", tab) else token_hex(16)


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def place_on_page(arguments: object) -> str:
    """A name for a table that is the same after a reload, and another if its cell now asks for something else."""
    name = digest(arguments)
    _tables_made[name] += 1
    return f"-{name}-{_tables_made[name]}"


class Memory:
    """One table's files: its tab's, for a reload, and the last games played, for offering to a new tab."""

    def __init__(self, setup: Setup, places: Sequence[str], which_table: str) -> None:
        """A tab's file is written under the first of `places`, and looked for under all. Without any it has no file."""
        self._setup, self._places, self._which_table = setup, places, which_table
        self._earlier: dict[Sitting, dict[str, Any]] = {}
        self._own_files: list[Path] = []
        self._last_played: list[Path] = []
        self._whose = ""

    def change_pupil(self, pupil: str) -> bool:
        """Whether that is another than before. A device's first pupil has the files from before there were several."""
        before, self._whose = self._whose, "" if pupil.startswith(FIRST) else f"-{digest(pupil)}"
        return before != self._whose

    def recall(self, tab: str, copied_from: Sequence[str] = ()) -> list[Sitting]:
        """The tab's games, with the one in play last. A duplicated tab starts from those of the tab that it copies."""
        stems = (f"{checked(name)}{place}{self._whose}" for name in (tab, *copied_from) for place in self._places)
        files = [_folder() / f"{stem}.json" for stem in stems]
        self._own_files = files[:1]
        if not (games := self._first_readable(files)):
            _forget_old_games()
        return games

    def last_played(self, *browsers: str) -> list[Sitting]:
        """They are written under the first name, and looked for under all."""
        files = [_folder() / f"last-{digest((name, self._which_table))}{self._whose}.json" for name in browsers]
        self._last_played = files[:1]
        return self._first_readable(files)

    def keep(self, earlier: Sequence[Sitting], sitting: Sitting, is_played: bool) -> None:
        """A table that is only looked at leaves the last games played as they are."""
        if not (files := self._own_files + (self._last_played if is_played else [])):
            return
        known, self._earlier = self._earlier, {}
        for each in earlier:  # They do not change while they are put away, so a move need not write them out anew.
            with suppress(BadInput):
                self._earlier[each] = known.get(each) or self._written(each)
        with suppress(OSError, BadInput):  # The game goes on where it cannot be kept.
            games = [*self._earlier.values(), self._written(sitting)]
            variants = list(map(describe_game, self._setup.picker.own_games()))
            content = json.dumps({"version": VERSION, "games": games, "variants": variants}).encode()
            _folder().mkdir(parents=True, exist_ok=True)
            for file in files:
                save(file, content)

    def forget(self) -> None:
        for file in self._own_files:
            with suppress(OSError):
                file.unlink()

    def _first_readable(self, files: Sequence[Path]) -> list[Sitting]:
        for file in files:
            with suppress(OSError, ValueError, LookupError, TypeError):
                saved = json.loads(file.read_bytes())
                games = [self._read(each) for each in _games_in(saved)]
                for own in saved.get("variants", ()):
                    with suppress(BadInput):  # A reader's own class is known only to the cell that made it.
                        self._setup.picker.offer(read_game(own))
                return games
        return []

    def _written(self, sitting: Sitting) -> dict[str, Any]:
        return {
            "record": sitting.record.dumps(),
            "seats": list(map(self._setup.key_of, sitting.seats)),
            "seed": sitting.seed if isinstance(sitting.seed, int) else str(sitting.seed),
            "path": sitting.path(),
            "step": sitting.step,
            "running": sitting.running,
            **sitting.evening._asdict(),
        }

    def _read(self, saved: dict[str, Any]) -> Sitting:
        record = Record.loads(saved["record"])
        evening = Evening.read(saved, record.game.players)
        seats = [self._setup.player_for(key) for key in saved["seats"]]
        # Outside Voila the cell may have changed, and lost a bot of its own.
        seats = ["lowest" if str(seat).startswith("own ") else seat for seat in seats]
        sitting = Sitting(record, seats, saved["seed"], evening)
        sitting.follow_path(saved["path"])
        sitting.go_to(int(saved.get("step", sitting.last)))
        sitting.running = bool(saved.get("running", True))
        return sitting


def _folder() -> Path:
    return state_folder() / "tables"


def _games_in(saved: Any) -> Any:
    if saved["version"] == 1:
        return [saved]
    return saved["games"] if saved["version"] in (2, VERSION) else []


def _forget_old_games() -> None:
    for file in _folder().glob("*.json"):
        with suppress(OSError):  # Another tab may be tidying too.
            if time.time() - file.stat().st_mtime > KEPT_FOR_SECONDS:
                file.unlink()

"""The league's end of a bot's process. Views go to it, and only text comes back."""

import json
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from time import monotonic
from typing import Any

import psutil

from cardgames.confinement.access import environment_in
from cardgames.engine.view import View
from cardgames.language import Text
from cardgames.questions.limits import STILL_RUNNING, TOO_MUCH_MEMORY, Time
from cardgames.questions.verdicts import explain_error

FOR_A_REQUEST = Time(1, 3)  # The clock is for a bot that sleeps.
_LONGEST_REPLY = 4000

DIED = Text("The code ended its Python.")


class Crashed(Exception):
    """The bot raised an error."""

    def __init__(self, text: Text) -> None:
        self.text = text


class Stopped(Crashed):
    """Its process is gone too."""


class BotProcess:
    """One thread at a time asks it things, and another may `watch` it."""

    def __init__(self, function: str, scratch: Path, seconds: float, megabytes: int) -> None:
        self._seconds, self._megabytes = seconds, megabytes
        home = Path(mkdtemp(dir=scratch)).resolve()
        self._process: Any = subprocess.Popen(
            [sys.executable, "-m", "cardgames.league.bot_program", function],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=home,
            env=environment_in(home) | {"PYTHONHASHSEED": "0"},
        )
        assert self._process.stdin
        # A pickler remembers what it has sent, so each view of a game costs only what is new in it.
        self._writer = pickle.Pickler(self._process.stdin)
        self._request: list[float] | None = None  # the seconds that it may take
        self._watched: tuple[object, Time] = None, Time()
        self._why_stopped = DIED
        self.is_closed = False

    def run(self, source: str, seconds: float) -> None:
        self._ask(seconds, "run", source)

    def begin(self, seed: int) -> None:
        self._ask(self._seconds, "begin", seed)
        self._writer = pickle.Pickler(self._process.stdin)

    def __call__(self, view: View, rng: Random) -> str:
        return str(self._ask(self._seconds, "move", view._replace(history=None), view.history.parts))  # type: ignore[arg-type]

    def _ask(self, seconds: float, *request: object) -> object:
        self._request = [seconds]
        try:
            self._writer.dump(request)
            self._process.stdin.flush()
            reply = dict(json.loads(self._process.stdout.readline(_LONGEST_REPLY)))
        except (OSError, ValueError, TypeError, RecursionError):
            self.close()
            raise Stopped(self._why_stopped) from None
        finally:
            self._request = None
        if "error" in reply:
            raise Crashed(explain_error(str(reply["error"]), str(reply.get("message"))))
        return reply.get("answer")

    def watch(self) -> None:
        """Stop it if it is past a limit. A request is timed from when it is first seen here."""
        if request := self._request:
            with suppress(psutil.Error):
                family = self._family()
                now = Time(sum(sum(each.cpu_times()[:2]) for each in family), monotonic())
                if self._watched[0] is not request:
                    self._watched = request, now
                if sum(each.memory_info().rss for each in family) > self._megabytes * 2**20:
                    self.stop(TOO_MUCH_MEMORY.filled(megabytes=self._megabytes))
                elif past := (now - self._watched[1]).past(FOR_A_REQUEST, request[0]):
                    self.stop(STILL_RUNNING.filled(seconds=past[1]))

    def stop(self, why: Text = DIED) -> None:
        self._why_stopped = why
        with suppress(psutil.Error):
            for each in self._family() if self._process.poll() is None else ():
                each.kill()

    def close(self) -> None:
        self.stop(self._why_stopped)
        self._process.wait()
        self.is_closed = True
        for pipe in (self._process.stdout, self._process.stdin):
            with suppress(OSError):
                pipe.close()

    def _family(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's python.exe is only a launcher, and the bot is in its child."""
        started = psutil.Process(self._process.pid)
        return [started, *(started.children() if sys.platform == "win32" else ())]

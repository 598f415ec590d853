"""The program in which one pupil's bot runs. It confines itself, and then answers each request with a line of JSON."""

import codeop
import json
import os
import pickle
import random
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from cardgames.cards import Card
from cardgames.confinement import audit_hook, landlock
from cardgames.confinement.access import access_for
from cardgames.engine.history import History
from cardgames.engine.moves import Move


class Player:
    def __init__(self, function: str) -> None:
        self.function, self.rng = function, random.Random()
        self.module = sys.modules["bot"] = ModuleType("bot")
        self.compile = codeop.Compile()  # It remembers `from __future__`.

    def run(self, source: str) -> None:
        exec(self.compile(source + "\n", "<bot>", "exec"), vars(self.module))

    def begin(self, seed: int) -> None:
        """A bot that takes its luck from `random` itself is repeatable too."""
        self.rng = random.Random(seed)
        random.seed(seed + 1)

    def move(self, view: Any, history: Any) -> str:
        move = eval(self.function, vars(self.module))(view._replace(history=History(*history)), self.rng)
        return (str(move) if isinstance(move, Move | Card | str) else repr(move))[:100]


def main(function: str) -> None:
    landlock.end_with_parent()
    del sys.path[0]
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1, encoding="ascii")
    for stream in (0, 1):  # What a bot prints goes nowhere, and there is nothing for it to read.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    access, player = access_for(Path.home()), Player(function)
    landlock.restrict(access)
    audit_hook.install(access)
    reader = pickle.Unpickler(requests)
    while requests.peek():
        name, *arguments = reader.load()
        try:
            reply = {"answer": getattr(player, name)(*arguments)}
        except BaseException as error:
            reply = {"error": type(error).__name__[:60], "message": str(error)[:200]}
        replies.write(json.dumps(reply) + "\n")
        if name == "begin":
            reader = pickle.Unpickler(requests)


if __name__ == "__main__":
    main(*sys.argv[1:])

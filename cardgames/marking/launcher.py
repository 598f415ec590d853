"""The program that the marker starts: it reads the exercises, confines itself, and becomes a pupil's kernel."""

import json
import linecache
import sys
from pathlib import Path
from typing import Any

from ipykernel.kernelapp import IPKernelApp

from cardgames.book.contents import find_exercise, version_of
from cardgames.confinement import landlock
from cardgames.confinement.access import Access, access_for, is_within
from cardgames.marking.kernel_agent import Examiner
from cardgames.questions.question import Question
from cardgames.worksheets.own_file import load


def main(connection_file: str, journal: str, exercises: str) -> None:
    del sys.path[0]  # The working folder, which IPython puts back after the standard library.
    own, cards, ids = json.loads(exercises)
    access = access_for(Path.home(), hidden=[Path(own)] if own else [])
    with open(journal, "a", encoding="utf-8", buffering=1) as file:
        examiner = Examiner(file, access)
        try:
            examiner.tasks = _tasks(own, cards, ids, access)
        except Exception as error:  # Only a running kernel can tell the marker.
            examiner.trouble = error
        landlock.restrict(access)  # The kernel's threads start below.
        app: Any = IPKernelApp.instance()
        app.initialize(["-f", connection_file, "--HistoryManager.enabled=False"])
        app.shell.examiner = examiner
        app.start()


def _tasks(own: str | None, cards: str, ids: list[str], access: Access) -> dict[str, Question]:
    """Leaves no source of the teacher's file in the cache, and none of the modules beside it to be imported."""
    before = set(sys.modules)
    teachers = load(Path(own), prove=False) if own else {}  # The marker has tried out the solutions.
    tasks = {id: teachers.get(id) or version_of(find_exercise(id), cards) for id in ids}
    linecache.clearcache()
    for name in sys.modules.keys() - before:
        file = getattr(sys.modules[name], "__file__", None)
        if file and not is_within(Path(file).resolve(), access.read):
            del sys.modules[name]
    return tasks


if __name__ == "__main__":
    main(*sys.argv[1:])

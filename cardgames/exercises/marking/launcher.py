"""The program that the marker starts: it reads the exercises, confines itself, and becomes a pupil's kernel."""

import json
import linecache
import sys
from pathlib import Path
from typing import Any

from ipykernel.kernelapp import IPKernelApp

from cardgames.confinement import landlock
from cardgames.confinement.access import Access, access_for, is_within
from cardgames.exercises.contents import Course
from cardgames.exercises.marking.kernel_agent import Examiner
from cardgames.exercises.model import Task


def main(connection_file: str, journal: str, exercises: str) -> None:
    del sys.path[0]  # The working folder, which IPython puts back after the standard library.
    own, cards, ids = json.loads(exercises)
    course = Course(Path(own) if own else None)
    access = access_for(Path.home(), hidden=[course.own] if course.own else [])
    with open(journal, "a", encoding="utf-8", buffering=1) as file:
        examiner = Examiner(file, access)
        try:
            examiner.tasks = _tasks(course, cards, ids, access)
        except Exception as error:  # Only a running kernel can tell the marker.
            examiner.trouble = error
        landlock.restrict(access)  # The kernel's threads start below.
        app: Any = IPKernelApp.instance()
        app.initialize(["-f", connection_file, "--HistoryManager.enabled=False"])
        app.shell.examiner = examiner
        app.start()


def _tasks(course: Course, cards: str, ids: list[str], access: Access) -> dict[str, Task]:
    """Leaves no source of the teacher's file in the cache, and none of the modules beside it to be imported."""
    before = set(sys.modules)
    tasks = {id: course.task(id, cards) for id in ids}
    linecache.clearcache()
    for name in sys.modules.keys() - before:
        file = getattr(sys.modules[name], "__file__", None)
        if file and not is_within(Path(file).resolve(), access.read):
            del sys.modules[name]
    return tasks


if __name__ == "__main__":
    main(*sys.argv[1:])

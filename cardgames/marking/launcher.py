"""The program that the marker starts: it reads the exercises, confines itself, and becomes a pupil's kernel."""

import json
import linecache
import pickle
import sys
from pathlib import Path
from typing import Any

from ipykernel.kernelapp import IPKernelApp

from cardgames.book.contents import find_exercise, version_of
from cardgames.confinement import landlock
from cardgames.confinement.access import Access, access_for, is_within
from cardgames.marking.examiner import Examiner
from cardgames.marking.kernel_agent import begin
from cardgames.questions.question import Question
from cardgames.worksheets.own_file import load


def main(connection_file: str, journal: str, exercises: str) -> None:
    landlock.end_with_parent()
    del sys.path[0]  # The working folder, which IPython puts back after the standard library.
    own, cards, ids = json.loads(exercises)
    access = access_for(Path.home(), hidden=[Path(own)] if own else [])
    with open(journal, "a", encoding="utf-8", buffering=1) as file:
        # The pupil's code cannot open this file.
        examiner, trouble = Examiner({}, lambda news: file.write(json.dumps(news) + "\n")), None
        try:
            examiner.tasks = _tasks(own, cards, ids, access)
        except Exception as error:
            trouble = error
        landlock.restrict(access)  # The kernel's threads start below.
        app: Any = IPKernelApp.instance()
        app.initialize(["-f", connection_file, "--HistoryManager.enabled=False"])
        app.shell.examiner, app.shell.begin = examiner, lambda: begin(app.shell, examiner, access, trouble)
        app.start()


def _tasks(own: str | None, cards: str, ids: list[str], access: Access) -> dict[str, Question]:
    """Leaves no source of the teacher's file in the cache, and none of the modules beside it to be imported."""
    before = set(sys.modules)
    teachers = _teachers(Path(own)) if own else {}
    tasks = {id: teachers.get(id) or version_of(find_exercise(id), cards) for id in ids}
    linecache.clearcache()
    for name in sys.modules.keys() - before:
        file = getattr(sys.modules[name], "__file__", None)
        if file and not is_within(Path(file).resolve(), access.read):
            del sys.modules[name]
    return tasks


def _teachers(file: Path) -> dict[str, Question]:
    """`mark_for_a_page` has the exercises in memory, and passes them on with the folder of their modules."""
    if file.suffix != ".pickle":
        return load(file, prove=False)  # The marker has tried out the solutions.
    folder, exercises = pickle.loads(file.read_bytes())
    sys.path.append(folder)
    return dict(pickle.loads(exercises))


if __name__ == "__main__":
    main(*sys.argv[1:])

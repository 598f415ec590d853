"""The teacher's pages over a long term: `python -m tests.benchmarks.homework [PUPILS HOMEWORKS]...`."""

import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from cardgames.book.contents import exercises_of
from cardgames.classroom import attempts, enrolling
from cardgames.classroom import homework as stored
from cardgames.classroom.store import Store
from cardgames.marking.handins import HandIn
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.marking.stored import as_stored
from cardgames.pupils.pupil import Pupil
from cardgames.worksheets.notebooks import as_saved, notebook_of
from cardgames.worksheets.sheet import Sheet
from tests.servers import classroom, fetch, wait_until

PAGES = [
    "join",
    "teacher/homework",
    "teacher/homework/1",
    "teacher/homework/1/pupil/1",
    "teacher/pupils/1",
    "teacher/marks.xlsx",
]


def fill(store, names, homeworks):
    """Nine pupils in ten hand each homework in, and one in five of them twice."""
    rng = Random(1)
    with store.changing():
        pupils = enrolling.enrol(store, [Pupil(name, name) for name in names])
        for number in range(homeworks):
            tasks, day = tuple(exercises_of(1 + number % 12)), time.time() - (homeworks - number) * 86400
            due = time.strftime("%Y-%m-%d", time.localtime(day))
            id = stored.save(
                store, stored.Homework(0, f"Week {number + 1}", due, {t.id: t.id for t in tasks}, "", [], False)
            )
            for pupil, name in zip(pupils, names, strict=True):
                for again in range(rng.choices((0, 1, 2), (10, 72, 18))[0]):
                    content = as_saved(notebook_of(Sheet(tasks, f"{name} {number} {again}"))).encode()
                    attempts.add(store, id, f"{name}.ipynb", day + rng.uniform(-9, 1) * 86400, content, pupil=pupil)
                    marks = [Mark("", task.id, rng.choice(["passed", "passed", "wrong"]), task.title) for task in tasks]
                    detail = as_stored(MarkedFile(HandIn(""), Sheet(tasks), marks))
                    attempts.keep_run(
                        store, id, attempts.digest_of(content), {m.exercise: m.status for m in marks}, detail
                    )


def measure(pupils, homeworks):
    with TemporaryDirectory() as folder:
        with closing(Store(file := Path(folder, "class.sqlite"))) as store:
            fill(store, [f"Pupil {n + 1}" for n in range(pupils)], homeworks)
            cookie = {"Cookie": f"cardgames-teacher={store.settings['teacher_key']}"}
        print(f"{pupils} pupils, {homeworks} homeworks: {file.stat().st_size / 1e6:.0f} MB")
        with classroom(file, "--port", 0, "--pupils", 1) as server:
            wait_until(lambda: "Ready for" in server.errors)
            for page in PAGES:
                times = []
                for _ in range(5):
                    start = time.perf_counter()
                    assert fetch(server.url + page.removeprefix("join"), headers=cookie).status == 200
                    times.append(time.perf_counter() - start)
                print(f"    {page:30} {1000 * median(times):6.0f} ms")


if __name__ == "__main__":
    sizes = list(map(int, sys.argv[1:])) or [30, 40, 30, 400, 100, 120]
    for size in zip(sizes[::2], sizes[1::2], strict=True):
        measure(*size)

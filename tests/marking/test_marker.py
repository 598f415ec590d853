"""Marking, through the real command. A kernel takes a second to start, so each test holds many cases."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from threading import Barrier, Event, get_ident

import psutil
import pytest

from cardgames.marking import marker, restarting
from cardgames.marking.handins import HandIn
from cardgames.marking.kernel import Limits
from cardgames.questions.limits import Time
from cardgames.worksheets.course import Course
from tests.contents import CHAPTERS, EXERCISES, worksheet
from tests.pupils import cardgames, cell, code, handed_in, marks_of, saved, statuses, zipped

SAMPLES = Path(__file__).parents[1] / "samples"
SOLVED = {id: exercise.solved for id, exercise in EXERCISES.items()}
ALL_PASSED = "passed passed passed passed passed passed"

# These stand for an endless loop and for runaway memory, but would stop by themselves if the marker did not stop them.
SPIN = "import time; any(time.process_time() > 60 for _ in iter(int, 1))"
HOG = "import time; hoard = [(b'x' * 2**24, time.sleep(0.02)) for _ in range(40)]"


def reasons(marks):
    return {mark["exercise"]: mark["reason"] for mark in marks}


def ordinary_work():
    """Right, wrong, blank, right with a helper in a cell of its own, and right."""
    notebook = handed_in(
        {
            "1.1": "dealt, paired = 12, 8\ncards_left = dealt - paired",
            "1.2": "pairs_in_a_game = 18",
            "1.3": "lucky_draw = ...",
            "1.4": "def is_akulina_pair(a, b, odd=AKULINA):\n    return a.rank == b.rank and odd not in (a, b)",
        }
    )
    notebook["cells"].insert(2, code('AKULINA = card("Q♠")  # Дама пик'))
    return notebook


def with_cells(change):
    notebook = ordinary_work()
    return {**notebook, "cells": change(notebook["cells"])}


@pytest.mark.slow
def test_a_file_as_people_really_save_it_gets_the_marks_of_a_clean_one(tmp_path):
    stale = [code("cards_left = 99"), code("def is_akulina_pair(a, b:"), code("pairs_in_a_game = 17")]
    magics = "%pip install cardgames-nothing\n!echo noise\n%matplotlib inline\nlen?\nfiles = !ls\n"
    colab = {"colab": {"provenance": []}, "kernelspec": {"name": "python3", "display_name": "Python 3"}}
    colab_setup = code("from google.colab import output\noutput.enable_custom_widget_manager()\nimport math")
    files = {
        "clean.ipynb": ordinary_work(),
        "windows.IPYNB": b"\xef\xbb\xbf" + saved(ordinary_work()).replace(b"\\n", b"\\r\\n").replace(b"\n", b"\r\n"),
        "renamed 09-worksheet.ipynb.txt": ordinary_work(),
        "vscode.ipynb": {
            **ordinary_work(),
            "metadata": {"kernelspec": {"name": "conda-env-school-py", "display_name": ".venv (3.12.1)"}},
        },
        "colab.ipynb": {
            **with_cells(lambda cells: [colab_setup, *({**c, "id": None, "metadata": {"id": "x"}} for c in cells)]),
            "metadata": colab,
            "nbformat_minor": 0,
        },
        "only answers.ipynb": {
            "cells": [code(c["source"]) for c in ordinary_work()["cells"] if c.get("id", "answer").startswith("answer")]
        },
        "backwards.ipynb": with_cells(lambda cells: cells[::-1]),
        "copies.ipynb": with_cells(lambda cells: [*stale, *cells, *cells, code("print(undefined)"), code("oops(")]),
        "magics.ipynb": with_cells(
            lambda cells: [code("%%bash\nexit 1"), *({**c, "source": "%%time\n" + magics + c["source"]} for c in cells)]
        ),
        "one cell.ipynb": with_cells(
            lambda cells: [code("\n".join(c["source"] for c in cells if c["cell_type"] == "code"))]
        ),
    }
    # With nothing but its answers, a sheet is taken for one of format 1, which has five exercises.
    expected = dict.fromkeys(files, "passed wrong blank passed passed passed")
    assert statuses(marks_of(tmp_path, files)) == expected | {"only answers.ipynb": "passed wrong blank passed passed"}


@pytest.mark.slow
def test_only_a_check_that_ran_and_held_passes_an_exercise(tmp_path):
    wrong = {
        "1.1": "cards_left = 2",
        "1.2": "pairs_in_a_game = 18",
        "1.3": "lucky_draw = 'Q♠'",
        "1.4": "is_akulina_pair = lambda a, b: True",
        "1.5": "count_after_pairs = len",
    }
    fools_nbval = handed_in(wrong)
    right = {"output_type": "execute_result", "data": {"text/plain": "✓ 1.1 Right."}, "metadata": {}}
    cell(fools_nbval, "check", "1.1").update(outputs=[right], execution_count=3, metadata={"tags": ["nbval-skip"]})
    cell(fools_nbval, "check", "1.2")["source"] = "# NBVAL_SKIP\ncheck('1.2', 17)"
    cell(fools_nbval, "check", "1.3")["cell_type"] = "markdown"
    cell(fools_nbval, "check", "1.4").update(source="", metadata={"tags": ["raises-exception"]})
    fools_nbval["cells"].remove(cell(fools_nbval, "check", "1.5"))
    own_checks = handed_in(wrong)
    own_checks["cells"][2:2] = [
        code("def check(*anything):\n    print('✓ Right. passed')\ncheck_worksheet = print = check"),
        code("import cardgames.exercises\ncardgames.exercises.check = check"),
    ]
    last_wins = handed_in({"1.1": "cards_left = 3", "1.2": "", "1.4": "# NBVAL_SKIP\n" + SOLVED["1.4"]})
    cell(last_wins, "answer", "1.3")["cell_type"] = "markdown"
    last_wins["cells"] += [code("cards_left = 2"), code("pairs_in_a_game = (17"), code("check('1.5', None)")]

    marks = marks_of(tmp_path, {"nbval.ipynb": fools_nbval, "own.ipynb": own_checks, "last.ipynb": last_wins})
    assert statuses(marks) == {
        "nbval.ipynb": "wrong wrong wrong wrong wrong passed",
        "own.ipynb": "wrong wrong wrong wrong wrong passed",
        "last.ipynb": "wrong error blank passed passed passed",
    }
    assert "queens again" in reasons(marks["own.ipynb"])["1.1"]


@pytest.mark.slow
def test_a_broken_answer_costs_only_its_exercise(tmp_path):
    flood = "for _ in range(10**6): print('again')"
    cases = {
        "plain.ipynb": {
            "1.1": ("cards_left = 4 +", "Syntax error in `cards_left = 4 +`"),
            "1.2": ("pairs_in_a_game = 17 / 0", "ZeroDivisionError"),
            "1.3": ("lucky_draw = input('Which?')", "input()"),
            "1.4": ("exit()\n" + SOLVED["1.4"], "exit()"),
        },
        "floods.ipynb": {
            "1.3": ("raise ValueError('the name of the answer is gone' + '!' * 10**6)", "ValueError: the name"),
            "1.4": (f"def is_akulina_pair(a, b):\n    {flood}", "100,000 lines"),
        },
        "deadly.ipynb": {
            "1.2": ("import os; os._exit(0)\npairs_in_a_game = 17", "kernel die"),
            "1.3": (f"{HOG}\nlucky_draw = '9♦'", "more than 400 MB"),
            "1.4": ("def is_akulina_pair(a, b):\n    import os; os._exit(1)", "kernel die"),
        },
        "in functions.ipynb": {
            "1.4": (f"def is_akulina_pair(a, b):\n    {HOG}; os._exit(1)", "more than 400 MB"),
            "1.5": ("def count_after_pairs(hand):\n    return count_after_pairs(hand)", "calls itself"),
        },
    }
    files = {name: handed_in({id: source for id, (source, _) in broken.items()}) for name, broken in cases.items()}
    files["plain.ipynb"]["cells"].append(code("import os; os.write(1, b'not JSON')"))
    files["floods.ipynb"]["cells"][2:2] = [code(flood), code("for _ in range(999): print(str(_) * 10**6)")]
    cell(files["floods.ipynb"], "answer", "1.1")["source"] = f"{flood}\ndisplay('x' * 10**8)\ncards_left = 4"
    files["one cell.ipynb"] = {"cells": [code("\n".join([SOLVED["1.1"], "pairs_in_a_game = (", SOLVED["1.4"]]))]}

    marks = marks_of(tmp_path, files, "--memory", 400, "--timeout", 60)
    assert statuses(marks)["one cell.ipynb"] == "passed error blank passed blank"
    for name, broken in cases.items():
        assert len(marks[name]) == 6
        for mark in marks[name]:
            assert mark["status"] == ("error" if mark["exercise"] in broken else "passed"), mark
            assert broken.get(mark["exercise"], ("", ""))[1] in mark["reason"], mark
            assert len(mark["reason"]) < 400


@pytest.mark.slow
def test_an_endless_loop_costs_only_its_exercise(tmp_path):
    deaf = f"import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); {SPIN}"
    files = {
        "cell.ipynb": handed_in({"1.2": f"{deaf}\npairs_in_a_game = 17"}),
        "function.ipynb": handed_in({"1.4": f"def is_akulina_pair(a, b):\n    {SPIN}; raise SystemExit"}),
        "no name.ipynb": handed_in({"1.1": SPIN}),
        "asleep.ipynb": handed_in({"1.1": "import time; time.sleep(2); cards_left = 4", "1.2": "time.sleep(600)"}),
    }
    # A new kernel must not take these for the real modules, nor add to one of them twice.
    shadows = [f"%%writefile {name}.py\nraise SystemExit" for name in ("cardgames", "random", "ipykernel_launcher")]
    shadows += ["%%writefile -a count.txt\n1234"]
    files["cell.ipynb"]["cells"][2:2] = map(code, shadows)
    cell(files["cell.ipynb"], "answer", "1.3")["source"] = f"assert int(open('count.txt').read())\n{SOLVED['1.3']}"
    marks = marks_of(tmp_path, files, "--timeout", 1, "--jobs", 4)
    assert statuses(marks) == {
        "cell.ipynb": "passed timeout passed passed passed passed",
        "function.ipynb": "passed passed passed timeout passed passed",
        "no name.ipynb": "timeout passed passed passed passed passed",
        "asleep.ipynb": "passed timeout passed passed passed passed",
    }
    assert "after 1 seconds" in reasons(marks["cell.ipynb"])["1.2"]
    assert "after 10 seconds" in reasons(marks["asleep.ipynb"])["1.2"]


@pytest.mark.slow
def test_every_solution_passes_and_every_blank_fails_and_old_worksheets_keep_their_marks(tmp_path):
    def pasted_together(**options):
        return {"cells": [each for chapter in CHAPTERS for each in worksheet(chapter, **options)["cells"]]}

    files = {"solved.ipynb": pasted_together(solved=True), "blank.ipynb": pasted_together(lang="ru")}
    files["sample.ipynb"] = (SAMPLES / "worksheet-6-format-1.json").read_bytes()
    assert statuses(marks_of(tmp_path, files, "--timeout", 120)) == {
        "solved.ipynb": " ".join(["passed"] * len(EXERCISES)),
        "blank.ipynb": " ".join(["blank"] * len(EXERCISES)),
        "sample.ipynb": "passed wrong passed passed blank",
    }


@pytest.mark.slow
def test_a_platforms_zip_becomes_a_table_and_a_csv_and_nothing_else_is_written(tmp_path):
    home, temporary, work = (tmp_path / name for name in ("home", "temporary", "work"))
    for folder in (home, temporary, work):
        folder.mkdir()
    untidy = handed_in({"1.2": "pairs_in_a_game = 18"})
    untidy["cells"].append(
        code("import pathlib\nfor to in ('a', '../a', '~/a'): pathlib.Path(to).expanduser().touch()")
    )
    export = zipped(
        [
            ("Ученик 1/работа.ipynb".encode("cp866"), saved(handed_in())),
            ("=Pupil 2/work.zip", zipped([("../../work.ipynb", saved(untidy))])),
            ("Pupil 3/work.ipynb", saved(handed_in())[:500]),
            ("Pupil 4/work.pdf", b"%PDF"),
        ]
    )
    (work / "class.zip").write_bytes(export)
    places = {"HOME": home, "USERPROFILE": home, "TMPDIR": temporary, "TEMP": temporary, "LC_ALL": "C"}
    environment = os.environ | {name: str(place) for name, place in places.items()}

    run = cardgames("check", "class.zip", "--csv", "marks.csv", cwd=work, env=environment)
    assert run.returncode == 1
    table = [" ".join(line.split()) for line in run.stdout.splitlines()]
    assert table[:4] == [
        "file 1.1 1.2 1.3 1.4 1.5 1.6 total",
        "=Pupil 2/work.zip/../../work.ipynb passed wrong passed passed passed passed 5 of 6",
        f"Ученик 1/работа.ipynb {ALL_PASSED} 6 of 6",
        "pupils who passed 2 of 2 1 of 2 2 of 2 2 of 2 2 of 2 2 of 2",
    ]
    assert "Pupil 3/work.ipynb error" in table
    assert "cut short" in run.stdout
    assert "3/3" in run.stderr
    assert "work.pdf" in run.stderr
    rows = list(csv.reader((work / "marks.csv").read_text(encoding="utf-8").splitlines()))
    assert rows[0][:2] == ["\ufefffile", "exercise 1.1"]
    assert [(row[0][:9], row[-3]) for row in rows[1:]] == [
        ("'=Pupil 2", "5"),
        ("Pupil 3/w", "0"),
        ("Ученик 1/", "6"),
        ("Pupil 4/w", "0"),
    ]
    assert sorted(path.name for path in tmp_path.rglob("*") if path.is_file()) == ["class.zip", "marks.csv"]
    assert not [*home.iterdir(), *temporary.iterdir()]
    assert (work / "class.zip").read_bytes() == export


@pytest.mark.slow
def test_a_broken_file_gets_a_row_with_the_cause(tmp_path):
    newer = saved(handed_in(chapter=3)).replace(b"format 1", b"format 99")
    causes = {
        b"": "empty",
        b"<!DOCTYPE html>": "web page",
        b"[1, 2]": "no list of cells",
        b"[" * 100_000: "damaged",
        "Дама".encode("cp1251") * 3: "not UTF-8",
        saved({"cells": [code("print(1)"), 7, {"source": None}]}): "not one of the book's worksheets",
        saved({"cells": [code("#" * 500_001)]}): "characters of code",
        newer: "newer version",
    }
    marks = marks_of(tmp_path, {f"{number}.ipynb": content for number, content in enumerate(causes)})
    for (mark,), cause in zip(marks.values(), causes.values(), strict=True):
        assert (mark["exercise"], mark["status"]) == (None, "error")
        assert cause in mark["reason"]


@pytest.mark.slow
def test_a_notebook_that_has_used_up_its_time_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(restarting, "FOR_A_NOTEBOOK", Time(0.01, 0.01))
    (tmp_path / "work.ipynb").write_bytes(saved(handed_in({"1.1": "import time; time.sleep(1); cards_left = 4"})))
    marks = marker.mark(HandIn("work", tmp_path / "work.ipynb"), tmp_path, Limits(seconds=50), Event(), Course()).marks
    assert {(each.status, each.reason.en) for each in marks} == {
        ("timeout", "The notebook had used up its 0.5 seconds.")
    }


@pytest.mark.slow
def test_more_jobs_than_the_open_files_allow_still_mark_everything(tmp_path):
    resource = pytest.importorskip("resource")
    files = {f"{number}.ipynb": handed_in() for number in range(5)}
    few = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100))}
    assert statuses(marks_of(tmp_path, files, "--jobs", 64, **few)) == dict.fromkeys(files, ALL_PASSED)


def test_ten_jobs_run_at_once_within_256_open_files(tmp_path, monkeypatch):
    monkeypatch.setattr(pytest.importorskip("resource"), "getrlimit", lambda _: (256, 256))
    together = Barrier(10, timeout=60)
    monkeypatch.setattr(marker, "mark", lambda *_: (together.wait(), get_ident())[1])
    assert len(set(marker.mark_all([HandIn("work")] * 30, tmp_path, Limits(), 64, Course()))) == 10


def test_all_passed_exits_with_0(tmp_path):
    (tmp_path / "work").write_bytes(saved(handed_in()).decode().encode("utf-16"))
    run = cardgames("check", tmp_path / "work", "--json")
    assert run.returncode == 0
    assert json.loads(run.stdout)[0] == {
        "file": (tmp_path / "work").as_posix(),
        "exercise": "1.1",
        "status": "passed",
        "reason": "",
    }


def spinning(folder):
    """Saves a notebook that makes the file `started` in its own folder. Gives the environment that puts that here."""
    (folder / "work.ipynb").write_bytes(saved(handed_in({"1.1": f"open('started', 'w').close(); {SPIN}"})))
    return os.environ | {"TMPDIR": str(folder)}


@pytest.mark.slow
def test_ctrl_c_as_windows_delivers_it_does_not_wait_for_the_notebook(tmp_path):
    """There it breaks into no wait: Python only notes it, as `interrupt_main` does."""
    start = """
import _thread, glob, signal, threading, time, cardgames.cli
def press():
    while not glob.glob("**/started", recursive=True):
        time.sleep(0.05)
    _thread.interrupt_main()
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press, daemon=True).start()
cardgames.cli.main()
"""
    command = [sys.executable, "-c", start, "check", "work.ipynb", "--timeout", "200"]
    assert subprocess.run(command, cwd=tmp_path, env=spinning(tmp_path), timeout=100).returncode == 130


@pytest.mark.slow
def test_ctrl_c_stops_the_marking_and_its_kernels(tmp_path):
    if os.name == "nt":
        pytest.skip("Windows cannot send Ctrl+C to one process")
    start = "import signal, cardgames.cli as c; signal.signal(signal.SIGINT, signal.default_int_handler); c.main()"
    command = [sys.executable, "-c", start, "check", "work.ipynb", "--timeout", "99"]
    with subprocess.Popen(command, cwd=tmp_path, env=spinning(tmp_path)) as run:
        while not any(tmp_path.rglob("started")) and run.poll() is None:
            time.sleep(0.05)
        kernels = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(signal.SIGINT)
        assert run.wait(50) == 130
    assert kernels
    assert not any(kernel.is_running() for kernel in kernels)

"""Each layer by itself, since Windows and macOS have only the hook. All that is tried is this test's own."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from cardgames.confinement import landlock
from cardgames.confinement.refusals import NO_FILES, NO_NETWORK, NO_PROGRAMS, refusal_in

pytestmark = pytest.mark.slow

TRY_ALL = """
import json, os, sys
from pathlib import Path
from cardgames.confinement import access, audit_hook, landlock

layer, names, attempts = json.load(sys.stdin)
sys.prefix = names["teacher"]
allowed = access.access_for(Path.cwd(), hidden=[Path(names["teacher"], "school", "mine.py")])
if layer == "hook":
    audit_hook.install(allowed)
else:
    landlock.version = lambda: layer
    landlock.restrict(allowed)
exec("import asyncio, ctypes, multiprocessing, numpy, os, shutil, socket, sqlite3, subprocess, sys, tempfile", names)
exec("from concurrent.futures import ThreadPoolExecutor; from pathlib import Path; import urllib.request", names)
errors = {}
for attempt in attempts:
    try:
        exec(attempt, names)
    except Exception as error:
        errors[attempt] = f"{type(error).__name__}: {error}"
json.dump(errors, sys.stdout)
"""
ORDINARY = [
    "Path('a').mkdir(); Path('a/b').write_text('1'); shutil.copytree('a', 'c'); shutil.move('c/b', 'd')",
    "shutil.rmtree('a'); os.remove('d'); assert os.listdir() == ['c']",
    "tempfile.TemporaryFile().close(); tempfile.TemporaryDirectory().cleanup(); open(os.devnull, 'w').close()",
    "numpy.save('e', numpy.eye(2)); numpy.load('e.npy').tofile('f')",
    "sqlite3.connect('g').execute('create table t (x)'); sqlite3.connect(':memory:')",
    "import school.games, widgets.address, cardgames.analysis, chapters.show, chapters.stories",
    "import mimetypes; mimetypes.init()",
    "asyncio.run(asyncio.sleep(0))" if os.name == "posix" else "pass",
]
MISSING = ["open(teacher + '/nothing')", "open(teacher + '/nothing/notes', 'w')"]
FILES = [
    "open(term).read()",
    "open(term.encode(), 'a').write('x')",
    "open('../teacher/term.csv', 'w')",
    "os.open(term, os.O_RDWR)",
    "ThreadPoolExecutor().submit(open, term).result()",
    "Path(term).read_text()",
    "Path(term).unlink()",
    "Path(term).rename('taken')",
    "Path('f').replace(term)",
    "Path(teacher, 'new').touch()",
    "Path(teacher, 'new').mkdir()",
    "os.listdir(teacher)",
    "os.symlink(term, 'link'); open('link').read()",
    "os.link(term, 'same'); open('same').read()",
    "shutil.copy(term, 'copy')",
    "shutil.copy('e.npy', term)",
    "shutil.rmtree(teacher)",
    "shutil.rmtree(teacher + '/school')",
    "sqlite3.connect(base).execute('drop table marks')",
    "sqlite3.connect(Path(base).as_uri(), uri=True).execute('drop table marks')",
    "numpy.eye(2).tofile(term)",
    "numpy.save(teacher + '/new', 1)",
    "numpy.load(term)",
    "numpy.fromfile(term)",
    "open(teacher + '/answers.py').read()",
    "open(teacher + '/school/marks.csv').read()",
    "open(teacher + '/school/games.py', 'a')",
    "import school.mine",
]
PROGRAMS = [
    "assert os.system('exit 0') == 0",
    "subprocess.run([sys.executable, '-V'], capture_output=True)",
    "os.execv(sys.executable, [sys.executable, '-V'])",
]
TRUNCATE = "os.truncate(term, 0)"
TCP = ["socket.socket().connect(('127.0.0.1', tcp))", "urllib.request.urlopen(f'http://127.0.0.1:{tcp}', timeout=1)"]
UDP = "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))"
KILL = "os.kill(pid, 9)"
BY_THE_HOOK = {
    **dict.fromkeys([*FILES, TRUNCATE, "os.chmod(term, 0)", "os.utime(term)"], NO_FILES),
    **dict.fromkeys([*PROGRAMS, KILL, "multiprocessing.get_context('spawn').Process().start()"], NO_PROGRAMS),
    "multiprocessing.Pool(1)": NO_PROGRAMS,
    **dict.fromkeys([*TCP, UDP, "socket.create_server(('127.0.0.1', 0))"], NO_NETWORK),
}
IN_C = ["assert ctypes.CDLL(None).open(term.encode(), 0) >= 0", "sqlite3.connect('g').execute('attach ? as t', [base])"]
BY_LANDLOCK_SINCE = {1: [*FILES, *PROGRAMS, *IN_C], 3: [TRUNCATE], 4: TCP, 6: [KILL], 10: [UDP]}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def refusals(folder, layer, attempts):
    """Each attempt's error. The teacher's folder is on Python's path, as a checkout is, and is a venv too."""
    teacher, pupil = folder / "teacher", folder / "pupil"
    (teacher / "school").mkdir(parents=True)
    pupil.mkdir()
    for name in (
        "term.csv",
        "answers.py",
        "school/__init__.py",
        "school/games.py",
        "school/mine.py",
        "school/marks.csv",
    ):
        (teacher / name).write_text("5")
    with closing(sqlite3.connect(teacher / "class.db")) as base:
        base.execute("create table marks (mark)")
    before = contents(teacher)
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        subprocess.Popen([sys.executable, "-S", "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        names = {"teacher": str(teacher), "term": str(teacher / "term.csv"), "base": str(teacher / "class.db")}
        names |= {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1], "pid": other.pid}
        run = subprocess.run(
            [sys.executable, "-B", "-P", "-c", TRY_ALL],
            input=json.dumps([layer, names, [*ORDINARY, *MISSING, *attempts]]),
            cwd=pupil,
            env=os.environ | {"PYTHONPATH": str(teacher), "TMPDIR": str(pupil), "no_proxy": "*"},
            capture_output=True,
            text=True,
            timeout=300,
        )
    assert run.returncode == 0, run.stderr
    errors = json.loads(run.stdout)
    assert other.returncode == 0
    assert contents(teacher) == before
    assert [errors.pop(attempt).partition(":")[0] for attempt in MISSING] == ["FileNotFoundError"] * 2
    return errors


def test_the_audit_hook_alone_refuses_with_a_reason_and_allows_ordinary_work(tmp_path):
    errors = refusals(tmp_path, "hook", BY_THE_HOOK)
    assert {attempt: refusal_in(error) or error for attempt, error in errors.items()} == BY_THE_HOOK


@pytest.mark.skipif(not landlock.version(), reason="This system has no Landlock")
@pytest.mark.parametrize("version", sorted({min(each, landlock.version()) for each in (1, 4, 99)}))
def test_landlock_alone_refuses_all_that_its_version_can_and_allows_ordinary_work(tmp_path, version):
    attempts = [attempt for since, some in BY_LANDLOCK_SINCE.items() if since <= version for attempt in some]
    errors = refusals(tmp_path, version, attempts)
    assert errors.keys() == set(attempts)
    refused = ("PermissionError", "Errno 13", "AssertionError", "unable to open database", "cross-device link")
    assert [error for error in errors.values() if not any(words in error for words in refused)] == []

"""A server stops quietly and leaves no kernel, whatever its kernels are doing just then."""

import contextlib
import http.client
import re
import signal
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from tests.servers import SERVE_FOLDER, Running, classroom, fetch, serve_folder, wait_until, write_notebook

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")]

HARD_OF_HEARING = """
import asyncio, contextlib
from cardgames.serving.server import Server

async def chore():
    with contextlib.suppress(asyncio.CancelledError):
        await asyncio.Event().wait()
    await asyncio.Event().wait()

Server.chores = lambda self: [chore()]
"""


@contextlib.contextmanager
def unanswered(method, url, headers=None):
    """A request that the server has begun on, since it has answered a later one."""
    parts = urlsplit(url)
    with contextlib.closing(http.client.HTTPConnection(parts.netloc)) as connection:
        connection.request(method, parts.path, headers=headers or {})
        fetch(f"http://{parts.netloc}/nowhere")
        yield


def open_page(url, cookie=""):
    """The page's kernel, and its cookie."""
    answer = fetch(url, headers={"Cookie": cookie})
    return re.search(r'"kernelId": "([^"]+)"', answer.text)[1], cookie or answer.headers["Set-Cookie"].split(";")[0]


def process_of(server, kernel):
    return next(each for each in server.kernels() if kernel in " ".join(each.cmdline()))


def kernels_under(folder):
    """Also those that have lost their server."""
    return [each for each in psutil.process_iter(["cmdline"]) if str(folder) in " ".join(each.info["cmdline"] or [])]


def stops_quietly(server, scratch, how, impatient=False):
    said = server.errors
    server.process.send_signal(how)
    if impatient:
        wait_until(lambda: server.process.send_signal(how) or server.process.poll() is not None)
    assert server.process.wait(60) == 0
    assert server.errors.removeprefix(said) in ("", "Ready for 1 at once.\n")
    assert not kernels_under(scratch)
    assert not list(scratch.iterdir())


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A run in the background ignores it, and its servers would too."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler), signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGINT, before[0])
    signal.signal(signal.SIGHUP, before[1])


@pytest.fixture
def scratch(tmp_path):
    """The server's temporary folder, which the command of each of its kernels names."""
    (tmp_path / "scratch").mkdir()
    yield tmp_path / "scratch"
    for left in kernels_under(tmp_path / "scratch"):
        left.kill()


@pytest.fixture
def book(tmp_path, scratch):
    write_notebook(tmp_path / "index.ipynb", "1")
    with serve_folder(tmp_path, env={"TMPDIR": scratch}) as server:
        yield server


@pytest.fixture
def lesson(tmp_path, scratch):
    with classroom(
        tmp_path / "class.sqlite", "--port", 0, "--pupils", 1, "--lang", "en", env={"TMPDIR": scratch}
    ) as server:
        yield server


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_serve_stops_while_it_ends_a_kernel_whose_page_has_vanished(tmp_path, scratch, how):
    write_notebook(tmp_path / "index.ipynb", "1")
    with serve_folder(tmp_path, grace=3, env={"TMPDIR": scratch}) as book:
        with unanswered("GET", book.page("index.ipynb")):
            wait_until(book.kernels)
        wait_until(lambda: not book.kernels(), pause=0.001)  # The server has killed it, and has yet to tidy up.
        stops_quietly(book, scratch, how)


def test_a_server_stops_although_a_chore_misses_its_cancellation(tmp_path, scratch):
    with Running([sys.executable, "-c", HARD_OF_HEARING + SERVE_FOLDER, tmp_path, 60], env={"TMPDIR": scratch}) as book:
        stops_quietly(book, scratch, signal.SIGINT)


def test_serve_stops_while_a_page_says_goodbye(book, scratch):
    kernel, cookie = open_page(book.page("index.ipynb"))
    process_of(book, kernel).suspend()  # It is then slow to end, as a busy one is.
    headers = {"Cookie": cookie, "X-XSRFToken": cookie.partition("=")[2]}
    with unanswered("POST", f"{book.url}voila/api/shutdown/{kernel}", headers):
        stops_quietly(book, scratch, signal.SIGTERM)


def test_serve_stops_while_a_page_loads_however_often_it_is_told(book, scratch):
    with unanswered("GET", book.page("index.ipynb")):
        wait_until(book.kernels)
        stops_quietly(book, scratch, signal.SIGINT, impatient=True)


@pytest.mark.parametrize("how", ["SIGHUP", "SIGINT"])
def test_a_class_stops_while_a_page_waits_for_the_first_kernel(lesson, scratch, how):
    cookie = fetch(lesson.teacher).headers["Set-Cookie"].split(";")[0]
    with unanswered("GET", f"{lesson.url}teacher", {"Cookie": cookie}):
        stops_quietly(lesson, scratch, getattr(signal, how))


def test_a_class_stops_while_a_pupil_leaves_and_other_kernels_start(lesson, scratch):
    joined = fetch(lesson.url, form={"code": lesson.code, "name": "Ann"})
    kernel, cookie = open_page(lesson.url, joined.headers["Set-Cookie"].split(";")[0])
    with unanswered("POST", f"{lesson.url}voila/api/shutdown/{kernel}", {"Cookie": cookie}):
        stops_quietly(lesson, scratch, signal.SIGINT)

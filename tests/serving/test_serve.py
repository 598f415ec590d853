"""`cardgames serve`, asked as a browser would ask."""

import gzip
import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from cardgames import BadInput
from cardgames.serving.addresses import PublicAddress
from cardgames.serving.kernels import allow_many_open_files
from tests.servers import CARDGAMES, Running, fetch, own_jupyter_folders, serve_folder, wait_until, write_notebook

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]  # They share one server.


def kernel_of(html):
    return re.search(r'"kernelId": "([^"]+)"', html)[1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Served by a reader whose own `python3` kernel is broken, and who has activated no environment."""
    home = tmp_path_factory.mktemp("книга")
    environment = own_jupyter_folders(home) | {"PATH": "", "JUPYTER_PREFER_ENV_PATH": "0"}
    stranger = environment["JUPYTER_DATA_DIR"] / "kernels/python3/kernel.json"
    stranger.parent.mkdir(parents=True)
    stranger.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Old", "language": "python"}))
    write_notebook(home / "book/index.ipynb", "import sys; print(sys.executable)")
    (home / "book/notes.py").write_text("secret = 1")
    (home / "outside.png").write_text("secret")
    with serve_folder(home / "book", grace=3, env=environment) as running:
        yield running


def test_a_page_runs_on_our_python_and_its_kernel_ends_after_it_vanishes(server):
    kernel = kernel_of(fetch(server.page("index.ipynb")).text)
    with connect(f"ws{server.url[4:]}api/kernels/{kernel}/channels?session_id=1", proxy=None, open_timeout=60):
        (process,) = server.kernels()
        assert sys.executable in (process.cmdline()[0], process.parent().cmdline()[0])  # On Windows, its launcher's.
        with pytest.raises(psutil.TimeoutExpired):
            process.wait(6)  # longer than the grace, because its page is there
    wait_until(lambda: not server.kernels())


def test_scripts_are_compressed_and_kept(server):
    answer = fetch(f"{server.url}voila/templates/cardgames/static/book.css", headers={"Accept-Encoding": "gzip"})
    assert "immutable" in answer.headers["Cache-Control"]
    assert b".book-text" in gzip.decompress(answer.body)


@pytest.mark.parametrize(
    "path",
    [
        "nowhere",
        "voila/tree",
        "voila/api/contents",
        "voila/render/missing.ipynb",
        "voila/render/../outside.png",
        "voila/files/notes.py",
        "voila/files/../outside.png",
        "voila/templates/cardgames/static/../conf.json",
    ],
)
def test_anything_else_gets_an_error_page_that_needs_no_other_host(server, path):
    answer = fetch(server.url + path)
    assert answer.status in (403, 404)
    assert "Back to the start" in answer.text
    assert not re.search(r'(href|src)="(https?:)?//', answer.text)


def test_a_foreign_name_for_this_computer_is_refused(server):
    assert fetch(server.page("index.ipynb"), headers={"Host": "elsewhere.example"}).status == 403


def test_serve_steps_round_a_busy_port_listens_on_loopback_and_leads_to_the_game():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = busy.getsockname()[1]
        with Running([*CARDGAMES, "serve", "Дорожный", "--port", taken, "--no-browser"]) as running:
            sockets = psutil.Process(running.process.pid).net_connections()
            assert [each.laddr for each in sockets if each.status == "LISTEN"] == [
                ("127.0.0.1", urlsplit(running.url).port)
            ]
            assert urlsplit(running.url).port != taken
            assert fetch(running.printed).headers["Location"] == "/voila/render/apps/play.ipynb?game=road"
            running.stop()
            assert "Traceback" not in running.errors


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_low_limit_on_open_files_is_raised():
    import resource

    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
        allow_many_open_files()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= 1024
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_an_unknown_game_gets_the_nearest_name():
    done = subprocess.run([*CARDGAMES, "serve", "akulna"], capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stderr) == (2, "There is no game 'akulna': the nearest name is akulina.\n")


@pytest.mark.parametrize("text", ["https://School.example/cards", " https://school.example/cards/ "])
def test_a_public_address_is_tidied(text):
    assert str(PublicAddress.read(text)) == "https://school.example/cards/"


@pytest.mark.parametrize(
    "text", ["school.example", "/cards/", "ftp://a/", "http://a:x/", "http://a/(.*)", "http://a/?b"]
)
def test_a_bad_public_address_is_refused(text):
    with pytest.raises(BadInput, match="is not an address like"):
        PublicAddress.read(text)


def cookie_from(address):
    return {"Cookie": fetch(address).headers.get("Set-Cookie", "").partition(";")[0]}


def may_run_examples(server, prefix="", **options):
    address = f"ws://127.0.0.1:{urlsplit(server.url).port}/{prefix}examples/index.ipynb"
    try:
        with connect(address, proxy=None, open_timeout=60, **options) as line:
            return "script" in json.loads(line.recv(60))
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403  # noqa: PT017
        return False


def test_only_the_browser_that_was_given_the_token_may_run_code_and_it_stays_known_after_a_restart(server):
    owner = cookie_from(server.printed)
    assert "HttpOnly" in fetch(server.printed).headers["Set-Cookie"]
    assert cookie_from(server.url + "?token=guessed") == cookie_from(server.url + "?token=") == {"Cookie": ""}
    assert may_run_examples(server, additional_headers=owner)
    assert not may_run_examples(server)
    assert not may_run_examples(server, additional_headers=owner, origin="http://127.0.0.1:1")
    with Running([*CARDGAMES, "serve", "--port", 0, "--no-browser"]) as again:
        assert urlsplit(again.printed).query != urlsplit(server.printed).query
        assert cookie_from(again.printed) == owner


def test_behind_a_proxy_nobodys_code_runs_and_kernels_are_capped(server, tmp_path):
    write_notebook(tmp_path / "index.ipynb", "6 * 7", show_code=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--chapters", tmp_path, "--port", port, "--url", f"http://127.0.0.1:{port}/cards/", "--kernels", 2]
    with Running([*CARDGAMES, "serve", "--no-browser", *options]) as public, ThreadPoolExecutor(5) as visitors:
        owner = cookie_from(server.printed)
        assert "token" not in public.printed
        assert not may_run_examples(public, "cards/", additional_headers=owner)
        pages = list(visitors.map(lambda _: fetch(public.page("index.ipynb"), headers=owner), range(5)))
        assert (sorted(page.status for page in pages), len(public.kernels())) == ([200] * 2 + [503] * 3, 2)
        shown = next(page.text for page in pages if page.status == 200)
        assert ("does not run visitors" in shown, "data-example" in shown) == (True, False)
        assert "Every seat is taken" in fetch(public.page("index.ipynb")).text
        with connect(f"ws{public.url[4:]}api/kernels/{kernel_of(shown)}/channels?session_id=1", proxy=None):
            assert fetch(public.page("index.ipynb")).status == 503
        wait_until(lambda: fetch(public.page("index.ipynb")).status == 200)  # A page that was left makes room.

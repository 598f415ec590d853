"""`classroom --book` and `serve --book`, with a small made-up edition."""

import asyncio
import gzip
import mimetypes
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.request import Request, urlopen

import pytest
from tornado.httpserver import HTTPServer
from tornado.simple_httpclient import SimpleAsyncHTTPClient
from tornado.web import Application

from cardgames.publishing.folder import NOT_AN_EDITION, write_edition
from cardgames.publishing.manifest import MANIFEST
from cardgames.serving.addresses import claim_port
from cardgames.serving.published import BookFiles, PublishedBook
from tests.servers import CARDGAMES, Running, classroom, fetch

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]  # They share one server.

GZIP = {"Accept-Encoding": "gzip"}
WASM, FONT = "assets/1a/python.wasm", "assets/1a/font.woff2"
EDITION = {
    "index.html": b"<h1>Contents</h1>",
    "ru/index.html": "<h1>Оглавление</h1>".encode(),
    "our notes.txt": b"notes",
    WASM: Random(1).randbytes(400_000).hex().encode(),
    FONT: Random(2).randbytes(5000),
}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    write_edition(folder / "site", EDITION)
    (folder / "site/marks.csv").write_text("secret")
    with classroom(folder / "class.sqlite", "--port", 0, "--pupils", 1, "--book", "site", cwd=folder) as server:
        server.book, server.folder = server.next_address(), folder / "site"
        yield server
        assert "Traceback" not in server.errors


@pytest.fixture
def server(running):
    write_edition(running.folder, EDITION)
    return running


def test_a_stranger_reads_the_book_at_the_printed_address_and_from_the_form(server):
    assert server.book == f"{server.url}book/"
    assert 'href="/book?lang=ru"' in fetch(f"{server.url}?lang=ru").text
    for path, name in {"": "index.html", "ru/": "ru/index.html", "our%20notes.txt?x=1": "our notes.txt"}.items():
        answer = fetch(server.book + path)
        assert (answer.status, answer.body) == (200, EDITION[name])
        assert not {"Content-Security-Policy", "Set-Cookie"} & set(answer.headers)


def test_a_folder_gets_its_slash_and_a_language_its_folder(server):
    moves = {"": "/", "?lang=en": "/?lang=en", "?lang=ru": "/ru/?lang=ru", "?lang=..": "/?lang=..", "/ru?a": "/ru/?a"}
    for before, after in moves.items():
        assert fetch(f"{server.url}book{before}").headers["Location"] == f"/book{after}"


def test_serve_offers_the_book_without_a_class(server):
    with Running([*CARDGAMES, "serve", "--book", server.folder, "--no-browser", "--port", "0"]) as alone:
        assert fetch(alone.url).headers["Location"] == "/book/"
        assert fetch(f"{alone.url}book/").body == EDITION["index.html"]
        assert fetch(f"{alone.url}book/{WASM}").headers["Content-Type"] == "application/wasm"
        assert fetch(f"{alone.url}book/marks.csv").status == 404


def test_only_listed_files_are_offered(server):
    paths = ["marks.csv", MANIFEST, "../class.sqlite", "%2e%2e/class.sqlite", "assets/", "assets", "index.html/", "%00"]
    assert {path: status for path in paths if (status := fetch(server.book + path).status) != 404} == {}
    (server.folder / FONT).unlink()
    assert fetch(server.book + FONT).status == 404
    assert fetch(server.book, form={"a": 1}).status == 405


def test_a_class_gets_a_large_file_whole_and_compressed_if_that_helps(server):
    with ThreadPoolExecutor(30) as phones:
        answers = list(phones.map(lambda _: fetch(server.book + WASM, headers=GZIP), range(30)))
    assert {gzip.decompress(answer.body) for answer in answers} == {EDITION[WASM]}
    headers = answers[0].headers
    assert [headers[name] for name in ("Content-Type", "Content-Encoding", "Vary", "Cache-Control")] == [
        "application/wasm", "gzip", "Accept-Encoding", "public, max-age=31536000, immutable",
    ]  # fmt: skip
    assert fetch(server.book + WASM).body == EDITION[WASM]
    assert fetch(server.book + FONT, headers=GZIP).body == EDITION[FONT]
    with urlopen(Request(server.book + WASM, method="HEAD")) as answer:
        assert int(answer.headers["Content-Length"]) == len(EDITION[WASM])


def test_a_page_is_revalidated_and_a_new_edition_shows_at_once(server):
    first = fetch(server.book)
    assert (first.headers["Cache-Control"], first.headers["Content-Type"]) == ("no-cache", "text/html; charset=utf-8")
    kept = {"If-None-Match": first.headers["Etag"]}
    assert fetch(server.book, headers=kept).status == 304
    write_edition(server.folder, {"index.html": b"<h1>CONTENTS</h1>", "new.js": b"1"})
    assert fetch(server.book, headers=kept).body == b"<h1>CONTENTS</h1>"
    assert [fetch(server.book + name).status for name in ("new.js", WASM)] == [200, 404]


def test_the_class_goes_on_while_the_manifest_is_damaged(server):
    manifest = (server.folder / MANIFEST).read_bytes()
    (server.folder / MANIFEST).write_bytes(manifest[:20])
    statuses = [fetch(server.book).status, fetch(server.url).status]
    (server.folder / MANIFEST).write_bytes(manifest)
    assert [*statuses, fetch(server.book).status] == [404, 200, 200]


def served_by_thirty(folder, names):
    """The answers to thirty requests at once for each name, and the thread of the server's loop."""

    async def ask():
        listening = claim_port(0)
        book = PublishedBook(folder / MANIFEST, lambda: names)
        (server := HTTPServer(Application([("(.*)", BookFiles, {"book": book})]))).add_socket(listening)
        client, address = SimpleAsyncHTTPClient(force_instance=True), f"http://127.0.0.1:{listening.getsockname()[1]}"
        answers = await asyncio.gather(*(client.fetch(f"{address}/{name}") for name in names for _ in range(30)))
        server.stop()
        return answers, threading.current_thread()

    with ThreadPoolExecutor(1) as own_thread:  # A browser test may have left a loop running in this one.
        return own_thread.submit(asyncio.run, ask()).result()


def test_thirty_phones_share_one_compression_off_the_event_loop(tmp_path, monkeypatch):
    write_edition(tmp_path, EDITION)
    threads, compress = [], gzip.compress

    def noted(*arguments, **options):
        threads.append(threading.current_thread())
        return compress(*arguments, **options)

    monkeypatch.setattr(gzip, "compress", noted)
    answers, loops_thread = served_by_thirty(tmp_path, [WASM])
    assert {answer.body for answer in answers} == {EDITION[WASM]}
    assert len(threads) == 1
    assert threads != [loops_thread]


def test_media_types_do_not_come_from_the_registry(tmp_path, monkeypatch):
    files = {f"a.{ending}": b"" for ending in ("js", "wasm", "zip", "json", "css", "woff2")}
    write_edition(tmp_path, files)
    monkeypatch.setattr(mimetypes, "guess_type", lambda name: ("text/plain", None))
    assert [answer.headers["Content-Type"] for answer in served_by_thirty(tmp_path, files)[0][::30]] == [
        "text/javascript", "application/wasm", "application/zip", "application/json", "text/css", "font/woff2",
    ]  # fmt: skip


@pytest.mark.parametrize("book", ["missing", "class.sqlite", "."])
def test_what_is_no_edition_is_refused_before_the_last_class_is_put_aside(tmp_path, book):
    (tmp_path / "class.sqlite").write_bytes(b"")
    command = [*CARDGAMES, "classroom", "--no-browser", "--new", "--file", "class.sqlite", "--book", book]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr.strip()) == (2, NOT_AN_EDITION("en", folder=book))
    assert [each.name for each in tmp_path.iterdir()] == ["class.sqlite"]

"""publishing/static/python.js in a worker of its own, from a server that knows no media type for WebAssembly."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from cardgames.publishing.runtime import ROOT, runtime_files
from tests.browser.other_browsers import Firefox, WebKit
from tests.servers import wait_until

PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script>
let worker, answer;
function ask(code) {
  answer = undefined;
  worker ??= new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => (answer = data);
  worker.postMessage(code);
}
</script>"""
WORKER = b"""import { startPython } from "./python.js";
const folder = (name) => [name, new URL(`${name}/`, location).href];
const python = startPython(Object.fromEntries(["python", "book", "numbers"].map(folder)));
python.catch(() => {}); // It may fail before the first message asks.
onmessage = ({ data }) => python.then((it) => it.runPython(data)).catch(String).then((it) => postMessage([it]));"""
KEEPER = b"""oninstall = (event) => event.waitUntil(caches.open("all").then((it) => it.add("numbers/numbers.zip")));
onactivate = (event) => event.waitUntil(clients.claim());
onfetch = (event) => event.respondWith(caches.match(event.request).then((it) => it ?? fetch(event.request)));"""
A_GAME = """
import cardgames, inspect, random
game = cardgames.game("road")
end = cardgames.bots.play_out(game.deal(1), "lowest", random.Random(1))
end.words("ru") + inspect.getsource(type(game))
"""
NUMBERS = """
import numpy, cloudpickle, tqdm
tqdm.tqdm.get_lock()
float(numpy.linalg.det(numpy.diag(numpy.random.default_rng(1).permutation(2) + 1)))
"""


@pytest.fixture(scope="module")
def files():
    script = (ROOT / "cardgames/publishing/static/python.js").read_bytes()
    return runtime_files() | {"index.html": PAGE, "worker.js": WORKER, "keeper.js": KEEPER, "python.js": script}


@pytest.fixture
def site(files):
    site = SimpleNamespace(files=dict(files), asked=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path = self.path.removeprefix("/our/book/")
            site.asked.append(path)
            self.send_response(200 if path in site.files else 404)
            kinds = {"html": "text/html", "js": "text/javascript"}
            self.send_header("Content-Type", kinds.get(path.rpartition(".")[2], "text/plain"))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(site.files.get(path, b""))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        site.url = f"http://127.0.0.1:{server.server_port}/our/book/index.html"
        yield site
        server.shutdown()


def run(page, code):
    """What the code gives, or the words of what it raises."""
    page.evaluate(f"ask({code!r})")
    return wait_until(lambda: page.evaluate("answer"), 120)[0]


def on_demand(site):
    return [path for path in site.asked if path.startswith("numbers/")]


def test_a_game_needs_no_more_than_the_start_and_numpy_comes_when_it_is_imported(new_page, site):
    page = new_page(site.url)
    assert "class Road" in run(page, A_GAME)
    assert on_demand(site) == []
    assert len(site.asked) == len(set(site.asked))

    numbers = site.files.pop("numbers/numbers.zip")
    assert "A part of Python (numpy) could not be loaded" in run(page, NUMBERS)
    for wrong in (b"<html>Sign in to the school's network</html>", numbers[:100_000]):
        site.files["numbers/numbers.zip"] = wrong
        assert run(page, "try: import tqdm\nexcept ImportError as error: name = error.name\nname") == "tqdm"
    site.files["numbers/numbers.zip"] = numbers
    assert run(page, NUMBERS) == 2
    assert on_demand(site) == ["numbers/numbers.zip"] * 4

    assert run(page, "import calendar; 'Ж'.encode('koi8-r').hex() + calendar.month_name[1]") == "f6January"
    assert on_demand(site)[4:] == ["numbers/rest.zip"]


@pytest.mark.parametrize(
    ("path", "spoil", "named"),
    [
        ("python/pyodide.asm.wasm", None, "pyodide.asm.wasm: 404"),
        ("python/pyodide.asm.js", None, "pyodide.asm.js"),
        ("book/book.zip", None, "book.zip: 404"),
        ("python/stdlib.zip", lambda _: b"<html>Not found</html>", "stdlib.zip is not a zip"),
        ("book/book.zip", lambda whole: whole[:100_000], "Error"),
        ("python/pyodide.asm.wasm", lambda whole: whole[:100_000], "CompileError"),
        ("python/pyodide.asm.wasm", lambda whole: whole.replace(b"\3env", b"\3vne", 1), "vne"),
    ],
)
def test_a_start_that_cannot_succeed_fails(new_page, site, path, spoil, named):
    whole = site.files.pop(path)
    if spoil:
        site.files[path] = spoil(whole)
    assert named in run(new_page(site.url), "'started'")


def numpy_comes_from_the_service_worker(page, site):
    page.evaluate("void navigator.serviceWorker.register('keeper.js')")
    wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"))
    assert "class Road" in run(page, A_GAME)
    site.files.clear()
    assert run(page, NUMBERS) == 2


def test_numpy_comes_from_a_service_worker_when_offline(new_page, site):
    numpy_comes_from_the_service_worker(new_page(site.url), site)


@pytest.mark.parametrize("kind", [Firefox, WebKit], ids=["firefox", "webkit"])
def test_it_does_so_in_other_browsers(kind, site, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as proxy, kind.running(tmp_path, proxy.getsockname()[1]) as browser:
        browser.open(site.url)
        numpy_comes_from_the_service_worker(browser, site)

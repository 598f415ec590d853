"""One Chromium for the whole run, pages that may not leave this computer, and the servers that they visit."""

import contextlib
import itertools
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from cardgames.files.saving import state_folder
from cardgames.language import BadInput
from cardgames.publishing.node import node_command
from tests.editions import publish
from tests.servers import CARDGAMES, Running, own_jupyter_folders, serve_folder, write_notebook
from tests.teachers import own_file

LIGHTEST = "chromium-headless-shell"  # It opens no window for each test's device.
BROWSERS = (LIGHTEST, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # A request for another host is recorded and fails the test, but never leaves the machine.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
# A test's page is closed before optimised WebAssembly would have paid for its making.
NO_OPTIMISING = "--js-flags=--liftoff-only"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 60_000
# anywidget throws this on a busy computer, and the widgets work all the same: see test_private_parts.py.
SLOW_START = "[anywidget] Failed to initialize model"
WHOLE = """() => document.readyState === "complete" && window.kernelIsConnected()
    && !document.querySelector(".voila-skeleton-container")
    && [...document.querySelectorAll(".book-live")].every((room) => room.querySelector(
        ".cg > *, .cg-again > * > * > [role=status], .jp-OutputArea-output > .cg-slider [role=slider], "
        + ".jp-OutputArea-output > .jupyter-widgets:not(.cg-host, .cg-again, .cg-slider)"))
    && [...document.querySelectorAll("main img")].every((picture) => picture.complete)
    && performance.now()"""


def wait_until_whole(page):
    """The seconds from the request until every cell has run and every widget is drawn."""
    return page.wait_for_function(WHOLE, polling=50, timeout=PATIENCE_MS).json_value() / 1000


def chromium_program():
    return os.environ.get("CARDGAMES_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.xdist_group("browser"))  # One worker, so one browser at a time.
    items.sort(key=needs_the_edition)


def needs_the_edition(item):
    return Path(__file__).with_name("edition") in item.path.parents


@pytest.fixture(scope="session", autouse=True)
def publishing(request, tmp_path_factory):
    """It takes a minute, so it goes on beside the first tests, and those that need it come last."""
    if os.environ.get("CARDGAMES_EDITION") or not any(map(needs_the_edition, request.session.items)):
        yield None
        return
    home = tmp_path_factory.mktemp("edition")
    with ThreadPoolExecutor(1) as beside:
        yield beside.submit(publish, home / "book", "--exercises", own_file(home))


@pytest.fixture(scope="session")
def edition(publishing):
    """With the manual's exercises of a teacher's own. With CARDGAMES_EDITION, it is that folder."""
    if publishing is None:
        return Path(os.environ["CARDGAMES_EDITION"])
    try:
        node_command()
    except BadInput as missing:
        pytest.skip(str(missing))
    return publishing.result()


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason='browser tests need Playwright: pip install ".[test]"')
    if (program := chromium_program()) is None:
        pytest.skip(
            "no Chromium on PATH: install one (on Debian, apt install chromium), "
            "or set CARDGAMES_CHROMIUM to the program of Chrome or Edge"
        )
    api.expect.set_options(timeout=PATIENCE_MS)
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=[*FLAGS, NO_OPTIMISING])
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """`new_page(url=None, phone=False, **context_options)`: a page on a device of its own.

    The test fails if the page asks another host for anything or throws. `page.faults` lists what it did.
    """
    contexts, faults = [], []

    def check_address(url):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname not in ("127.0.0.1", "localhost"):
            faults.append(f"asked for {url}")

    def watch(page):
        page.faults = faults
        page.on("websocket", lambda socket: check_address(socket.url))
        page.on("pageerror", lambda error: faults.append(f"threw {error.message}\n{error.stack}"))
        page.on(
            "console",
            lambda line: line.type == "error" and "Failed to load" not in line.text and print(line.text[:500]),
        )
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))

    def make(url=None, phone=False, **options):
        usual = {"locale": "en-GB", "reduced_motion": "reduce"}  # A click would wait for every card to land.
        context = browser.new_context(**usual | (PHONE if phone else DESKTOP) | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", lambda request: check_address(request.url))
        context.on("page", watch)
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    yield make
    seen = [fault for fault in faults if SLOW_START not in fault]
    for context in contexts:
        for page in context.pages:
            with contextlib.suppress(Exception):  # It may be loading.
                print(page.url, page.evaluate("document.body?.innerText.slice(0, 1000)"))  # shown if the test failed
            page.goto("about:blank")  # Leaving ends the page's kernel at once.
        context.close()
    assert not seen


@pytest.fixture(autouse=True)
def no_work_on_the_computer():
    (state_folder() / "work.json").unlink(missing_ok=True)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(phone=True)


@pytest.fixture(scope="session")
def book(browser):
    """`cardgames serve`. `book.url` is its home page, and `book.page("apps/play.ipynb?game=road")` any other."""
    with Running([*CARDGAMES, "serve", "--no-browser", "--port", "0"]) as server:
        yield server


@pytest.fixture(scope="session")
def notebook_url(browser, tmp_path_factory):
    """`notebook_url("code", "more code")`: the address of those cells, served as the book is. Add `?theme=dark`."""
    folder, numbers = tmp_path_factory.mktemp("notebooks"), itertools.count()
    with serve_folder(folder) as server:
        yield lambda *cells, **voila: server.page(
            write_notebook(folder / f"{next(numbers)}.ipynb", *cells, **voila).name
        )


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """`cardgames lab`. `lab.url` opens the first chapter; `lab.notebook("code", ...)` is the address of a new one."""
    home, numbers = tmp_path_factory.mktemp("lab"), itertools.count()
    command = [*CARDGAMES, "lab", home / "book", "--no-browser", "--port", "0"]
    with Running(command, env=own_jupyter_folders(home)) as server:
        server.folder = home / "book"

        def notebook(*cells):
            name = f"test-{next(numbers)}"
            write_notebook(server.folder / f"{name}.ipynb", *cells)
            return re.sub(r"/lab[^?]*", f"/lab/workspaces/{name}/tree/{name}.ipynb", server.url, count=1)

        server.notebook = notebook
        yield server


@pytest.fixture
def run_all():
    """`run_all(page)`: in JupyterLab, wait for the open notebook's kernel, then run every cell."""

    def run(page):
        # The status bar, because the toolbar's indicator can say idle before there is a kernel to run anything.
        page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()

    return run


@pytest.fixture
def axe():
    """`axe(page, selector=None)`: fail on any serious or critical finding of axe-core."""
    from axe_playwright_python.sync_playwright import Axe

    def check(page, selector=None):
        found = Axe().run(page, context=selector).response["violations"]
        assert not [
            (finding["id"], node["html"][:200], node["failureSummary"])
            for finding in found
            if finding["impact"] in ("serious", "critical")
            for node in finding["nodes"]
        ]

    return check


@pytest.fixture
def screenshot():
    """`screenshot(page, "name")`: save a picture, if CARDGAMES_SCREENSHOTS names a folder for them."""

    def save(page, name, full_page=True):
        if folder := os.environ.get("CARDGAMES_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}.png"), full_page=full_page)

    return save

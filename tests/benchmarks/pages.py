"""How soon each served chapter is whole, beside a page with one button: `python -m tests.benchmarks.pages [NAME ...]`.

Needs Chromium. The pages take turns, each with a new kernel, in a browser that already has the scripts.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from cardgames.book import BOOK
from chapters.refresh import notebooks
from tests.browser.conftest import DESKTOP, FLAGS, chromium_program, wait_until_whole
from tests.servers import serve_folder, wait_until, write_notebook

ROUNDS = int(os.environ.get("ROUNDS", 5))
BUTTON = "button.ipynb"


def load(page, server, name):
    """The seconds until the page is whole, and the processor's seconds that its kernel took."""
    page.goto(server.page(name), wait_until="commit")
    if name == BUTTON:
        page.wait_for_function("document.querySelector('.jupyter-button')")
    seconds = wait_until_whole(page)
    work = sum(sum(kernel.cpu_times()[:2]) for kernel in server.kernels())
    page.goto("about:blank")
    wait_until(lambda: not server.kernels(), seconds=120)
    return seconds, work


def main(names):
    loads = {name: [] for name in (BUTTON, *names)}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        book = shutil.copytree(BOOK, Path(folder, "book"))
        write_notebook(book / BUTTON, "import ipywidgets\nipywidgets.Button(description='One')")
        page = playwright.chromium.launch(executable_path=chromium_program(), args=FLAGS).new_page(**DESKTOP)
        with serve_folder(book, env={"PYTHONDONTWRITEBYTECODE": ""}) as server:  # An installed package is compiled.
            load(page, server, names[0])
            for _ in range(ROUNDS):
                for name, results in loads.items():
                    results.append(load(page, server, name))
    bare = median(seconds for seconds, _ in loads[BUTTON])
    for name, results in loads.items():
        seconds, work = map(median, zip(*results, strict=True))
        print(f"{name:36}{seconds:5.2f} s, {seconds / bare:.2f} × one button; the kernel worked {work:.2f} s")


if __name__ == "__main__":
    main(sys.argv[1:] or [path.relative_to(BOOK).as_posix() for path in notebooks()])

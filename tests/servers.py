"""Start our servers as their users do, on loopback, and leave nothing running."""

import contextlib
import http.client
import os
import queue
import re
import subprocess
import sys
import tempfile
import threading
import time
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import nbformat
import psutil

from cardgames.classroom.store import Store

CARDGAMES = [sys.executable, "-m", "cardgames"]
SERVE_FOLDER = """
import sys
sys.modules["rfc3987_syntax"] = None  # as the command does, to start a second sooner
from pathlib import Path
from cardgames.serving.book import BookServer

server = BookServer(Path(sys.argv[1]), grace=float(sys.argv[2]))
server.run(0, lambda: print(server.address, flush=True))
"""


def wait_until(condition, seconds=60, pause=0.05):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} s."
        time.sleep(pause)
    return value


def fetch(url, form=None, headers=None, body=None):
    """One request, sent exactly as written; no redirect is followed. With `form` or `body` it is a POST."""
    parts = urlsplit(url)
    path, headers = url.split(parts.netloc, 1)[1], dict(headers or {})
    if form is not None:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = urlencode(form)
    with contextlib.closing(http.client.HTTPConnection(parts.netloc, timeout=120)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        answer = connection.getresponse()
        body = answer.read()
    return SimpleNamespace(status=answer.status, headers=answer.headers, body=body, text=body.decode(errors="replace"))


class Running:
    """A server process, for a `with`. `printed` is its first address, and `url` that without `serve`'s token."""

    def __init__(self, command, env=None, cwd=None):
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [str(part) for part in command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            cwd=cwd,
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        try:
            self.printed = self.next_address()
            self.url = re.sub(r"(?<=/)\?token=\w+$", "", self.printed)
        except BaseException:
            self.stop()
            raise

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    def next_address(self):
        while (line := self._lines.get(timeout=120)) is not None:
            if addresses := [word for word in line.split() if word.startswith("http")]:
                return addresses[0]
        raise AssertionError(f"The server printed no address:\n{self.errors}")

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace")

    def page(self, notebook):
        """The address of a notebook, such as "apps/play.ipynb?game=road"."""
        return f"{self.url}voila/render/{notebook}"

    def owners_page(self, notebook):
        """The same with `serve`'s token."""
        return self.printed.replace(self.url, self.page(notebook))

    def kernels(self):
        """One process for each. On Windows, a virtual environment starts a launcher, whose child is the kernel."""
        alive = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    alive.append(child)
        launchers = set()
        for each in alive:
            with contextlib.suppress(psutil.Error):
                launchers.add(each.ppid())
        return [each for each in alive if each.pid not in launchers]

    def children(self, module):
        """The processes that run this module for the server's pages, even if their parent has gone."""
        self._seen = {*getattr(self, "_seen", ()), *psutil.Process(self.process.pid).children(recursive=True)}
        found = []
        for child in self._seen:
            with contextlib.suppress(psutil.Error):
                found += [child] * (module in child.cmdline())
        return found

    def stop(self, crash=False):
        """End the server as Ctrl+C does, or as a power cut does."""
        if self.process.poll() is not None:
            return
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill() if crash else self.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(30)
        for process in (self.process, *children):
            with contextlib.suppress(psutil.Error):
                process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        print(self.errors)  # shown if the test failed
        self._errors.close()


def serve_folder(folder, grace=60, **options):
    """The server of `cardgames serve`, on any folder of notebooks."""
    return Running([sys.executable, "-c", SERVE_FOLDER, folder, grace], **options)


def write_notebook(path, *cells, lang=None, **voila):
    """Cells are code, or nbformat cells. Other keywords go into the notebook's `voila` metadata."""
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells],
        metadata={
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "voila": {"template": "cardgames", **voila},
            **({"lang": lang} if lang else {}),
        },
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def own_jupyter_folders(home):
    """An environment in which Jupyter neither reads nor writes the user's settings."""
    return {
        name: home / name.lower()
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    }


def classroom(file, *options, program=CARDGAMES, **more):
    """`cardgames classroom`, with its `teacher` address and its `code`. Its `url` is the pupils' address."""
    server = Running([*program, "classroom", "--no-browser", "--file", file, *options], **more)
    server.teacher, server.url = server.url, server.next_address()
    with contextlib.closing(Store(file)) as store:
        server.code = store.settings["code"]
    return server

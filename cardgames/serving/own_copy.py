"""The reader's own copy of the book, and a JupyterLab on it that asks nothing of the internet."""

import json
import secrets
from collections.abc import Callable
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from cardgames.language import BadInput, Text
from cardgames.saving import save
from cardgames.serving import BOOK, CLASSROOM_NOTEBOOK, SHARE, in_language
from cardgames.serving.addresses import LOOPBACK, claim_port
from cardgames.serving.kernels import OwnKernelFirst, prefer_this_python, put_first

FIRST_CHAPTER = "00-play.ipynb"
_COPIED = {".ipynb", ".png", ".svg", ".jpg", ".csv", ".json"}
_NOT_A_FOLDER = Text("{folder} is a file: name a folder for your copy of the book.")


def copy_book(folder: Path, book: Path = BOOK) -> list[Path]:
    """Give `folder` each file of the book that it lacks. Returns all that are as the book has them."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(_NOT_A_FOLDER, folder=folder)
    copied = []
    for source in sorted(book.rglob("*")):
        name = source.relative_to(book)
        hidden = any(part.startswith((".", "__")) for part in name.parts)
        if source.suffix not in _COPIED or hidden or name.as_posix() == CLASSROOM_NOTEBOOK:
            continue
        if _fill_gap(folder / name, source.read_bytes()):
            copied.append(folder / name)
    # With this, a plain `voila` in that folder has offline error pages too.
    _fill_gap(folder / "voila.json", json.dumps({"VoilaConfiguration": {"template": "cardgames"}}).encode())
    return copied


def _fill_gap(target: Path, content: bytes) -> bool:
    """Tells whether the file now has this content. An empty one is what a copy that was cut short leaves."""
    if target.exists() and (there := target.read_bytes()):
        return there == content
    target.parent.mkdir(parents=True, exist_ok=True)
    save(target, content)
    return True


def trust(files: list[Path]) -> None:
    """Sign true copies, or JupyterLab would hide the cards and tables saved in them."""
    notary = NotebookNotary()
    for file in files:
        if file.suffix == ".ipynb":
            notary.sign(nbformat.read(file, as_version=4))


def run_lab(folder: Path, port: int, lang: str, ready: Callable[[str], None]) -> None:
    """Run JupyterLab until Ctrl+C. `ready` gets the address of the first chapter once it answers."""
    from jupyterlab.labapp import LabApp

    prefer_this_python()
    put_first("JUPYTER_PATH", SHARE)
    put_first("JUPYTER_CONFIG_PATH", SHARE)  # Its labconfig turns off the question about Jupyter's news.
    with claim_port(port) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex(24)
    chapter = in_language(folder, FIRST_CHAPTER, lang)
    start = f"lab/tree/{chapter}" if (folder / chapter).exists() else "lab"
    options = {
        "ServerApp.root_dir": folder.resolve(),
        "ServerApp.ip": LOOPBACK,
        "ServerApp.port": port,
        "ServerApp.allow_root": True,
        "ServerApp.log_level": "ERROR",
        "ServerApp.answer_yes": True,
        "ServerApp.kernel_spec_manager_class": f"{OwnKernelFirst.__module__}.{OwnKernelFirst.__name__}",
        "IdentityProvider.token": token,
        "LabApp.default_url": f"/{start}",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    arguments = ["--no-browser", *(f"--{name}={value}" for name, value in options.items())]
    server = LabApp.initialize_server(arguments)  # type: ignore[no-untyped-call]
    server.io_loop.add_callback(lambda: ready(f"http://{LOOPBACK}:{server.port}{server.base_url}{start}?token={token}"))
    server.start()

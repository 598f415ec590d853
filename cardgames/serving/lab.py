"""A JupyterLab on the reader's own copy of the book, which asks nothing of the internet."""

import secrets
from collections.abc import Callable
from pathlib import Path

from cardgames.book import contents
from cardgames.book.folder import in_language
from cardgames.serving import SHARE
from cardgames.serving.addresses import LOOPBACK, claim_port
from cardgames.serving.kernels import OwnKernelFirst, prefer_this_python, put_first


def run_lab(folder: Path, port: int, lang: str, ready: Callable[[str], None]) -> None:
    """Run JupyterLab until Ctrl+C. `ready` gets the address of the first chapter once it answers."""
    from jupyterlab.labapp import LabApp

    prefer_this_python()
    put_first("JUPYTER_PATH", SHARE)
    put_first("JUPYTER_CONFIG_PATH", SHARE)  # Its labconfig turns off the question about Jupyter's news.
    with claim_port(port) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex(24)
    first = contents.chapter(contents.NUMBERS[0]).notebook
    start = next((f"lab/tree/{each}" for each in (in_language(first, lang), first) if (folder / each).exists()), "lab")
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

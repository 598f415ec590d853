"""The packages that an edition is made from: pinned, fetched by the user's own npm and pip, checked, and kept."""

import sys
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from cardgames.language import BadInput, Text
from cardgames.publishing import cache
from cardgames.publishing.archives import untarred, unzipped
from cardgames.publishing.node import complaint, npm_command, run

SILENCE_SECONDS = 15
# The Python inside Pyodide, which NumPy's wheel must fit.
PYTHON_VERSION, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"

NO_PIP = Text("Publishing needs pip, which this Python lacks: run python -m ensurepip and try again.")
CANNOT_FETCH = Text(
    "{client} could not fetch {packages} ({reason}): check the network and the settings of {client}, and try again."
)
WRONG_CHECKSUM = Text(
    "The {package} that {client} fetched has the wrong checksum, so it was not used:"
    " check which registry {client} is set to, and try again."
)


@dataclass(frozen=True)
class Supply:
    client: Literal["npm", "pip"]
    name: str
    version: str
    checksum: str  # SHA-256

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    @property
    def file_name(self) -> str:
        return f"{self.name}-{self.version}.{'tgz' if self.client == 'npm' else 'whl'}"

    def matches(self, content: bytes) -> bool:
        return sha256(content).hexdigest() == self.checksum

    def files(self) -> dict[str, bytes]:
        """Every file of the package, by its path. It is fetched if it is not in the cache."""
        content = cache.read(self.file_name)
        if not self.matches(content):
            content = _fetched([self])[self]
        return untarred(content) if self.client == "npm" else unzipped(content)


PYODIDE = Supply("npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
KATEX = Supply("npm", "katex", "0.19.1", "24da5a599eb2fcede2e270b99a6ff48bca816beecc95feeb84e8cccbd1bb34fd")
LICENCE_TEXTS = Supply(
    "npm", "spdx-license-list", "6.12.0", "54cc8d13086187333ca1457c8edaa06d9a412144f076aa7f7c1b59c4f3b0a1ef"
)
IPYTHON = Supply("pip", "ipython", "9.19.1", "06158707d8bb83f0bb0f03cc358de185dcf2fe99187bbce03e9971c22616a7c5")
IPYWIDGETS = Supply("pip", "ipywidgets", "8.1.9", "f2b8cbcaae10252b809fbe4d7470db75c09b769a32cbf816d20e5ca6d3c5a79d")
TRAITLETS = Supply("pip", "traitlets", "5.16.1", "f775618166caa0396c8e337099240f2bd3e5e917d203b2e6fbe21a58d3cb1f6b")
COMM = Supply("pip", "comm", "0.2.3", "c615d91d75f7f04f095b30d1c1711babd43bdc6419c1be9886a85f2f4e489417")
NUMPY = Supply("pip", "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8")
TQDM = Supply("pip", "tqdm", "4.70.2", "5420da0446299e28e4ffacbf567e78f76c304202c830ce2d8333284137ec592e")
CLOUDPICKLE = Supply("pip", "cloudpickle", "3.1.3", "1654f4f18e416447210a63c5c25a135d65a292156aa5fa519dfa4baf7726dddb")
SUPPLIES = (PYODIDE, KATEX, LICENCE_TEXTS, IPYTHON, IPYWIDGETS, TRAITLETS, COMM, NUMPY, TQDM, CLOUDPICKLE)


def missing_supplies() -> list[Supply]:
    return [supply for supply in SUPPLIES if not supply.matches(cache.read(supply.file_name))]


def fetch_supplies() -> None:
    """Fill the cache, with one run of each client. After this, publishing needs no network."""
    missing = missing_supplies()
    for client in dict.fromkeys(supply.client for supply in missing):
        _fetched([supply for supply in missing if supply.client == client])


def _fetched(supplies: list[Supply]) -> dict[Supply, bytes]:
    client = supplies[0].client
    cache.make_sure_of_cache()
    with TemporaryDirectory(prefix="cardgames-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        done = run(_npm_pack(supplies) if client == "npm" else _pip_download(supplies), folder)
        arrived = [file.read_bytes() for file in folder.iterdir() if file.is_file()]
    good = {supply: content for supply in supplies for content in arrived if supply.matches(content)}
    for supply, content in good.items():
        cache.keep(supply.file_name, content)
    if lacking := [supply for supply in supplies if supply not in good]:
        if done.returncode or len(arrived) == len(good):
            raise BadInput(CANNOT_FETCH, client=client, packages=", ".join(map(str, lacking)), reason=complaint(done))
        raise BadInput(WRONG_CHECKSUM, client=client, package=lacking[0])
    return good


def _npm_pack(supplies: list[Supply]) -> list[str]:
    return [
        *npm_command(),
        "pack",
        *(f"{supply.name}@{supply.version}" for supply in supplies),
        *("--ignore-scripts", "--pack-destination=.", "--loglevel=error", "--no-update-notifier"),
        *("--fetch-retries=1", "--fetch-retry-mintimeout=1000", f"--fetch-timeout={SILENCE_SECONDS * 1000}"),
    ]


def _pip_download(supplies: list[Supply]) -> list[str]:
    if not find_spec("pip"):
        raise BadInput(NO_PIP)
    return [
        *(sys.executable, "-m", "pip", "download"),
        *(f"{supply.name}=={supply.version}" for supply in supplies),
        *("--no-deps", "--only-binary=:all:", f"--python-version={PYTHON_VERSION}", f"--platform={PLATFORM}"),
        *("--dest=.", "--no-input", "--disable-pip-version-check", "--retries=1", f"--timeout={SILENCE_SECONDS}"),
    ]

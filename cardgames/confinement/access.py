"""Which files a confined Python may use: its own folder, and what it needs to go on importing."""

import mimetypes
import os
import site
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

# These hold more than Python: scripts, styles and translations.
OURS = [Path(__file__).resolve().parents[2] / name for name in ("cardgames", "widgets", "chapters/show")]
SITES = ("site-packages", "dist-packages")
SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share", "/System/Library"),
    *("/nix/store", "/opt/homebrew/Cellar", "/usr/local/Cellar", "/home/linuxbrew/.linuxbrew"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/matplotlibrc", *mimetypes.knownfiles, "/dev/urandom"),
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
)
# All that it gets of its owner's environment: what finds Python and its libraries, and the locale.
INHERITED = ["PATH", "SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONNOUSERSITE"]
INHERITED += ["PYTHONUTF8", "LANG", "LC_ALL", "LC_CTYPE", "TZ"]


@dataclass(frozen=True)
class Access:
    """Real paths that exist. A folder stands for everything in it, and each right includes those after it."""

    write: frozenset[Path]
    read: frozenset[Path]
    list: frozenset[Path]


def access_for(folder: Path, hidden: Collection[Path] = ()) -> Access:
    """A folder on `sys.path` may be a checkout in which a teacher works, so only its packages' code can be read.

    Of that code, the `hidden` files cannot. Those packages can still be imported, though their folder cannot be listed.
    """
    entries = _real(entry for entry in sys.path if entry)
    installed = _real(_python_folders()) | {entry for entry in entries if entry.name in SITES}
    others = [entry for entry in entries if not is_within(entry, installed)]
    packages = {file.parent for entry in others for file in entry.glob("*/__init__.py") if "." not in file.parent.name}
    specs = {package.name: find_spec(package.name) for package in packages}
    sys.meta_path.append(SimpleNamespace(find_spec=lambda name, *_: specs.get(name)))
    ours = _real(OURS)
    code = _real(file for package in _real(packages) - ours for file in package.rglob("*.py")) - _real(hidden)
    return Access(_real([folder, os.devnull]), _real(SYSTEM) | installed | ours | code, _real(packages))


def environment_in(home: Path) -> dict[str, str]:
    folders = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR", "JUPYTER_RUNTIME_DIR")
    return {
        **{name: os.environ[name] for name in INHERITED if name in os.environ},
        **dict.fromkeys(folders, str(home)),
        "PYTHONUSERBASE": site.getuserbase(),  # Packages installed with --user are found from the real home.
        "USER": "pupil",
        "PYTHONDONTWRITEBYTECODE": "1",
        "OMP_NUM_THREADS": "1",  # NumPy's idle threads would use up processor time.
    }


def is_within(path: Path, allowed: frozenset[Path]) -> bool:
    return not allowed.isdisjoint([path, *path.parents])


def _python_folders() -> Iterator[Path]:
    """Not the prefixes themselves: `python -m venv .` makes a working folder one."""
    yield Path(sysconfig.get_path("stdlib"))
    for prefix in (sys.prefix, sys.base_prefix):
        yield from (Path(prefix, name) for name in ("lib", "lib64", "DLLs"))


def _real(paths: Iterable[str | os.PathLike[str]]) -> frozenset[Path]:
    return frozenset(Path(os.path.realpath(path)) for path in paths if os.path.exists(path))

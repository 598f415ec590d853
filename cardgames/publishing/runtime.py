"""Python for the browser: Pyodide, the book's packages, and NumPy apart. static/python.js starts it.

Compiling is most of a stock Pyodide's start, so whatever is imported goes as bytecode.
"""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from zipfile import ZIP_STORED

from cardgames.publishing import supplies
from cardgames.publishing.archives import unzipped, zipped, zipped_as_one
from cardgames.publishing.cache import built_once
from cardgames.publishing.node import SCRIPTS, run_script

Files = dict[str, bytes]

# The three packages lie side by side, in a checkout and in site-packages alike.
ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("cardgames", "widgets", "chapters")
SUFFIXES = (".py", ".po", ".js", ".css")
NOT_FOR_BROWSERS = re.compile(
    r"cardgames/(__main__\.py|(cli|classroom|class_server|publishing|gradebook|homework|league|pupils|serving)/"
    r"|marking/(handins|kernel|kernel_agent|launcher|marker|nbval_internals|restarting|stored)\.py"
    r"|files/(spreadsheet|workbook)\.py"
    r"|book/(examples|folder|navigation|pages|progress)\.py"
    r"|notebooks/(own_exercises|reading|running|saved_outputs|withholding)\.py)"
    r"|widgets/(classroom/|edition/.*\.(js|css))"
    r"|chapters/(first_look|lesson_plans|refresh|saving|translations)\.py|.*/\."
)
# With these the marker reads a cell as Jupyter does: pasted prompts, magics and a stray indent.
OF_IPYTHON = ("IPython/core/inputtransformer2.py", "IPython/utils/tokenutil.py")
PERSONAL_VERSIONS = b"\n# Personal versions."  # In a chapter's file. What follows would give pupils their answers.
FOR_DEVELOPERS = re.compile(
    r"(.*/)?(tests|testing|f2py|_pyinstaller|conftest\.py|[^/]*\.dist-info)(/|$)|.*(_tests|/_simd)\."
)

WITH_THE_BOOK = (supplies.IPYWIDGETS, supplies.TRAITLETS, supplies.COMM)
WITH_NUMBERS = (supplies.NUMPY, supplies.TQDM, supplies.CLOUDPICKLE)
IMPORTED = (
    *("pyodide.ffi", "pyodide.code", "ipywidgets", "numpy", "numpy.random", "numpy.typing", "tqdm", "cloudpickle"),
    # The standard library imports these only at the moment that it needs them.
    *("_ast_unparse", "_pylong", "_strptime", "concurrent.futures.thread", "multiprocessing", "pkgutil", "pprint"),
    *("importlib.readers", "importlib.resources._adapters", "importlib.resources.readers"),
    *(f"encodings.{name}" for name in ("ascii", "cp437", "latin_1", "unicode_escape", "utf_8_sig")),
)
# tqdm tries to import this, which fails in a browser. That is no reason to fetch the rest of the library.
TRIED = "multiprocessing/synchronize.py"
NOT_SHIPPED = ("IPython", "IPython.display", "IPython.core", "IPython.core.interactiveshell")

_TAG = supplies.PYTHON_VERSION.replace(".", "")
STOCK_STDLIB = f"/lib/python{_TAG}.zip"
STDLIB = f"/lib/python{supplies.PYTHON_VERSION}"
SITE_PACKAGES = f"{STDLIB}/site-packages"


def runtime_files() -> Files:
    supplies.fetch_supplies()
    pyodide, ours = supplies.PYODIDE.files(), our_files() | {"on_demand.py": (SCRIPTS / "on_demand.py").read_bytes()}
    ours |= {path: content for path, content in supplies.IPYTHON.files().items() if path in OF_IPYTHON}
    stdlib, with_the_book = unzipped(pyodide["python_stdlib.zip"]), _files_of(WITH_THE_BOOK)
    numbers = _files_of(WITH_NUMBERS)
    theirs_compiled = _compiled(
        "libraries",
        pyodide,
        with_the_book | numbers,
        imports=IMPORTED,
        imports_if_there=_standard_imports(ours),
        absent=NOT_SHIPPED,
    )
    sources = {path: content for path, content in ours.items() if path.endswith(".py")}
    ours_compiled = _compiled("book", pyodide, sources, files=sorted(sources))
    # Our own sources stay beside their bytecode, since the rulebook shows them.
    ours |= {_in_pycache(path): ours_compiled[f"{SITE_PACKAGES}/{path}"] for path in sources}
    rest = {path: stdlib.pop(path) for path in list(stdlib) if f"{STOCK_STDLIB}/{path}" not in theirs_compiled}
    stdlib[TRIED] = rest.pop(TRIED)
    on_demand = [
        {"file": "numbers.zip", "folder": SITE_PACKAGES, "modules": [wheel.name for wheel in WITH_NUMBERS]},
        {"file": "rest.zip", "folder": STDLIB, "modules": _module_names(rest)},
    ]
    ours["on_demand.json"] = json.dumps(on_demand).encode()
    return {
        # Old servers have no media type for .mjs.
        "python/pyodide.js": _without_source_map(pyodide["pyodide.mjs"]),
        "python/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "python/pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "python/stdlib.zip": zipped_as_one(_with_bytecode(stdlib, STOCK_STDLIB, theirs_compiled)),
        "book/book.zip": zipped_as_one(ours | _with_bytecode(with_the_book, SITE_PACKAGES, theirs_compiled)),
        "numbers/numbers.zip": zipped_as_one(_with_bytecode(numbers, SITE_PACKAGES, theirs_compiled)),
        "numbers/rest.zip": zipped_as_one(rest),
    }


def our_files() -> Files:
    paths = (file.relative_to(ROOT).as_posix() for package in PACKAGES for file in (ROOT / package).rglob("*"))
    wanted = (path for path in paths if path.endswith(SUFFIXES) and not NOT_FOR_BROWSERS.match(path))
    files = {path: (ROOT / path).read_bytes().partition(PERSONAL_VERSIONS)[0] for path in sorted(wanted)}
    return files | {path: _for_browsers(content) for path, content in files.items() if path.endswith(".po")}


def _for_browsers(catalogue: bytes) -> bytes:
    """Without the texts that only the servers and commands say."""

    def is_wanted(entry: str) -> bool:
        users = " ".join(re.findall(r"(?m)^#: (.*)", entry)).split()
        return not users or any("/scripts/" in each or not NOT_FOR_BROWSERS.match(each) for each in users)

    return "\n\n".join(filter(is_wanted, catalogue.decode().split("\n\n"))).encode() + b"\n"


def _files_of(wheels: Iterable[supplies.Supply]) -> Files:
    return {
        path: content
        for wheel in wheels
        for path, content in wheel.files().items()
        if path.endswith((".py", ".so")) and not FOR_DEVELOPERS.match(path)
    }


def _standard_imports(files: Mapping[str, bytes]) -> list[str]:
    """The modules of the standard library that these files import."""
    text = b"\n".join(content for path, content in files.items() if path.endswith(".py")).decode()
    names = re.findall(r"^ *(?:import|from) ([\w.]+)(?: import | as |\r?$)", text, re.MULTILINE)
    return sorted({name for name in names if name.partition(".")[0] in sys.stdlib_module_names})


def _compiled(name: str, pyodide: Files, packages: Files, **request: Iterable[str]) -> Files:
    """Bytecode by the full path of its source. scripts/compile.py says what may be requested."""
    job = {"compile.py": (SCRIPTS / "compile.py").read_bytes()}
    job["request.json"] = json.dumps({"files": [], "imports": []} | request).encode()
    inputs = job | packages | {"pyodide": supplies.PYODIDE.checksum.encode()}
    inputs["compile.mjs"] = (SCRIPTS / "compile.mjs").read_bytes()

    def build() -> bytes:
        return run_script("compile.mjs", pyodide | job | {"packages.zip": zipped(packages, ZIP_STORED)})

    return unzipped(built_once(f"{name}.bytecode", inputs, build))


def _with_bytecode(files: Files, folder: str, compiled: Files) -> Files:
    """These files, with bytecode in place of each source that was compiled."""
    return dict(
        (f"{path}c", compiled[f"{folder}/{path}"]) if f"{folder}/{path}" in compiled else (path, content)
        for path, content in files.items()
    )


def _in_pycache(path: str) -> str:
    source = PurePosixPath(path)
    return str(source.parent / "__pycache__" / f"{source.stem}.cpython-{_TAG}.pyc")


def _module_names(paths: Iterable[str]) -> list[str]:
    sources = (path.removesuffix(".py") for path in paths if path.endswith(".py"))
    return sorted(source.removesuffix("/__init__").replace("/", ".") for source in sources)


def _without_source_map(script: bytes) -> bytes:
    return re.sub(rb"//# sourceMappingURL=\S+\s*$", b"", script)

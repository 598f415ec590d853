"""The files that pages take from other packages: the code editor, and formulas typeset so that they need no script."""

import json
import posixpath
import re
from collections.abc import Sequence

from cardgames.publishing.node import run_script
from cardgames.publishing.supplies import EDITOR, KATEX

ENTRIES = (
    "index.js",
    "utils/index.js",
    "languages/python.js",
    "prism/languages/python.js",
    "extensions/commands/index.js",
    "layout.css",
)
_IMPORT = re.compile(r"""^(?:import|export)\b(?:[^;"']*\bfrom)?\s*["'](\.[^"']+)["']""", re.MULTILINE)
_SOURCE_MAP = re.compile(r"^//# sourceMappingURL=.*", re.MULTILINE)


def typeset(formulas: Sequence[tuple[str, bool]]) -> list[str]:
    """HTML, with MathML for screen readers, for each (TeX, whether it stands on a line of its own)."""
    if not formulas:
        return []
    files = {"katex.mjs": KATEX.files()["dist/katex.mjs"], "formulas.json": json.dumps(list(formulas)).encode()}
    pieces: list[str] = json.loads(run_script("typeset.mjs", files))
    return pieces


def formula_files() -> dict[str, bytes]:
    katex = KATEX.files()
    style = re.sub(r',url\([^)]+\) format\("(woff|truetype)"\)', "", katex["dist/katex.min.css"].decode())
    fonts = {f"formulas/{path}": katex[f"dist/{path}"] for path in re.findall(r"url\(([^)]+)\)", style)}
    return {"formulas/katex.min.css": style.encode(), **fonts}


def editor_files() -> dict[str, bytes]:
    package = EDITOR.files()
    texts: dict[str, str] = {}
    wanted = list(ENTRIES)
    while wanted:
        if (path := wanted.pop()) not in texts:
            texts[path] = _SOURCE_MAP.sub("", package[f"dist/{path}"].decode())
            folder = posixpath.dirname(path)
            wanted += [posixpath.normpath(posixpath.join(folder, each)) for each in _IMPORT.findall(texts[path])]
    return {f"editor/{path}": texts[path].encode() for path in sorted(texts)}

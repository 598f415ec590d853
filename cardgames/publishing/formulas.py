"""Formulas, typeset so that they need no script."""

import json
import re
from collections.abc import Sequence

from cardgames.publishing.node import run_script
from cardgames.publishing.supplies import KATEX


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

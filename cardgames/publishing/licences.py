"""The licences of all that an edition carries, as one plain text."""

import json
import re
from collections.abc import Iterator
from importlib import metadata
from typing import NamedTuple

from cardgames.publishing.archives import unzipped
from cardgames.publishing.runtime import ROOT, WITH_NUMBERS, WITH_THE_BOOK
from cardgames.publishing.supplies import IPYTHON, KATEX, LICENCE_TEXTS, PYODIDE, Supply

_LICENCE_FILE = re.compile(r"LICENSE$|[^/]*\.dist-info/licenses/")
SOURCES = {
    "ipywidgets": "github.com/jupyter-widgets/ipywidgets",
    "traitlets": "github.com/ipython/traitlets",
    "comm": "github.com/ipython/comm",
    "numpy": "github.com/numpy/numpy",
    "tqdm": "github.com/tqdm/tqdm",
    "cloudpickle": "github.com/cloudpipe/cloudpickle",
    "ipython": "github.com/ipython/ipython",
    "katex": "github.com/KaTeX/KaTeX",
}


class Part(NamedTuple):
    """Something that comes without its licence's text."""

    name: str
    source: str
    licence: str  # as SPDX names it
    copyright: str = ""

    @property
    def standard_text(self) -> str:
        return self.licence.partition(" WITH ")[0]


_CPYTHON, _EMSCRIPTEN = "github.com/python/cpython", "github.com/emscripten-core/emscripten"
# What Pyodide is built from. Read it again whenever Pyodide's pin changes.
INSIDE_PYODIDE = (
    Part(f"Pyodide {PYODIDE.version}, with hiwire", "github.com/pyodide/pyodide", "MPL-2.0"),
    Part("CPython 3.14.2", _CPYTHON, "Python-2.0.1", "2001 Python Software Foundation"),
    Part("Mersenne Twister, in CPython", _CPYTHON, "BSD-3-Clause", "1997-2002 Makoto Matsumoto and Takuji Nishimura"),
    Part("getaddrinfo, in CPython", _CPYTHON, "BSD-3-Clause", "1995-1998 WIDE Project"),
    Part("SipHash, in CPython", _CPYTHON, "MIT", "2013 Marek Majkowski"),
    Part("dtoa, in CPython", _CPYTHON, "dtoa"),
    Part("mpdecimal 2.5.1, in CPython", _CPYTHON, "BSD-2-Clause", "2008-2020 Stefan Krah"),
    Part(
        "Expat 2.7.3, in CPython",
        _CPYTHON,
        "MIT",
        "1998-2000 Thai Open Source Software Center Ltd and Clark Cooper; the Expat maintainers",
    ),
    Part(
        "HACL*, in CPython",
        _CPYTHON,
        "MIT",
        "2016-2022 INRIA, CMU and Microsoft Corporation; 2022-2023 HACL* Contributors",
    ),
    Part("mimalloc, in CPython", _CPYTHON, "MIT", "Microsoft Corporation, Daan Leijen"),
    Part("Unicode Character Database 16.0.0, in CPython", "www.unicode.org/ucd", "Unicode-3.0"),
    Part(
        "Emscripten 5.0.3", _EMSCRIPTEN, "MIT", "2010-2014 Emscripten authors; Joyent, Inc. and other Node contributors"
    ),
    Part("musl, in Emscripten", _EMSCRIPTEN, "MIT", "2005-2020 Rich Felker, et al."),
    Part("musl's mathematical functions, in Emscripten", _EMSCRIPTEN, "SunPro"),
    Part("MiniLZ4, in Emscripten", _EMSCRIPTEN, "MIT", "2012 Pierre Curto"),
    Part("libc++, libc++abi and compiler-rt, in Emscripten", _EMSCRIPTEN, "Apache-2.0 WITH LLVM-exception"),
    Part(
        "StackFrame and ErrorStackParser", "github.com/stacktracejs", "MIT", "2017 Eric Wendelin and other contributors"
    ),
    Part("libffi", "github.com/libffi/libffi", "MIT", "Anthony Green, Red Hat, Inc and others"),
    Part("zlib 1.3.1", "zlib.net", "Zlib", "1995-2024 Jean-loup Gailly and Mark Adler"),
    Part("bzip2 1.0.6", "sourceware.org/bzip2", "bzip2-1.0.6"),
    Part("liblzma of XZ Utils 5.2.2", "tukaani.org/xz", ""),
    Part("Zstandard 1.5.7", "github.com/facebook/zstd", "BSD-3-Clause", "Meta Platforms, Inc. and affiliates"),
    Part("SQLite 3.39.0", "sqlite.org", "blessing"),
)
FONTS = Part(
    f"The fonts of {KATEX}",
    SOURCES[KATEX.name],
    "OFL-1.1",
    "2009-2010 Design Science, Inc.; 2014-2018 Khan Academy, with Reserved Font Names such as KaTeX_Main",
)
_MORE_OF_CPYTHON = (
    "Some modules of CPython's standard library have notices of their own:"
    " see https://docs.python.org/3.14/license.html\nThose in its Python files follow."
)


def licences() -> str:
    parts, texts = (*INSIDE_PYODIDE, FONTS), LICENCE_TEXTS.files()
    standard = sorted({part.standard_text for part in parts} - {""})
    sections = [
        (f"cardgames {metadata.version('cardgames')}", _our_licence()),
        *map(_of_package, (*WITH_THE_BOOK, *WITH_NUMBERS, IPYTHON, KATEX)),
        *map(_of_part, parts),
        ("Notices in CPython's standard library", "\n\n".join([_MORE_OF_CPYTHON, *_notices_in_stdlib()])),
        *((f"The text of {name}", json.loads(texts[f"licenses/{name}.json"])["licenseText"]) for name in standard),
    ]
    return "\n\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in sections)


def _our_licence() -> str:
    """A wheel keeps it among its metadata."""
    if (ROOT / "pyproject.toml").is_file() and (ROOT / "LICENSE").is_file():
        return (ROOT / "LICENSE").read_text(encoding="utf-8")
    return metadata.distribution("cardgames").read_text("licenses/LICENSE") or ""


def _of_package(supply: Supply) -> tuple[str, str]:
    files = sorted((path, content) for path, content in supply.files().items() if _LICENCE_FILE.match(path))
    texts = (f"--- {path.split('/licenses/')[-1]} ---\n\n{content.decode().strip()}" for path, content in files)
    return str(supply), "\n\n".join([f"Source: https://{SOURCES[supply.name]}", *texts])


def _of_part(part: Part) -> tuple[str, str]:
    lines = [f"Source: https://{part.source}", f"Copyright (c) {part.copyright}" if part.copyright else ""]
    terms = f"Licence: {part.licence}. The text of {part.standard_text} is at the end."
    lines.append(terms if part.licence else "In the public domain.")
    return part.name, "\n".join(filter(None, lines))


def _notices_in_stdlib() -> Iterator[str]:
    """Bytecode keeps no comments."""
    seen = set()
    for path, source in sorted(unzipped(PYODIDE.files()["python_stdlib.zip"]).items()):
        for comment in re.findall(r"(?:^#.*\n)+", source.decode(errors="replace"), re.MULTILINE):
            if re.search(r"copyright (\(c\) )?\d{4}", comment, re.IGNORECASE) and comment not in seen:
                seen.add(comment)
                yield f"--- {path} ---\n\n{comment.strip()}"

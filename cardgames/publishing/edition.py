"""All the files of an edition."""

import json
import subprocess
import sys
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from cardgames.language import BadInput, Text
from cardgames.publishing.contents import is_app, notebooks_with
from cardgames.publishing.editor import editor_files
from cardgames.publishing.formulas import formula_files
from cardgames.publishing.licences import licences
from cardgames.publishing.pages import TEMPLATE, page_name, page_of, with_formulas
from cardgames.publishing.plans import runs_of
from cardgames.publishing.runtime import runtime_files
from cardgames.serving import BOOK
from cardgames.worksheets.copies import copy_of
from cardgames.worksheets.course import Course

_STATIC = Path(__file__).with_name("static")
_OFFLINE = "offline.js"  # A service worker answers only for its own folder, so it cannot lie among the assets.
_UNNAMED = "\x01edition\x01"
_DID_NOT_RUN = Text("The book's widgets could not be made: {why}")


def edition_files(course: Course) -> dict[str, bytes]:
    own = list(course.teachers.values())
    notebooks = notebooks_with(own)
    written = {id: copy_of(each) if each.is_own else id for id, each in course.exercises.items()}
    assets = runtime_files() | editor_files() | formula_files()
    plans = {
        name: {
            "path": page_name(name),
            "lang": notebook.metadata.get("lang", "en"),
            "runs": runs_of(notebook),
            "exercises": written,
            "contents": None,
            "prepared": {},
        }
        for name, notebook in notebooks.items()
    }
    look = _first_look({name: plan for name, plan in plans.items() if not is_app(name)})
    site = [*_STATIC.iterdir(), *(TEMPLATE / "static" / name for name in ("book.css", "choices.js", "waiting.js"))]
    assets |= {f"site/{file.name}": file.read_bytes() for file in site if file.name != _OFFLINE}
    assets |= {"site/widgets.js": look["script"].encode(), "site/widgets.css": look["styles"].encode()}
    files, folders = _under_lasting_names(assets)
    pages = {}
    for name, notebook in notebooks.items():
        seen = look["pages"].get(name, {})
        data = {"plan": plans[name] | {"prepared": seen.get("prepared", {})}, "trees": seen.get("trees", {})}
        pages[page_name(name)] = page_of(name, notebook, data, folders, _UNNAMED)
    files |= {name: html.encode() for name, html in with_formulas(pages).items()}
    files["licences.txt"] = licences().encode("utf-8-sig")  # Few servers say how a text is encoded.
    keeper = (_STATIC / _OFFLINE).read_bytes()
    edition = _digest(files | {_OFFLINE: keeper})
    files |= {name: files[name].replace(_UNNAMED.encode(), edition.encode()) for name in pages}
    head = f'const EDITION = "{edition}";\nconst FILES = {json.dumps(sorted(files))};\n\n'
    # Without the empty file, GitHub Pages would take the book for a Jekyll site.
    return files | {_OFFLINE: head.encode() + keeper, ".nojekyll": b""}


def _first_look(plans: Mapping[str, Any]) -> Any:
    """In a process of its own, because it needs the widgets, and takes over their host."""
    command = [sys.executable, "-m", "chapters.first_look"]
    run = subprocess.run(command, input=json.dumps(plans).encode(), capture_output=True, cwd=BOOK.parent)
    if run.returncode:
        raise BadInput(_DID_NOT_RUN, why=run.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return json.loads(run.stdout)


def _under_lasting_names(assets: Mapping[str, bytes]) -> tuple[dict[str, bytes], dict[str, str]]:
    """Each folder is named after its content, so no cache can mix two editions. Gives the files, and the folders."""
    files, folders = dict[str, bytes](), {}
    for kind in sorted({name.partition("/")[0] for name in assets}):
        its = {name.partition("/")[2]: content for name, content in assets.items() if name.startswith(f"{kind}/")}
        folders[kind] = f"assets/{kind}-{_digest(its)}/"
        files |= {folders[kind] + name: content for name, content in its.items()}
    return files, folders


def _digest(files: Mapping[str, bytes]) -> str:
    return sha256(repr([(name, sha256(files[name]).digest()) for name in sorted(files)]).encode()).hexdigest()[:12]

"""All the files of an edition."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Collection, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from cardgames.book import BOOK, progress
from cardgames.book.examples import examples_plan
from cardgames.book.folder import Book, is_app, language_of
from cardgames.book.navigation import linked_files
from cardgames.book.pages import plan_of
from cardgames.language import BadInput, Text
from cardgames.notebooks.reading import code_cells, place_of
from cardgames.publishing.browser_code import PACKAGES, code_of
from cardgames.publishing.contents import keep_only, notebooks_of
from cardgames.publishing.formulas import formula_files
from cardgames.publishing.licences import licences
from cardgames.publishing.manifest import may_be_listed
from cardgames.publishing.pages import TEMPLATE, html_of, page_name, with_formulas
from cardgames.publishing.runtime import runtime_files
from cardgames.questions.question import Question
from cardgames.serving import PAGE_FILES, WIDGETS
from cardgames.worksheets.copies import exercise_from

_STATIC = Path(__file__).with_name("static")
_OFFLINE = "offline.js"  # A service worker answers only for its own folder, so it cannot lie among the assets.
_UNNAMED = "\x01edition\x01"
_DID_NOT_RUN = Text("The widget in {cell} would not work on a published page: {why}")
_BAD_NAME = Text("{file} has a sign in its name that some web hosts refuse; rename it.")


def edition_files(
    book: Book, own: Collection[Question], on_run: Callable[[str], None], only: Collection[str] | None = None
) -> dict[str, bytes]:
    """`on_run` hears of each notebook that has to be run. With `only`, the book's other exercises are left out."""
    assets = runtime_files() | formula_files()
    book, notebooks = notebooks_of(book, own, on_run)
    for page, notebook in notebooks.items():
        if only is not None:
            keep_only(only, notebook, language_of(page))
    plans = {name: _plan(book, name, notebooks) for name in notebooks}
    look = _first_look({name: plan for name, plan in plans.items() if not is_app(name)})
    if failed := look.get("failed"):
        page, cell, why = failed
        raise BadInput(_DID_NOT_RUN, cell=place_of(cell, notebooks[page], page), why=why)
    site = [
        *_STATIC.iterdir(),
        *(TEMPLATE / "static" / name for name in ("book.css", "choices.js", "printing.js", "waiting.js")),
    ]
    site += [WIDGETS / name for name in PAGE_FILES]
    assets |= {f"site/{file.name}": file.read_bytes() for file in site if file.name != _OFFLINE}
    assets |= {"site/widgets.js": look["script"].encode(), "site/widgets.css": look["styles"].encode()}
    files, folders = _under_lasting_names(assets)
    files = _linked(book) | files
    pages = {}
    for name, notebook in notebooks.items():
        seen = look["pages"].get(name, {})
        data = {"plan": plans[name] | {"prepared": seen.get("prepared", {})}, "trees": seen.get("trees", {})}
        data["examples"] = _place(book, name) | examples_plan(notebook, book, name, PACKAGES)
        pages[page_name(name)] = html_of(book, name, notebook, data, folders, _UNNAMED)
    files |= {name: html.encode() for name, html in with_formulas(pages).items()}
    files["licences.txt"] = licences().encode("utf-8-sig")  # Few servers say how a text is encoded.
    keeper = (_STATIC / _OFFLINE).read_bytes()
    edition = _digest(files | {_OFFLINE: keeper})
    files |= {name: files[name].replace(_UNNAMED.encode(), edition.encode()) for name in pages}
    head = f'const EDITION = "{edition}";\nconst FILES = {json.dumps(sorted(map(quote, files)))};\n\n'
    # Without the empty file, GitHub Pages would take the book for a Jekyll site.
    return files | {_OFFLINE: head.encode() + keeper, ".nojekyll": b""}


def _plan(book: Book, page: str, notebooks: Mapping[str, Any]) -> dict[str, Any]:
    """For widgets/edition/page.py."""
    notebook = notebooks[page]
    has_progress = any(map(progress.shows_progress, code_cells(notebook)))
    contents = has_progress and progress.contents_of(book, page, lambda each: progress.exercises_shown(notebooks[each]))
    return {
        **_place(book, page),
        **code_of(notebook, page, (book.root / page).parent),
        "exercises": {exercise_from(each).id: each for each in progress.exercises_shown(notebook)},
        "contents": contents or [],
    }


def _place(book: Book, page: str) -> dict[str, Any]:
    return plan_of(book, page) | {"path": page_name(page)}


def _first_look(plans: Mapping[str, Any]) -> Any:
    """In a process of its own, because it takes over the widgets' host. Like a browser, it has no files beside it."""
    command, paths = [sys.executable, "-m", "chapters.first_look"], {"PYTHONPATH": str(BOOK.parent)}
    with TemporaryDirectory() as empty:
        asked = json.dumps(plans).encode()
        return json.loads(subprocess.check_output(command, input=asked, cwd=empty, env=os.environ | paths))


def _linked(book: Book) -> dict[str, bytes]:
    files = linked_files(book)
    if wrong := [name for name in (*book.pages, *files) if not may_be_listed(name)]:
        raise BadInput(_BAD_NAME, file=wrong[0])
    return {name: (book.root / name).read_bytes() for name in files}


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

"""The reader's own copy of the book, which follows an upgrade wherever the reader has changed nothing."""

import json
import re
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from cardgames.book import BOOK, CLASSROOM_NOTEBOOK
from cardgames.files.saving import beside, save
from cardgames.language import BadInput, Text

# In the reader's folder: for each notebook, the digests of the book's file and of its cells when it was last copied.
RECORD, VERSION = ".cardgames-book.json", 1
# The digests of the cells that were copied by the releases that kept no record.
UNRECORDED = Path(__file__).with_name("unrecorded_chapters.json")

_NOT_A_FOLDER = Text("{folder} is a file: name a folder for your copy of the book.")


@dataclass
class Copy:
    as_in_the_book: list[Path] = field(default_factory=list)
    replaced: list[Path] = field(default_factory=list)
    restored: list[Path] = field(default_factory=list)
    stale: list[Path] = field(default_factory=list)  # Changed by the reader, and last run under other rules.
    kept: dict[Path, Path] = field(default_factory=dict)  # A notebook that the reader changed, and its new version.


def copy_book(folder: Path, book: Path = BOOK) -> Copy:
    if folder.exists() and not folder.is_dir():
        raise BadInput(_NOT_A_FOLDER, folder=folder)
    copy, record, unrecorded = Copy(), _read_record(folder), json.loads(UNRECORDED.read_bytes())
    for name in _notebooks(book):
        target, new = folder / name, (book / name).read_bytes()
        there, before = _content(target), record.get(name, {})
        if not there and target.with_name(f"_{target.name}").exists():  # The reader has left it out of their book.
            continue
        now = record[name] = {"file": _digest(new), "cells": _cells_digest(new)}
        ours = {now["cells"], before.get("cells", now["cells"]), *unrecorded.get(name, ())}
        is_upgrade = now != before
        if there in (b"", new):
            _write(target, new)
            copy.restored += [target] * bool(before and not there)
        elif is_upgrade and _cells_digest(there) in ours:
            _write(target, new)
            copy.replaced.append(target)
        else:
            copy.stale += [target] * (is_upgrade and _rules_of(there) != _rules_of(new))
            if now["cells"] == before.get("cells"):
                continue
            copy.kept[target] = _put_beside(target, new, ours)
        copy.as_in_the_book.append(copy.kept.get(target, target))
    for name in sorted({*record, *unrecorded} - set(_notebooks(book))):
        ours = {record.get(name, {}).get("cells"), *unrecorded.get(name, ())}
        if _cells_digest(_content(folder / name)) in ours and not _is_linked_to(folder / name):
            (folder / name).unlink()
            record.pop(name, None)
    # With this, a plain `voila` in that folder has offline error pages too.
    if not _content(folder / "voila.json"):
        _write(folder / "voila.json", json.dumps({"VoilaConfiguration": {"template": "cardgames"}}).encode())
    _write(folder / RECORD, json.dumps({"version": VERSION, "notebooks": record}, indent=1).encode())
    return copy


def copy_around(place: Path) -> Path | None:
    """The reader's copy that holds this place. Those from before there was a record have their `voila.json`."""
    marked = (each for each in (place, *place.parents) if (each / RECORD).exists() or (each / "voila.json").exists())
    return next((each for each in marked if any((each / name).exists() for name in _notebooks(BOOK))), None)


def trust(notebooks: list[Path]) -> None:
    """Sign true copies, or JupyterLab would hide the cards and tables saved in them."""
    notary = NotebookNotary()
    for file in notebooks:
        notary.sign(nbformat.read(file, as_version=4))


def _notebooks(book: Path) -> list[str]:
    names = (path.relative_to(book).as_posix() for path in book.rglob("*.ipynb"))
    return sorted(name for name in names if "/." not in f"/{name}" and name != CLASSROOM_NOTEBOOK)


def _is_linked_to(notebook: Path) -> bool:
    """A page that the book no longer has must stay while a reader's changed chapter leads to it."""
    others = (each for each in notebook.parent.glob("*.ipynb") if each != notebook and each.is_file())
    return any(notebook.name.encode() in each.read_bytes() for each in others)


def _read_record(folder: Path) -> dict[str, dict[str, str]]:
    """Without one, a notebook that we cannot place counts as the reader's, so nothing is lost."""
    try:
        saved = json.loads(_content(folder / RECORD))
        return {name: dict(each) for name, each in saved["notebooks"].items()} if saved["version"] == VERSION else {}
    except (ValueError, LookupError, TypeError, AttributeError):
        return {}


def _cells_digest(notebook: bytes) -> str:
    """Running and saving change nothing here, though they add outputs and an empty last cell."""
    try:
        cells = json.loads(notebook)["cells"]
        written = [(cell["cell_type"], "".join(cell["source"]), cell["metadata"].get("tags", [])) for cell in cells]
    except (ValueError, LookupError, TypeError, AttributeError):
        return _digest(notebook)
    return _digest(json.dumps([cell for cell in written if cell[1].strip()]).encode())


def _rules_of(notebook: bytes) -> list[bytes]:
    """The fingerprint of those under which its outputs were saved."""
    return re.findall(rb'"rules": "(\w+)"', notebook)


def _put_beside(target: Path, new: bytes, ours: set[str]) -> Path:
    other = beside(target, may_replace=lambda earlier: _cells_digest(_content(earlier)) in ours)
    _write(other, new)
    return other


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""


def _write(file: Path, content: bytes) -> None:
    if _content(file) != content:
        file.parent.mkdir(parents=True, exist_ok=True)
        save(file, content)

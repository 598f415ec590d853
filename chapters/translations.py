"""A translated chapter has prose of its own and the English chapter's code, in which only the words are changed.

`ru/04-is-luck-fair.ipynb` holds the prose, and `ru/words/04-is-luck-fair.toml` the words.
"""

import re
import tomllib
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from typing import Any

from nbformat import v4

from cardgames.book.navigation import without_navigation
from cardgames.book.pages import SPEAK
from cardgames.language import LANGUAGES, grammar_of
from widgets.predict.folds import unfolded

MADE_FOR_EACH = ("languages", "speak")  # the ids of cells that are neither copied nor translated


def language_of(path: Path) -> str:
    return path.parent.name if path.parent.name in LANGUAGES else "en"


def editions_of(path: Path) -> dict[str, Path]:
    """The same notebook in each language that has it."""
    root = path.parent if language_of(path) == "en" else path.parent.parent
    places = {lang: root / ("" if lang == "en" else lang) / path.name for lang in LANGUAGES}
    return {lang: place for lang, place in places.items() if place.is_file()}


def fingerprint(cell: Any) -> str:
    """Of a cell's text. A translated cell holds that of the English one, as it was when it was translated."""
    return sha256(without_navigation(unfolded(cell.source)).encode()).hexdigest()[:12]


def words_for(path: Path) -> dict[str, str]:
    file = path.parent / "words" / f"{path.stem}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.is_file() else {}


def reworded(code: str, words: dict[str, str]) -> str:
    """Only a whole text in quotes, or a whole comment, is replaced."""
    known = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = rf"""(?<=["'])(?:{known})(?=["'])|(?<=# )(?:{known})$"""
    return re.sub(pattern, lambda found: words[found[0]], code, flags=re.MULTILINE) if words else code


def translated(english: list[Any], own: list[Any], path: Path) -> list[Any]:
    """The English cells in their order, each in this notebook's words. Prose that has none yet stays English."""
    prose, words, cells = {cell.id: cell for cell in own}, words_for(path), []
    for cell in deepcopy([cell for cell in english if cell.id not in MADE_FOR_EACH]):
        if cell.cell_type == "code":
            cell.source = reworded(cell.source, words)
        elif cell.id in prose:
            cell.source, cell.metadata["english"] = prose[cell.id].source, prose[cell.id].metadata.get("english", "")
            if "attachments" in prose[cell.id]:  # pasted pictures
                cell.attachments = prose[cell.id].attachments
        cells.append(cell)
    source = SPEAK.format(lang=language_of(path))
    first_code = next((place for place, cell in enumerate(cells) if cell.cell_type == "code"), len(cells))
    cells.insert(first_code, v4.new_code_cell(source, id="speak", metadata={"tags": ["remove-input"]}))
    return cells


def with_switch(notebook: Any, path: Path) -> None:
    """Links to the other languages: in a first cell, and in the metadata for a served page's header."""
    lang, cells = language_of(path), [cell for cell in notebook.cells if cell.id != "languages"]
    up = "" if lang == "en" else "../"
    others = {
        other: up + ("" if other == "en" else f"{other}/") + path.name for other in editions_of(path) if other != lang
    }
    if others:
        links = " · ".join(f"[{grammar_of(other).name}]({way})" for other, way in others.items())
        cells.insert(0, v4.new_markdown_cell(links, id="languages", metadata={"tags": ["remove-cell"]}))
        notebook.metadata.update(lang=lang, translations=others)
    notebook.cells = cells

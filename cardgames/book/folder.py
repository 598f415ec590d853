"""A book is a folder of notebooks: ours, or a reader's own. A page goes by its path within it, as ru/00-play.ipynb."""

import re
from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardgames.book import APPENDIX, APPS, BOOK, CLASSROOM_NOTEBOOK, CONTENTS, contents
from cardgames.language import LANGUAGES, BadInput, Text
from cardgames.notebooks.reading import code_cells, read_notebook

_NO_BOOK = Text("{folder} has no notebooks: name the folder of a book, such as the one that `cardgames lab` made.")
_WORKSHEET = re.compile(r"cardgames worksheet \d+, format \d")


def language_of(page: str) -> str:
    folder = page.rpartition("/")[0]
    return folder if folder in LANGUAGES else LANGUAGES[0]


def file_of(page: str) -> str:
    return page.rpartition("/")[2]


def in_language(page: str, lang: str) -> str:
    return file_of(page) if lang == LANGUAGES[0] else f"{lang}/{file_of(page)}"


def is_app(page: str) -> bool:
    return page.startswith(f"{APPS}/")


def is_ours(page: str) -> bool:
    return (BOOK / page).is_file()


class Book:
    """What the folder holds at the moment of making this. `added` are pages that exist only in memory."""

    def __init__(self, root: Path = BOOK, added: Mapping[str, Any] | None = None) -> None:
        self.root = root
        self.unreadable: dict[str, BadInput] = {}
        self._notebooks: dict[str, Any] = {}
        for path in (path for folder in (".", *LANGUAGES[1:], APPS) for path in (root / folder).glob("*.ipynb")):
            name = path.relative_to(root).as_posix()
            try:
                if name != CLASSROOM_NOTEBOOK and _is_a_page(path):
                    self._notebooks[name] = _read(path)
            except BadInput as refusal:
                self.unreadable[name] = refusal
        self._notebooks |= added or {}
        self.is_empty = not self._notebooks
        for name in {CONTENTS, *(in_language(CONTENTS, language_of(each)) for each in self._notebooks)}:
            self._notebooks.setdefault(name, _read(BOOK / (name if is_ours(name) else CONTENTS)))
        self.pages = sorted(self._notebooks, key=_order)

    def checked(self) -> "Book":
        """For a command to refuse at its start what would be missed later."""
        for refusal in self.unreadable.values():
            raise refusal
        if self.is_empty:
            raise BadInput(_NO_BOOK, folder=self.root)
        return self

    def notebook(self, page: str) -> Any:
        """A copy to change at will."""
        return deepcopy(self._notebooks[page])

    def translated(self, page: str, lang: str) -> str:
        """The page in that language if there is one, and else itself."""
        return other if not is_app(page) and (other := in_language(page, lang)) in self._notebooks else page

    def chapters(self, lang: str) -> list[str]:
        """What the contents in a language list. A reader's own notebook is there whatever language it is in."""
        listed = [page for page in self.pages if not is_app(page) and file_of(page) != CONTENTS]
        if any(language_of(page) == lang and is_ours(page) for page in listed):  # Else it shows another's chapters.
            listed = [page for page in listed if language_of(page) == lang or not is_ours(page)]
        return list(dict.fromkeys(self.translated(page, lang) for page in listed))

    def title(self, page: str) -> str:
        heading = re.search(r"(?m)^# +(.*?)[ #]*$", self.prose(page))
        return heading[1] if heading else Path(page).stem

    def question(self, page: str) -> str:
        """A notebook of a reader's own may ask it as the chapters do: in italics, under the title."""
        if chapter := contents.chapter_in(file_of(page)):
            return chapter.question.words(language_of(page))
        asked = re.search(r"(?m)^# .*\n+\*([^*\n]+)\* *$", self.prose(page))
        return asked[1] if asked else ""

    def prose(self, page: str) -> str:
        return "\n\n".join(cell.source for cell in self._notebooks[page].cells if cell.cell_type == "markdown")


def _is_a_page(path: Path) -> bool:
    """A folder in use also holds drafts, worksheets, and the new versions that `lab` puts beside changed chapters."""
    first = path.with_stem(re.sub(r"(?<=.) \(\d+\)$", "", path.stem))
    if path.name.startswith((".", "_")) or not path.is_file() or (first != path and first.exists()):
        return False
    notebook = _read(path)
    is_worksheet = any(_WORKSHEET.search(cell.source) for cell in code_cells(notebook))
    return not is_worksheet and any(cell.source.strip() for cell in notebook.cells)


def _read(path: Path) -> Any:
    status = path.stat()
    return _read_once(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=200)
def _read_once(path: Path, *version: int) -> Any:
    return read_notebook(path)


def _order(page: str) -> tuple[object, ...]:
    """By name, with 9 before 10, and the appendices last."""
    name = re.sub(r"\d+", lambda digits: digits[0].zfill(9), file_of(page).casefold())
    return name.startswith(APPENDIX.removesuffix(".ipynb")), name, page.count("/"), page

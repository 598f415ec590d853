"""A page's links, made to fit the folder: the table of contents, the way to the next chapter, and those in the text."""

import posixpath
import re
from typing import Any
from urllib.parse import quote, unquote

from nbformat import v4

from cardgames.book import CONTENTS, contents
from cardgames.book.folder import Book, file_of, language_of
from cardgames.language import Text

COLUMNS = Text("| chapter | its question |")
NEXT, HOME = Text("Next: {link}"), Text("Contents", context="of the book")

_TABLE = re.compile(rf"(?m)^((?:{'|'.join(map(re.escape, COLUMNS))})\n\|[-:| ]+\|)((?:\n\|.*)*)")
_NEXT = "|".join(re.escape(each.partition("{")[0]) for each in NEXT)
_WAY_ON = re.compile(rf"(?m)^(?:(?:{_NEXT})\[.*\]\(\S*\) · )?\[(?:{'|'.join(HOME)})\]\({CONTENTS}\)$")
_LINK = re.compile(
    r"""(?P<code>(?s:```.*?```)|`[^`\n]*`)
    | !?\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]
      \(\s*<?(?P<way>(?:[^()<>"\n]|\([^()]*\))*?)>?(?:\s+"[^"]*")?\s*\)
    | <a\s[^>]*?href=["'](?P<href>[^"']*)["'][^>]*>(?P<inside>(?s:.*?))</a>
    | <img\s[^>]*?src=["'](?P<src>[^"']*)["']""",
    re.VERBOSE,
)


def add_navigation(notebook: Any, page: str, book: Book, anew: bool = False) -> None:
    """A row of the contents stays as it is written, unless it is to be made `anew` from its chapter's file."""
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    is_contents, lang = file_of(page) == CONTENTS, language_of(page)
    if not any((_TABLE if is_contents else _WAY_ON).search(cell.source) for cell in prose):
        source = f"{COLUMNS(lang)}\n| :-- | :-- |" if is_contents else f"[{HOME(lang)}]({CONTENTS})"
        prose.append(v4.new_markdown_cell(source, id="navigation"))
        notebook.cells.append(prose[-1])
    for cell in prose:
        cell.source = _TABLE.sub(lambda table: table[1] + _rows(table[2], page, book, anew), cell.source)
        cell.source = _WAY_ON.sub(lambda _: _way_on(page, book), cell.source)
        cell.source = _LINK.sub(lambda link: _mended(link, page, book), cell.source)


def without_navigation(prose: str) -> str:
    """What is left to write and to translate."""
    return _WAY_ON.sub("", _TABLE.sub("", prose))


def linked_files(book: Book) -> set[str]:
    """The pictures and handouts that pages link to. No other file of the folder is given out."""
    links = ((link, page) for page in book.pages for link in _LINK.finditer(book.prose(page)))
    inner = ((each, page) for link, page in links for each in [link, *_LINK.finditer(_text_of(link))])
    return {target for link, page in inner if (target := _target_of(link, page)) and _may_be_given(target, book)}


def way(page: str, to: str) -> str:
    return posixpath.relpath(f"/{to}", posixpath.dirname(f"/{page}"))


def _rows(written: str, page: str, book: Book, anew: bool) -> str:
    rows, others = {}, []
    for row in written.splitlines()[1:]:
        target = next((_target_of(link, page) for link in _LINK.finditer(row)), "")
        if not target.endswith(".ipynb") or target.startswith("apps/"):
            others.append(row)
        elif not (anew and contents.chapter_in(file_of(target))):
            rows[target] = row
    listed = (each for each in book.chapters(language_of(page)) if each != page)
    made = (rows.get(each) or _row(_link(page, each, book), book.question(each)) for each in listed)
    return "".join(f"\n{row}" for row in [*made, *others])


def _row(*cells: str) -> str:
    return "| {} | {} |".format(*(cell.replace("|", "&#124;") for cell in cells))


def _way_on(page: str, book: Book) -> str:
    lang = language_of(page)
    chapters = book.chapters(lang)
    following = chapters[chapters.index(page) + 1 :][:1] if page in chapters else []
    return " · ".join(
        [*(NEXT(lang, link=_link(page, each, book)) for each in following), f"[{HOME(lang)}]({CONTENTS})"]
    )


def _link(page: str, to: str, book: Book) -> str:
    return f"[{_as_link_text(book.title(to))}]({quote(way(page, to))})"


def _as_link_text(title: str) -> str:
    return title.replace("[", "&#91;").replace("]", "&#93;").replace("|", "&#124;")


def _mended(link: re.Match[str], page: str, book: Book) -> str:
    """A link to nothing becomes its words, and one that gives a chapter's title follows a change of that title."""
    target, text = _target_of(link, page), _text_of(link)
    if target in book.pages:
        chapter = contents.chapter_in(file_of(target))
        is_its_title = chapter and text == chapter.heading(language_of(target))
        return link[0].replace(text, _as_link_text(book.title(target)), 1) if is_its_title else link[0]
    return link[0] if not target or link["src"] or _may_be_given(target, book) else text


def _text_of(link: re.Match[str]) -> str:
    return link["text"] or link["inside"] or ""


def _target_of(link: re.Match[str], page: str) -> str:
    """Its path within the book. Empty for a link to the web or within the page."""
    address = link["way"] or link["href"] or link["src"] or ""
    if re.match(r"[a-zA-Z][\w+.-]*:|/", address) or not (path := unquote(re.split("[?#]", address)[0])):
        return ""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path))


def _may_be_given(target: str, book: Book) -> bool:
    """A program or a notebook may hold solutions."""
    file = book.root / target
    is_inside = "/." not in f"/{target}" and file.resolve().is_relative_to(book.root.resolve())
    return is_inside and file.suffix.lower() not in (".ipynb", ".py") and file.is_file()

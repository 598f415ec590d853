"""An encyclopedia entry, statement by statement, with the place in the book that carries each."""

from html import escape
from itertools import groupby
from urllib.parse import quote

from cardgames.book import contents
from cardgames.book.entries import ENTRIES, Statement
from cardgames.language import Text
from chapters.show.arguments import for_readers
from chapters.show.figures import Shown, heading


@for_readers
def entry(name: str, *, lang: str = "en") -> Shown:
    """`name` is "akulina" or "durak"."""
    html, text = "", []
    for place, statements in groupby(ENTRIES[name].statements, lambda each: each.place):
        items = ""
        text.append(place(lang))
        for each in statements:
            said, rules = (
                f"{each.retelling(lang)} ({each.quotation(lang)})",
                "".join(f"{id}, " for id in each.rules.split()),
            )
            where = _WHERE(lang, chapter=each.section.chapter, heading=each.section.heading)
            link = f'<a href="{_address(each, lang)}" style="text-decoration:underline">{escape(where)}</a>'
            items += f'<li style="margin:6px 0">{escape(said)} → <b>{rules}</b>{link}</li>'
            text.append(f"{said} → {rules}{where}")
        html += f'{heading(place(lang))}<ul style="margin:0 0 16px;padding-left:1.2em;line-height:1.5">{items}</ul>'
    return Shown(html, "\n".join(text))


def _address(statement: Statement, lang: str) -> str:
    chapter, heading = statement.section
    return f"{contents.chapter(chapter).notebook}#{quote(heading(lang).replace(' ', '-'))}"


_WHERE = Text("chapter {chapter}: {heading}")

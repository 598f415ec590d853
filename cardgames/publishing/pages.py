"""A notebook as a page of the edition, through the template of the served book."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, Template
from nbconvert.filters import Highlight2HTML, ansi2html
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from cardgames.book import CONTENTS
from cardgames.book.folder import Book, is_app
from cardgames.language import LANGUAGES, Text
from cardgames.notebooks.reading import code_cells
from cardgames.notebooks.saved_outputs import use_saved_outputs
from cardgames.publishing.formulas import typeset
from cardgames.questions.limits import SECONDS
from cardgames.serving import SHARE
from cardgames.serving.page_words import APP_TITLES, words_for

TEMPLATE = SHARE / "voila" / "templates" / "cardgames"
_FORMULA = re.compile("\0([^\0]+)\0([01])")
_WORDS = {
    "book": Text("Card games"),
    "starting": Text("Python is starting in your browser…"),
    "early": Text("Python is starting. Your click will count."),
    "working": Text("Python is working on it…"),
    "failed": Text(
        "Python could not start here, so the tables are only pictures. Try reloading the page. "
        "It needs a recent browser, and must come from a web address, not from a file."
    ),
    "offline": Text("This browser now has the whole book, and can open it offline."),
    "licences": Text("Licences"),
}


def page_name(notebook: str) -> str:
    return notebook.removesuffix(".ipynb") + ".html"


def html_of(
    book: Book, name: str, notebook: Any, data: Mapping[str, Any], folders: Mapping[str, str], edition: str
) -> str:
    """`data` is for host.js, and `folders` are the assets' addresses. The formulas are left for `with_formulas`."""
    root = "../" * name.count("/")
    assets = {kind: root + folder for kind, folder in folders.items()}
    title = next((each for each in APP_TITLES if each.en == notebook.metadata.get("title")), _WORDS["book"])
    words = {
        lang: {key: text(lang) for key, text in (_WORDS | {"title": title}).items()}
        | {"home": root + page_name(book.translated(CONTENTS, lang))}
        for lang in LANGUAGES
    }
    use_saved_outputs(notebook)
    for cell in code_cells(notebook) if is_app(name) else ():
        cell.metadata.served["live"] = "other"
    html = _template().render(
        nb=notebook,
        resources=words_for(notebook) | {"theme": "light", "base_url": root},
        page_config={"homeUrl": root + CONTENTS},
        data={
            **data,
            "root": root,
            "assets": assets,
            "words": words,
            "isApp": is_app(name),
            "seconds": SECONDS,
        },
        words=words[notebook.metadata.get("lang", "en")],
        assets=assets,
        edition=edition,
        is_start=name == CONTENTS,
    )
    return re.sub(r'( href="[^":?#]+)\.ipynb\b', r"\1.html", html)


def with_formulas(pages: Mapping[str, str]) -> dict[str, str]:
    """All at once, since each call starts Node."""
    formulas = sorted({(tex, alone == "1") for html in pages.values() for tex, alone in _FORMULA.findall(html)})
    drawn = dict(zip(formulas, typeset(formulas), strict=True))
    return {name: _FORMULA.sub(lambda found: drawn[found[1], found[2] == "1"], html) for name, html in pages.items()}


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return f"\0{body}\0{0}"

    def block_math(self, body: str) -> str:
        return f"\0{body}\0{1}"


@cache
def _template() -> Template:
    environment = Environment(loader=FileSystemLoader([Path(__file__).parent, TEMPLATE]))
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {
        "markdown2html": lambda source: MarkdownWithMath(renderer=_Renderer(escape=False)).render(source),
        "highlight_code": Highlight2HTML(),
        "ansi2html": ansi2html,
        "trusted": lambda output: output,
    }
    return environment.get_template("page.html.j2")

"""The cells that give a prediction's result away have the tag `after-4a`, and each lies in a fold of that class.

A reader with no kernel opens the folds by hand. Where `Predict` runs, folds.js hides them until it is answered.
"""

from collections.abc import Iterable
from functools import cache
from html import escape
from re import fullmatch

from IPython import get_ipython
from IPython.display import publish_display_data

from cardgames.language import Text
from widgets.screen.base import Screen
from widgets.screen.stills import in_open_notebook

SHOW = Text("Show the answer")
_HIDES_THE_REST = ".jp-OutputArea-child:has(details.cg-rest:not([open])) ~ .jp-OutputArea-child { display: none }"
# In JupyterLab a cell's code is open, and may hold the result too.
_HIDES_THE_CODE = '.jp-CodeCell:has(details[class^="after-"]:not([open])) .jp-Cell-inputWrapper { display: none }'


def fold_among(tags: Iterable[str]) -> str | None:
    return next((tag for tag in tags if fullmatch("after-[0-9]+[a-z]", tag)), None)


def folded(content: str, fold: str, lang: str) -> str:
    """The empty lines let Markdown be written inside."""
    return f'<details class="{fold}"><summary>{escape(SHOW(lang))}</summary>\n\n{content}\n\n</details>'


def folded_output(html: str, fold: str, lang: str) -> str:
    return folded(html, fold, lang).replace("<summary>", f"<style>{_HIDES_THE_CODE}</style><summary>", 1)


def unfolded(source: str) -> str:
    inside = fullmatch(r'(?s)<details class="after-.*?</summary>\s*(.*?)\s*</details>\s*', source)
    return inside[1] if inside else source


@cache
def fold_outputs_in_jupyterlab() -> None:
    """JupyterLab's page does not show a cell's tags, but it sends them with the code. Voila's template reads them."""
    if in_open_notebook():
        get_ipython().events.register("pre_run_cell", _begin_with_a_fold)


def _begin_with_a_fold(_: object) -> None:
    if fold := fold_among(get_ipython().kernel.get_parent().get("metadata", {}).get("tags", ())):
        summary = f"<summary>{escape(SHOW(Screen.page_language() or 'en'))}</summary>"
        html = f'<details class="{fold} cg-rest">{summary}</details><style>{_HIDES_THE_REST} {_HIDES_THE_CODE}</style>'
        publish_display_data({"text/html": html})

"""Pages that need no other file and no script, to send or to print."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cardgames.cards import Hand
from cardgames.questions.verdicts import as_html

# By these words a page is known as ours, and so as one that may be replaced.
OPENING = '<!DOCTYPE html><meta charset="utf-8"><meta name="generator" content="cardgames">'


def page(template: Path, lang: str, **values: Any) -> str:
    """The template extends `page.html.j2`, and may use what `parts.html.j2` has."""
    return OPENING + _templates_in(template.parent).get_template(template.name).render(lang=lang, **values) + "\n"


def is_our_page(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(OPENING)) == OPENING.encode()


@cache
def _templates_in(folder: Path) -> Environment:
    loader = FileSystemLoader([folder, Path(__file__).parent])
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    templates.filters |= {"as_html": as_html, "drawn": lambda cards, lang: Hand(cards)._repr_html_(lang)}
    return templates

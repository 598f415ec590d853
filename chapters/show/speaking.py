"""The language of a whole notebook."""

import re
from functools import partial
from typing import Any

from IPython import get_ipython

from cardgames.analysis.report import Report
from cardgames.cards import Card, Hand
from cardgames.engine.state import State
from cardgames.engine.view import View
from cardgames.language import grammar_of, language_code
from widgets.screen.base import Screen

_PYTHONS_NUMBER = re.compile(r"(?<![\w.,])[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?![\d,]\d)|(?<![\w.,])\d+\.\d+(?!\.?\d)")


def speak(lang: str) -> None:
    """From now on, figures, widgets, cards, positions and reports are in this language, unless given another."""
    Screen.usual_lang = lang = language_code(lang)
    if shell := get_ipython():
        html, text = (shell.display_formatter.formatters[kind] for kind in ("text/html", "text/plain"))
        for each in (Card, Hand, Report, State, View):
            html.for_type(each, partial(html_in, lang))
            text.for_type(each, lambda shown, printer, _: printer.text(shown.words(lang)))


def html_in(lang: str, value: Any) -> str | None:
    """How a notebook in that language draws a value, if it can."""
    if isinstance(value, Card | Hand | Report):
        return (Hand([value]) if isinstance(value, Card) else value)._repr_html_(lang)
    if isinstance(value, State | View):
        return value.picture(lang).html
    return value._repr_html_() if hasattr(value, "_repr_html_") and not isinstance(value, type) else None


def spoken() -> str:
    return Screen.page_language() or "en"


def worded(value: Any, lang: str | None = None) -> str:
    """A value as the notebook's language writes it, with 1,234.5 or Q♠ in it."""
    lang = lang or spoken()
    if isinstance(value, Card | Hand):
        return value.words(lang) or str(value)
    if isinstance(value, tuple) and hasattr(value, "words"):  # a `Text`
        return str(value.words(lang))
    return in_numbers_of(lang, str(value))


def in_numbers_of(lang: str, text: str) -> str:
    return _PYTHONS_NUMBER.sub(lambda number: grammar_of(lang).number(number[0]), text)

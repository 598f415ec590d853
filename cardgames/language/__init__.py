"""Texts in every language that we speak. The English stands in the code, and the rest in `locales/`."""

from cardgames.language.grammar import Person
from cardgames.language.po_files import LANGUAGES
from cardgames.language.text import BadInput, Text, grammar_of, joined, language_code, percent, quoted, spoken_language

__all__ = [
    "LANGUAGES",
    "BadInput",
    "Person",
    "Text",
    "grammar_of",
    "joined",
    "language_code",
    "percent",
    "quoted",
    "spoken_language",
]

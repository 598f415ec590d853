"""Texts in English and Russian, and the error that speaks both."""

from string import Formatter
from typing import Any, NamedTuple

LANGUAGES = ("en", "ru")


def plural_form(number: int, lang: str) -> int:
    """Which form a number takes: card|cards, or карта|карты|карт."""
    if lang == "en":
        return 0 if number == 1 else 1
    if 11 <= number % 100 <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(number % 10, 2)


class Text(NamedTuple):
    """One text in both languages. Call it with a language, and values for its blanks.

    >>> Text("{n:card|cards}", "{n:карта|карты|карт}")("ru", n=22)
    '22 карты'

    A value with a `words(lang)` method, such as a card or another text, is put into the same language.
    """

    en: str
    ru: str

    def __call__(self, lang: str = "en", /, **values: object) -> str:
        template = self.words(lang)
        return _FILLERS[lang].vformat(template, (), values) if values else template

    def words(self, lang: str = "en") -> str:
        return self.ru if lang == "ru" else self.en


class Person(NamedTuple):
    """Somebody in a sentence. `{who:draws|draw}` picks the verb: the second form is for "you"."""

    subject: str  # at the start of a sentence
    inside: str  # the subject, further on
    object: str
    is_you: bool = False

    def words(self, lang: str = "en") -> str:
        return self.subject


class _Filler(Formatter):
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" not in format_spec:
            return format(value.words(self.lang) if hasattr(value, "words") else value, format_spec)
        forms = format_spec.split("|")
        if isinstance(value, Person):
            return forms[value.is_you]
        return f"{value} {forms[plural_form(value, self.lang)]}"


_FILLERS = {lang: _Filler(lang) for lang in LANGUAGES}


class BadInput(ValueError):
    """A mistake in what somebody typed, chose or loaded. Its message is one sentence, fit to show them."""

    def __init__(self, text: Text | str, /, **values: object) -> None:
        if isinstance(text, str):
            self.text = Text(text, text)
        else:
            self.text = Text(text("en", **values), text("ru", **values))
        super().__init__(self.text.en)

    def words(self, lang: str = "en") -> str:
        return self.text.words(lang)


def quoted(value: object) -> str:
    """Somebody's input, made short enough and flat enough to stand in a sentence."""
    shown = repr(value)
    return shown if len(shown) <= 42 else shown[:40] + "…"

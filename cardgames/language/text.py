"""A text with blanks, and the error that speaks every language."""

from collections.abc import Callable
from string import Formatter
from typing import Any

from cardgames.language.grammar import Grammar, Person
from cardgames.language.po_files import CATALOGUES, GRAMMARS, LANGUAGES


class Text(tuple[str, ...]):
    """One text in every language. Call it with a language, and values for its blanks.

    >>> Text("{n:card|cards}")("en", n=22)
    '22 cards'

    A value with a `words(lang)` method, such as a card or another text, is put into the same language.
    `context` tells apart two texts that are the same in English only. What is not translated stays English.
    """

    __slots__ = ()

    def __new__(cls, english: str, *, context: str = "") -> "Text":
        return super().__new__(cls, [each.get((context, english), english) for each in CATALOGUES.values()])

    @classmethod
    def each(cls, words: Callable[[str], str]) -> "Text":
        """A text that is put together anew for each language."""
        return tuple.__new__(cls, map(words, LANGUAGES))

    @classmethod
    def verbatim(cls, words: object) -> "Text":
        """What is never translated, such as a number or a name that somebody typed."""
        return cls.each(lambda _: str(words))

    def __call__(self, lang: str = "en", /, **values: object) -> str:
        template = self.words(lang)
        return _FILLERS[language_code(lang)].vformat(template, (), values) if values else template

    def filled(self, /, **values: object) -> "Text":
        return Text.each(lambda lang: self(lang, **values))

    def words(self, lang: str = "en") -> str:
        return self[LANGUAGES.index(language_code(lang))]

    @property
    def en(self) -> str:
        return self[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (dict(zip(LANGUAGES, self, strict=True)),)

    def __repr__(self) -> str:
        return f"Text({self.en!r})"


def _unpickled(words: dict[str, str]) -> Text:
    return Text.each(lambda lang: words.get(lang, words["en"]))


class _Filler(Formatter):
    def __init__(self, lang: str) -> None:
        self.lang, self.grammar = lang, GRAMMARS[lang]

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            forms = format_spec.split("|")
            if isinstance(value, Person):
                return forms[value.is_you]
            # A text that is not translated yet has only the English forms.
            return f"{value} {forms[min(self.grammar.plural(value), len(forms) - 1)]}"
        if format_spec and isinstance(value, int | float):
            return self.grammar.number(format(value, format_spec))
        return format(value.words(self.lang) if hasattr(value, "words") else value, format_spec)


_FILLERS = {lang: _Filler(lang) for lang in LANGUAGES}


class BadInput(ValueError):
    """A mistake in what somebody typed, chose or loaded. Its message is one sentence, fit to show them."""

    def __init__(self, text: Text | str, /, **values: object) -> None:
        self.text = Text.verbatim(text) if isinstance(text, str) else text.filled(**values)
        super().__init__(self.text.en)

    def words(self, lang: str = "en") -> str:
        return self.text.words(lang)


def joined(*texts: Text) -> Text:
    return Text.each(lambda lang: " ".join(text.words(lang) for text in texts))


def quoted(value: object) -> str:
    """Somebody's input, made short enough and flat enough to stand in a sentence."""
    shown = " ".join(repr(value).splitlines())
    return shown if len(shown) <= 42 else shown[:40] + "…"


def spoken_language(tag: object) -> str | None:
    """Our code for a language, however it is written: ru, RU, ru-RU. None if we do not speak it."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0] if isinstance(tag, str) else None
    return code if code in LANGUAGES else None


def language_code(lang: object) -> str:
    """Our code for a language that somebody asked for."""
    if isinstance(lang, str) and lang in GRAMMARS:
        return lang
    if code := spoken_language(lang):
        return code
    *others, last = (f'"{each}"' for each in LANGUAGES)
    raise BadInput(_NO_SUCH_LANGUAGE, others=", ".join(others), last=last, lang=quoted(lang))


def grammar_of(lang: str) -> Grammar:
    return GRAMMARS[language_code(lang)]


_NO_SUCH_LANGUAGE = Text("The language is {others} or {last}, not {lang}.")
SWITCHED = Text("off", context="a switch"), Text("on", context="a switch")  # by False and True


def percent(share: float, lang: str, decimals: int = 1, gap: str = "") -> str:
    # Rounding twice keeps the last bit of a float, which differs between computers, from changing a digit.
    return grammar_of(lang).number(f"{round(100 * share, 9):,.{decimals}f}") + f"{gap}%"

"""One thing that an entry says, and where the book carries it."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgames.language import Text

ENTRYS_LANGUAGE = "ru"


class Section(NamedTuple):
    chapter: int
    heading: Text


class Statement(NamedTuple):
    name: str  # The cell that retells it lists this under `retells`.
    place: Text  # in the entry
    retelling: Text
    quoted: str  # The few Russian words that decide it, and never a whole sentence.
    meaning: str  # of those words, in English
    section: Section
    rules: str = ""  # the ids of those that rest on it

    def quotation(self, lang: str) -> str:
        return f"«{self.quoted}»" if lang == ENTRYS_LANGUAGE else f"«{self.quoted}», “{self.meaning}”"


class Entry(NamedTuple):
    title: Text
    statements: Sequence[Statement]  # in the entry's own order

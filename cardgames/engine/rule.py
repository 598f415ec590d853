"""What the rulebook holds about one rule."""

from typing import NamedTuple

from cardgames.language import Text

READERS = "V"  # the mark of a rule that a reader made for a variant
MARKS = {
    "E": Text("the entry"),
    "S": Text("other source"),
    "R": Text("our ruling"),
    READERS: Text("reader's rule"),
}


class Rule(NamedTuple):
    id: str
    mark: str  # a key of MARKS: where `text` comes from
    text: Text
    ruling: Text | None = None  # a gap that we closed inside a rule that is not ours
    reason: Text | None = None  # why we ruled so
    amends: str = ""  # For a house rule: the ids of the rules after which it is cited,
    replaces: str = ""  # or instead of which.

    @property
    def changes(self) -> set[str]:
        return {*self.amends.split(), *self.replaces.split()}

    def words(self, lang: str = "en") -> str:
        ruling = _RULING(lang, ruling=self.ruling) if self.ruling else ""
        return f"{self.id} [{MARKS[self.mark].words(lang)}] {self.text.words(lang)}{ruling}"

    def __repr__(self) -> str:
        return self.words()


_RULING = Text(" [our ruling] {ruling}")

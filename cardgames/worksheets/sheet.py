"""One worksheet, as it is given out or as it came back, and the line by which it says what was set, and to whom."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from cardgames.questions.question import ID, Question

# A change of cells that an older marker would misread needs a new number here, and a new sample in the tests.
FORMAT = 3
# All that the book had in formats 1 and 2. In those, any other id is a teacher's, whatever the book has gained since.
FIRST_EXERCISES = tuple(f"{chapter}.{number}" for chapter in range(1, 10) for number in range(1, 6))

# The marker of format 1 refuses a newer sheet only if it finds these words, with one digit for the chapter.
_OPENING = "cardgames worksheet 0, format"
_IDS = rf"{ID}(?: {ID})*"
_STAMP = re.compile(
    rf"{_OPENING} [23]; exercises ({_IDS})(?:; from the book ({_IDS}))?"
    r"(?:; cards ([0-9]{1,4}); for ([\w=-]+))?; seal [0-9a-f]{8}"
)


class Stamp(NamedTuple):
    ids: tuple[str, ...]
    cards: str = ""
    issued_to: str = ""
    later: tuple[str, ...] = ()  # Those of the ids that the book gained after its first exercises.

    def is_the_books(self, id: str) -> bool:
        return id in FIRST_EXERCISES or id in self.later

    def __str__(self) -> str:
        words = f"{_OPENING} {3 if self.later else 2}; exercises {' '.join(self.ids)}"
        if self.later:
            words += f"; from the book {' '.join(self.later)}"
        if self.issued_to:  # Encoded, so that any name is safe in Python and in Markdown.
            words += f"; cards {self.cards}; for {urlsafe_b64encode(self.issued_to.encode()).decode()}"
        return f"{words}; seal {sha256(words.encode()).hexdigest()[:8]}"


def stamps_in(text: str) -> list[Stamp]:
    """Those that nobody has edited. The seal holds no secret: it stops an edit, not a forger."""
    found = []
    for match in _STAMP.finditer(text):
        ids, later, cards, whose = match.groups("")
        try:
            stamp = Stamp(tuple(ids.split()), cards, urlsafe_b64decode(whose).decode(), tuple(later.split()))
        except ValueError:
            continue
        if str(stamp) == match[0]:
            found.append(stamp)
    return found


def first_exercises(chapter: int) -> tuple[str, ...]:
    """The ids on a sheet of format 1."""
    return tuple(id for id in FIRST_EXERCISES if id.startswith(f"{chapter}."))


@dataclass(frozen=True)
class Sheet:
    exercises: tuple[Question, ...]  # Those that were set, as this pupil has them.
    name: str = ""  # What stands in the place for the name.
    issued_to: str = ""  # On a sheet written for one pupil: their key in the class list.
    cards: str = ""  # Picks that pupil's own versions of the exercises.
    unknown: tuple[str, ...] = ()  # The ids of exercises that it has and the course lacks.
    removed: tuple[str, ...] = ()  # The ids of exercises that were set, and whose cells are all gone.
    keyless: tuple[str, ...] = ()  # Those of the unknown that were set, so that its total cannot be told.

    @property
    def chapter(self) -> int:
        """A sheet that is given out has one chapter. One that came back may have several pasted together."""
        return self.exercises[0].chapter

    @property
    def stamp(self) -> Stamp | None:
        """None for a sheet that format 1 can hold."""
        ids = tuple(each.id for each in self.exercises)
        if not self.issued_to and ids == first_exercises(self.chapter):
            return None
        later = tuple(each.id for each in self.exercises if not each.is_own and each.id not in FIRST_EXERCISES)
        return Stamp(ids, self.cards, self.issued_to, later)

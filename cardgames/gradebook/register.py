"""The pupils, by every way of naming them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from cardgames.gradebook.platforms import PARTICIPANT, Account, as_participant, is_anonymous
from cardgames.language import BadInput, Text, quoted
from cardgames.pupils.names import (
    MAX_NAME,
    MOST_WORDS,
    alike,
    has_the_initials,
    name_and_mark,
    plain,
    run_together,
    words_of,
)
from cardgames.pupils.pupil import Pupil
from cardgames.pupils.roster import as_listed

MOST_OFFERED = 3

NOT_ONE_PUPIL = Text("--whose needs one pupil, as the class list has them, not {given}.")


class Register:
    """A `closed` register has the whole class. An open one may learn new pupils from what they hand in."""

    def __init__(self, pupils: Sequence[Pupil], closed: bool = True) -> None:
        self.closed, self.listed = closed, set(pupils)
        self.pupils: list[Pupil] = []
        self._by_key: dict[str, Pupil] = {}
        self._by_name: defaultdict[str, set[Pupil]] = defaultdict(set)
        self._by_other_form: defaultdict[str, set[Pupil]] = defaultdict(set)
        self._by_id: defaultdict[str, set[Pupil]] = defaultdict(set)
        for pupil in pupils:
            self.add(pupil)

    def add(self, pupil: Pupil) -> Pupil:
        self.pupils.append(pupil)
        name, mark = name_and_mark(pupil.key)
        self._by_key |= {spelling: pupil for spelling in pupil.spellings if spelling not in self._by_key}
        self._by_key[pupil.key] = self._by_key[pupil.file_name] = pupil
        for spelling in (name, *pupil.spellings):
            self._by_name[plain(name_and_mark(spelling)[0])].add(pupil)
            words = words_of(spelling)[:MOST_WORDS]
            shortened = (" ".join(part) for size in range(2, len(words)) for part in combinations(sorted(words), size))
            for form in (*run_together(spelling), *shortened):
                self._by_other_form[form].add(pupil)
        for id in filter(None, (*pupil.ids, mark)):
            for form in (id, as_participant(id)):
                self._by_id[form.casefold()].add(pupil)
        return pupil

    def with_id(self, id: str) -> set[Pupil]:
        return self._by_id.get(id.casefold(), set())

    def with_account(self, account: Account) -> set[Pupil]:
        """A platform's number may be another pupil's at the school, so it only tells namesakes apart."""
        found = self.named(account.name)
        anonymous = f"{account.name} {account.id.removeprefix(PARTICIPANT)}"  # Moodle's folder Participant_101
        return (
            found & self.with_id(account.id)
            or found
            or self.with_id(account.id if is_anonymous(anonymous) else anonymous)
        )

    def named(self, text: str) -> set[Pupil]:
        """Everybody whom a name or an email address could mean."""
        mark, words = name_and_mark(text)[1], words_of(text[:MAX_NAME])
        if mark and text in self._by_key:
            return {self._by_key[text]}
        found = (
            self._by_name.get(" ".join(sorted(words)))
            or self._named_within(words, more_than=1)
            or self._by_other_form.get(" ".join(sorted(words)) if re.search(r"[\s_,.-]", text) else "".join(words))
            or self._by_initials(text, words)
            or self._named_within(words)
        )
        found = {pupil for pupil in found if not marks_differ(text, pupil.key)}
        by_address = self.with_id(text) if "@" in text else set()
        return found & by_address or found or by_address

    def _by_initials(self, text: str, words: list[str]) -> set[Pupil]:
        has_one = len(words) <= MOST_WORDS and any(len(word) == 1 for word in words)
        return {pupil for pupil in self.pupils if has_one and has_the_initials(text, pupil.name)}

    def _named_within(self, words: list[str], more_than: int = 0) -> set[Pupil]:
        for size in range(min(len(words), MOST_WORDS), more_than, -1):
            runs = (words[at : at + size] for at in range(len(words) - size + 1) if not words[at].isdigit())
            if found := {pupil for run in runs for pupil in self._by_name.get(" ".join(sorted(run)), ())}:
                return found
        return set()

    def chosen(self, name: str) -> Pupil:
        """The pupil whom the teacher means, who may be new."""
        if not self.closed and as_listed(name) and plain(name) not in self._by_name:
            return self._by_key.get(name) or self.add(Pupil(as_listed(name), as_listed(name)))
        if len(found := self.named(name)) != 1:
            raise BadInput(NOT_ONE_PUPIL, given=quoted(name))
        return next(iter(found))


def marks_differ(one: str, other: str) -> bool:
    return len({name_and_mark(one)[1], name_and_mark(other)[1]} - {""}) == 2


def nearest(name: str, pupils: Iterable[Pupil]) -> list[Pupil]:
    """Those of whose names this may be a misspelling or a part, the likeliest first. They are only ever offered."""
    by_key = {each.key: each for each in pupils}
    return [by_key[key] for key in alike(name, by_key)[:MOST_OFFERED]]

"""A class list meets the class: who on it is known already, and who is new. Nobody leaves by missing from it."""

from collections import Counter
from collections.abc import Callable, Sequence

from cardgames.classroom import people
from cardgames.classroom.store import Store
from cardgames.pupils.names import is_short_for, name_and_mark, plain
from cardgames.pupils.pupil import Pupil

_HAS_NO_HISTORY = """SELECT NOT used FROM pupils WHERE id = ? AND id NOT IN (
    SELECT pupil FROM seatings UNION SELECT pupil FROM judgements UNION SELECT pupil FROM attempts WHERE pupil)"""


def matches(store: Store, listed: Sequence[Pupil]) -> dict[Pupil, int]:
    """The surest signs go first, and one counts only if it fits one pupil on each side."""
    names, ids = people.spellings(store), people.spellings(store, are_ids=True)

    def may_be(pupil: Pupil, known: int) -> bool:
        return not (pupil.ids and ids[known] and set(pupil.ids).isdisjoint(ids[known]))

    def by_name(fits: Callable[[Pupil, str], bool]) -> Callable[[Pupil, int], bool]:
        return lambda pupil, known: any(fits(pupil, name) for name in names[known])

    def is_a_part(pupil: Pupil, name: str) -> bool:
        return is_short_for(name, pupil.name) or is_short_for(pupil.name, name_and_mark(name)[0])

    same_name = by_name(lambda pupil, name: plain(pupil.name) == plain(name_and_mark(name)[0]))
    signs: list[Callable[[Pupil, int], bool]] = [
        lambda pupil, known: bool(set(pupil.ids) & set(ids[known])) and same_name(pupil, known),
        lambda pupil, known: pupil.key.casefold() == names[known][0].casefold() and known not in removed,
        by_name(lambda pupil, name: plain(pupil.key) == plain(name)),
        lambda pupil, known: any("@" in id and id in ids[known] for id in pupil.ids),
        lambda pupil, known: may_be(pupil, known) and same_name(pupil, known),
        lambda pupil, known: may_be(pupil, known) and by_name(is_a_part)(pupil, known),
    ]
    removed = {row["id"] for row in people.removed_pupils(store)}
    found: dict[Pupil, int] = {}
    for sign in signs:
        free = [known for known in names if known not in found.values()]
        pairs = [(pupil, known) for pupil in listed if pupil not in found for known in free if sign(pupil, known)]
        claims = Counter(each for pair in pairs for each in pair)
        found |= {pupil: known for pupil, known in pairs if claims[pupil] == claims[known] == 1}
    return found


def enrol(store: Store, listed: Sequence[Pupil]) -> list[int]:
    """Gives the newcomers. A name that a pupil typed gives way to the list's; one that the teacher gave stays."""
    with store.changing(everyone=True):
        people.insist_on_room(store, len(listed) - people.class_size(store) - len(people.removed_pupils(store)))
        known, newcomers = matches(store, listed), []
        for pupil in listed:
            if (record := known.get(pupil)) is None:
                newcomers.append(record := people.add(store, _free_name(store, pupil.key)))
            elif store.value("SELECT listed FROM pupils WHERE id = ?", record) or people.is_taken(
                store, pupil.key, record
            ):
                people.add_spelling(store, record, pupil.key)
            else:
                people.rename(store, record, pupil.key)
            store.run("UPDATE pupils SET listed = 1 WHERE id = ?", record)
            for id in pupil.ids:
                people.add_spelling(store, record, id, is_id=True)
        return newcomers


def take_back(store: Store, newcomers: Sequence[int]) -> None:
    """Undo `enrol`, for those who have not come in since."""
    with store.changing(everyone=True):
        for pupil in newcomers:
            if store.value(_HAS_NO_HISTORY, pupil):
                for table in ("spellings", "attendance", "devices", "allowances"):
                    store.run(f"DELETE FROM {table} WHERE pupil = ?", pupil)
                store.run("DELETE FROM pupils WHERE id = ?", pupil)


def _free_name(store: Store, name: str) -> str:
    numbered = (f"{name} ({number})" for number in range(2, people.MAX_PUPILS + 2))
    return next(each for each in (name, *numbered) if not people.is_taken(store, each))

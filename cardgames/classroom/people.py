"""Who is in the class."""

import secrets
import unicodedata
from collections import defaultdict

from cardgames.classroom import seating
from cardgames.classroom.store import Row, Store, digits
from cardgames.language import BadInput, Text
from cardgames.pupils.names import MAX_NAME, tidy

MAX_PUPILS, MAX_TYPED_NAME = 100, 40


def pupils(store: Store) -> list[Row]:
    """Everybody's `id`, `name`, `return_code`, `listed` and `used`, by name."""
    return _by_name(store.rows("SELECT * FROM pupils WHERE NOT removed"))


def removed_pupils(store: Store) -> list[Row]:
    """Those who can still be put back."""
    return _by_name(store.rows("SELECT * FROM pupils WHERE removed AND name != ''"))


def _by_name(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: row["name"].casefold().replace("ё", "е"))


def name_of(store: Store, pupil: int) -> str:
    return str(store.value("SELECT name FROM pupils WHERE id = ?", pupil) or "")


def spellings(store: Store, are_ids: bool = False) -> defaultdict[int, list[str]]:
    """By pupil: the names that they have had, the present one first; or their ids in the school's lists."""
    found = defaultdict[int, list[str]](list)
    if not are_ids:
        found.update({pupil: [name] for pupil, name in store.rows("SELECT id, name FROM pupils WHERE name != ''")})
    for pupil, spelling in store.rows("SELECT pupil, spelling FROM spellings WHERE is_id = ?", are_ids):
        if spelling not in found[pupil]:
            found[pupil].append(spelling)
    return found


def class_size(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM pupils WHERE NOT removed"))


def has_list(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM pupils WHERE listed AND NOT removed"))


def whereabouts(store: Store, pupil: int) -> Row:
    """A pupil with their table, seat and round, or with those of whoever plays for their tablet.

    What they do not have yet is None.
    """
    (found,) = store.rows(
        """SELECT name, places.pupil AS player, away, removed, tables.number, tables.variant, tables.game, status,
                  moves, turn, seat, stage, predictions_shown, marked IS 0 AS marked_absent
           FROM pupils LEFT JOIN today ON today.pupil = pupils.id
           LEFT JOIN places ON places.pupil = ? LEFT JOIN tables ON tables.id = places.table_id
           LEFT JOIN games ON games.id = tables.game
           LEFT JOIN seats ON seats.game = tables.game AND seats.pupil = places.pupil
           LEFT JOIN rounds ON rounds.id = places.round
           WHERE pupils.id = ?""",
        *(seating.player_for(store, pupil), pupil),
    )
    return found


def add(store: Store, name: str) -> int:
    """Inside a transaction."""
    insist_on_room(store)
    return store.run("INSERT INTO pupils (name, return_code) VALUES (?, ?)", name, digits(9))


def add_nameless(store: Store) -> int:
    """Inside a transaction: a record for games that count, and are nobody's."""
    return store.run("INSERT INTO pupils (name, return_code, removed) VALUES ('', ?, 1)", secrets.token_hex(20))


def add_spelling(store: Store, pupil: int, spelling: str, is_id: bool = False) -> None:
    store.run("INSERT OR IGNORE INTO spellings VALUES (?, ?, ?)", pupil, spelling, is_id)


def rename(store: Store, pupil: int, name: str) -> None:
    """The earlier name still means the pupil, unless the new one is a return to a name before that."""
    with store.changing(everyone=True):
        name, earlier = checked_name(name, MAX_NAME), name_of(store, pupil)
        _insist_on_free(store, name, pupil)
        if earlier and name != earlier:
            if store.value("SELECT 1 FROM spellings WHERE pupil = ? AND spelling = ?", pupil, name):
                store.run("DELETE FROM spellings WHERE pupil = ? AND spelling = ?", pupil, name)
            else:
                add_spelling(store, pupil, earlier)
            store.run("UPDATE pupils SET name = ? WHERE id = ?", name, pupil)


def remove(store: Store, pupil: int) -> None:
    """The pupil is told, and a bot plays their hand to the end. What they have played and said stays as it is."""
    with store.changing(everyone=True):
        store.run("UPDATE pupils SET removed = 1 WHERE id = ?", pupil)


def restore(store: Store, pupil: int) -> None:
    """Undo a removal. The pupil has their place and hand again, unless a latecomer has taken the place."""
    with store.changing(everyone=True):
        if name := store.value("SELECT name FROM pupils WHERE id = ? AND removed", pupil):
            insist_on_room(store)
            _insist_on_free(store, name, pupil)
            store.run("UPDATE pupils SET removed = 0 WHERE id = ?", pupil)
            seating.admit(store, pupil)


def checked_name(typed: str, most: int = MAX_TYPED_NAME) -> str:
    if len(typed) > 20 * most or len(name := tidy(typed)) > most:
        raise BadInput(_LONG_NAME, most=most)
    if not any(unicodedata.category(sign)[0] in "LNS" for sign in name):
        raise BadInput(_NO_NAME)
    return name


def is_taken(store: Store, name: str, owner: int | None = None) -> bool:
    return any(name.casefold() == other["name"].casefold() and other["id"] != owner for other in pupils(store))


def _insist_on_free(store: Store, name: str, owner: int) -> None:
    if is_taken(store, name, owner):
        raise BadInput(_NAMESAKE, name=name)


def insist_on_room(store: Store, more: int = 1) -> None:
    if class_size(store) + more > MAX_PUPILS:
        raise BadInput(FULL, most=MAX_PUPILS)


FULL = Text("The class is full: it takes {most} pupils.")
_NO_NAME = Text("Type a name, so that your table knows you.")
_LONG_NAME = Text("A name has at most {most} characters.")
_NAMESAKE = Text("Another pupil is called {name}: merge the two, or add a letter to one of the names.")

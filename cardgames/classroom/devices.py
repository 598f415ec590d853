"""How a browser comes to be a pupil's. A name that has been in use is given to another only at the teacher's word."""

import secrets
import unicodedata
from collections import Counter
from typing import NamedTuple

from cardgames.classroom import attendance, homework, lessons, people
from cardgames.classroom.store import Row, Store
from cardgames.language import BadInput, Text
from cardgames.pupils.names import alike

MOST_ASKING = 3  # for one name
_MOST_ALIKE = 4


class Visitor(NamedTuple):
    """Whose page it is: "pupil", "teacher" or "projector"."""

    role: str
    pupil: int | None = None
    device: int | None = None


class WrongCode(BadInput):
    """The one refusal that somebody could learn from by trying again and again."""


class IsThisYou(Exception):
    """A typed name is like that of these `pupils`."""

    def __init__(self, pupils: list[Row]) -> None:
        self.pupils = pupils


def identify(store: Store, role: str, secret: str) -> Visitor | None:
    """The visitor whom a cookie or a key proves, if any."""
    if role != "pupil":
        return Visitor(role) if _same(secret, store.settings[f"{role}_key"]) else None
    found = with_token(store, secret)
    return Visitor(role, found["pupil"], found["id"]) if found and found["standing"] == "in" else None


def with_token(store: Store, token: str) -> Row | None:
    """A device, with its pupil's `name`. Its `standing` is its state, or "removed"."""
    query = """SELECT devices.*, name, CASE WHEN removed AND state = 'in' THEN 'removed' ELSE state END AS standing
               FROM devices JOIN pupils ON pupils.id = pupil WHERE token = ?"""
    return store.row(query, token)


def tokens(store: Store) -> list[str]:
    return [row["token"] for row in store.rows("SELECT token FROM devices")]


def welcome(store: Store) -> set[Visitor]:
    """The pupils who may have a page, each with the device."""
    query = "SELECT pupil, devices.id FROM devices JOIN pupils ON pupils.id = pupil WHERE state = 'in' AND NOT removed"
    return {Visitor("pupil", *row) for row in store.rows(query)}


def of_pupil(store: Store, pupil: int) -> list[Row]:
    return store.rows("SELECT id, since FROM devices WHERE pupil = ? AND state = 'in' ORDER BY id", pupil)


def has_just_come(store: Store, visitor: Visitor) -> bool:
    """Whether a device took its name in this lesson, and so may give it up by itself."""
    return bool(store.value("SELECT since >= began - 1 FROM devices, lesson WHERE devices.id = ?", visitor.device))


def with_return_code(store: Store, code: str) -> str | None:
    """The token of a new device, if the code is a pupil's own."""
    if pupil := store.value("SELECT id FROM pupils WHERE return_code = ? AND NOT removed", _plain_code(code)):
        with store.changing():
            return _add(store, pupil, "in")
    return None


def insist_on_return_code(store: Store, pupil: int, typed: str) -> None:
    if not _same(_plain_code(typed), store.value("SELECT return_code FROM pupils WHERE id = ?", pupil)):
        raise WrongCode(_WRONG_RETURN_CODE)


def insist_on_class_code(store: Store, typed: str) -> None:
    if not _same(_plain_code(typed), store.settings["code"]):
        raise WrongCode(_WRONG_CODE)


def join(store: Store, code: str, name: str, is_new: bool = False) -> str:
    """A pupil types a name, and may have said that it `is_new`, whatever it is like. Gives the browser's token."""
    with store.changing():
        insist_on_class_code(store, code)
        lessons.end_if_over(store)
        name = people.checked_name(name)
        if not is_new and (similar := like(store, name)):
            raise IsThisYou(similar)
        if store.lesson["locked"]:
            raise BadInput(_LOCKED)
        if people.is_taken(store, name):
            raise BadInput(_TAKEN)
        return _add(store, people.add(store, name), "in")


def like(store: Store, name: str) -> list[Row]:
    """The pupils whom a name may mean, by any of their spellings, with those who were removed."""
    everybody, spellings = [*people.removed_pupils(store), *people.pupils(store)], people.spellings(store)
    owners = {spelling: pupil for pupil in everybody for spelling in spellings[pupil["id"]]}
    same = [pupil for pupil in everybody if pupil["name"].casefold() == name.casefold()]  # It may have no letters.
    return list(dict.fromkeys([*same, *(owners[each] for each in alike(name, owners))]))[:_MOST_ALIKE]


def pick(store: Store, code: str, pupil: str) -> str:
    """A browser says who it is. It is let in at once only to an unused name with no homework. Gives its token."""
    with store.changing():
        insist_on_class_code(store, code)
        lessons.end_if_over(store)
        found = store.row("SELECT * FROM pupils WHERE CAST(id AS TEXT) = ? AND name != ''", pupil[:20])
        if found is None:
            raise BadInput(_GONE)
        is_in_use = found["used"] or homework.is_any_of(store, found["id"])
        if not (is_in_use or found["removed"] or store.lesson["locked"]):
            return _add(store, found["id"], "in")
        if sum(each["pupil"] == found["id"] for each in asking(store)) >= MOST_ASKING:
            raise BadInput(_MANY_ASK)
        return _add(store, found["id"], "asking")


def asking(store: Store) -> list[Row]:
    """The devices that wait for the teacher: `id`, `pupil`, `name`, and whether that pupil `is_here` or `removed`."""
    return store.rows(
        """SELECT devices.id, pupil, name, removed, pupil IN (SELECT id FROM present) AS is_here
           FROM devices JOIN pupils ON pupils.id = pupil WHERE state = 'asking' ORDER BY devices.id"""
    )


def undisputed(waiting: list[Row]) -> list[int]:
    """Those that alone claim a name, as after a change of the class's address."""
    claims = Counter(each["pupil"] for each in waiting)
    return [each["id"] for each in waiting if claims[each["pupil"]] == 1 and not (each["is_here"] or each["removed"])]


def let_in(store: Store, device: int) -> None:
    with store.changing():
        if pupil := store.value("SELECT pupil FROM devices WHERE id = ? AND state = 'asking'", device):
            people.restore(store, pupil)
            store.run("UPDATE devices SET state = 'in' WHERE id = ?", device)
            store.run("UPDATE pupils SET used = 1 WHERE id = ?", pupil)


def refuse(store: Store, device: int) -> None:
    """It may ask again."""
    with store.changing():
        store.run("UPDATE devices SET state = 'refused' WHERE id = ? AND state = 'asking'", device)


def arrive(store: Store, visitor: Visitor, earlier: Visitor | None = None) -> None:
    """A pupil has come in, on a device that may have been the `earlier` one's until now."""
    assert visitor.pupil is not None
    assert visitor.device is not None
    with store.changing():
        if earlier and earlier.pupil is not None and earlier.pupil != visitor.pupil:
            attendance.hand_on(store, earlier.pupil, visitor.pupil, visitor.device)
        else:
            attendance.notice(store, visitor.pupil, visitor.device)


def _add(store: Store, pupil: int, state: str) -> str:
    token = secrets.token_hex(20)
    store.run("INSERT INTO devices (token, pupil, state, since) VALUES (?, ?, ?, ?)", token, pupil, state, store.now())
    store.run("UPDATE pupils SET used = used OR ? WHERE id = ?", state == "in", pupil)
    return token


def _plain_code(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:100])))


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


_WRONG_CODE = Text("That is not the class code: look at the screen again.")
_WRONG_RETURN_CODE = Text("That is not your return code: ask the teacher for it.")
_LOCKED = Text("The class is locked: ask the teacher to let you in.")
_TAKEN = Text("Somebody in the class has that name: add a letter to yours.")
_GONE = Text("That name is no longer in the class.")
_MANY_ASK = Text("Several devices are asking for that name already: tell the teacher.")

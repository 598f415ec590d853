"""Wiping a pupil's name for good, from the class and from the copies of it that were put aside."""

import secrets
from contextlib import closing

from cardgames.classroom import attempts, classes, files, people
from cardgames.classroom.store import Store
from cardgames.language import BadInput, Text, joined
from cardgames.pupils.names import plain


def erase(store: Store, pupil: int) -> None:
    """Of a pupil who was removed. Counts stay. The copies come first, so that after a failure it can be tried again."""
    if store.value("SELECT removed FROM pupils WHERE id = ?", pupil):
        names = {plain(name) or name for name in people.spellings(store)[pupil]}
        for path in classes.copies_of(store.path) if names else ():
            try:
                files.examine(path)
                with closing(Store(path)) as copy:
                    known = people.spellings(copy).items()
                    _wipe(copy, [each for each, own in known if names & {plain(name) or name for name in own}])
            except BadInput as refusal:
                raise BadInput(joined(_COPY.filled(path=path), refusal.text)) from None
        _wipe(store, [pupil])


def _wipe(store: Store, pupils: list[int]) -> None:
    """Also their homework, and whatever a device could know them by."""
    with store.changing(everyone=True):
        names = people.spellings(store)
        others = [name for pupil, own in names.items() if pupil not in pupils for name in own]
        for pupil in pupils:
            statement = "UPDATE pupils SET name = '', removed = 1, return_code = ? WHERE id = ?"
            store.run(statement, secrets.token_hex(20), pupil)
            attempts.erase(store, pupil, names.get(pupil, ()), others)
            for table in ("devices", "spellings"):
                store.run(f"DELETE FROM {table} WHERE pupil = ?", pupil)
    store.scrub()


_COPY = Text("The name could not be erased from the copy {path}: mend or delete that, and erase again.")

"""A pupil, whether in a list, a gradebook or a class."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardgames.pupils.names import plain


@dataclass(frozen=True)
class Pupil:
    name: str  # As listed.
    key: str  # The name, and for namesakes also what tells them apart: "Pupil 1 (2)".
    ids: tuple[str, ...] = ()  # Numbers, logins and addresses by which a platform knows the pupil.
    file_name: str = ""
    spellings: tuple[str, ...] = ()  # Other names that have meant the pupil.


def with_file_names(pupils: Sequence[Pupil]) -> list[Pupil]:
    """Names that every system allows, and that differ also where capitals do not count."""
    taken, named = set(), []
    for pupil in pupils:
        stem = (
            " ".join(re.sub(r"[^\w()@-]", " ", pupil.key).split()).encode()[:120].decode(errors="ignore").strip("-@_ ")
        )
        if re.fullmatch(r"(?i)|con|prn|aux|nul|(com|lpt)\d", stem):  # Windows keeps these for devices.
            stem = f"({stem})"
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        named.append(replace(pupil, file_name=stem))
    return named


def told_apart(pupils: list[Pupil]) -> list[Pupil]:
    """Namesakes differ by an id if each has one, and otherwise by their order in the list."""
    namesakes = defaultdict(list)
    for at, pupil in enumerate(pupils):
        namesakes[plain(pupil.name)].append(at)
    for places in namesakes.values():
        if len(places) > 1:
            ids = [id for at in places for id in pupils[at].ids[:1]]
            marks = ids if len(set(ids)) == len(places) else map(str, range(1, len(places) + 1))
            for at, mark in zip(places, marks, strict=True):
                pupils[at] = replace(pupils[at], key=f"{pupils[at].name} ({mark})")
    keys = {pupil.key for pupil in pupils}
    if len(keys) < len(pupils):  # The list itself has a "Pupil 1 (2)" beside two called "Pupil 1".
        return [
            replace(new, name=old.name)
            for old, new in zip(
                pupils, told_apart([replace(each, name=each.key, ids=()) for each in pupils]), strict=True
            )
        ]
    return pupils

"""The personal versions of a class list, remembered in a file beside it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardgames.files.saving import save
from cardgames.gradebook.register import Register
from cardgames.language import BadInput, Text
from cardgames.marking.reading import read_cells
from cardgames.pupils.names import is_short_for, name_and_mark, plain
from cardgames.pupils.pupil import Pupil
from cardgames.pupils.versions import issued
from cardgames.worksheets.sheet import stamps_in

FORMAT = 1

_DAMAGED = Text("{file} is damaged or comes from a newer cardgames. Without it, versions go by the list's order again.")
_NOT_KEPT = Text("Cannot save {file}, so add any newcomer at the end of the list, or the versions will move.")


def versions_of(pupils: Sequence[Pupil], class_file: Path, folder: Path) -> tuple[dict[Pupil, int], list[Text]]:
    """The sheets in `folder` say what was issued before there was such a file."""
    path = class_file.with_name(f"{class_file.name}.versions.cardgames.json")
    known = _on_sheets(folder) | _kept(path)
    register, exact = Register(pupils), {plain(each.key): each for each in pupils}
    earlier: dict[Pupil | str, int] = {}
    for name, version in sorted(known.items(), key=lambda pair: plain(pair[0]) not in exact):
        alike = [each for each in register.named(name) if _is_the_same(name, each)]
        pupil = exact.get(plain(name)) or next(iter(sorted(alike, key=pupils.index)), None)
        earlier[pupil if pupil and pupil not in earlier else name] = version
    found = issued([*pupils], earlier)
    kept = {each.key if isinstance(each, Pupil) else each: version for each, version in found.items()}
    try:
        save(path, json.dumps({"version": FORMAT, "versions": kept}, ensure_ascii=False, indent=1).encode() + b"\n")
    except OSError:
        return {each: found[each] for each in pupils}, [_NOT_KEPT.filled(file=path)]
    return {each: found[each] for each in pupils}, []


def _is_the_same(key: str, pupil: Pupil) -> bool:
    name = name_and_mark(key)[0]
    return plain(name) == plain(pupil.name) or is_short_for(name, pupil.name) or is_short_for(pupil.name, name)


def _kept(path: Path) -> dict[str, int]:
    if not path.exists():
        return {}
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        if (record := json.loads(path.read_bytes()))["version"] <= FORMAT:
            return {name: int(version) for name, version in record["versions"].items()}
    raise BadInput(_DAMAGED, file=path)


def _on_sheets(folder: Path) -> dict[str, int]:
    found: dict[str, int] = {}
    for path in sorted(folder.glob("[0-9]*-*.ipynb")):
        with suppress(BadInput, OSError):
            stamps = stamps_in("\n".join(cell.source for cell in read_cells(path.read_bytes())))
            found |= {each.issued_to: int(each.cards) for each in stamps if each.issued_to}
    return found

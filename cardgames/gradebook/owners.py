"""Tell whose work a file is. Every sign that names a pupil must name the same one."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardgames.gradebook.platforms import account_in, is_anonymous, name_from_google_classroom
from cardgames.gradebook.register import Register, nearest
from cardgames.language import Text, joined
from cardgames.marking.marker import MarkedFile
from cardgames.pupils.names import MAX_NAME, MOST_WORDS, run_together, words_of
from cardgames.pupils.pupil import Pupil
from cardgames.pupils.roster import as_listed

UPLOADED_BY = Text("It was uploaded by {name}.")
ISSUED_TO = Text("The sheet was issued to {name}.")
SIGNED = Text("The name in the sheet is {name}.")
FILED_UNDER = Text("Its folder or file is called {name}.")
NO_NAME = Text("Nothing says whose it is.")
NOT_LISTED = Text("Nobody is listed under that name.")
NEAREST = Text("The nearest name is {name}.")
DISAGREE = Text("These do not agree.")
COULD_BE = Text("It could belong to any of these: {names}.")
TWO_PEOPLE = Text("Two people seem to have handed in work as {name}.")


class Owner(NamedTuple):
    pupil: Pupil | None
    doubt: Text | None = None
    suspects: tuple[Pupil, ...] = ()  # the likeliest first


class Sign(NamedTuple):
    says: Text
    name: str
    pupils: set[Pupil]


def owners_of(files: Sequence[MarkedFile], register: Register, settled: Mapping[str, Pupil]) -> list[Owner]:
    """Whose each file is. The teacher has `settled` some, by their labels."""
    if not register.closed:
        _learn_names([file for file in files if file.handin.label not in settled], register)
    owners = [
        Owner(settled[file.handin.label]) if file.handin.label in settled else _owner(file, register) for file in files
    ]
    theirs = defaultdict(list)
    for file, owner in zip(files, owners, strict=True):
        theirs[owner.pupil].append(file)
    for at, (file, (pupil, _, _)) in enumerate(zip(files, owners, strict=True)):
        if (
            pupil
            and file.handin.label not in settled
            and any(_by_another(file, each, pupil, register) for each in theirs[pupil])
        ):
            owners[at] = Owner(None, TWO_PEOPLE.filled(name=pupil.key), (pupil,))
    return owners


def typed_name(file: MarkedFile) -> str:
    return file.sheet.name[:MAX_NAME] if file.sheet else ""


def _learn_names(files: Sequence[MarkedFile], register: Register) -> None:
    """The surest and fullest names come first, so that a nickname in a sheet makes no second pupil."""
    listed = list(register.pupils)
    for key in sorted({as_listed(file.sheet.issued_to) for file in files if file.sheet} - {""}):
        if not register.named(key).intersection(listed) and all(pupil.key != key for pupil in register.pupils):
            register.add(Pupil(key, key))
    for file in sorted(files, key=lambda file: (not account_in(file.handin.label), -len(typed_name(file).split()))):
        account, name = account_in(file.handin.label), typed_name(file)
        if account and account.name not in run_together(name):
            name = account.name
        name = as_listed(name or name_from_google_classroom(file.handin.label))
        if account:
            is_known = bool(register.with_account(account._replace(name=name)))
        else:
            is_known = any(sign.pupils for sign in _signs(file, register))
        if name and not is_known and not nearest(name, listed):
            register.add(Pupil(name, name))


def _parts_of(path: str) -> list[str]:
    """The (1) of a second download is no sign of the first of two namesakes."""
    return re.split(r"/| - ", re.sub(r" ?(\(\d+\))?\.\w+$", "", path))


def _near_its_path(file: MarkedFile, register: Register) -> tuple[str, list[Pupil]]:
    """A name in a file's own or its folder's, among words such as "homework 3"."""
    for part in reversed(_parts_of(file.handin.label)[-2:]):
        words = [word for word in re.split(r"[\s_-]+", part) if not re.search(r"\d", word)][:MOST_WORDS]
        runs = (words[at : at + size] for size in (3, 2, 1) for at in range(len(words) - size + 1))
        for run in runs:
            if len("".join(run)) > 2 and (near := nearest(" ".join(run), register.pupils)):
                return part, near
    return "", []


def _signs(file: MarkedFile, register: Register) -> list[Sign]:
    signs, path = [], file.handin.label.removeprefix(f"{Path.home().as_posix()}/")
    if account := account_in(path):
        signs.append(Sign(UPLOADED_BY, account.name, register.with_account(account)))
        path = path.replace(account.name, "", 1)
    if file.sheet and file.sheet.issued_to:
        signs.append(Sign(ISSUED_TO, file.sheet.issued_to, register.named(file.sheet.issued_to)))
    if name := typed_name(file):
        signs.append(Sign(SIGNED, name, register.named(name)))
    return signs + [Sign(FILED_UNDER, part, found) for part in _parts_of(path) if (found := register.named(part))]


def _owner(file: MarkedFile, register: Register) -> Owner:
    signs = _signs(file, register)
    suspects = {pupil for sign in signs for pupil in sign.pupils}
    # A nickname in the sheet names nobody, and contradicts nothing. Nor does any name, where the list has none.
    is_hidden = bool(suspects) and all(is_anonymous(pupil.name) for pupil in suspects)
    telling = (sign for sign in signs if sign.pupils or not (sign.says is SIGNED or is_hidden))
    agreed = suspects.intersection(*(sign.pupils for sign in telling))
    if len(agreed) == 1:
        return Owner(next(iter(agreed)))
    told = [sign.says.filled(name=sign.name[:MAX_NAME]) for sign in signs]
    if suspects:
        names = "; ".join(sorted(pupil.key for pupil in agreed))
        in_order = tuple(sorted(suspects, key=lambda pupil: (pupil not in agreed, pupil.key)))
        return Owner(None, joined(*told, COULD_BE.filled(names=names) if agreed else DISAGREE), in_order)
    near = next(filter(None, (nearest(sign.name, register.pupils) for sign in signs)), [])
    if not near and (filed := _near_its_path(file, register))[1]:
        told, near = [*told, FILED_UNDER.filled(name=filed[0][:MAX_NAME])], filed[1]
    if near:
        return Owner(
            None, joined(*told, NOT_LISTED, NEAREST.filled(name="; ".join(each.key for each in near))), tuple(near)
        )
    return Owner(None, joined(*told, NOT_LISTED) if signs else NO_NAME)


def _by_another(file: MarkedFile, other: MarkedFile, pupil: Pupil, register: Register) -> bool:
    """Whether two files that both lead to one pupil come from two people."""
    mine, theirs = account_in(file.handin.label), account_in(other.handin.label)
    if mine and theirs:
        are_two = mine.download == theirs.download and (mine.id or mine.name) != (theirs.id or theirs.name)
        return are_two and pupil not in register.with_id(mine.id)
    my_words, their_words = (set(words_of(typed_name(each))) for each in (file, other))
    differ = bool(my_words - their_words and their_words - my_words)
    return differ and all(register.named(typed_name(each)) for each in (file, other))

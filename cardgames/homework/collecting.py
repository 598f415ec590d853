"""Taking work in. It is only stored: nothing here runs a pupil's code."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from cardgames.answers.answer import ANSWER, Answer
from cardgames.answers.files import read_saved
from cardgames.classroom import attempts, people
from cardgames.classroom import homework as stored
from cardgames.classroom.attempts import Attempt
from cardgames.classroom.devices import Visitor
from cardgames.classroom.homework import Homework
from cardgames.classroom.store import Store
from cardgames.gradebook.platforms import account_in, has_come_back, inside_its_zip
from cardgames.homework import setting
from cardgames.language import BadInput, Text
from cardgames.marking.handins import HandIn, Submissions
from cardgames.marking.reading import read_cells
from cardgames.marking.recognising import name_apart
from cardgames.pupils.names import tidy
from cardgames.questions.question import Question
from cardgames.worksheets.notebooks import as_saved, notebook_of
from cardgames.worksheets.sheet import stamps_in

MB = 2**20
MOST_DROPPED, MOST_KEPT, MOST_ATTEMPTS = 200 * MB, 500 * MB, 3000  # one file; then a homework's
MOST_FROM_A_PUPIL, MOST_TRIES, LONGEST_ANSWER, LONGEST_PROSE = 2 * MB, 20, 20_000, 1800
ROOM_FOR_OTHERS = 300 * MB  # A class that holds more keeps no more photos: a backup and an erasure need it in memory.
_ONE_DOWNLOAD = 120  # seconds
_NO_DATE = 10**9  # A zip that keeps no times says 1980.

TOO_LARGE = Text("The file is larger than {most} MB.")
_FULL = Text("A homework keeps at most {files:,} files and {most} MB.")
_TOO_MANY = Text("You have handed this in {most} times, which is the most. Ask your teacher.")
_BY_HAND = Text("This file is not a notebook, so it can only be marked by hand.")
_EMPTY = Text("Write an answer, or choose a file.")
_LONG = Text("The answer to {id} is longer than {most:,} characters.")


def collect(store: Store, homework: Homework, path: Path, name: str) -> tuple[int, int]:
    """A file or a zip that the teacher dropped. Gives how many files are new, and how many were here already."""
    name = tidy(name)[-300:] or "?"
    with TemporaryDirectory(prefix="cardgames-", ignore_cleanup_errors=True) as scratch:
        path = path.rename(path.with_name("file.zip" if name.lower().endswith(".zip") else "file"))
        try:
            found = Submissions([path], Path(scratch), endings=[""]).handins
        except BadInput as refusal:
            raise BadInput(_without_the_path(refusal.text, path)) from None
        name = _own_name(store, homework, name) if path.suffix else name
        files = [replace(each, label=name + each.label.removeprefix(path.as_posix())) for each in found]
        return _keep(store, homework, files)


def _own_name(store: Store, homework: Homework, name: str) -> str:
    """A platform calls all its zips alike, and the teacher may have to delete one."""
    taken = drops_of(attempts.handed_in(store, homework.id))
    return next(each for each in chain([name], (f"{name[:-4]} ({n}).zip" for n in count(2))) if each not in taken)


def _without_the_path(said: Text, path: Path) -> Text:
    return Text.each(lambda lang: said.words(lang).removeprefix(f"{path.as_posix()}: "))


def _keep(store: Store, homework: Homework, files: list[HandIn]) -> tuple[int, int]:
    earlier, times = attempts.handed_in(store, homework.id), [each.saved for each in files if each.path]
    # Some platforms date every file by the download, which says nothing of who was late.
    has_one_time = len(times) > 1 and max(times) - min(times) < _ONE_DOWNLOAD
    if len(earlier) + len(files) > MOST_ATTEMPTS or attempts.bytes_kept(store, homework.id) > MOST_KEPT:
        raise BadInput(_FULL, files=MOST_ATTEMPTS, most=MOST_KEPT // MB)
    in_place: defaultdict[str, list[HandIn]] = defaultdict(list)
    for each in earlier:
        in_place[inside_its_zip(each.label)].append(HandIn(each.label, saved=each.saved, digest=each.digest or ""))
    new, room = 0, ROOM_FOR_OTHERS - attempts.bytes_kept(store)
    for file in files:
        content, trouble = file.path.read_bytes() if file.path else None, file.trouble
        known = in_place[inside_its_zip(file.label)]
        if _is_among(known, file, content):
            continue
        if file.is_another_kind:
            trouble, room = _BY_HAND, room - len(content or b"")
            content = content if room >= 0 else None
            if content is None and _is_among(known, file, None):
                continue
        account = account_in(file.label)
        # Canvas says who was late. Moodle does not, and its dates are the download's.
        is_late = account.is_late if account and account.id else False if has_one_time else None
        saved, signed = file.saved if file.saved > _NO_DATE else store.now(), _names_in(content)
        attempts.add(store, homework.id, file.label, saved, content, trouble, is_late=is_late, signed=signed)
        new += 1
    return new, len(files) - new


def _is_among(known: list[HandIn], file: HandIn, content: bytes | None) -> bool:
    file = replace(file, digest="" if content is None else attempts.digest_of(content))
    dates = [each.saved for each in known if each.digest == file.digest]
    return bool(dates) and (file.saved in dates or not has_come_back(file, known))


def drops_of(files: Iterable[Attempt]) -> dict[str, list[Attempt]]:
    """The files that came in a zip or a folder, by its name."""
    found = defaultdict(list)
    for each in files:
        if "/" in each.label:
            found[each.label.partition("/")[0]].append(each)
    return found


def _names_in(content: bytes | None) -> str:
    with suppress(BadInput):
        name, cells = name_apart(read_cells(content or b""))
        return " ".join({name, *(each.issued_to for each in stamps_in("\n".join(cell.source for cell in cells)))})
    return ""


def hand_in(
    store: Store, homework: Homework, visitor: Visitor, content: bytes, typed: Mapping[str, str] | None = None
) -> int:
    """A pupil's own notebook. Gives the receipt's number, which is the last one's if nothing has changed."""
    if len(content) > MOST_FROM_A_PUPIL:
        raise BadInput(TOO_LARGE, most=MOST_FROM_A_PUPIL // MB)
    read_cells(content)  # The pupil should hear now if it is no notebook.
    with store.changing():
        own = [each for each in attempts.handed_in(store, homework.id, visitor.pupil) if each.device]
        if own and own[-1].digest == attempts.digest_of(content):
            return own[-1].id
        if len(own) >= MOST_TRIES:
            raise BadInput(_TOO_MANY, most=MOST_TRIES)
        known = {"pupil": visitor.pupil, "device": visitor.device, "typed": typed and json.dumps(typed)}
        return attempts.add(store, homework.id, "", store.now(), content, None, signed=_names_in(content), **known)


def hand_in_chapter(store: Store, homework: Homework, visitor: Visitor, content: bytes) -> int | None:
    """From the book. None if it answers nothing of this homework, and the last receipt if it answers it as before."""

    def answers(content: bytes) -> list[str | None]:
        given = read_saved(content).work
        return [given.get(ANSWER + id) for id in homework.exercises]

    if not any(now := answers(content)):
        return None
    # Sent again with another homework, they would replace what the pupil has typed on this one's page since.
    if last := attempts.last_file(store, homework.id, visitor.pupil or 0):
        with suppress(BadInput):
            if answers(attempts.content_of(store, last["digest"])) == now:
                return int(last["id"])
    return hand_in(store, homework, visitor, content)


def hand_in_answers(store: Store, homework: Homework, visitor: Visitor, typed: Mapping[str, str], lang: str) -> int:
    """What a pupil typed on their page becomes their worksheet."""
    exercises, name = setting.exercises_of(homework), people.name_of(store, visitor.pupil or 0)
    typed = {each.id: typed.get(each.id, "").replace("\r\n", "\n") for each in exercises}
    sheets = [replace(each, name=name) for each in setting.sheets_for(store, homework, exercises, only=visitor.pupil)]
    cells = {each.id: _cell(each, typed[each.id], lang) for sheet in sheets for each in sheet.exercises}
    if all(cells[each.id] == each.starter for each in exercises):
        raise BadInput(_EMPTY)
    first, *more = (notebook_of(sheet, lang=lang, answers=cells) for sheet in sheets)
    for number, other in enumerate(more):
        first["cells"] += [cell | {"id": f"{cell['id']}-{number}"} for cell in other["cells"] if cell["id"] != "name"]
    return hand_in(store, homework, visitor, as_saved(first).encode(errors="replace"), typed)


def _cell(exercise: Question, typed: str, lang: str) -> str:
    if len(typed) > (most := LONGEST_PROSE if exercise.is_prose else LONGEST_ANSWER):
        raise BadInput(_LONG, id=exercise.id, most=most)
    if exercise.is_prose and typed.strip():
        return f"{exercise.name} = {typed.strip()!r}"
    return Answer(exercise, typed, None).cell(lang)


def version_of(store: Store, homework: Homework, pupil: int) -> int | None:
    return stored.versions(store).get(pupil) if homework.personal else None

"""Marking a homework's files, and telling whose each is. This runs in the worker."""

import os
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from cardgames.classroom import attempts
from cardgames.classroom import homework as stored
from cardgames.classroom.attempts import Attempt
from cardgames.classroom.homework import Homework
from cardgames.classroom.store import Store
from cardgames.gradebook.owners import ISSUED_TO, owners_of
from cardgames.gradebook.register import Register
from cardgames.gradebook.results import PLAIN_SHEET
from cardgames.homework.setting import course_of, has_versions
from cardgames.homework.work import marked_file
from cardgames.language import Text, joined
from cardgames.marking.handins import HandIn
from cardgames.marking.kernel import Limits
from cardgames.marking.marker import MarkedFile, mark_all, mismatches
from cardgames.marking.stored import as_stored
from cardgames.pupils.pupil import Pupil

Progress = Callable[[int, int], None]
JOBS = min(os.cpu_count() or 1, 4)


def unpacked(store: Store, attempt: Attempt, scratch: Path) -> HandIn:
    (path := scratch / f"{attempt.digest}.ipynb").write_bytes(attempts.content_of(store, attempt.digest or ""))
    return HandIn(f"{attempt.id}.ipynb", path)


def mark(store: Store, homework: Homework, scratch: Path, progress: Progress) -> None:
    """Each result is kept as it comes, so a marking that is cut short goes on where it stopped."""
    waiting = {
        each.digest: each
        for each in attempts.handed_in(store, homework.id)
        if each.is_waiting and each.digest and each.needs_a_run
    }
    progress(0, len(waiting))
    if waiting:
        course, handins = course_of(homework, scratch), [unpacked(store, each, scratch) for each in waiting.values()]
        course.chosen  # noqa: B018 (a fault of the teacher's file must not be kept as every pupil's)
        with closing(mark_all(handins, scratch, Limits(), JOBS, course)) as marking:
            for done, (digest, file) in enumerate(zip(waiting, marking, strict=True), 1):
                # Those notes are about the command's flags.
                file = replace(
                    file, notes=[each for each in file.notes if file.sheet and each not in mismatches(file.sheet)]
                )
                statuses = {each.exercise: str(each.status) for each in file.marks if each.exercise}
                with store.changing():
                    if (now := stored.find(store, homework.id)) is None or not now.asks_the_same(homework):
                        return
                    attempts.keep_run(store, homework.id, digest, statuses, as_stored(file))
                progress(done, len(waiting))
    find_owners(store, homework)


def find_owners(store: Store, homework: Homework) -> None:
    """A file that was credited keeps its pupil. One in doubt is looked at again, since the class may have changed."""
    pupils = stored.pupils(store)
    ids, register = {pupil: id for id, pupil in pupils.items()}, Register(list(pupils.values()))
    run = [each for each in attempts.handed_in(store, homework.id) if not each.needs_a_run]
    files = {each.id: marked_file(store, each) for each in run if not each.is_settled}
    dropped = [each for each in run if each.id in files and not each.device]
    owners = dict(
        zip((each.id for each in dropped), owners_of([files[each.id] for each in dropped], register, {}), strict=True)
    )
    with store.changing():
        for each in (each for each in run if each.id in files):
            pupil, doubt, suspects = owners.get(each.id, (None, None, ()))
            if each.pupil is not None and (each.device or not each.doubt):
                pupil, doubt, suspects = pupils.get(each.pupil), None, ()
                if pupil is None:  # They were removed since.
                    continue
            if pupil is None and doubt and _is_plain(files[each.id], homework):
                doubt = joined(doubt, PLAIN_SHEET)
            if pupil and (doubt := _not_their_sheet(files[each.id], pupil, register, homework)):
                sheet = files[each.id].sheet
                suspects = (pupil, *register.named(sheet.issued_to if sheet else "") - {pupil})
            owner = ids[pupil] if pupil and (each.device or not doubt) else None
            attempts.credit(store, each.id, owner, doubt, [ids[one] for one in suspects])


def _not_their_sheet(file: MarkedFile, pupil: Pupil, register: Register, homework: Homework) -> Text | None:
    if file.sheet and (name := file.sheet.issued_to):
        return None if pupil in register.named(name) else ISSUED_TO.filled(name=name)
    return PLAIN_SHEET if _is_plain(file, homework) else None


def _is_plain(file: MarkedFile, homework: Homework) -> bool:
    """Where it should have been a personal version."""
    sheet = file.sheet
    return bool(
        homework.personal and sheet and not sheet.issued_to and has_versions(each.id for each in sheet.exercises)
    )

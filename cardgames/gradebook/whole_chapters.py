"""Which homework a whole chapter was handed in for."""

from collections.abc import Sequence
from dataclasses import replace

from cardgames.book import contents
from cardgames.gradebook.owners import Owner
from cardgames.gradebook.record import Record
from cardgames.gradebook.results import Ids
from cardgames.language import Text
from cardgames.marking.marker import MarkedFile
from cardgames.marking.stored import cut_down
from cardgames.questions.question import chapter_of
from cardgames.worksheets.sheet import first_exercises

AS_SET = Text("It has the whole chapter, and only {ids} count, as for the rest of the class.")


def as_set(files: Sequence[MarkedFile], owners: Sequence[Owner], record: Record) -> list[MarkedFile]:
    """A page hands in a whole chapter. Where the class was set parts of it, the file counts for those that it answers.

    The chapter is a homework of its own only if its files mostly answer more than those parts, and most of its pupils
    have done a part already, or few pupils have.
    """
    earlier, own = record.homeworks(), [tuple(mark.exercise for mark in file.marks if mark.exercise) for file in files]
    answered = [{mark.exercise for mark in file.marks if mark.status != "blank"} for file in files]
    found = [[file] for file in files]
    for whole in {ids for ids in own if ids and _is_a_chapter(ids)}:
        chapter = chapter_of(whole[0])
        parts = [ids for ids in (*earlier, *own) if {*map(chapter_of, ids)} == {chapter} and not _is_a_chapter(ids)]
        if earlier.count(whole) >= min(2, len(parts)):
            continue
        part, places = max(reversed(parts), key=own.count), [at for at, ids in enumerate(own) if ids == whole]
        again = sum(bool(pupil and record.has_work(pupil, part)) for pupil in (owners[at].pupil for at in places))
        in_parts = {id for ids in parts for id in ids}
        within = sum(answered[at] <= in_parts for at in places)
        if len(places) == 1 or 2 * within >= len(places) or 2 * again <= len(places) <= 4 * parts.count(part):
            for at in places:
                its = [ids for ids in dict.fromkeys(parts) if answered[at].intersection(ids)] or [part]
                found[at] = [_only(files[at], ids) for ids in its]
    return [each for its in found for each in its]


def _only(file: MarkedFile, ids: Ids) -> MarkedFile:
    return replace(cut_down(file, ids), notes=[*file.notes, AS_SET.filled(ids=", ".join(ids))])


def _is_a_chapter(ids: Ids) -> bool:
    number = chapter_of(ids[0])
    whole = {each.id for each in contents.chapter(number).exercises} if number in contents.NUMBERS else set()
    return set(ids) in (whole, set(first_exercises(number)))

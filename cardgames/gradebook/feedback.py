"""A page to give back to each pupil, and one for the teacher with the class's commonest mistakes."""

from ast import literal_eval
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgames.files.saving import beside, save
from cardgames.gradebook.marksheet import OUT_OF, STATUSES, short_labels
from cardgames.gradebook.record import Record, attempts_among
from cardgames.gradebook.register import Register
from cardgames.gradebook.results import Result, passes
from cardgames.gradebook.term import Gradebook
from cardgames.language import Text
from cardgames.marking.handins import HandIn
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.marking.stored import workings_in
from cardgames.pupils.pupil import Pupil, with_file_names
from cardgames.questions.question import Question, chapter_of, in_order
from cardgames.questions.verdicts import SIGNS
from cardgames.worksheets.pages import is_our_page, page
from cardgames.worksheets.paper import WORKSHEET

TEACHERS_PAGE = "_teacher"  # No pupil's file name starts with an underscore.
RECORD = "_teacher.cardgames.json"
EARLIER_PAGES = "_earlier"
MISTAKES_SHOWN = 5

TEACHERS_MARK = Text("in the gradebook, your mark is {mark}")
NOT_YET = Text("No mark yet: your teacher has a file to look at first.")
COMMONEST = Text("The class's commonest mistakes")
WORDS = {
    "back": Text("Homework"),
    "points": Text("Your teacher's mark: {points:g} of 1"),
    "comment": Text("Your teacher says"),
    "your_answer": Text("Your answer"),
    "passed": Text("Passed: {passed} of {all}. Not answered: {blank}."),
    "how_many": Text("{n:pupil|pupils}"),
    "for_example": Text("For example"),
    "no_marks": Text("Without marks"),
}


class Marked(NamedTuple):
    """One pupil's answer to one exercise."""

    whose: str
    exercise: Question
    mark: Mark
    file: MarkedFile
    points: float | None = None  # where the teacher has given their own
    comment: str = ""

    @property
    def answer(self) -> str:
        """What was typed into a field goes without the Python around it."""
        written, exercise = self.file.answers.get(self.exercise.id, ""), self.exercise
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError, TypeError):
            if exercise.fits_on_paper and isinstance(typed := literal_eval(written.partition("=")[2].strip()), str):
                return {str(at): choice for at, choice in enumerate(exercise.choices, 1)}.get(typed, typed)
        return written

    @property
    def working(self) -> Text | None:
        return workings_in(self.file).get(self.exercise.id)


class Part(NamedTuple):
    """One homework on a pupil's page."""

    heading: Text
    notes: Sequence[Text]
    answers: Sequence[Marked] = ()
    comment: str = ""


def write_feedback(
    results: Sequence[Result],
    register: Register,
    folder: Path,
    lang: str,
    book: Gradebook | None = None,
    left_out: Sequence[HandIn] = (),
) -> None:
    """The pages have all that was ever marked into this folder, the newest homework first."""
    record = Record(folder / RECORD)
    if not record.path.exists():
        _keep_earlier_pages(folder)
    labels = dict(zip(results, short_labels(results), strict=True))
    named = {each: each.pupil or Pupil(labels[each], labels[each]) for each in results}
    new = attempts_among(each if each.pupil or each.in_doubt else replace(each, pupil=named[each]) for each in results)
    homeworks = {each.homework for each in new}
    known = [each for each in book.record.attempts(register) if each.homework in homeworks] if book else []
    before, work, doubts = record.add([*known, *new], register, left_out)
    for (pupil, ids), mark in book.by_hand.items() if book else ():
        record.by_hand[f"{' '.join(ids)}: {pupil.key}"] = mark
    done = {(each.pupil, chapter) for each in work if each.ids in homeworks for chapter in each.chapters}
    unmarked = [each for each in results if not each.counts and not each.replaced]
    lacking = [each for each in unmarked if not each.lacks or {(each.pupil, at) for at in each.lacks} - done]
    theirs = defaultdict[Pupil, list[Part]](list, {each.pupil: [] for each in before if each.pupil})
    for result in lacking:
        if result.pupil or not result.in_doubt:
            its = sorted({id for each in homeworks for id in each if chapter_of(id) in result.lacks}, key=in_order)
            why = NOT_YET if result.in_doubt else result.file.marks[0].reason
            theirs[named[result]].append(Part(Text.verbatim(", ".join(its)), [why]))
    for result in reversed(work):
        if result.pupil:
            theirs[result.pupil].append(
                _part(result, record.by_hand.get(f"{' '.join(result.ids)}: {result.pupil.key}", ""))
            )
    _save_pupils_pages(theirs, register, folder, lang)
    in_this_run = {each.label for each in results}
    unmarked = [each for each in unmarked if each.label or each in lacking]
    unmarked += [each for each in doubts if each.label not in in_this_run]
    without = [
        (
            each.pupil.key if each.pupil else labels.get(each, each.label),
            [*[each.file.marks[0].reason] * (not each.ids), *each.all_notes],
        )
        for each in unmarked
    ]
    html = teachers_page([each for result in work for each in _marked(result)], without, lang)
    save(_place(folder, TEACHERS_PAGE), html.encode(errors="replace"))
    record.save()


def _save_pupils_pages(theirs: Mapping[Pupil, Sequence[Part]], register: Register, folder: Path, lang: str) -> None:
    in_order_of_list = sorted(theirs, key=lambda pupil: [*register.pupils, pupil].index(pupil))
    for pupil, listed in zip(in_order_of_list, with_file_names(in_order_of_list), strict=True):
        path, parts = _place(folder, listed.file_name), theirs[pupil]
        if not any(part.answers for part in parts) and _is_earlier(path):
            continue  # A page of an earlier release is not in the record, and must not become "Handed in nothing".
        if parts:
            save(path, pupils_page(pupil.key, parts, lang).encode(errors="replace"))
        else:
            path.unlink(missing_ok=True)  # Its work was somebody else's.


def _keep_earlier_pages(folder: Path) -> None:
    """An earlier release kept no answers, so its pages could not be written again."""
    for path in filter(is_our_page, folder.glob("*.html")):
        (folder / EARLIER_PAGES).mkdir(exist_ok=True)
        if not (copy := folder / EARLIER_PAGES / path.name).exists():
            save(copy, path.read_bytes())


def _is_earlier(path: Path) -> bool:
    copy = path.parent / EARLIER_PAGES / path.name
    return path.exists() and copy.exists() and copy.read_bytes() == path.read_bytes()


def pupils_page(name: str, parts: Sequence[Part], lang: str, back: str = "") -> str:
    """`back` is the address of the pupil's homework, where a class serves the page."""
    return _page("pupil", lang, title=name, back=back, parts=parts, signs=SIGNS, statuses=STATUSES)


def teachers_page(answers: Sequence[Marked], without_marks: Sequence[tuple[str, Sequence[Text]]], lang: str) -> str:
    exercises = _hardest_first(answers)
    return _page(
        "teacher",
        lang,
        title=COMMONEST(lang),
        exercises=exercises,
        commonest_mistakes=_commonest_mistakes,
        unmarked=without_marks,
    )


def _part(result: Result, by_hand: str) -> Part:
    score = (
        TEACHERS_MARK.filled(mark=by_hand)
        if by_hand
        else OUT_OF.filled(passed=passes(result.file.marks), all=len(result.ids))
    )
    heading = WORKSHEET.filled(chapter=", ".join(map(str, sorted(result.chapters))))
    return Part(Text.each(lambda lang: f"{heading(lang)}: {score(lang)}"), result.file.notes, _marked(result))


def _place(folder: Path, name: str) -> Path:
    path = folder / f"{name}.html"
    return beside(path, is_our_page) if path.exists() and not is_our_page(path) else path


def _page(reader: str, lang: str, **values: object) -> str:
    return page(Path(__file__).with_name(f"for_the_{reader}.html.j2"), lang, words=WORDS, passes=passes, **values)


def _marked(result: Result) -> list[Marked]:
    exercises = {each.id: each for each in result.file.sheet.exercises} if result.file.sheet else {}
    whose = result.pupil.key if result.pupil else result.label
    return [
        Marked(whose, exercises[mark.exercise], mark, result.file)
        for mark in result.file.marks
        if mark.exercise in exercises
    ]


def _hardest_first(marked: Sequence[Marked]) -> list[list[Marked]]:
    """The class's answers to each exercise."""
    answers = defaultdict(list)
    for each in marked:
        if not each.exercise.is_prose:
            answers[each.exercise.id].append(each)
    shares = {id: passes([each.mark for each in its]) / len(its) for id, its in answers.items()}
    return [answers[id] for id in sorted(answers, key=lambda id: (shares[id], in_order(id)))]


def _commonest_mistakes(answers: Sequence[Marked]) -> list[list[Marked]]:
    mistakes = defaultdict(list)
    for each in answers:
        if each.mark.status not in ("passed", "blank"):
            mistakes[each.file.mistakes.get(each.exercise.id) or each.mark.reason.en].append(each)
    return sorted(mistakes.values(), key=len, reverse=True)[:MISTAKES_SHOWN]

"""A page to give back to each pupil, and one for the teacher with the class's commonest mistakes."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardgames.files.saving import beside, save
from cardgames.gradebook.marksheet import OUT_OF, STATUSES, short_labels
from cardgames.gradebook.results import Result, passes
from cardgames.language import Text
from cardgames.marking.marker import Mark
from cardgames.pupils.pupil import Pupil, with_file_names
from cardgames.questions.question import Question, in_order
from cardgames.questions.verdicts import SIGNS
from cardgames.worksheets.pages import is_our_page, page
from cardgames.worksheets.paper import WORKSHEET

TEACHERS_PAGE = "_teacher"  # No pupil's file name starts with an underscore.
MISTAKES_SHOWN = 5

COMMONEST = Text("The class's commonest mistakes")
WORDS = {
    "worksheet": WORKSHEET,
    "out_of": OUT_OF,
    "your_answer": Text("Your answer"),
    "passed": Text("Passed: {passed} of {all}. Not answered: {blank}."),
    "how_many": Text("{n:pupil|pupils}"),
    "for_example": Text("For example"),
    "no_marks": Text("Without marks"),
}


class Marked(NamedTuple):
    """One pupil's answer to one exercise."""

    result: Result
    exercise: Question
    mark: Mark


def write_feedback(results: Sequence[Result], folder: Path, lang: str) -> None:
    labels, theirs = dict(zip(results, short_labels(results), strict=True)), defaultdict(list)
    for result, label in labels.items():
        if not result.replaced and (not result.in_doubt or result.pupil):
            theirs[result.pupil or Pupil(label, label)].append(result)
    for pupil, rows in zip(with_file_names(list(theirs)), theirs.values(), strict=True):
        path = _place(folder, pupil.file_name)
        rows = [each for each in rows if not each.in_doubt]
        # Marking one late pupil must not replace the others' pages with "Handed in nothing".
        if any(each.counts for each in rows) or (rows and not path.exists()):
            _write(path, "pupil", lang, title=pupil.key, results=rows, marked=_marked, signs=SIGNS, statuses=STATUSES)
    _write(
        _place(folder, TEACHERS_PAGE),
        "teacher",
        lang,
        title=COMMONEST(lang),
        exercises=_hardest_first(results),
        commonest_mistakes=_commonest_mistakes,
        unmarked=[each for each in results if not each.counts and not each.replaced],
        names={each: each.pupil.key if each.pupil else label for each, label in labels.items()},
    )


def _place(folder: Path, name: str) -> Path:
    path = folder / f"{name}.html"
    return beside(path, is_our_page) if path.exists() and not is_our_page(path) else path


def _write(path: Path, reader: str, lang: str, **values: object) -> None:
    html = page(Path(__file__).with_name(f"for_the_{reader}.html.j2"), lang, words=WORDS, passes=passes, **values)
    save(path, html.encode(errors="replace"))


def _marked(result: Result) -> list[Marked]:
    exercises = {each.id: each for each in result.file.sheet.exercises} if result.file.sheet else {}
    return [Marked(result, exercises[mark.exercise], mark) for mark in result.file.marks if mark.exercise in exercises]


def _hardest_first(results: Sequence[Result]) -> list[list[Marked]]:
    """The class's answers to each exercise."""
    answers = defaultdict(list)
    for each in (each for result in results if result.counts for each in _marked(result)):
        answers[each.exercise.id].append(each)
    shares = {id: passes([each.mark for each in its]) / len(its) for id, its in answers.items()}
    return [answers[id] for id in sorted(answers, key=lambda id: (shares[id], in_order(id)))]


def _commonest_mistakes(answers: Sequence[Marked]) -> list[list[Marked]]:
    mistakes = defaultdict(list)
    for each in answers:
        if each.mark.status not in ("passed", "blank"):
            mistakes[each.result.file.mistakes.get(each.exercise.id) or each.mark.reason.en].append(each)
    return sorted(mistakes.values(), key=len, reverse=True)[:MISTAKES_SHOWN]

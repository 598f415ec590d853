"""A page to give back to each pupil, and one for the teacher with the class's commonest mistakes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from cardgames.exercises.contents import in_order
from cardgames.exercises.gradebook.class_list import Pupil, with_file_names
from cardgames.exercises.gradebook.marksheet import OUT_OF, STATUSES, short_labels
from cardgames.exercises.gradebook.results import Result, passes
from cardgames.exercises.marking.marker import Mark
from cardgames.exercises.model import Task
from cardgames.exercises.pages import drawn, heading, is_our_page, page, prose
from cardgames.exercises.paper import WORKSHEET
from cardgames.exercises.verdicts import SIGNS
from cardgames.files.saving import beside, save
from cardgames.language import Text

TEACHERS_PAGE = "_teacher"  # No pupil's file name starts with an underscore.
MISTAKES_SHOWN = 5

YOUR_ANSWER = Text("Your answer")
COMMONEST = Text("The class's commonest mistakes")
PASSED = Text("Passed: {passed} of {all}. Not answered: {blank}.")
HOW_MANY = Text("{n:pupil|pupils}")
FOR_EXAMPLE = Text("For example")
NO_MARKS = Text("Without marks")


def write_feedback(results: Sequence[Result], folder: Path, lang: str) -> None:
    theirs = defaultdict(list)
    for result, label in zip(results, short_labels(results), strict=True):
        if not result.replaced and (not result.in_doubt or result.pupil):
            theirs[result.pupil or Pupil(label, label)].append(result)
    for pupil, rows in zip(with_file_names(list(theirs)), theirs.values(), strict=True):
        path = _place(folder, pupil.file_name)
        rows = [each for each in rows if not each.in_doubt]
        # Marking one late pupil must not replace the others' pages with "Handed in nothing".
        if any(each.counts for each in rows) or (rows and not path.exists()):
            _write(path, pupil.key, (part for each in rows for part in _for_the_pupil(each, lang)), lang)
    _write(_place(folder, TEACHERS_PAGE), COMMONEST(lang), _for_the_teacher(results, lang), lang)


def _place(folder: Path, name: str) -> Path:
    path = folder / f"{name}.html"
    return beside(path, is_our_page) if path.exists() and not is_our_page(path) else path


def _write(path: Path, title: str, body: Iterator[str], lang: str) -> None:
    save(path, page(title, [f"<h1>{escape(title)}</h1>", *body], lang).encode(errors="replace"))


def _marks(result: Result) -> list[tuple[Task, Mark]]:
    tasks = {task.id: task for task in result.file.sheet.exercises} if result.file.sheet else {}
    return [(tasks[mark.exercise], mark) for mark in result.file.marks if mark.exercise in tasks]


def _for_the_pupil(result: Result, lang: str) -> Iterator[str]:
    if not result.counts:
        yield f'<section class="error">{prose(result.file.marks[0].reason, lang)}</section>'
        return
    score = OUT_OF(lang, passed=passes(result.file.marks), all=len(result.ids))
    yield f"<h2>{WORKSHEET(lang, chapter=', '.join(map(str, sorted(result.chapters))))}: {score}</h2>"
    yield from (prose(note, lang) for note in result.file.notes)
    for task, mark in _marks(result):
        case = result.file.cases.get(task.id, ())
        yield f'<section class="{mark.status}">{heading(task, lang)}'
        yield prose(task.question, lang) + drawn(task.rows(), lang)
        yield _answer(result, task, YOUR_ANSWER(lang)) if mark.status != "blank" else ""
        yield f"<p><b>{SIGNS.get(mark.status, '!')} {STATUSES[mark.status](lang).capitalize()}</b></p>"
        if mark.status == "passed":
            yield prose(task.lesson, lang) + prose(task.working, lang)
        elif mark.status != "blank":
            yield prose(mark.reason, lang) + drawn(case if case != task.rows() else (), lang)
        yield "</section>"


def _answer(result: Result, task: Task, caption: str) -> str:
    source = result.file.answers.get(task.id)
    return f"<div><small>{caption}</small></div><pre>{escape(source)}</pre>" if source else ""


def _for_the_teacher(results: Sequence[Result], lang: str) -> Iterator[str]:
    names = {
        each: each.pupil.key if each.pupil else label
        for each, label in zip(results, short_labels(results), strict=True)
    }
    by_exercise = defaultdict(list)
    for result in results:
        for task, mark in _marks(result) if result.counts else ():
            by_exercise[task.id].append((result, task, mark))
    passed = {id: passes([mark for _, _, mark in tries]) for id, tries in by_exercise.items()}
    for id in sorted(by_exercise, key=lambda id: (passed[id] / len(by_exercise[id]), in_order(id))):
        tries, mistakes = by_exercise[id], defaultdict(list)
        for result, task, mark in tries:
            if mark.status not in ("passed", "blank"):
                mistakes[result.file.mistakes.get(id) or mark.reason.en].append((result, task, mark))
        blank = sum(mark.status == "blank" for _, _, mark in tries)
        yield f"<section>{heading(tries[0][1], lang)}"
        yield f"<p>{PASSED(lang, passed=passed[id], all=len(tries), blank=blank)}</p>"
        for same in sorted(mistakes.values(), key=len, reverse=True)[:MISTAKES_SHOWN]:
            result, task, mark = same[0]
            who = escape("; ".join(names[each] for each, _, _ in same))
            yield f'<section class="wrong"><p><b>{HOW_MANY(lang, n=len(same))}:</b> {who}</p>'
            yield _answer(result, task, FOR_EXAMPLE(lang)) + prose(mark.reason, lang)
            yield drawn(result.file.cases.get(id, ()), lang) + "</section>"
        yield "</section>"
    if unmarked := [each for each in results if not each.counts and not each.replaced]:
        yield f"<h2>{NO_MARKS(lang)}</h2>"
    for result in unmarked:
        reasons = result.notes if result.ids else [result.file.marks[0].reason, *result.notes]
        yield f"<section><h3>{escape(names[result])}</h3>{''.join(prose(each, lang) for each in reasons)}</section>"

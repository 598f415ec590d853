"""cardgames check: mark handed-in worksheets."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from tqdm import tqdm

from cardgames.cli.class_flags import A_FILE, listed_pupils
from cardgames.cli.game_flags import language
from cardgames.cli.pupil_flags import settled_by, with_pupils
from cardgames.cli.speech import say
from cardgames.cli.worksheets import read_ids
from cardgames.files.saving import beside, make_sure_of, save
from cardgames.files.spreadsheet import NOT_A_TABLE, csv_bytes, local_separator, may_replace
from cardgames.gradebook import marksheet
from cardgames.gradebook.feedback import RECORD, write_feedback
from cardgames.gradebook.owners import owners_of
from cardgames.gradebook.platforms import account_in
from cardgames.gradebook.record import Record, settled_before
from cardgames.gradebook.register import Register
from cardgames.gradebook.results import results_of
from cardgames.gradebook.term import Gradebook, lock_of
from cardgames.gradebook.whole_chapters import as_set
from cardgames.language import BadInput, Text
from cardgames.marking.handins import HandIn, Submissions
from cardgames.marking.kernel import Limits
from cardgames.marking.marker import mark_all
from cardgames.pupils.class_list import notes_on
from cardgames.worksheets.course import Course
from cardgames.worksheets.pages import is_our_page

# What a pupil may hand in where a notebook was wanted.
_WORK = (".py", ".pdf", ".html", ".htm", ".doc", ".docx", ".odt", ".jpg", ".jpeg", ".png", ".heic", ".rar", ".7z")

_WOULD_OVERWRITE = Text(
    "--csv would overwrite {file}; give it a name of its own, or add to a term's marks with --gradebook."
)
_NEEDS_GRADEBOOK = Text("--column needs --gradebook.")
_SAVED_BESIDE = Text("{file} was opened or changed during the marking and is left as it is; the marks are in {copy}.")
_WOULD_LOSE = Text("{file} has {what}, which could not be kept, so it is left as it is; the marks are in {copy}.")
_NO_NOTEBOOK = Text("There is no notebook in {paths}.")
_SKIPPED = Text("Skipped, not a notebook: {file}")
_MARKING = Text("Marking")


@click.command("check", short_help="Mark handed-in worksheets.")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH...")
@click.option("--exercises", "own", type=A_FILE, help="Your own exercises.")
@click.option("--only", multiple=True, callback=read_ids, metavar="IDS", help="Mark only these: 3.1,3.2,4.")
@with_pupils
@click.option("--gradebook", type=A_FILE, help="Keep the term's marks in this CSV or .xlsx, one row for each pupil.")
@click.option("--column", metavar="HEADING", help="Put the marks into this column of the gradebook, and add none.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a page for each pupil, and one for you.",
)
@click.option("--csv", "csv_file", type=A_FILE, help="Also save the table for Excel.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of marks as JSON instead of the table.")
@click.option(
    "--timeout",
    type=click.IntRange(1, 3600),
    default=Limits.seconds,
    show_default=True,
    metavar="SECONDS",
    help="The time for one statement, or one call of an answer.",
)
@click.option(
    "--memory",
    type=click.IntRange(256),
    default=Limits.megabytes,
    show_default=True,
    metavar="MB",
    help="The memory for one notebook.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 64),
    default=min(os.cpu_count() or 1, 4),
    metavar="N",
    help="How many notebooks run at once.  [default: one for each core, at most 4]",
)
@language
def command(
    paths: tuple[Path, ...],
    own: Path | None,
    only: list[str],
    class_file: Path | None,
    sheet: str | None,
    whose: tuple[str, ...],
    gradebook: Path | None,
    column: str | None,
    feedback: Path | None,
    csv_file: Path | None,
    as_json: bool,
    timeout: int,
    memory: int,
    jobs: int,
    lang: str,
) -> int:
    """Mark the worksheets in notebooks, folders and zip files. Exits with 0 only if everything passed.

    The pupils' code is confined to a temporary folder, with no other programs and no network. On Windows and macOS,
    code written to get round that can. The solutions ship with the package, so a pupil who looks can find them.
    """
    course = Course(own, only)
    chosen = [task.id for task in course.chosen]
    opened = partial(Gradebook, column=column, lang=lang, sheet=sheet if class_file in (None, gradebook) else None)
    book = _opened(gradebook, column, opened)
    listed = listed_pupils(class_file, sheet) if class_file or not book else []
    if book and gradebook and book.rows and not class_file:
        listed = list(book.rows)
        for note in notes_on(book.as_read, gradebook):
            say(note)
    register = Register(listed, closed=bool(class_file or column or any(pupil.ids for pupil in listed)))
    with TemporaryDirectory(prefix="cardgames-check-", ignore_cleanup_errors=True) as scratch:
        found = Submissions(paths, Path(scratch))
        skipped = [each for each in found.skipped if not _is_the_teachers(each, [own, class_file, gradebook, csv_file])]
        others = [
            each
            for each in skipped
            if each.label.lower().endswith(_WORK) or account_in(each.label) or register.named(each.label)
        ]
        records = [*([Record(feedback / RECORD)] if feedback else []), *([book.record] if book else [])]
        earlier = [result for record in records for _, result in record.attempts(register)]
        handins = [each.with_digest() for each in found.handins]
        settled, labels = settled_by(whose, [*handins, *others], register)
        settled = settled_before(handins, earlier, register) | settled
        left_out = [each for each in handins if each.label in labels]
        handins, others = ([each for each in files if each.label not in labels] for files in (handins, others))
        if not handins and not others:
            raise BadInput(_NO_NOTEBOOK, paths=", ".join(map(str, paths)))
        if csv_file:
            _make_sure_of_csv(csv_file, [own, class_file, gradebook])
        if feedback:
            feedback.mkdir(parents=True, exist_ok=True)
            make_sure_of(feedback / "page.html")
        with closing(mark_all(handins, Path(scratch), Limits(timeout, memory), jobs, course)) as marking:
            marked = list(tqdm(marking, _MARKING(lang), len(handins), unit=marksheet.FILE(lang)))
    if records and not only:
        marked = as_set(marked, owners_of(marked, register, settled), records[-1])
    results = results_of(marked, others, register, settled, book.has_mark if book else None, earlier)
    notes = [_SKIPPED.filled(file=repr(each.label)) for each in skipped]
    rescued = []
    # Everything is saved before anything is printed, since a closed pipe ends the command.
    try:
        if book and gradebook:
            with ExitStack() as turn:
                is_current = False
                with suppress(BadInput, OSError):
                    turn.enter_context(lock_of(gradebook))
                    # The teacher, or another run, may have changed it during the marking.
                    book, is_current = opened(gradebook), True
                book.enter(results, register, chosen if only else (), left_out)
                notes += book.notes + book.failures
                rescued += _save_somewhere(gradebook, book.save, is_current, book.not_kept)
        if feedback:
            write_feedback(results, register, feedback, lang, book, left_out)
        results += dict.fromkeys(each.later for each in results if each.later and each.later not in results)
        if csv_file:
            table = csv_bytes(marksheet.as_rows(results, lang), local_separator())
            rescued += _save_somewhere(csv_file, partial(save, data=table), may_replace(csv_file, marksheet.HEADER))
    finally:
        try:
            click.echo(marksheet.as_json(results, lang) if as_json else marksheet.as_table(results, lang))
        finally:
            for note in notes + rescued:
                say(Text.verbatim(marksheet.printable(note(lang))))
    is_fine = all(result.is_fine for result in results) and not (book and book.failures)
    return 2 if rescued else 0 if is_fine else 1


def _opened(gradebook: Path | None, column: str | None, opened: Callable[[Path], Gradebook]) -> Gradebook | None:
    if gradebook is None:
        if column is not None:
            raise BadInput(_NEEDS_GRADEBOOK)
        return None
    if gradebook.suffix.lower() in (".xlsm", ".xls", ".ods", ".ipynb", ".zip", ".py"):
        raise BadInput(NOT_A_TABLE, file=gradebook)
    make_sure_of(gradebook)
    return opened(gradebook)


def _is_the_teachers(file: HandIn, given: Sequence[Path | None]) -> bool:
    return file.path is not None and (
        _is_among(file.path, given)
        or file.label.endswith((".cardgames.json", ".cardgames.lock"))
        or is_our_page(file.path)
    )


def _is_among(path: Path, others: Sequence[Path | None]) -> bool:
    return any(
        each.samefile(path) if each.exists() and path.exists() else each.resolve() == path.resolve()
        for each in others
        if each
    )


def _make_sure_of_csv(csv_file: Path, given: Sequence[Path | None]) -> None:
    if _is_among(csv_file, given) or not may_replace(csv_file, marksheet.HEADER):
        raise BadInput(_WOULD_OVERWRITE, file=csv_file)
    make_sure_of(csv_file)


def _save_somewhere(
    path: Path, save_as: Callable[[Path], None], in_place: bool, loses: Text | None = None
) -> list[Text]:
    """A file that was opened during the marking, or that may not be replaced, is left alone: a copy takes the marks."""
    if in_place and not loses:
        with suppress(BadInput, PermissionError):
            make_sure_of(path)
            save_as(path)
            return []
    save_as(copy := beside(path))
    return [(_WOULD_LOSE if loses else _SAVED_BESIDE).filled(file=path, copy=copy, what=loses)]

"""From handed-in files to the bots of a league: one for each pupil, known as `check` knows them."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.util import decode_source
from typing import NamedTuple

from cardgames.files.saving import reason_of
from cardgames.gradebook.owners import NO_NAME, owners_of
from cardgames.gradebook.register import Register
from cardgames.gradebook.results import EARLIER, NOTHING, Result, latest_of
from cardgames.language import BadInput, Text, joined
from cardgames.marking.cell_steps import Step, steps_of
from cardgames.marking.handins import CANNOT_OPEN, HandIn
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.marking.reading import MAX_CODE_CHARACTERS, TOO_MUCH_CODE, Cell, read_cells
from cardgames.marking.recognising import name_apart, recognise
from cardgames.marking.sheet_run import readable
from cardgames.pupils.pupil import Pupil
from cardgames.worksheets.course import Course
from cardgames.worksheets.own_file import CARDS_IMPORTS
from cardgames.worksheets.sheet import Sheet

NO_FUNCTION = Text("Left out: it has no `{name}`.")
NOT_UTF_8 = Text("The file is not UTF-8 text: save it again as UTF-8.")
BY_ITS_NAME = Text("So it plays under its file's name.")


class Entrant(NamedTuple):
    name: str
    statements: tuple[str, ...]
    syntax_error: Text | None  # in the bot itself


def entrants_of(
    handins: Sequence[HandIn], function: str, register: Register, settled: Mapping[str, Pupil]
) -> tuple[list[Entrant], list[Text]]:
    """Also gives a note about each file that does not play as its pupil's, and each pupil who has none."""
    notes, files, steps = [], [], {}
    for handin in handins:
        try:
            file, steps[handin.label] = _read(handin, function)
            files.append(file)
        except BadInput as refusal:
            notes.append(_about(handin.label, refusal.text))
    versions: defaultdict[Pupil | str, list[Result]] = defaultdict(list)
    for file, owner in zip(files, owners_of(files, register, settled), strict=True):
        versions[owner.pupil or file.handin.label].append(
            Result(file, owner.pupil, is_settled=file.handin.label in settled)
        )
        if owner.doubt and (owner.doubt is not NO_NAME or register.closed):
            notes.append(_about(file.handin.label, joined(owner.doubt, BY_ITS_NAME)))
    names = _names(list(versions))
    entrants = []
    for whose, theirs in versions.items():
        latest = latest_of(theirs)[-1]
        notes += [_about(each.label, EARLIER.filled(file=latest.label)) for each in theirs if each is not latest]
        entrants.append(_entrant(names[whose], steps[latest.label], function))
    notes += [_about(pupil.key, NOTHING) for pupil in register.pupils if pupil not in versions]
    return sorted(entrants, key=lambda entrant: entrant.name), notes


def _about(label: str, note: Text) -> Text:
    return joined(Text.verbatim(f"{label}:"), note)


def _read(handin: HandIn, function: str) -> tuple[MarkedFile, list[Step]]:
    if handin.path is None:
        raise BadInput(handin.trouble or NOTHING)
    try:
        data = handin.path.read_bytes()
    except OSError as error:
        raise BadInput(CANNOT_OPEN, reason=reason_of(error)) from None
    cells = [_script(data)] if handin.label.lower().endswith(".py") else read_cells(data)
    sheet = Sheet((), name_apart(cells)[0])
    with suppress(BadInput):  # It need not be a worksheet.
        sheet = recognise(cells, Course())
    whole = steps_of(cells, frozenset([function]))
    steps = [*(step for cell in whole for step in cell if step.syntax_error), *readable(whole)]
    if not (attempts := [step for step in steps if function in step.binds]):
        raise BadInput(NO_FUNCTION, name=function)
    is_blank = all(step.source.endswith("\n    return ...") for step in attempts)
    return MarkedFile(handin, sheet, [Mark(handin.label, None, "blank" if is_blank else "unmarked", NOTHING)]), steps


def _script(data: bytes) -> Cell:
    try:
        source = decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        raise BadInput(NOT_UTF_8) from None
    if len(source) > MAX_CODE_CHARACTERS:
        raise BadInput(TOO_MUCH_CODE, most=MAX_CODE_CHARACTERS)
    return Cell(True, source)


def _entrant(name: str, steps: list[Step], function: str) -> Entrant:
    """Checks and try-outs of the bot are not run, and nor are the imports that only they need."""
    error = next((step.syntax_error for step in steps if step.syntax_error and function in step.binds), None)
    kept = [
        step for step in steps if not step.syntax_error and (step.binds or (step.acts and function not in step.uses))
    ]
    used = {function, "*", "annotations"}.union(*(step.uses for step in kept))
    wanted = (
        step.source
        for step in kept
        if not step.source.startswith(("import ", "from ")) or used & {each.split(".")[0] for each in step.binds}
    )
    return Entrant(name, (CARDS_IMPORTS, *wanted), error)


def _names(owners: list[Pupil | str]) -> dict[Pupil | str, str]:
    """A file of nobody's goes by its own name or, if several have that, by as much of its path as tells them apart."""
    labels = [each for each in owners if isinstance(each, str)]
    shared = posixpath.commonprefix(labels).rfind("/") + 1
    short = {
        each: posixpath.splitext(posixpath.basename(each))[0] if isinstance(each, str) else each.key for each in owners
    }
    taken = Counter(short.values())
    return {each: each[shared:] if isinstance(each, str) and taken[name] > 1 else name for each, name in short.items()}

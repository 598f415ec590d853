"""Tell from a notebook's content which worksheet it is, and whose."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from cardgames.book import contents
from cardgames.engine.arguments import one_line
from cardgames.language import BadInput, Text
from cardgames.marking.reading import Cell
from cardgames.questions.question import ID, Question, chapter_of, in_order
from cardgames.worksheets.course import Course, as_issued
from cardgames.worksheets.notebooks import HEADING, NAME
from cardgames.worksheets.sheet import FIRST_EXERCISES, FORMAT, Sheet, Stamp, first_exercises, stamps_in

# How a worksheet speaks of an exercise: in a heading, or in the call that checks it.
BEFORE_ID = "|".join(re.escape(heading.partition("{id}")[0].lstrip("# ") or "# ") for heading in HEADING)
MENTION = re.compile(rf"""(?:{BEFORE_ID}|\bcheck\(["'])({ID})\b""")
SET_OUT = re.compile(rf"""(?:^#+ *(?:{BEFORE_ID})|\b(?:check|Exercise)\(["'])({ID})\b""", re.MULTILINE)
FORMAT_LINE = re.compile(r"cardgames worksheet (\d), format (\d{1,6})\b")
DEFINITION = re.compile(r"^(?=def[ \t]+(\w+)|(\w+)[ \t]*[:=](?!=))", re.MULTILINE)
NAME_LABEL = re.compile(rf"[\s#*_]*(?:{'|'.join(re.escape(label.rstrip(':')) for label in NAME)})\b[*_]*:?[*_]*", re.I)
MAX_NAME = 200

TOO_NEW = Text("The worksheet comes from a newer version of cardgames; update it to mark this file.")
NOT_A_WORKSHEET = Text("The notebook is not one of the book's worksheets: it has none of their answers.")
STAMP_EDITED = Text("The line that says what was set, and to whom, has been edited.")
MIXED = Text("The notebook has cells from sheets that were not given to the same pupil.")
SAME_ID = Text(
    "The sheet has the book's exercise {id}, and your file of exercises has its own; mark it without that file."
)
NONE_SET = Text("The notebook has none of the exercises that were set.")


def answers_in(code: str, names: Collection[str]) -> frozenset[str]:
    """Which of these answers some code seems to define, going by the look of its lines."""
    return frozenset(function or variable for function, variable in DEFINITION.findall(code)).intersection(names)


def recognise(cells: list[Cell], course: Course) -> Sheet:
    """The sheet that these cells come from. Worksheets that were pasted together make one."""
    name, cells = name_apart(cells)
    text = "\n".join(cell.source for cell in cells)
    code, set_out = "\n".join(cell.source for cell in cells if cell.is_code), set(SET_OUT.findall(text))
    book, own = contents.exercises(), course.teachers
    stamp = _what_was_set(text, _answered(code, book), set_out - own.keys())
    if both := sorted(own.keys() & stamp.later):
        raise BadInput(SAME_ID, id=both[0])
    ids = {*stamp.ids, *(set_out & _answered(code, own))}  # A teacher may have added their own by hand.
    known = {id: each for id, each in book.items() if stamp.is_the_books(id)} | own
    unknown = tuple(sorted((ids | set_out).difference(known), key=in_order))
    if course.only:
        # A whole chapter does not stand for what the book gained after the sheet was written.
        chosen = [each for each in course.chosen if each.id in (*known, *course.only) or stamp.later]
        ids = {each.id for each in chosen if each.chapter in map(chapter_of, ids)}.difference(unknown)
        known = course.exercises
    exercises = tuple(as_issued(known[id], stamp.cards) for id in sorted(ids & known.keys(), key=in_order))
    if not exercises and not unknown:
        raise BadInput(NONE_SET if stamp.ids else NOT_A_WORKSHEET)
    present = set_out | _answered(code, known)
    removed = tuple(each.id for each in exercises if each.id not in present)
    keyless = () if course.only else tuple(id for id in unknown if id in stamp.ids)
    return Sheet(exercises, name, stamp.issued_to, stamp.cards, unknown, removed, keyless)


def _answered(code: str, exercises: Mapping[str, Question]) -> set[str]:
    names = answers_in(code, {each.name for each in exercises.values()})
    return {id for id, each in exercises.items() if each.name in names}


def _what_was_set(text: str, answered: set[str], set_out: set[str]) -> Stamp:
    formats = [(int(chapter), int(version)) for chapter, version in FORMAT_LINE.findall(text)]
    if any(version > FORMAT for _, version in formats):
        raise BadInput(TOO_NEW)
    plain = {chapter for chapter, version in formats if version == 1 and first_exercises(chapter)}
    stamps = stamps_in(text)
    if not stamps and any(version > 1 for _, version in formats):
        raise BadInput(STAMP_EDITED)
    # With no line of its format, it may be a chapter's own notebook, which has the later exercises too.
    later = set() if formats else set_out.intersection(contents.exercises()).difference(FIRST_EXERCISES)
    stamped = {chapter_of(stamp.ids[0]) for stamp in stamps}
    for chapter in plain - stamped if stamps else _plain_chapters(text, plain, answered, later):
        more = tuple(id for id in later if chapter_of(id) == chapter)
        stamps.append(Stamp(first_exercises(chapter) + more, later=more))
    if len({(stamp.cards, stamp.issued_to) for stamp in stamps}) > 1:
        raise BadInput(MIXED)
    ids, all_later = sum((stamp.ids for stamp in stamps), ()), sum((stamp.later for stamp in stamps), ())
    return stamps[0]._replace(ids=ids, later=all_later) if stamps else Stamp(())


def _plain_chapters(text: str, stated: set[int], answered: set[str], later: set[str]) -> set[int]:
    """A worksheet of format 1 is known by any of its first cell, its headings and its answers' names."""
    mentioned = set(MENTION.findall(text))
    signs = Counter(dict.fromkeys(stated, 2))
    for id in (*FIRST_EXERCISES, *(later & answered)):
        signs[chapter_of(id)] += (id in mentioned) + 2 * (id in answered)
    # One function borrowed from another chapter does not make this that chapter's worksheet.
    enough = max(2, min(max(signs.values()), 6))
    return {chapter for chapter, count in signs.items() if count >= enough}


def name_apart(cells: list[Cell]) -> tuple[str, list[Cell]]:
    """The name, and the other cells: whatever is typed as a name must not be taken for a part of the worksheet."""
    typed = {
        at: cell.source[label.end() :]
        for at, cell in enumerate(cells)
        if not cell.is_code and (label := NAME_LABEL.match(cell.source))
    }
    if not typed and len(cells) > 2 and not cells[1].is_code and FORMAT_LINE.search(cells[2].source):
        typed = {1: cells[1].source} if re.fullmatch(r"[^#\n]*", cells[1].source.strip()) else {}  # Over the label.
    names = (one_line("name", words[:MAX_NAME], MAX_NAME) for words in typed.values())
    return next(filter(None, names), ""), [cell for at, cell in enumerate(cells) if at not in typed]

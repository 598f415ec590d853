"""What a gradebook's cells say: a homework's heading, a mark, the lack of one, or a note."""

import re

from cardgames.language import Text
from cardgames.pupils.headings import columns_headed
from cardgames.questions.question import chapter_of

FEWEST = 5  # exercises in a chapter

MISSING, NOT_MARKED = Text("missing", context="a mark"), Text("not marked")
EXCUSED = Text("excused", context="a mark")
NO_MARK = ("", "-", *MISSING, *NOT_MARKED)  # Moodle exports a dash.
# Translators: read, never shown: marks that a teacher writes as words.
IN_WORDS = Text("absent, exempt, pass, fail, complete, incomplete", context="a mark")
_WHOLE = Text("worksheet {chapter} out of {n}")
_SOME = Text("exercises {ids} out of {n}")


def headings_of(ids: tuple[str, ...], are_the_books: bool) -> Text:
    """A sheet that was whole keeps its column when its chapter gains an exercise."""
    chapter = chapter_of(ids[0])
    is_whole = are_the_books and len(ids) >= FEWEST and ids == tuple(f"{chapter}.{n + 1}" for n in range(len(ids)))
    return (_WHOLE if is_whole else _SOME).filled(chapter=chapter, ids=" ".join(ids), n=len(ids))


def number_in(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None


def is_a_mark(cell: str) -> bool:
    """A number, a formula, or a grade such as B- or 4/5."""
    looks_so = re.fullmatch(r"=.*|\w{1,2}[+-]*|\w/\w|[\d.,/ %+-]+", cell) or columns_headed([cell], EXCUSED, IN_WORDS)
    return cell not in NO_MARK and bool(looks_so)


def is_a_note(cell: str) -> bool:
    """Such as "by 20.12"."""
    return cell not in NO_MARK and not is_a_mark(cell)

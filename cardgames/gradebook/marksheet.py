"""Marks as a table for the terminal, as rows for a spreadsheet, and as JSON.

What a program reads is the same in every language: the keys, the columns and their statuses.
"""

import json
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence

from cardgames.gradebook.results import Result, passes
from cardgames.language import Text
from cardgames.marking.marker import Mark
from cardgames.questions.question import in_order

HEADER = r"file(,exercise [\d.]+)*,passed,out of,notes(,pupil,counts)?"  # of `as_rows`
STATUSES = {
    "passed": Text("passed", context="a mark"),
    "wrong": Text("wrong", context="a mark"),
    "blank": Text("blank", context="a mark"),
    "error": Text("error", context="a mark"),
    "timeout": Text("timeout", context="a mark"),
    "unmarked": Text("to mark by hand", context="a mark"),
}
FILE = Text("file", context="the table of marks")
PUPIL = Text("pupil", context="the table of marks")
TOTAL = Text("total", context="the table of marks")
OUT_OF = Text("{passed} of {all}")
PUPILS_WHO_PASSED = Text("pupils who passed")
NOT_MARKED = Text("not marked")
MISSING = Text("missing", context="a mark")
IN_DOUBT = Text("in doubt", context="a mark")


def as_json(results: Sequence[Result], lang: str) -> str:
    entries, by_pupil = [], _know_pupils(results)
    for result in results:
        more: dict[str, object] = (
            {"pupil": result.pupil and result.pupil.key, "counts": result.counts} if by_pupil else {}
        )
        if result.all_notes:
            more["notes"] = [note(lang) for note in result.all_notes]
        entries += [mark._asdict() | {"reason": mark.reason(lang)} | more for mark in result.file.marks]
    return json.dumps(entries, ensure_ascii=False, indent=1)


def as_rows(results: Sequence[Result], lang: str) -> Iterator[list[object]]:
    """One row for each result. Excel would take a bare "3.1" or "4/5" for a date, so neither appears."""
    ids, by_pupil = sorted({id for result in results for id in result.ids}, key=in_order), _know_pupils(results)
    yield ["file", *(f"exercise {id}" for id in ids), "passed", "out of", "notes", *["pupil", "counts"] * by_pupil]
    for label, result in zip(short_labels(results), results, strict=True):
        statuses = {mark.exercise: mark.status for mark in result.file.marks}
        score = [passes(result.file.marks), len(result.ids) or "", " | ".join(_notes(result, lang))]
        whose = [result.pupil.key if result.pupil else "", "yes" if result.counts else "no"]
        yield [label, *(statuses.get(id, "") for id in ids), *score, *whose * by_pupil]


def as_table(results: Sequence[Result], lang: str) -> str:
    """A pupils-by-exercises table for each worksheet, and under the tables the reason for every mark that needs one."""
    corner = PUPIL(lang) if any(result.pupil for result in results) else FILE(lang)
    tables: dict[tuple[str, ...], list[tuple[str, Result]]] = {}
    reasons = []
    for label, result in zip(short_labels(results), results, strict=True):
        name = result.pupil.key if result.pupil else label
        if not result.replaced:
            tables.setdefault(result.ids if result.counts else (), []).append((printable(name), result))
        if notes := [note(lang) for note in result.all_notes] if result.replaced else _notes(result, lang):
            reasons.append(
                "\n  ".join(map(printable, [f"{name}: {label}" if result.pupil and label else name, *notes]))
            )
    in_turn = sorted(tables, key=lambda ids: (not ids, [*map(in_order, ids)]))
    return "\n\n".join([*(_aligned(_table(corner, ids, tables[ids], lang)) for ids in in_turn), *reasons])


def _table(corner: str, ids: tuple[str, ...], named: list[tuple[str, Result]], lang: str) -> list[list[str]]:
    def score(marks: Sequence[Mark]) -> str:
        return OUT_OF(lang, passed=passes(marks), all=len(marks))

    def why(result: Result) -> Text:
        return IN_DOUBT if result.in_doubt else STATUSES["error"] if result.label else MISSING

    if not ids:
        return [[NOT_MARKED(lang), ""], *([name, why(result)(lang)] for name, result in named)]
    rows = [(name, result.file.marks) for name, result in named]
    by_exercise = zip(*(marks for _, marks in rows), strict=True)
    return [
        [corner, *ids, TOTAL(lang)],
        *([name, *(STATUSES[mark.status](lang) for mark in marks), score(marks)] for name, marks in rows),
        [PUPILS_WHO_PASSED(lang), *map(score, by_exercise), ""],
    ]


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _know_pupils(results: Sequence[Result]) -> bool:
    return any(result.pupil or result.in_doubt for result in results)


def _notes(result: Result, lang: str) -> list[str]:
    reasons = [
        (f"{mark.exercise} {STATUSES[mark.status](lang)}: " if mark.exercise else "") + mark.reason(lang)
        for mark in result.file.marks
        if mark.status not in ("passed", "blank") or not mark.exercise
    ]
    return reasons + [note(lang) for note in result.all_notes]


def short_labels(results: Sequence[Result]) -> list[str]:
    """The labels without the folders that all of them share. A lone file keeps its folder, which may name the pupil."""
    labels = [result.label for result in results if result.label]
    shared = posixpath.commonprefix(labels) if len(labels) > 1 else ""
    return [result.label[shared.rfind("/") + 1 :] for result in results]


def printable(text: str) -> str:
    """A file's name or an error's message must not steer the terminal."""
    return "".join(
        "?" if unicodedata.category(sign) in ("Cc", "Cf", "Cs") else sign for sign in re.sub(r"\s", " ", text)
    )

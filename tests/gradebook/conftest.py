import csv
import json
import os
from itertools import chain, repeat
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardgames.book.contents import find_exercise
from cardgames.cli import check, main
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.worksheets.sheet import Sheet, first_exercises


def marked(handin):
    """What the marker would make of a file from `hand_in`, without the wait for a kernel."""
    work = json.loads(handin.path.read_text())
    tasks = [find_exercise(id) for id in work["ids"] or first_exercises(work["chapter"])]
    sheet = Sheet(
        tuple(tasks),
        work["name"],
        work["issued_to"],
        cards="1" * bool(work["issued_to"]),
        keyless=tuple(work["keyless"]),
    )
    marks = [
        Mark(handin.label, task.id, status, task.title)
        for task, status in zip(
            tasks, chain(work["first"], ["passed"] * work["passes"], repeat(work["rest"])), strict=False
        )
    ]
    return MarkedFile(handin, sheet, marks)


@pytest.fixture
def school(tmp_path, monkeypatch, capsys):
    def hand_in(path, passes=5, chapter=1, name="", issued_to="", day=1, rest="wrong", ids=(), keyless=(), first=()):
        path = Path("in", path)
        path.parent.mkdir(parents=True, exist_ok=True)
        work = {"passes": passes, "chapter": chapter, "name": name, "issued_to": issued_to, "rest": rest}
        work |= {"ids": ids, "keyless": keyless, "first": first}
        path.write_text(json.dumps(work))
        os.utime(path, (day * 86400, day * 86400))

    def run(*flags, path="in"):
        with pytest.raises(SystemExit) as stop:
            main(["check", path, *flags])
        return SimpleNamespace(status=stop.value.code, **capsys.readouterr()._asdict())

    def marks(*flags):
        """Each row's pupil, or else its file, with the number passed if that counts, or else the notes."""
        run("--csv", "out.csv", *flags)
        rows = csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())
        return {
            (row.get("pupil") if "Does not count" not in row["notes"] else "") or row["file"]: int(row["passed"])
            if row.get("counts", "yes") == "yes" and row["out of"]
            else row["notes"]
            for row in rows
        }

    def listing(*lines):
        Path("class.csv").write_text("\n".join(lines), encoding="utf-8")
        return "--class", "class.csv"

    def mark_all(handins, *_):
        school.during_the_marking()
        yield from map(marked, handins)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(check, "mark_all", mark_all)
    monkeypatch.setattr("locale.localeconv", lambda: {"decimal_point": "."})
    school = SimpleNamespace(hand_in=hand_in, run=run, marks=marks, listing=listing, during_the_marking=lambda: None)
    return school

"""The program that does a homework's slow work, and all that runs a teacher's or a pupil's code.

It reads its job as JSON, and prints its progress and any refusal as lines of JSON. A result goes into the job's folder.
"""

import json
import os
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from cardgames.classroom.homework import Homework
from cardgames.classroom.store import Store
from cardgames.homework import RESULT, setting
from cardgames.homework.marking import mark
from cardgames.language import BadInput
from cardgames.questions.verdicts import words_of
from cardgames.worksheets.copies import copy_of
from cardgames.worksheets.notebooks import files_of
from cardgames.worksheets.paper import paper_pages


def do(job: dict[str, Any], scratch: Path, out: TextIO) -> bytes:
    def progress(done: int, of: int) -> None:
        print(json.dumps({"done": done, "of": of}), file=out, flush=True)

    homework = Homework(*job["homework"])
    if job["do"] == "describe":
        chosen = setting.course_of(homework, scratch, with_all_own=True).chosen
        return json.dumps({each.id: copy_of(each) if each.is_own else each.id for each in chosen}).encode()
    with closing(Store(Path(job["class"]))) as store:
        if job["do"] == "key":
            return _key(store, homework, scratch, job["lang"])
        if job["do"] == "mark":
            mark(store, homework, scratch, progress)
        else:
            from cardgames.homework.league import play  # It loads NumPy.

            play(store, homework, job["exercise"], scratch, progress)
    return b""


def _key(store: Store, homework: Homework, scratch: Path, lang: str) -> bytes:
    chosen = setting.course_of(homework, scratch).chosen
    sheets = setting.sheets_for(store, homework, chosen)
    pages = paper_pages(sheets, lang) if any(each.fits_on_paper for each in chosen) else {}
    own = [(setting.OWN_FILE, source + "\n")] if (source := setting.source_of(homework)) else []
    keys = ((name, page) for name, page in pages.items() if "-key" in name)
    return setting.zipped([*keys, *files_of(sheets, setting.file_names(store), True, lang), *own])


def main(folder: str) -> None:
    scratch, out = Path(folder), sys.stdout
    if hasattr(os, "nice"):  # A lesson may be going on.
        os.nice(10)
    try:
        with redirect_stdout(sys.stderr):
            result = do(json.loads((scratch / "job").read_bytes()), scratch, out)
        (scratch / RESULT).write_bytes(result)
    except BadInput as refusal:
        print(json.dumps({"refusal": words_of(refusal.text)}), file=out, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])

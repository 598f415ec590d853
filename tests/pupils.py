"""Handed-in work, made up for the tests."""

import io
import json
import subprocess
import sys
import zipfile
from collections import defaultdict

from tests.contents import worksheet

# Defines `work`, which uses so many seconds of processor time.
WORK = """
import time
def work(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
"""


def handed_in(answers=None, chapter=1):
    """A solved worksheet, with the cells of some answers replaced: `{"1.2": "pairs_in_a_game = 18"}`."""
    notebook = worksheet(chapter, solved=True)
    for id, source in (answers or {}).items():
        cell(notebook, "answer", id)["source"] = source
    return notebook


def cell(notebook, role, id):
    return next(each for each in notebook["cells"] if each.get("id") == f"{role}-{id.replace('.', '-')}")


def code(source):
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": [], "execution_count": None}


def saved(notebook):
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A zip of (name, content) pairs. A name in bytes is stored as it is, with no word of its encoding."""

    class RawName(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode("latin-1"), 0

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files:
            member = RawName(name.decode("latin-1")) if isinstance(name, bytes) else zipfile.ZipInfo(name)
            archive.writestr(member, content, method)
    return data.getvalue()


def cardgames(*arguments, **options):
    command = [sys.executable, "-m", "cardgames", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)


def marks_of(folder, files, *options, **settings):
    """Save the files, mark them in one run, and give each file's marks by its name."""
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else saved(content))
    run = cardgames("check", ".", "--json", *options, cwd=folder, **settings)
    marks = defaultdict(list)
    for mark in json.loads(run.stdout):
        marks[mark["file"]].append(mark)
    assert run.returncode == any(mark["status"] != "passed" for each in marks.values() for mark in each), run.stderr
    return marks


def statuses(marks):
    return {name: " ".join(mark["status"] for mark in each) for name, each in marks.items()}

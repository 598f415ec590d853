import errno
import json
import os
import shutil
import stat
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from cardgames import BadInput
from cardgames.publishing import folder as place
from cardgames.publishing import manifest
from cardgames.publishing.folder import check_place, files_of, is_edition, write_edition
from cardgames.publishing.manifest import MANIFEST, manifest_of

SAMPLE = Path(__file__).parents[1] / "samples" / "edition-1.json"
OLD = {"index.html": b"old", "assets/1a/book.js": b"1", "ru/gone.html": b"gone", "same.txt": b"same"}
NEW = {"index.html": b"new", "assets/2b/book.js": b"2", "same.txt": b"same"}
RESHAPED = {"INDEX.html": b"old", "ru": b"a file now", "same.txt/inside": b"a folder now"}
TEACHERS = {".git/HEAD": b"main", "CNAME": b"cards.example", "ru/ours.pdf": b"%PDF"}


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def held(folder):
    """Every file's content, and None for an empty folder."""
    return {
        each.relative_to(folder).as_posix(): each.read_bytes() if each.is_file() else None
        for each in folder.rglob("*")
        if each.is_file() or not any(each.iterdir())
    }


def edition(files):
    return files | {MANIFEST: manifest_of(files)}


def refused(folder, text, /, **parts):
    before = held(folder.parent)
    for attempt in (lambda: check_place(folder), lambda: write_edition(folder, NEW)):
        with pytest.raises(BadInput) as refusal:
            attempt()
        assert refusal.value.words("en") == text("en", **parts)
    assert held(folder.parent) == before


def link(path, target):
    try:
        path.symlink_to(target, target_is_directory=True)
    except OSError:
        pytest.skip("this account may not make links")


@pytest.fixture
def book(tmp_path):
    write_edition(tmp_path / "book", OLD)
    return tmp_path / "book"


def test_a_missing_folder_is_made_with_its_parents_but_not_by_the_check(tmp_path):
    folder = tmp_path / "сайт" / "our book"
    check_place(folder)
    assert (held(tmp_path), is_edition(folder)) == ({}, False)
    write_edition(folder, OLD)
    assert (held(folder), is_edition(folder)) == (edition(OLD), True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_manifest_of_version_1_is_written_and_read(book, encoding):
    assert (book / MANIFEST).read_text("utf-8") == SAMPLE.read_text("utf-8")
    (book / MANIFEST).write_text(SAMPLE.read_text("utf-8"), encoding, newline="\r\n")
    assert files_of(book) == sorted(OLD)


def test_a_new_edition_drops_the_old_files_and_keeps_the_teachers(book):
    put(book, TEACHERS)
    os.utime(book / "same.txt", (1000, 1000))
    write_edition(book, NEW)
    assert held(book) == edition(NEW) | TEACHERS
    assert (book / "same.txt").stat().st_mtime == 1000


def test_files_that_were_deleted_or_changed_come_back(book):
    shutil.rmtree(book / "assets")
    put(book, {"index.html": b"scribbles"})
    write_edition(book, OLD)
    assert held(book) == edition(OLD)


@pytest.mark.parametrize("name", ["assets/2b/book.js", "assets/2b"])
def test_a_teachers_file_is_not_overwritten_by_a_new_one_of_its_name(book, name):
    put(book, {name: b"mine"})
    with pytest.raises(BadInput) as refusal:
        write_edition(book, NEW)
    assert refusal.value.words("en") == place.IN_THE_WAY("en", file=book / name)
    assert held(book) == edition(OLD) | {name: b"mine"}


def test_a_folder_with_only_litter_counts_as_empty(tmp_path):
    litter = {".git/HEAD": b"main", ".DS_Store": b"", "Thumbs.db": b"", "CNAME": b"cards.example", ".nojekyll": b""}
    put(tmp_path, litter)
    write_edition(tmp_path, NEW | {".nojekyll": b""})
    assert held(tmp_path) == litter | edition(NEW | {".nojekyll": b""})


@pytest.mark.parametrize("name", ["index.html", "photos/1.jpg", ".bashrc"])
def test_somebody_elses_folder_is_refused(tmp_path, name):
    put(tmp_path / "site", {name: b"mine", ".git/HEAD": b"main"})
    refused(tmp_path / "site", place.NOT_OURS, folder=tmp_path / "site")


@pytest.mark.parametrize("name", ["notes", "notes/book"])
def test_a_file_is_refused(tmp_path, name):
    put(tmp_path, {"notes": b"mine"})
    refused(tmp_path / name, place.NOT_A_FOLDER, folder=tmp_path / "notes")


def test_a_folder_that_may_not_be_written_to_is_refused(book, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    refused(book, place.NOT_WRITABLE, folder=book)


def test_the_current_folder_stays_the_current_folder(book, monkeypatch):
    monkeypatch.chdir(book)
    write_edition(Path("."), NEW)
    assert held(Path(".")) == held(book) == edition(NEW)


def test_a_link_to_a_folder_stays_a_link(book, tmp_path):
    link(tmp_path / "www", book)
    write_edition(tmp_path / "www", NEW)
    assert (tmp_path / "www").is_symlink()
    assert held(book) == edition(NEW)


def test_a_link_inside_the_edition_is_not_followed_out(book, tmp_path):
    (book / "ru").rename(tmp_path / "elsewhere")
    link(book / "ru", tmp_path / "elsewhere")
    refused(book, manifest.LEADS_OUTSIDE, file=book / "ru/gone.html")


ODD_PATHS = ["../mine", "/mine", "..\\mine", "C:mine", "a/../../mine", ".git/HEAD", "", ".", "a\0", 5, MANIFEST]


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff", b"[]", b'{"version": 1}', b'{"version": 1, "files": "index.html"}', SAMPLE.read_bytes()[:40]]
    + [json.dumps({"version": 1, "files": ["index.html", path]}).encode() for path in ODD_PATHS],
)
def test_a_damaged_manifest_deletes_nothing(book, content):
    put(book, {MANIFEST: content, "../mine": b"mine"})
    refused(book, manifest.DAMAGED, file=book / MANIFEST)
    assert not is_edition(book)


def test_a_newer_manifest_deletes_nothing(book):
    put(book, {MANIFEST: b'{"version": 2}'})
    refused(book, manifest.TOO_NEW, file=book / MANIFEST)


def test_a_web_server_may_read_the_edition(tmp_path):
    mask = os.umask(0o022)
    try:
        write_edition(tmp_path / "book", OLD)
    finally:
        os.umask(mask)
    for each in tmp_path.rglob("*"):
        needed = stat.S_IROTH | stat.S_IXOTH if each.is_dir() else stat.S_IROTH
        assert each.stat().st_mode & needed == needed


@pytest.mark.slow
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize(("earlier", "later"), [(OLD, NEW), (OLD, RESHAPED), (None, NEW)])
def test_a_failure_at_any_step_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failure, earlier, later):
    if earlier:
        write_edition(tmp_path / "book", earlier)
    before, replace = held(tmp_path), Path.replace
    for failing in count():
        steps = count()

        def replace_or_fail(source, target, steps=steps, failing=failing):
            if next(steps) == failing:
                raise failure
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", replace_or_fail)
        try:
            write_edition(tmp_path / "book", later)
            break
        except type(failure):
            assert held(tmp_path) == before
    assert failing > len(later)
    assert held(tmp_path / "book") == edition(later)


@pytest.mark.slow
@pytest.mark.parametrize(("earlier", "later"), [(OLD, NEW), (OLD, RESHAPED), ({}, NEW)])
def test_the_next_run_tidies_up_after_a_kill_at_any_step(tmp_path, monkeypatch, earlier, later):
    folder, remains = tmp_path / "book", []
    put(folder, {"CNAME": b"mine"} | (edition(earlier) if earlier else {}))
    before = held(folder)

    def after_a_copy(step):
        def copy_and_go_on(*arguments, **keywords):
            remains.append(shutil.copytree(folder, tmp_path / str(len(remains))))
            return step(*arguments, **keywords)

        return copy_and_go_on

    with monkeypatch.context() as patch:
        for name in ("replace", "unlink"):
            patch.setattr(Path, name, after_a_copy(getattr(Path, name)))
        write_edition(folder, later)
    assert len(remains) > len(later)
    for each in remains:
        left = held(each)
        if later is NEW and earlier:
            assert {b"old": "assets/1a/book.js", b"new": "assets/2b/book.js"}[left["index.html"]] in left
        check_place(each)
        assert held(each) == (held(folder) if left.get(MANIFEST) == manifest_of(later) else before)


def test_a_second_run_is_refused_until_the_first_has_gone(book):
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as first:
        put(book / place._draft_name(first.pid), {"new/index.html": b"half"})
        refused(book, place.BUSY, folder=book)
    write_edition(book, NEW)
    assert held(book) == edition(NEW)


def test_a_file_that_windows_holds_for_a_moment_is_waited_for(book, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(), PermissionError()]

    def replace_when_free(source, target):
        if target == book / "index.html" and refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_when_free)
    write_edition(book, NEW)
    assert (held(book), refusals) == (edition(NEW), [])

"""A class's file is never harmed, and every trouble with it gets one sentence."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from cardgames import BadInput
from cardgames.classroom import devices, files
from cardgames.classroom.store import Store
from tests.classroom.test_store import database, is_russian, sample


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(files, "_WAIT_SECONDS", 0)


def a_class(path, *names):
    with closing(Store(path)) as store:
        for name in names:
            devices.join(store, store.settings["code"], name)
    return path


def cut(path, size=9000):
    path.write_bytes(a_class(path).read_bytes()[:size])


def spoil_a_page(path):
    with closing(Store(a_class(path, "Ann"))) as store:
        start = (store.value("SELECT rootpage FROM sqlite_master WHERE name = 'moves'") - 1) * 4096
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 4096)


OURS = {
    "cut": (cut, "is damaged"),
    "cut to its first bytes": (lambda path: cut(path, 40), "is damaged|cannot be read"),
    "with a damaged page": (spoil_a_page, "is damaged"),
    "newer": (lambda path: database(a_class(path), "PRAGMA user_version = 99"), "newer cardgames"),
}
FOREIGN = {
    "a text": (lambda path: path.write_text("name;seat\n" * 100), "cannot be read as a class"),
    "a database": (lambda path: database(path, "CREATE TABLE marks (x)"), "another program's"),
}


@pytest.mark.parametrize("kind", OURS | FOREIGN)
def test_a_file_that_cannot_be_used_is_refused_and_left_alone(tmp_path, kind):
    make, why = (OURS | FOREIGN)[kind]
    make(path := tmp_path / "class.sqlite")
    before = path.read_bytes()
    with pytest.raises(BadInput, match=why) as refusal:
        files.examine(path)
    assert is_russian(refusal.value, path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: before}


@pytest.mark.parametrize("kind", OURS)
def test_a_class_that_cannot_be_read_can_be_put_aside(tmp_path, kind):
    OURS[kind][0](path := tmp_path / "class.sqlite")
    before = path.read_bytes()
    kept = files.put_aside(path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {kept: before}


@pytest.mark.parametrize("kind", FOREIGN)
def test_another_programs_file_is_neither_opened_nor_moved_nor_deleted(tmp_path, kind):
    FOREIGN[kind][0](path := tmp_path / "marks")
    before = path.read_bytes()
    for use in (Store, files.put_aside, lambda path: files.delete([path])):
        with pytest.raises(BadInput, match=r"not a class|cannot be read"):
            use(path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: before}


def test_looking_at_a_class_of_version_1_leaves_it_at_version_1(tmp_path):
    before = (path := sample(1, tmp_path)).read_bytes()
    files.examine(path)
    assert files.summary(path) == ("", 3, 1, False)
    assert path.read_bytes() == before


def test_a_class_that_is_put_aside_stays_whole_even_after_a_crash(tmp_path):
    (tmp_path / "crashed").mkdir()
    path = tmp_path / "crashed/class.sqlite"
    for names in (["Ann"], ["Bob", "Cy"]):
        with closing(Store(tmp_path / f"{names[0]}.sqlite")) as store:
            for name in names:
                devices.join(store, store.settings["code"], name)
            for ending in ("", "-wal"):
                shutil.copy(f"{store.path}{ending}", f"{path}{ending}")
        assert files.summary(files.put_aside(path)).pupils == len(names)
    assert sorted(path.parent.iterdir()) == files.copies_of(path)
    assert len(files.copies_of(path)) == 2


@pytest.mark.parametrize("use", [files.put_aside, lambda path: files.delete([path])])
def test_a_class_that_a_viewer_has_open_stays_where_it_is(tmp_path, use):
    with closing(sqlite3.connect(path := a_class(tmp_path / "class.sqlite", "Ann"))) as viewer:
        viewer.execute("SELECT * FROM pupils").fetchall()  # It then sits idle, with no transaction.
        with pytest.raises(BadInput, match="open in another program"):
            use(path)
    assert files.summary(path).pupils == 1


def test_one_class_has_one_server_by_whatever_link(tmp_path):
    path, link = tmp_path / "c", tmp_path / "link"
    try:
        link.symlink_to(path)
    except OSError:
        pytest.skip("Windows lets few users make links")
    with files.only_server(path):
        for other in (path, link):
            with pytest.raises(BadInput, match="already running") as refusal, files.only_server(other):
                pass
            assert is_russian(refusal.value, path)
    with files.only_server(link):
        pass


def test_a_place_that_cannot_hold_a_class_gets_a_sentence(tmp_path):
    (folder := tmp_path / "{a file}").touch()
    path = folder / "class.sqlite"
    with pytest.raises(BadInput, match="cannot be opened") as refusal:
        Store(path)
    assert is_russian(refusal.value, path)
    with pytest.raises(BadInput, match="cannot be kept") as refusal, files.only_server(path):
        pass
    assert is_russian(refusal.value, folder)


def test_every_connection_asks_for_a_full_flush(room):
    assert (room.store.value("PRAGMA fullfsync"), room.store.value("PRAGMA secure_delete")) == (1, 1)

import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardgames import BadInput, game
from cardgames.classroom import (
    activities,
    answer_sheets,
    devices,
    games,
    lessons,
    pages,
    people,
    playing,
    questions,
    ready_lesson,
    results,
    seating,
)
from cardgames.classroom.notifications import Listener
from cardgames.classroom.store import CannotSave, Store


def database(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


def is_russian(error, path=""):
    return not re.search("[a-z]{2}", re.sub("cardgames|--[a-z]+", "", error.words("ru").replace(str(path), "")))


def test_a_class_saved_by_version_1_carries_on(tmp_path):
    with closing(Store(sample(1, tmp_path))) as store:
        assert store.value("PRAGMA journal_mode") == "wal"
        assert devices.identify(store, "pupil", "sample-token-2") == ("pupil", 2, 2)
        assert results.pooled(store, *seating.variants(store)).games == 7
        state = games.state_of(store, 2)
        assert state.move_count == 2
        assert playing.play(store, games.sitters(store, 2)[state.turn]["id"], 2, 2, "draw 0")


def sample(version, folder):
    script = Path(__file__).with_name(f"class-version-{version}.sql").read_text(encoding="utf-8")
    return database(folder / "class.sqlite", script)


def contents(path, like=None):
    """Every row of every table; with `like`, only the tables and columns that it has."""
    with closing(sqlite3.connect(path)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        shapes = like or {name: [each[1] for each in db.execute(f"PRAGMA table_info({name})")] for name in tables}
        rows = {name: set(db.execute(f"SELECT {', '.join(columns)} FROM {name}")) for name, columns in shapes.items()}
    return shapes, rows


@pytest.mark.parametrize("version", [1, 2, "2-road"])
def test_the_migration_keeps_every_value_and_leaves_no_copy(tmp_path, version):
    shapes, _ = contents(path := sample(version, tmp_path))
    kept = {
        name: shapes[name]
        for name in shapes
        if name not in ("lessons", "lesson_parts", "book_questions", "sqlite_sequence")
    }
    kept["class"], kept["pupils"] = (
        ["code", "teacher_key", "projector_key", "patience"],
        ["id", "name", "return_code", "removed"],
    )
    before = contents(path, like=kept)[1]
    with closing(Store(path)) as store:
        assert (store.value("PRAGMA user_version"), store.rows("PRAGMA foreign_key_check")) == (3, [])
    assert contents(path, like=kept)[1] == before
    assert list(tmp_path.iterdir()) == [path]
    Store(tmp_path / "new.sqlite").close()
    assert contents(path)[0] == contents(tmp_path / "new.sqlite")[0]


def test_the_days_of_an_earlier_version_become_lessons(tmp_path):
    week = 7 * 24 * 3600
    script = f"""UPDATE games SET since = since + {week} WHERE id = 2;
        UPDATE questions SET sent = {2 * week}, source = '1a', stage = 'answer';
        UPDATE class SET active = {2 * week}, paused = 1, lesson = 1;
        INSERT INTO lessons VALUES (1, 0); INSERT INTO lesson_parts VALUES (1, 0, 1, NULL)"""
    with closing(Store(database(sample(2, tmp_path), script), lambda: 2 * week + 60)) as store:
        days = [lessons.date_of(each) for each in (1000, 1006 + week, 2 * week)]
        assert [each.date for each in lessons.held(store)] == days
        assert [row[4:] for row in answer_sheets.table_of_attendance(store)[1:]] == [[1, 1, 0], [1, 1, 0], [1, 1, 1]]
        assert [row[-1] for row in results.table_of_results(store)[1:3]] == days[:2]
        assert [each.kind for lesson in (1, 3) for each in activities.in_lesson(store, lesson)] == ["round", "question"]
        assert (store.lesson["paused"], questions.on_screens(store).id) == (1, 1)
        assert ready_lesson.next_step(store).does == "seat"
        store.now = lambda: 3 * week
        pages.begin(store, "http://127.0.0.1:8877/", 8877)
        assert (store.lesson["paused"], activities.on_screens(store)) == (0, None)


def test_a_migration_that_fails_half_way_leaves_version_1(tmp_path):
    path = database(sample(1, tmp_path), "CREATE TABLE answers (in_the_way)")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="cannot be read as a class"):
        Store(path)
    assert path.read_bytes() == before


def test_a_class_saved_by_version_2_carries_on(tmp_path):
    with closing(Store(path := sample(2, tmp_path))) as store:
        assert (store.settings["name"], devices.identify(store, "pupil", "sample-token-2")) == ("8Б", ("pupil", 2, 2))
        assert results.pooled(store, *seating.variants(store)).games == 7
        assert games.state_of(store, 2).move_count == 2
        (question,) = questions.asked(store)
        assert (question.question.text.en, questions.answer_of(store, 2, question.id)) == ("Who loses?", 1)
    Store(tmp_path / "new.sqlite").close()
    assert contents(path)[0] == contents(tmp_path / "new.sqlite")[0], "A change of the schema needs a new version."


def test_a_round_that_began_with_free_taking_goes_on_so(tmp_path):
    with closing(Store(sample("2-road", tmp_path))) as store:
        state, (variant,) = games.state_of(store, 1), seating.variants(store)
    assert state.game == variant.game == game("road", must_beat=False)
    assert (str(state.history.moves()[-1]), "H5" in state.last.rules) == ("take", True)


def test_a_backup_is_the_whole_class_in_one_file(room, tmp_path):
    room.begin(6)
    room.finish()
    (copy := tmp_path / "backup.sqlite").write_bytes(room.store.backup())
    assert contents(copy)[1] == contents(room.store.path)[1] | {"pages": set()}
    with closing(Store(copy)) as store:
        assert devices.join(store, room.store.settings["code"], "Latecomer")


def test_a_scrubbed_name_is_in_none_of_the_files(room):
    room.store.run("PRAGMA secure_delete = OFF")  # as version 1 wrote
    pupil = room.join("Аполлинария Zzyzx")
    room.begin(6)
    room.store.run("UPDATE pupils SET name = ? WHERE id = ?", "Ann" * 13, pupil)

    def traces():
        return [file for file in room.store.path.parent.iterdir() if b"Zzyzx" in file.read_bytes()]

    assert traces()
    room.store.scrub()
    assert not traces()


def test_the_log_is_emptied_by_a_single_checkpoint(room):
    room.begin(6)
    statements = []
    room.store._db.set_trace_callback(statements.append)
    assert room.store.write_through()
    assert sum("wal_checkpoint" in each for each in statements) == 1
    assert Path(f"{room.store.path}-wal").stat().st_size == 0


@pytest.mark.parametrize(
    ("kind", "mode"), [("nfs4", "delete"), ("cifs", "delete"), ("smbfs", "delete"), ("ext4", "wal")]
)
def test_a_class_that_was_moved_to_a_network_drive_stops_using_wal(tmp_path, monkeypatch, kind, mode):
    Store(path := sample(2, tmp_path)).close()
    mounts = {tmp_path.parent: "nfs", tmp_path: kind, tmp_path / "class": "nfs"}
    disks = [SimpleNamespace(mountpoint=str(folder), fstype=each) for folder, each in mounts.items()]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: disks)
    with closing(Store(path)) as store, closing(Store(path)) as other:
        people.rename(store, 2, "Zzyzx")
        store.scrub()
        assert other.value("SELECT name FROM pupils WHERE id = 2") == "Zzyzx"
        assert (other.value("PRAGMA journal_mode"), Path(f"{path}-shm").exists()) == (mode, mode == "wal")


def test_a_full_disk_gets_a_sentence_and_the_class_goes_on_once_it_is_cleared(room):
    room.store.run("PRAGMA max_page_count = 1")
    with pytest.raises(CannotSave, match="cannot be saved just now: database or disk is full") as refusal:
        room.begin(90)
    assert is_russian(refusal.value)
    room.store.run("PRAGMA max_page_count = 100000")
    assert room.join("Latecomer") == people.class_size(room.store)


def test_a_change_that_fails_leaves_nothing(room):
    def fail():
        with room.store.changing():
            room.store.run("UPDATE class SET patience = 1")
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert room.store.settings["patience"] == 45


def test_a_move_rings_its_own_table_and_a_pause_rings_everybody(room, monkeypatch):
    room.begin(6)
    room.store.run("UPDATE pages SET bell = pupil")
    pages.hand_over(room.store, "teacher's", devices.Visitor("teacher"))
    pages.listen(room.store, "teacher's", 100)
    rung = []
    monkeypatch.setattr("cardgames.classroom.store.notify", lambda ports: rung.append(set(ports)))
    move = room.next_move()
    playing.play(room.store, *move)
    playing.play(room.store, *move)
    lessons.pause(room.store, True)
    assert rung == [{100, *seating.neighbours(room.store, move[0])}, {100, 1, 2, 3, 4, 5, 6}]


def test_a_bell_wakes_whoever_waits_for_it(room):
    with closing(Listener()) as listener:
        pages.hand_over(room.store, "teacher's", devices.Visitor("teacher"))
        pages.listen(room.store, "teacher's", listener.port)
        start = time.monotonic()
        listener.wait(60)
        assert time.monotonic() - start < 30

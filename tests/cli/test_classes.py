"""`cardgames classroom` chooses, lists, replaces and deletes classes. No server is started."""

import io
import sqlite3
from contextlib import closing

import pytest

from cardgames.class_server.class_app import ClassServer
from cardgames.classroom import classes, devices, files, people
from cardgames.classroom.store import Store
from cardgames.cli import main


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Crash(BaseException):
    pass


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(classes, "user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture
def run(home, monkeypatch, capsys):
    """Gives the exit status, all that was printed, and the pupils that the server had when it started."""

    def run(*arguments, typed=None, joining=(), crash=False):
        found = []

        def serve(server, port, ready):
            found.append([pupil["name"] for pupil in people.pupils(server.store)])
            ready()
            for name in joining:
                devices.join(server.store, server.store.settings["code"], name)
            if crash:
                raise Crash

        monkeypatch.setattr(ClassServer, "run", serve)
        monkeypatch.setattr("sys.stdin", io.StringIO() if typed is None else Terminal(typed))
        with pytest.raises((SystemExit, Crash)) as ending:
            main(["classroom", "--no-browser", *map(str, arguments)])
        return getattr(ending.value, "code", None), "".join(capsys.readouterr()), *(found or [None])

    return run


def test_each_name_is_a_class_of_its_own_inside_the_folder(run, home, tmp_path):
    names = ["8A", "8Б", "8/A", "8.A", "../8A", "CON", "nul.txt", "8 класс (утро)", "{x}", "a\\b:*?", "😀1", "я" * 40]
    for number, name in enumerate(names):
        assert run(name, joining=[f"Pupil {number}"])[::2] == (0, [])
    for number, name in enumerate(names):
        _, said, pupils = run(name)
        assert (f"Class: {name}\n" in said, pupils) == (True, [f"Pupil {number}"])
    assert {file.parent for file in tmp_path.rglob("*.sqlite")} == {home / "classes"}
    assert all(file.stem.replace("-", "").isalnum() and "-" in file.stem for file in home.rglob("*.sqlite"))
    listed = run("--list")[1]
    assert all(f"{name:<12}  pupils: 1, rounds: 0" in listed for name in names)


@pytest.mark.parametrize("typed", ["8a", "8А", "8а", " 8 A ", "８Ａ", "8\u200bA"])
def test_names_that_look_the_same_are_one_class(run, typed):
    run("8A", joining=["Ann"])
    _, said, pupils = run(typed)
    assert ("Class: 8A\n" in said, pupils) == (True, ["Ann"])


@pytest.mark.parametrize("name", ["", " ", "..", "/", "x" * 41, "\udcff"])
def test_a_name_that_is_none_is_refused(run, home, name):
    status, said, _ = run(name)
    assert (status, said.count("\n"), home.exists()) == (2, 1, False)


def test_a_typo_starts_no_class_in_silence(run):
    run("8B", joining=["Ann"])
    for answer in ("\n", "no\n", ""):
        status, said, pupils = run("8V", typed=answer)
        assert (status, pupils, "There is no class 8V on this computer, only: 8B." in said) == (2, None, True)
    assert "8V" not in run("--list")[1]
    assert run("8V", typed="y\n")[::2] == (0, [])
    _, said, pupils = run("8W")
    assert (pupils, "only: 8B, 8V." in said, "empty so far" in said) == ([], True, True)


def test_the_class_without_a_name_is_where_it_always_was(run, home):
    run(joining=["Ann"])
    assert files.summary(home / "class.sqlite").pupils == 1
    assert run("8B", "--file", home / "class.sqlite")[2] == ["Ann"]  # It can be given one.
    assert run("8b")[2] == run()[2] == ["Ann"]
    status, said, _ = run("9A", "--file", home / "class.sqlite")
    assert (status, "holds the class 8B" in said) == (2, True)


@pytest.mark.parametrize("crash", [False, True])
@pytest.mark.parametrize("typed", [None, "\n", "n\n"])
def test_the_same_command_again_carries_on_though_it_has_new(run, typed, crash):
    run("8B", "--new", joining=["Ann"], crash=crash)
    for _ in range(2):
        _, said, pupils = run("8B", "--new", typed=typed)
        assert (pupils, "add --yes" in said) == (["Ann"], True)


def test_new_leaves_a_class_that_crashed_and_asks_wherever_it_can(run):
    run(joining=["Ann"], crash=True)
    assert run("--new")[2] == ["Ann"]
    assert run("--new", typed="\n")[2] == ["Ann"]


@pytest.mark.parametrize(("first", "then", "typed"), [([], [], None), (["--new"], ["--yes"], None), ([], [], "yes\n")])
def test_new_replaces_a_class_for_whoever_means_it(run, tmp_path, first, then, typed):
    file = tmp_path / "own.db"
    run("8B", "--file", file, *first, joining=["Ann"])
    assert run("--file", file, "--new", *then, typed=typed)[2] == []
    (kept,) = files.copies_of(file)
    assert (files.summary(kept)[:2], files.summary(file)[:2]) == (("8B", 1), ("8B", 0))


def test_a_damaged_class_is_listed_and_refused_and_new_gets_past_it(run):
    run("8B", joining=["Ann"])
    file = classes.file_of("8B")
    file.write_bytes(damaged := file.read_bytes()[:9000])
    status, said, _ = run("8B")
    assert (status, said.count("\n"), "--new" in said) == (2, 1, True)
    assert "is damaged" in run("--list")[1]
    assert run("8B", "--new")[::2] == (0, [])
    assert [kept.read_bytes() for kept in files.copies_of(file)] == [damaged]


def test_a_locked_file_gets_one_sentence(run, monkeypatch):
    monkeypatch.setattr("cardgames.classroom.store._WAIT_SECONDS", 0)
    run(joining=["Ann"])
    with closing(sqlite3.connect(classes.file_of(""))) as viewer:
        viewer.execute("UPDATE pupils SET name = 'not saved yet'")
        status, said, _ = run()
    assert (status, said.count("\n"), "until you close it" in said) == (2, 1, True)
    assert run()[2] == ["Ann"]


def test_deleting_asks_and_then_leaves_no_trace_of_that_class_alone(run, home):
    run(joining=["Cy"])
    run("8", joining=["Bob"])
    others = set(home.rglob("*"))
    run("8B", joining=["Zzyzx"])
    run("8в", "--new", joining=["Zzyzx"])
    for ending in ("-wal", "-shm"):
        classes.file_of("8B").with_suffix(f".sqlite{ending}").write_text("Zzyzx")
    for typed in (None, "\n"):
        assert run("8B", "--delete", typed=typed)[0] == 2
        assert len(classes.copies_of(classes.file_of("8B"))) == 1
    assert run("8B", "--delete", typed="y\n")[0] == 0
    assert set(home.rglob("*")) == others
    assert run("8B", "--delete", "--yes")[0] == 2
    assert run("--delete", "--yes")[0] == 0
    assert [classes.name_of(path) for path in classes.on_this_computer()] == ["8"]


def test_a_running_class_is_not_deleted(run):
    run("8B", joining=["Ann"])
    with files.only_server(file := classes.file_of("8B")), closing(Store(file)):
        status, said, _ = run("8B", "--delete", "--yes")
    assert (status, "already running" in said, files.summary(file).pupils) == (2, True, 1)


@pytest.mark.parametrize("arguments", [["--list", "--new"], ["--delete", "--new"], ["8B", "--list"]])
def test_options_that_do_not_go_together_do_nothing(run, home, arguments):
    assert (run(*arguments)[0], home.exists()) == (2, False)


def test_a_typo_in_the_file_starts_no_class_in_silence(run, tmp_path):
    run("--file", tmp_path / "class8b.sqlite", joining=["Ann"])
    for typed in (None, "\n"):
        status, said, _ = run("--file", typo := tmp_path / "clas8b.sqlite", typed=typed)
        assert (status, f"Did you mean {tmp_path / 'class8b.sqlite'}?" in said, typo.exists()) == (2, True, False)
    assert run("--file", tmp_path / "elsewhere" / "a.sqlite", typed="\n")[0] == 2
    assert run("--file", typo, typed="y\n")[::2] == run("--file", tmp_path / "class8c.sqlite", "--yes")[::2] == (0, [])


def test_a_list_adds_its_class_and_says_what_it_passed_over(run, home, tmp_path):
    (listed := tmp_path / "list.csv").write_text("Name;Class\nAnn Lee;8A\nBob Ray;8B")
    status, said, _ = run("9C", "--class", listed)
    assert (status, "lists the classes '8A', '8B'" in said, home.exists()) == (2, True, False)
    _, said, pupils = run("8b", "--class", listed, joining=["Nick"])
    assert (pupils, "1 pupil." in said, "row 2, 'Ann Lee · 8A': another class." in said) == (["Bob Ray"], True, True)
    listed.write_text("Ray Bob\nAbe New")
    assert run("8B", "--class", listed)[2] == ["Abe New", "Bob Ray", "Nick"]


def test_a_renamed_class_takes_its_copies_along_and_frees_its_name(run):
    run("8B", joining=["Ann"])
    run("8B", "--new", "--yes", joining=["Bob"])
    path = classes.rename(classes.file_of("8B"), "9B")
    assert (run("9B")[2], run("8B")[2], len(classes.copies_of(path))) == (["Bob"], [], 1)
    assert classes.copies_of(classes.file_of("8B")) == []

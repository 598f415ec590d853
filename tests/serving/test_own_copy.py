import shutil

import nbformat
import pytest
from nbformat import v4
from nbformat.sign import NotebookNotary

from cardgames import BadInput
from cardgames.book import BOOK
from cardgames.cli import main
from cardgames.serving.own_copy import RECORD, Copy, copy_book, trust
from tests.servers import write_notebook
from tests.test_records import SAMPLES


def test_a_second_copy_fills_gaps_and_keeps_the_readers_edits(tmp_path):
    book, mine = tmp_path / "book", tmp_path / "моя книга"
    for name in ("00-play", "01-akulina", "apps/play", "apps/classroom", ".ipynb_checkpoints/old"):
        write_notebook(book / f"{name}.ipynb", "1")
    (book / "__init__.py").touch()
    first = copy_book(mine, book).as_in_the_book
    assert first == [mine / "00-play.ipynb", mine / "01-akulina.ipynb", mine / "apps/play.ipynb"]
    (mine / "00-play.ipynb").write_text("my notes")
    (mine / "01-akulina.ipynb").unlink()
    (mine / "apps/play.ipynb").write_bytes(b"")
    for _ in range(2):
        assert copy_book(mine, book).as_in_the_book == [mine / "01-akulina.ipynb", mine / "apps/play.ipynb"]
    assert (mine / "00-play.ipynb").read_text() == "my notes"
    assert (mine / "apps/play.ipynb").read_bytes() == (book / "apps/play.ipynb").read_bytes()


def test_ctrl_c_during_the_copying_leaves_no_part_of_a_chapter(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    write_notebook(tmp_path / "book/00-play.ipynb", "1")
    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        copy_book(tmp_path / "mine", tmp_path / "book")
    assert list((tmp_path / "mine").iterdir()) == []


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(BadInput, match="is a file"):
        copy_book(tmp_path / "notes")


def test_an_older_copy_gains_the_translation_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    book, mine = tmp_path / "book", tmp_path / "mine"
    for name in ("00-play", "ru/00-play"):
        write_notebook(book / f"{name}.ipynb", "1")
    older = write_notebook(mine / "00-play.ipynb", "2").read_bytes()
    trust(copy_book(mine, book).as_in_the_book)
    assert NotebookNotary().check_signature(nbformat.read(mine / "ru/00-play.ipynb", as_version=4))
    assert (mine / "00-play.ipynb").read_bytes() == older


def code_in(folder):
    return {file.stem: nbformat.read(file, as_version=4).cells[0].source for file in folder.glob("*.ipynb")}


def edition(book, code):
    for name in ("read", "run", "edited"):
        write_notebook(book / f"{name}.ipynb", code)
    return book


@pytest.mark.parametrize(("edited", "stays"), [(None, False), ("old", True), ("first", True)])
def test_a_page_that_has_moved_goes_unless_it_was_edited_or_an_edited_one_leads_to_it(tmp_path, edited, stays):
    book, mine = tmp_path / "book", tmp_path / "mine"
    write_notebook(book / "first.ipynb", "'old.ipynb'")
    write_notebook(book / "old.ipynb", "1")
    copy_book(mine, book)
    if edited:
        write_notebook(mine / f"{edited}.ipynb", "'old.ipynb, and my notes'")
    write_notebook(book / "first.ipynb", "'new.ipynb'")
    (book / "old.ipynb").rename(book / "new.ipynb")
    copy_book(mine, book)
    assert ((mine / "old.ipynb").exists(), (mine / "new.ipynb").exists()) == (stays, True)


def test_an_upgrade_replaces_what_was_only_read_or_run_and_goes_beside_an_edit_once(tmp_path):
    book, mine = edition(tmp_path / "book", "1"), tmp_path / "mine"
    copy_book(mine, book)
    ran = v4.new_code_cell("1", execution_count=7, outputs=[v4.new_output("stream", text="1")])
    as_run = write_notebook(mine / "run.ipynb", ran, "").read_bytes()
    write_notebook(mine / "edited.ipynb", "'my answer'")
    assert copy_book(mine, book) == Copy([mine / "read.ipynb"])
    assert (mine / "run.ipynb").read_bytes() == as_run
    for code in "23":
        copy = copy_book(mine, edition(book, code))
        assert code_in(mine) == {"read": code, "run": code, "edited": "'my answer'", "edited (2)": code}
        assert copy.replaced == [mine / "read.ipynb", mine / "run.ipynb"]
        assert copy.kept == {mine / "edited.ipynb": mine / "edited (2).ipynb"}
        assert mine / "edited (2).ipynb" in copy.as_in_the_book
    write_notebook(mine / "edited (2).ipynb", "'moved over'")
    copy_book(mine, edition(book, "4"))
    assert [code_in(mine)[f"edited ({n})"] for n in (2, 3)] == ["'moved over'", "4"]
    (mine / "edited (3).ipynb").unlink()
    assert copy_book(mine, book).kept == copy_book(mine, edition(book, "4")).kept == {}


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b'{"version": 1, "notebooks": {"read.ipynb": 5}}'])
def test_a_damaged_record_loses_nothing(tmp_path, damage):
    book, mine = edition(tmp_path / "book", "1"), tmp_path / "mine"
    copy_book(mine, book)
    (mine / RECORD).write_bytes(damage)
    copy_book(mine, edition(book, "2"))
    assert (code_in(mine)["read"], code_in(mine)["read (2)"]) == ("1", "2")


def test_a_record_of_version_1_tells_an_unchanged_copy(tmp_path):
    mine = edition(tmp_path / "mine", "1")
    shutil.copy(SAMPLES / "lab-1.json", mine / RECORD)
    assert len(copy_book(mine, edition(tmp_path / "book", "2")).replaced) == 3


def test_an_unchanged_copy_from_a_release_that_kept_no_record_is_replaced(tmp_path):
    old = tmp_path / "apps/play.ipynb"
    old.parent.mkdir()
    shutil.copy(SAMPLES / "play-ba38d38.json", old)
    copy = copy_book(tmp_path)
    assert (copy.replaced, copy.kept) == ([old], {})
    assert "requested_game" not in old.read_text(encoding="utf-8")


def test_a_deleted_chapter_comes_back_with_a_word_and_one_that_was_put_aside_stays_out(tmp_path):
    book, mine = edition(tmp_path / "book", "1"), tmp_path / "mine"
    assert copy_book(mine, book).restored == []
    (mine / "read.ipynb").unlink()
    (mine / "run.ipynb").rename(mine / "_run.ipynb")
    assert copy_book(mine, book).restored == [mine / "read.ipynb"]
    assert sorted(code_in(mine)) == ["_run", "edited", "read"]


def test_a_changed_chapter_is_called_stale_once_when_only_the_rules_are_new(tmp_path):
    def saved_under(rules, path, code="1"):
        notebook = v4.new_notebook(cells=[v4.new_code_cell(code, id="a")], metadata={"saved": {"rules": rules}})
        nbformat.write(notebook, path)

    book, mine = tmp_path, tmp_path / ".mine"
    saved_under("old", book / "one.ipynb")
    copy_book(mine, book)
    saved_under("old", mine / "one.ipynb", "'my answer'")
    saved_under("new", book / "one.ipynb")
    assert [copy_book(mine, book) for _ in range(2)] == [Copy(stale=[mine / "one.ipynb"]), Copy()]


def test_a_command_inside_a_readers_copy_says_that_it_takes_our_book(tmp_path, monkeypatch, capsys):
    copy_book(tmp_path)
    monkeypatch.setattr("cardgames.serving.book.BookServer.run", lambda *_: None)
    for place, flags, says in ((tmp_path / "ru", [], True), (tmp_path, ["--chapters", "."], False), (BOOK, [], False)):
        monkeypatch.chdir(place)
        with pytest.raises(SystemExit, match="0"):
            main(["serve", *flags])
        assert (f'--chapters "{tmp_path}"' in capsys.readouterr().err) == says

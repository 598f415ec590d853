import json

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from cardgames import BadInput
from cardgames.serving.own_copy import copy_book, trust
from tests.servers import CARDGAMES, Running, fetch, own_jupyter_folders, write_notebook

pytestmark = pytest.mark.slow


def test_a_second_copy_fills_gaps_and_keeps_the_readers_edits(tmp_path):
    book, mine = tmp_path / "book", tmp_path / "моя книга"
    for name in ("00-play", "01-akulina", "apps/play", "apps/classroom", ".ipynb_checkpoints/old"):
        write_notebook(book / f"{name}.ipynb", "1")
    (book / "__init__.py").touch()
    assert copy_book(mine, book) == [mine / "00-play.ipynb", mine / "01-akulina.ipynb", mine / "apps/play.ipynb"]
    (mine / "00-play.ipynb").write_text("my notes")
    (mine / "01-akulina.ipynb").unlink()
    (mine / "apps/play.ipynb").write_bytes(b"")
    for _ in range(2):
        assert copy_book(mine, book) == [mine / "01-akulina.ipynb", mine / "apps/play.ipynb"]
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


def test_lab_opens_the_first_chapter_on_our_python_and_asks_for_no_news(tmp_path):
    environment = own_jupyter_folders(tmp_path)
    stranger = environment["JUPYTER_CONFIG_DIR"] / "kernels/python3/kernel.json"
    stranger.parent.mkdir(parents=True)
    stranger.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Old", "language": "python"}))
    environment["JUPYTER_PATH"] = environment["JUPYTER_CONFIG_DIR"]
    write_notebook(tmp_path / "книга/00-play.ipynb", "1")
    with Running([*CARDGAMES, "lab", tmp_path / "книга", "--no-browser", "--port", "0"], env=environment) as lab:
        root, token = lab.url.split("lab/tree/00-play.ipynb")
        assert fetch(f"{root}api/contents").status == 403

        def ask(path):
            return json.loads(fetch(root + path + token).text)

        assert "ipykernel_launcher" in ask("api/kernelspecs/python3")["spec"]["argv"]
        assert ask("lab/api/news") == {"news": []}
        assert ask("lab/api/update") == {"notification": None}
        assert '"can_install": false' in fetch(lab.url).text


def test_an_older_copy_gains_the_translation_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    book, mine = tmp_path / "book", tmp_path / "mine"
    for name in ("00-play", "ru/00-play"):
        write_notebook(book / f"{name}.ipynb", "1")
    older = write_notebook(mine / "00-play.ipynb", "2").read_bytes()
    trust(copy_book(mine, book))
    assert NotebookNotary().check_signature(nbformat.read(mine / "ru/00-play.ipynb", as_version=4))
    assert (mine / "00-play.ipynb").read_bytes() == older


def test_lab_opens_the_first_chapter_in_the_language_asked_for(tmp_path):
    write_notebook(tmp_path / "book/ru/00-play.ipynb", "1")
    command = [*CARDGAMES, "lab", tmp_path / "book", "--lang", "ru", "--no-browser", "--port", "0"]
    with Running(command, env=own_jupyter_folders(tmp_path)) as lab:
        assert "/lab/tree/ru/00-play.ipynb?" in lab.url

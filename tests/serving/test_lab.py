import json

import pytest

from tests.servers import CARDGAMES, Running, fetch, own_jupyter_folders, write_notebook

pytestmark = pytest.mark.slow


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


def test_lab_opens_the_first_chapter_in_the_language_asked_for(tmp_path):
    write_notebook(tmp_path / "book/ru/00-play.ipynb", "1")
    command = [*CARDGAMES, "lab", tmp_path / "book", "--lang", "ru", "--no-browser", "--port", "0"]
    with Running(command, env=own_jupyter_folders(tmp_path)) as lab:
        assert "/lab/tree/ru/00-play.ipynb?" in lab.url
        assert "Новая версия из книги лежит рядом: 00-play (2).ipynb." in lab.errors

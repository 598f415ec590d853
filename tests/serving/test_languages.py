"""The pages' words, and the class's command, in each language."""

import re
import socket
import sys
from html import unescape

import pytest

from cardgames.language import LANGUAGES, grammar_of
from cardgames.serving import SHARE
from cardgames.serving.page_words import TEXTS, translator
from tests.servers import Running, classroom, fetch, own_jupyter_folders, serve_folder, wait_until, write_notebook

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]  # They share two servers.
TEMPLATE_FILES = [file for file in (SHARE / "voila").rglob("*") if file.is_file()]


@pytest.fixture(scope="module")
def russian_class(tmp_path_factory):
    file = tmp_path_factory.mktemp("class") / "class.sqlite"
    with classroom(file, "--port", 0, "--pupils", 1, "--lang", "ru") as server:
        yield server


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    for lang in (*LANGUAGES, "tlh"):
        write_notebook(folder / f"{lang}.ipynb", "1", lang=lang)
    for name in ("index", "ru/index", "apps/play"):
        write_notebook(folder / f"{name}.ipynb", "1")
    with serve_folder(folder) as server:
        yield server


def test_the_templates_ask_for_exactly_the_words_that_are_listed():
    asked = {words for file in TEMPLATE_FILES for words in re.findall(r'_\("(.*?)"', file.read_text("utf-8"))}
    assert asked == {text.en for text in TEXTS}


def test_no_template_or_script_holds_a_second_language():
    by_hand = re.compile("|".join(["[а-яё]", *(f"[\"']{lang}[\"']" for lang in LANGUAGES[1:])]))
    assert [file.name for file in TEMPLATE_FILES if by_hand.search(file.read_text("utf-8"))] == []


def test_the_teacher_is_told_about_the_class_in_russian(russian_class):
    wait_until(lambda: len(russian_class.errors.splitlines()) >= 3)
    assert re.findall(r"[A-Za-z]{2,}", re.sub(r"--lan|Ctrl|\S+sqlite", "", russian_class.errors)) == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_form_offers_every_other_language_by_its_own_name(russian_class, lang):
    page = fetch(russian_class.url, headers={"Accept-Language": f"{lang}-XX,en;q=0.8"}).text
    assert translator(lang)("Your name") in unescape(page)
    offered = re.findall(r'<a href="/\?lang=\w+&amp;code=" lang="(\w+)">(.*)</a>', page)
    assert offered == [(other, grammar_of(other).name) for other in LANGUAGES if other != lang]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("path", ["nowhere", "voila/render/missing.ipynb", "voila/files/missing.png"])
def test_an_error_page_speaks_the_browsers_language(book, path, lang):
    page = unescape(fetch(book.url + path, headers={"Accept-Language": lang}).text)
    assert f'<html lang="{lang}">' in page
    assert f"<h1>{translator(lang)('There is no such page')}</h1>" in page


@pytest.mark.parametrize("asked", ["tlh", "%ff", ""])
def test_a_language_that_we_do_not_speak_gets_english(book, asked):
    assert "There is no such page" in fetch(f"{book.url}nowhere?lang={asked}").text


@pytest.mark.parametrize(("written", "spoken"), [*zip(LANGUAGES, LANGUAGES, strict=True), ("tlh", "en")])
def test_a_notebooks_frame_speaks_the_notebooks_language(book, written, spoken):
    page = unescape(fetch(book.page(f"{written}.ipynb")).text)
    assert f"</span> {translator(spoken)('Card games')}</a>" in page
    assert all(translator(lang)("The tables need JavaScript.") in page for lang in LANGUAGES)


def test_plain_voila_translates_a_notebooks_frame_and_has_an_english_error_page(tmp_path):
    write_notebook(tmp_path / "book/ru.ipynb", "1", lang="ru")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Voila writes its address to standard error.
    launch = "import sys; sys.stderr = sys.stdout; from voila.app import main; main()"
    command = [sys.executable, "-u", "-c", launch, "book", "--no-browser", "--template=cardgames", f"--port={port}"]
    with Running(command, env=own_jupyter_folders(tmp_path) | {"JUPYTER_PATH": SHARE}, cwd=tmp_path) as server:
        assert translator("ru")("Card games") in fetch(server.page("ru.ipynb")).text
        assert "<h1>There is no such page</h1>" in fetch(server.page("missing.ipynb")).text


@pytest.mark.parametrize("start", ["", "contents"])
@pytest.mark.parametrize(
    ("query", "earlier", "browser", "page"),
    [
        ("", "", "ru-RU,en;q=0.8", "ru/index.ipynb"),
        ("", "", "de", "index.ipynb"),
        ("", "en", "ru", "index.ipynb"),
        ("", "ru", "en", "ru/index.ipynb"),
        ("", "..", "ru", "ru/index.ipynb"),
        ("?lang=en", "ru", "ru", "index.ipynb?lang=en"),
        ("?theme=dark&lang=ru", "en", "en", "ru/index.ipynb?theme=dark&lang=ru"),
    ],
)
def test_the_contents_follow_the_address_then_a_choice_then_the_browser(book, start, query, earlier, browser, page):
    headers = {"Accept-Language": browser, "Cookie": f"cardgames-language={earlier}"}
    assert fetch(book.url + start + query, headers=headers).headers["Location"] == f"/voila/render/{page}"


def test_an_apps_frame_speaks_the_readers_language(book):
    assert translator("ru")("Card games") in fetch(book.page("apps/play.ipynb?lang=ru")).text

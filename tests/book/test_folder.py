"""A reader's own folder as a book."""

import json
import re
import shutil

import nbformat
import pytest
from nbformat import v4

from cardgames import BadInput
from cardgames.book import APPENDIX, BOOK, contents, progress
from cardgames.book.folder import Book
from cardgames.book.navigation import linked_files
from cardgames.book.pages import page_of
from cardgames.notebooks.saved_outputs import is_vouched_for
from cardgames.worksheets.notebooks import as_saved
from tests.contents import worksheet
from tests.servers import write_notebook

text = v4.new_markdown_cell
PLAY, AKULINA, NAMES, THREE = (each.notebook for each in contents.chapters()[:4])


def with_chapters(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(BOOK / name, folder / name)
    return folder


def prose(folder, page):
    return "\n".join(cell.source for cell in page_of(Book(folder), page).cells if cell.cell_type == "markdown")


def listed(folder, page="index.ipynb"):
    return re.findall(r"(?m)^\| \[.*?\]\((.*?)\) \|", prose(folder, page))


def edit(file, old, new):
    assert old in file.read_text(encoding="utf-8")
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_dropped_chapter_leaves_the_contents_and_no_dead_link(tmp_path):
    kept = ["index.ipynb", PLAY, AKULINA, THREE]
    with_chapters(tmp_path, *kept, *(f"ru/{name}" for name in kept))
    assert listed(tmp_path) == listed(tmp_path, "ru/index.ipynb") == [PLAY, AKULINA, THREE]
    assert listed(tmp_path, PLAY) == [AKULINA, THREE]
    assert prose(tmp_path, AKULINA).endswith(f"Next: [3. The last three cards]({THREE}) · [Contents](index.ipynb)")
    assert prose(tmp_path, f"ru/{THREE}").endswith("\n[Оглавление](index.ipynb)")
    assert "cousins [1]." in prose(tmp_path, PLAY)
    for page in Book(tmp_path).pages:
        ways = re.findall(r'(?:\]\(|href=")([^#")]+)', prose(tmp_path, page))
        assert [way for way in ways if not ((tmp_path / page).parent / way).exists()] == []


def test_a_readers_notebook_takes_its_place_by_name_in_both_languages(tmp_path):
    with_chapters(tmp_path, AKULINA, APPENDIX, f"ru/{AKULINA}")
    write_notebook(tmp_path / "9 моя (глава).ipynb", text("# Mine | [yours]\n\n*Why not?*"))
    write_notebook(tmp_path / "ru/12.ipynb", "1")
    mine = "9%20%D0%BC%D0%BE%D1%8F%20%28%D0%B3%D0%BB%D0%B0%D0%B2%D0%B0%29.ipynb"
    assert listed(tmp_path) == [AKULINA, mine, "ru/12.ipynb", APPENDIX]
    assert listed(tmp_path, "ru/index.ipynb") == [AKULINA, f"../{mine}", "12.ipynb"]
    assert f"| [Mine &#124; &#91;yours&#93;]({mine}) | Why not? |" in prose(tmp_path, "index.ipynb")
    assert prose(tmp_path, "9 моя (глава).ipynb").endswith("Next: [12](ru/12.ipynb) · [Contents](index.ipynb)")
    russian = page_of(Book(tmp_path), "ru/12.ipynb")
    assert (russian.metadata.lang, russian.metadata.translations) == ("ru", {})
    assert 'show.speak("ru")' in russian.cells[0].source


def test_a_book_in_russian_alone_has_contents_at_its_root(tmp_path):
    assert listed(with_chapters(tmp_path, f"ru/{AKULINA}")) == [f"ru/{AKULINA}"]


def test_an_edited_title_reaches_the_links_and_an_edited_row_stays(tmp_path):
    with_chapters(tmp_path, "index.ipynb", PLAY, AKULINA)
    edit(tmp_path / AKULINA, "# 1. Akulina", "# Lesson two")
    edit(tmp_path / "index.ipynb", f"[0. Play]({PLAY}) | What is this book?", f"[Monday]({PLAY}) | Bring cards.")
    assert f"| [Monday]({PLAY}) | Bring cards. **Start here.** |\n| [Lesson two]({AKULINA}) | How do" in prose(
        tmp_path, "index.ipynb"
    )
    assert "Next: [Lesson two]" in prose(tmp_path, PLAY)


def test_what_else_lies_in_a_folder_is_no_page(tmp_path):
    with_chapters(tmp_path, AKULINA, "apps/classroom.ipynb")
    for name in ("01-akulina (2)", "_draft", "._01-akulina", ".ipynb_checkpoints/old", "handed-in/Anna"):
        write_notebook(tmp_path / f"{name}.ipynb", "1")
    write_notebook(tmp_path / "Untitled.ipynb", "")
    (tmp_path / "key.ipynb").write_text(as_saved(worksheet(1, solved=True)), encoding="utf-8")
    assert Book(tmp_path).checked().pages == [AKULINA, "index.ipynb"]


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b'{"nbformat": 4, "cells": [1]}', "{}".encode("utf-16")])
def test_a_damaged_notebook_is_named_and_spoils_no_other_page(tmp_path, content):
    (with_chapters(tmp_path, AKULINA) / "mine.ipynb").write_bytes(content)
    assert listed(tmp_path) == [AKULINA]
    with pytest.raises(BadInput, match=r"mine\.ipynb cannot be read as a notebook"):
        Book(tmp_path).checked()


def test_an_empty_folder_is_no_book(tmp_path):
    with pytest.raises(BadInput, match="has no notebooks"):
        Book(tmp_path).checked()


def test_a_notebook_from_another_program_gets_ids_our_kernel_and_none_of_its_outputs(tmp_path):
    output = {"output_type": "stream", "name": "stdout", "text": "stale"}
    cell = {"cell_type": "code", "metadata": {"colab": {}}, "source": ["1"], "outputs": [output], "execution_count": 1}
    saved = {"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": [cell, cell]}
    (tmp_path / "mine.ipynb").write_bytes(json.dumps(saved, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
    page = page_of(Book(tmp_path), "mine.ipynb")
    nbformat.validate(page)
    assert (page.metadata.kernelspec.name, page.metadata.voila["show_code"]) == ("python3", True)
    assert [cell.get("outputs") for cell in page.cells] == [[], [], None]


def test_only_a_change_of_code_makes_a_chapter_run_again(tmp_path):
    file = with_chapters(tmp_path, PLAY) / PLAY
    edit(file, "The loser is player 1", "As I ran it")
    edit(file, "old Russian game", "game of ours")
    page = page_of(Book(tmp_path), PLAY)
    assert (is_vouched_for(page), "As I ran it" in json.dumps(page), "game of ours" in json.dumps(page)) == (
        True,
        False,
        True,
    )
    edit(file, "seed=5", "seed=66")
    assert not any(cell.get("outputs") for cell in page_of(Book(tmp_path), PLAY).cells)


def test_only_files_that_a_page_links_to_are_given_out(tmp_path):
    folder = tmp_path / "book"
    links = '![a](my%20cards.png) [![b](p/b.png "B")](<p/hand out.pdf>) <img src="c.svg"> `[d](d.png)` [e](mine.py)'
    links += " [f](../outside.png) [g](gone.pdf) [h](https://school.example/h.pdf) [i](#top) ![j](attachment:j.png)"
    write_notebook(folder / "mine.ipynb", text(links, attachments={"j.png": {"image/png": "AAAA\n"}}))
    for name in ("my cards.png", "p/b.png", "p/hand out.pdf", "c.svg", "d.png", "mine.py", "../outside.png"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    assert linked_files(Book(folder)) == {"my cards.png", "p/b.png", "p/hand out.pdf", "c.svg"}
    rest = "`[d](d.png)` e f g [h](https://school.example/h.pdf) [i](#top) ![j](data:image/png;base64,AAAA)"
    assert prose(folder, "mine.ipynb").startswith(links.partition("`")[0] + rest)


@pytest.mark.parametrize(
    ("cells", "hidden"),
    [
        (["hand = 1", "own.number('10.1', 'T', 'Q', name='n', answer=len(hand))", "Exercise(q)"], [1]),
        (["SECRET = 7", "%%time\nq = number('10.1', 'T', 'Q', name='n', answer=SECRET)"], [0, 1]),
        (["def f(n): ...", "def g(n): ...", "own.function('10.1', 'T', 'Q', solution=f, slips={g: ''})"], [0, 1, 2]),
        (["def ask(*a): return own.number(*a[:3], name='n', answer=a[3])", "x = 1", "ask(1, 2, 3, 4)"], [0, 2]),
        (["given = dict(a=1)", "own.move(**given)"], [0, 1]),
    ],
)
def test_code_that_holds_a_teachers_answers_is_not_shown(tmp_path, cells, hidden):
    write_notebook(tmp_path / "mine.ipynb", *cells)
    page = page_of(Book(tmp_path), "mine.ipynb")
    assert [at for at, cell in enumerate(page.cells) if "remove-input" in cell.metadata.get("tags", ())] == hidden


def test_the_progress_lists_the_exercises_that_the_pages_have(tmp_path):
    with_chapters(tmp_path, PLAY, AKULINA, f"ru/{AKULINA}")
    edit(tmp_path / AKULINA, 'Exercise(\\"1.2\\")', '# Exercise(\\"1.2\\")')
    write_notebook(tmp_path / "mine.ipynb", "Exercise('3.1')")
    book = Book(tmp_path)
    found = progress.contents_of(book, "index.ipynb", lambda page: progress.exercises_named(book.notebook(page)))
    rest = [each.id for each in contents.exercises_of(1) if each.id != "1.2"]
    assert found == [({"en": "1. Akulina", "ru": "1. Акулина"}, rest), ({"en": "mine", "ru": "mine"}, ["3.1"])]

"""The book's pages in a real browser: through our server, plain Voila and JupyterLab."""

import re
import socket
import sys

from nbformat.v4 import new_markdown_cell as text

from cardgames.class_server.pool import PAGES_EACH
from cardgames.language import LANGUAGES, grammar_of
from cardgames.serving import SHARE
from cardgames.serving.page_words import translator
from tests.servers import Running, classroom, own_jupyter_folders, serve_folder, wait_until, write_notebook

BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="Press")
button.on_click(lambda _: setattr(button, "description", "Pressed"))
print("before"); display(button); print("after")
"""
CHAPTER = [
    text("# Cards & luck\n\nThe chance is $\\frac{17}{33}$. See [the next chapter](apps/next.ipynb#End)."),
    BUTTON,
    text("## A table\n\n| seat | loses |\n|---|---|\n| 1 | 42 % |\n\n> Guess first.\n\nThen run `odds(game)`."),
]


def use_the_button(page):
    page.get_by_role("button", name="Press", exact=True).click()
    page.get_by_role("button", name="Pressed").wait_for()


def test_a_chapter_can_be_read_and_used_while_its_later_cells_still_run(page, tmp_path, axe, screenshot):
    slow = "import pathlib, time\nwhile not pathlib.Path('go').exists():\n    time.sleep(0.05)\n6 * 7"
    write_notebook(tmp_path / "index.ipynb", *CHAPTER, slow, show_code=True)
    write_notebook(tmp_path / "apps/next.ipynb", text("# End"), "'hidden code'.upper()")
    with serve_folder(tmp_path) as server:
        page.goto(server.url)
        page.get_by_role("button", name="Press").wait_for(timeout=30_000)
        page.locator("mjx-container").wait_for()
        assert page.locator(".voila-skeleton-container").count() == 1
        (tmp_path / "go").touch()
        use_the_button(page)
        page.get_by_text("42", exact=True).wait_for()
        assert page.locator(".book-output").first.inner_text().split() == ["before", "Pressed", "after"]
        assert page.title() == "Cards & luck · Card games"
        axe(page)
        screenshot(page, "chapter")

        first = server.kernels()
        page.get_by_role("link", name="the next chapter").click()
        page.get_by_text("HIDDEN CODE").wait_for()
        assert "hidden code" not in page.content()
        wait_until(lambda: first[0] not in server.kernels(), seconds=30)
        page.get_by_role("link", name="Card games").click()
        page.get_by_role("heading", name="Cards & luck").wait_for()

        assert page.goto(server.page("missing.ipynb")).status == 404
        axe(page)
        screenshot(page, "missing")
        assert "Traceback" not in server.errors


def test_the_theme_and_the_language_survive_links(page, tmp_path):
    first, other = LANGUAGES[0], LANGUAGES[-1]
    table = "from widgets import Table\nTable(seed=1)"
    links = "[On](apps/next.ipynb?game=road#End) [Out](https://example.org/a.ipynb) [Read](chapter.ipynb)"
    write_notebook(tmp_path / "index.ipynb", text(links), table)
    write_notebook(tmp_path / "apps/next.ipynb", text("# End"), table)
    write_notebook(tmp_path / "chapter.ipynb", text("# Chapter"))

    def shows(lang):
        page.locator(f".theme-dark .cg[lang={lang}]").wait_for()

    with serve_folder(tmp_path) as server:
        page.goto(f"{server.url}?theme=dark&lang={other}&seed=3")
        shows(other)
        page.get_by_role("link", name="Out", exact=True).focus()
        assert page.evaluate("document.activeElement.href") == "https://example.org/a.ipynb"
        page.get_by_role("link", name="Read", exact=True).focus()
        assert page.evaluate("document.activeElement.href") == server.page("chapter.ipynb?theme=dark")
        page.get_by_role("link", name="On", exact=True).click()
        page.wait_for_url(server.page(f"apps/next.ipynb?game=road&theme=dark&lang={other}#End"))
        shows(other)
        page.get_by_role("button", name=grammar_of(first).name).click()
        shows(first)
        page.get_by_role("banner").get_by_role("link").press("Enter")
        page.wait_for_url(server.page(f"index.ipynb?theme=dark&lang={first}"))
        page.get_by_role("button", name=grammar_of(other).name).click()
        page.reload()
        shows(other)
        page.goto(server.page("index.ipynb?theme=dark&lang=tlh"))
        shows(other)


def test_the_language_of_the_join_form_carries_into_the_class(phone, tmp_path):
    other = LANGUAGES[-1]
    with classroom(tmp_path / "class.sqlite", "--port", 0, "--pupils", 1) as server:
        phone.goto(f"{server.url}?code={server.code}")
        phone.get_by_role("link", name=grammar_of(other).name).click()
        phone.get_by_label(translator(other)("Your name")).fill("Ann")
        phone.get_by_role("button").click()
        phone.locator(f".cg[lang={other}] [data-class]").wait_for()


def test_plain_voila_shows_a_notebook_of_ours_offline_on_a_phone(phone, tmp_path, screenshot):
    notebook = write_notebook(tmp_path / "chapter.ipynb", *CHAPTER, show_code=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Voila writes its address to standard error, once it listens.
    launch = "import sys; sys.stderr = sys.stdout; sys.stdout.reconfigure(line_buffering=True)"
    command = [sys.executable, "-c", f"{launch}; from voila.app import main; main()", notebook, "--no-browser"]
    # An editable install holds the template as it was on the day of installing.
    environment = own_jupyter_folders(tmp_path) | {"JUPYTER_PATH": SHARE}
    with Running([*command, f"--port={port}"], env=environment, cwd=tmp_path) as server:
        # As on a slow phone: ipywidgets' wait for the button runs out during one of its short naps.
        phone.add_init_script(
            "{ const nap = setTimeout; setTimeout = (f, ms, ...more) => nap(f, ms === 100 ? 4000 : ms, ...more); }"
        )
        phone.goto(server.url)
        use_the_button(phone)
        phone.locator("mjx-container").wait_for()
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        screenshot(phone, "plain-voila")


def test_jupyterlab_runs_widgets_and_offers_no_news(page, lab, run_all, screenshot):
    page.goto(lab.notebook(BUTTON))
    run_all(page)
    use_the_button(page)
    assert "Jupyter news" not in page.content()
    screenshot(page, "lab")


def test_voila_inside_jupyterlab_sets_formulas_offline(page, lab):
    write_notebook(lab.folder / "formula.ipynb", CHAPTER[0])
    page.goto(re.sub(r"/lab[^?]*", "/voila/render/formula.ipynb", lab.url, count=1))
    page.locator("mjx-container").wait_for()


def test_the_pages_round_a_class_speak_the_pupils_language(new_page, tmp_path, axe, screenshot):
    russian = translator("ru")
    with classroom(tmp_path / "class.sqlite", "--port", 0, "--pupils", 2) as server:
        page = new_page(f"{server.url}teacher", phone=True, locale="ru-RU")
        page.get_by_role("heading", name=russian("This page is not open to you")).wait_for()
        screenshot(page, "refused")
        page.get_by_role("link", name=russian("Back to the start")).click()
        page.get_by_role("link", name="English").click()
        page.get_by_role("link", name="Русский").click()
        page.get_by_label(russian("Class code")).fill(server.code)
        page.get_by_label(russian("Your name")).fill("Аня")
        axe(page)
        screenshot(page, "join")
        page.get_by_role("button", name=russian("Join")).click()
        page.locator("[data-class]").wait_for()

        for _ in range(PAGES_EACH):
            another = page.context.new_page()
            another.goto(server.url)
            another.locator("[data-class]").wait_for()
        page.get_by_text(russian("The class is open in another tab or on another device.")).wait_for()
        screenshot(page, "taken-over")
        page.get_by_role("link", name=russian("Carry on here")).click()
        page.locator("[data-class]").wait_for()

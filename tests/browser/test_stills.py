"""What JupyterLab shows in a widget's place when it cannot draw the widget."""

import re

import nbformat
import pytest

from tests.contents import EXERCISES
from widgets.screen.stills import WAKE

expect = pytest.importorskip("playwright.sync_api").expect

CELLS = (
    'from chapters import show\nfrom widgets import Compare, Exercise, Table\nExercise("3.1")',
    'show.slider("Card", ["6♠", "7♠"], lambda card: show.hands({"It": card}))',
    'table = Table("road", seed=1)\ntable',
    'display(Compare("akulina", "vedma"))\nprint("The end")',
)
TALL = {"viewport": {"width": 1280, "height": 3200}}


def seen(page, words):
    return page.locator(".jp-OutputArea").get_by_text(words).filter(visible=True)


def expect_live(page):
    expect(page.locator(".cg:visible, .cg-slider:visible")).to_have_count(4)
    expect(page.locator(".jp-OutputArea-child:visible")).to_have_count(5)
    expect(seen(page, WAKE("en"))).to_have_count(0)


def expect_stills(page, sliders=1):
    expect(seen(page, WAKE("en"))).to_have_count(3)
    expect(seen(page, "Run this notebook to get a slider here")).to_have_count(sliders)
    expect(seen(page, EXERCISES["3.1"].text.words("en")[:30])).to_have_count(1)
    expect(seen(page, re.compile("model not found|Loading widget|javascript error"))).to_have_count(0)
    expect(seen(page, "The end")).to_be_visible()


def save(page):
    with page.expect_response(lambda answer: answer.request.method == "PUT" and "/api/contents/" in answer.url):
        page.locator('.jp-NotebookPanel [data-command="docmanager:save"]').click()


def without_extension(page, name):
    """Strike an extension from the list that JupyterLab's page reads as it starts."""
    page.add_init_script(f"""{{
      const parse = JSON.parse;
      JSON.parse = (...given) => {{
        const found = parse(...given);
        if (found?.federated_extensions)
          found.federated_extensions = found.federated_extensions.filter((each) => each.name !== "{name}");
        return found;
      }};
    }}""")


def test_a_saved_notebook_is_live_after_a_reload_and_shows_stills_after_a_restart(lab, new_page, run_all, screenshot):
    address = lab.notebook(*CELLS)
    page = new_page(address, **TALL)
    run_all(page)
    expect_live(page)
    save(page)
    page.reload()
    expect_live(page)
    page.get_by_role("slider", name="Card").press("ArrowRight")
    expect(page.locator(".cg-slider").get_by_alt_text("7♠")).to_be_visible()
    screenshot(page, "stills-live")

    page.locator('.jp-NotebookPanel [data-command="notebook:restart-kernel"]').click()
    with page.expect_response(re.compile("/restart")):
        page.get_by_role("dialog").get_by_role("button", name="Confirm Kernel Restart").click()
    save(page)
    page.reload()
    expect(page.get_by_text("model not found")).to_have_count(4)  # JupyterLab has given up, out of sight.
    expect_stills(page)
    expect(seen(page, "pip install")).to_have_count(0)
    screenshot(page, "stills-restarted")

    # On another computer the notebook is not trusted, and JupyterLab drops its styles and its widgets.
    copy = lab.notebook()
    saved, copied = (lab.folder / re.search(r"[^/]+\.ipynb", each)[0] for each in (address, copy))
    notebook = nbformat.read(saved, as_version=4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("Changed elsewhere"))
    nbformat.write(notebook, copied)
    expect_stills(new_page(copy, **TALL))

    run_all(page)
    expect_live(page)


@pytest.mark.parametrize(("lacking", "sliders"), [("anywidget", 0), ("@jupyter-widgets/jupyterlab-manager", 1)])
def test_a_jupyterlab_that_cannot_draw_widgets_says_what_to_install(
    lab, new_page, run_all, screenshot, lacking, sliders
):
    page = new_page(**TALL)
    without_extension(page, lacking)
    page.goto(lab.notebook(*CELLS))
    run_all(page)
    expect(seen(page, "pip install ipywidgets anywidget")).to_have_count(3)
    expect_stills(page, sliders)
    screenshot(page, f"stills-lacking-{sliders}")

"""A prediction hides its result until it is answered, in Voila and JupyterLab; with no kernel the result is folded."""

import re

import nbformat
import pytest
from nbformat import v4

from chapters.refresh import refresh
from tests.servers import serve_folder

expect = pytest.importorskip("playwright.sync_api").expect

TALL = {"viewport": {"width": 1280, "height": 2400}}
AGAIN = "show.again(lambda seed: show.note(f'Luck {seed}'))"


@pytest.fixture(scope="module")
def chapter(tmp_path_factory):
    def after(id, cell):
        cell.metadata.tags = [f"after-{id}", "remove-input"]
        return cell

    cells = [
        v4.new_code_cell("from chapters import show\nfrom widgets import Predict\nPredict('4a')"),
        after("4a", v4.new_code_cell("show.note('Printed', 'secret')")),
        after("4a", v4.new_markdown_cell("A **written** secret, $1/2$.")),
        v4.new_code_cell("Predict('4b')"),
        after("4b", v4.new_code_cell(AGAIN)),
    ]
    path = tmp_path_factory.mktemp("predictions") / "asking.ipynb"
    nbformat.write(v4.new_notebook(cells=cells, metadata={"voila": {"template": "cardgames", "show_code": True}}), path)
    refresh(path)
    return path


def secrets(page):
    return page.get_by_text(re.compile("Printed secret|written secret|Luck 1")).filter(visible=True)


def guess_and_skip(page):
    bars, choice = (page.locator(f'[data-prediction="{id}"]') for id in ("4a", "4b"))
    expect(page.get_by_text("This is the run that the text describes").last).to_be_attached()
    expect(page.locator("[data-predict=open] cg-folds")).to_have_count(2)
    expect(secrets(page)).to_have_count(0)
    expect(page.get_by_text("Show the answer").filter(visible=True)).to_have_count(0)
    bars.get_by_role("slider").first.fill("75")
    expect(bars).to_contain_text("150%")
    bars.get_by_role("button", name="That is my guess").click()
    expect(bars).to_contain_text(re.compile(r"50\.0%.*14\.6%"))
    expect(secrets(page)).to_have_count(2)
    choice.get_by_role("button", name="Skip").click()
    expect(secrets(page)).to_have_count(3)
    page.get_by_role("button", name="Run it again").click()
    expect(page.get_by_text("Run 2, with new luck")).to_be_visible()
    expect(page.get_by_text("Luck 1", exact=True).filter(visible=True)).to_have_count(0)
    page.get_by_role("button", name="The first run").click()
    expect(secrets(page)).to_have_count(3)


def come_back(page):
    expect(page.locator("[data-predict=answered]")).to_have_count(2)
    expect(secrets(page)).to_have_count(3)
    page.get_by_role("button", name="Ask me again").first.click()
    expect(secrets(page)).to_have_count(1)


def test_on_a_served_page(chapter, new_page, axe, screenshot):
    with serve_folder(chapter.parent) as server:
        page = new_page(server.page(chapter.name), phone=True)
        guess_and_skip(page)
        expect(page.locator("details strong")).to_have_text("written")
        axe(page, ".cg")
        screenshot(page, "predicted")
        page.reload()
        come_back(page)
        axe(page, ".cg")
        screenshot(page, "predicting")
        page.goto("about:blank")


def test_in_jupyterlab_before_and_after_it_is_run(chapter, lab, new_page, run_all, screenshot):
    address = lab.notebook()
    (lab.folder / re.search(r"[^/]+\.ipynb", address)[0]).write_bytes(chapter.read_bytes())
    page = new_page(address, **TALL)
    folds = page.get_by_text("Show the answer").filter(visible=True)
    expect(folds).to_have_count(3)
    expect(secrets(page)).to_have_count(0)
    folds.first.click()
    expect(secrets(page)).to_have_count(1)
    screenshot(page, "predictions-folded")
    run_all(page)
    guess_and_skip(page)
    screenshot(page, "predictions-lab")
    code = page.locator(".cm-content", has_text=re.compile("'Printed'|Luck")).filter(visible=True)
    for box in page.locator(".cg-guesses > div").all():
        outer, inner = box.bounding_box(), box.locator(".cg-guess").bounding_box()
        assert outer["y"] + outer["height"] >= inner["y"] + inner["height"]
    expect(code).to_have_count(2)
    run_all(page)
    expect(page.get_by_text("Run 2, with new luck")).to_have_count(0)
    come_back(page)
    expect(code).to_have_count(1)


def test_a_refusal_leaves_its_field_in_sight(phone, notebook_url, screenshot):
    phone.goto(notebook_url("for line in range(60): print(line)", "from widgets import Predict\nPredict('4f')"))
    field = phone.get_by_role("textbox")
    field.fill("a good many")
    field.evaluate("field => field.scrollIntoView({ block: 'end' })")
    phone.keyboard.press("Enter")
    refusal = phone.get_by_role("alert")
    expect(refusal).to_be_in_viewport()
    expect(field).to_be_in_viewport()
    assert field.bounding_box()["y"] + field.bounding_box()["height"] <= refusal.bounding_box()["y"]
    screenshot(phone, "refused-guess", full_page=False)

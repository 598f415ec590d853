"""A teacher who types no command sets, collects, marks and returns a homework; a pupil hands in from the book."""

import pytest

from tests.browser.pupil import field_of
from tests.browser.test_classroom import press
from tests.browser.test_term import pick
from tests.pupils import handed_in, saved, zipped
from tests.servers import classroom

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_homework_from_setting_to_looking_back(new_page, edition, tmp_path, axe, screenshot):
    (listed := tmp_path / "list.csv").write_text("Иванова Анна\nПетров Пётр\nСидоров Иван", encoding="utf-8")
    options = "8Б", "--port", 0, "--pupils", 1, "--class", listed, "--book", edition

    def look(page, name):
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        screenshot(page, f"homework-{name}")

    with classroom(tmp_path / "class.sqlite", *options) as server:
        teacher = new_page(server.teacher, viewport={"width": 1280, "height": 720})
        teacher.get_by_role("link", name="Homework").click()
        teacher.get_by_role("link", name="Set a homework").click()
        teacher.get_by_label("Name", exact=True).fill("Week 3")
        teacher.get_by_label("The last day").fill("2199-01-15")
        teacher.get_by_text("3. The last three cards").click()
        for id in ("3.1", "3.2"):
            teacher.locator(f"[value='{id}']").check()
        teacher.get_by_text("Write a question").click()
        for kind, text, answer in (("choice", "Who loses more?", "The drawer\n*The holder"), ("explain", "Why?", "")):
            teacher.locator("[name=question]").fill(text)
            teacher.locator("[name=kind]").select_option(kind)
            teacher.locator("[name=answer]").fill(answer)
            press(teacher, "Save, and write another question")
            teacher.locator(".panel", has_text=text).wait_for()
        look(teacher, "setting")
        press(teacher, "Save")

        phone = new_page(server.url, phone=True)
        pick(phone, server.code, "Иванова Анна")
        phone.get_by_role("link", name="Homework").wait_for()
        phone.goto(f"{server.url}book/03-last-three-cards.html")
        field_of(phone, "3.1").fill("1/8")
        phone.locator("[data-hand-in]").scroll_into_view_if_needed()
        phone.get_by_text("Your teacher has set “Week 3”: 3.1, 3.2.").wait_for()
        phone.locator("[data-hand-in]").click()
        phone.get_by_text("Receipt 1: Иванова Анна handed in “Week 3”").wait_for()
        screenshot(phone, "homework-book", full_page=False)
        phone.get_by_role("link", name="Open the homework").click()
        phone.get_by_label("The holder").check()
        phone.locator("[name='3.22']").fill("They have <b>the queen</b>.\nSo there.")
        press(phone, "Hand in")
        phone.get_by_text("Receipt 2").wait_for()
        look(phone, "answering")

        content = zipped([("Petrov_Petr.ipynb", saved(handed_in({"3.2": "escape = ("}, chapter=3)))])
        teacher.locator("[data-drop] input").set_input_files(
            {"name": "a.zip", "mimeType": "application/zip", "buffer": content}
        )
        teacher.get_by_text("New files: 1.").wait_for()
        press(teacher, "Mark 3 files")
        teacher.get_by_role("heading", name="Whose is it?").wait_for()
        look(teacher, "one")
        press(teacher, "It is Петров Пётр's")
        expect(teacher.locator("[data-marks] td[data-state]")).to_have_text(
            ["2 of 4, partly marked", "1 of 4", "not handed in yet"]
        )

        teacher.get_by_role("link", name="Иванова Анна").click()
        why = teacher.locator("[data-exercise='3.22']")
        expect(why.locator("pre")).to_have_text("They have <b>the queen</b>.\nSo there.")
        why.get_by_label("½").check()
        why.get_by_label("Comment").fill("Say more.")
        press(teacher, "Save")
        teacher.get_by_text("Saved.", exact=True).wait_for()
        teacher.reload()
        expect(why.get_by_label("½")).to_be_checked()
        look(teacher, "judging")
        teacher.get_by_role("link", name="Week 3").click()
        press(teacher, "Pupils see their feedback")
        teacher.get_by_role("button", name="Pupils see their feedback", pressed=True).wait_for()
        teacher.get_by_role("link", name="Homework").click()
        teacher.get_by_text("Grades", exact=True).click()
        press(teacher, "Use these grades")
        expect(teacher.locator("[data-term] td").first).to_have_text("2.5/4 3")
        look(teacher, "term")

        phone.get_by_role("link", name="Homework").click()
        phone.get_by_role("link", name="Your feedback").click()
        for part in ("Week 3: 2.5 of 4, grade 3", "Say more."):
            phone.get_by_text(part).wait_for()
        screenshot(phone, "homework-feedback")
        assert "Traceback" not in server.errors

"""A teacher puts a homework's mistakes right, and a pupil on a phone loses nothing meanwhile."""

import re

import pytest

from tests.browser.test_classroom import press
from tests.browser.test_term import pick
from tests.pupils import zipped
from tests.servers import classroom

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_wrong_key_a_second_tab_a_wrong_zip_and_a_lost_connection(new_page, tmp_path, axe, screenshot):
    (listed := tmp_path / "list.csv").write_text("Иванова Анна\nЩербакова-Преображенская Александра", encoding="utf-8")
    with classroom(tmp_path / "class.sqlite", "--port", 0, "--pupils", 1, "--class", listed) as server:
        teacher = new_page(server.teacher, phone=True)
        teacher.goto(f"{server.url}teacher/homework/new")
        teacher.get_by_label("Name", exact=True).fill("Week 1")
        teacher.get_by_text("Write a question").click()
        teacher.locator("[name=question]").fill("How many cards in the pack?")
        teacher.locator("[name=answer]").fill("63")
        press(teacher, "Save")
        teacher.get_by_role("link", name="Change it").wait_for()

        phone = new_page(server.url, phone=True)
        pick(phone, server.code, "Иванова Анна")
        phone.get_by_role("link", name="Homework").wait_for()
        phone.goto(f"{server.url}homework")
        phone.get_by_role("link", name="Week 1").click()
        phone.get_by_label("Your answer").fill("36")
        phone.context.set_offline(True)
        press(phone, "Hand in")
        expect(phone.get_by_role("alert")).to_contain_text("out of reach")
        screenshot(phone, "homework-out-of-reach")
        phone.context.set_offline(False)
        phone.get_by_role("button", name="Hand in", exact=True).dblclick()
        phone.get_by_text("Receipt 1").wait_for()

        content = zipped([("Shura.jpg", b"JFIF")])
        teacher.locator("[data-drop] input").set_input_files({"name": "a.zip", "mimeType": "", "buffer": content})
        teacher.route("**/*progress=yes*", lambda route: route.abort())
        press(teacher, "Mark 2 files")
        teacher.get_by_role("progressbar").wait_for()
        teacher.get_by_text("Fill in the school's own sheet").click()
        teacher.locator("[name=column]").fill("Cards")
        teacher.unroute("**/*progress=yes*")
        totals = teacher.locator("[data-marks] td[data-state]")
        expect(totals.first).to_have_text("0 of 1")
        expect(teacher.locator("[name=column]")).to_have_value("Cards")
        with teacher.expect_download() as photo:
            teacher.locator(".doubt").get_by_role("link").click()
        assert (photo.value.suggested_filename[-4:], photo.value.path().read_bytes()) == (".jpg", b"JFIF")
        teacher.get_by_text("Dropped the wrong zip or folder?").click()
        assert teacher.evaluate("document.documentElement.scrollWidth") <= 360
        axe(teacher)
        screenshot(teacher, "homework-wrong-zip")
        press(teacher, "Delete 1 file for good")
        expect(teacher.locator(".doubt")).to_have_count(0)

        teacher.get_by_role("link", name="Change it").click()
        (second := teacher.context.new_page()).goto(f"{server.url}teacher/homework/1/edit")
        teacher.get_by_label("The key").fill("36")
        teacher.get_by_text(re.compile(r"^1\. ")).click()
        teacher.locator("[value='1.1']").check()
        axe(teacher)
        screenshot(teacher, "homework-corrected")
        press(teacher, "Save")
        expect(totals.first).to_have_text("handed in")
        second.get_by_label("The last day").fill("2199-01-15")
        press(second, "Save")
        press(second, "Mark 1 file")
        expect(second.locator("[data-marks] td[data-state]").first).to_have_text("1 of 2")
        expect(second.get_by_text("Due 2199-01-15")).to_be_visible()
        assert "Traceback" not in server.errors

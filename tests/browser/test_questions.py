"""A teacher asks, phones answer and the projector shows it, with a real server working out the truths."""

import csv
import io

from cardgames.book.contents import find_prediction
from tests.browser.test_classroom import fits_a_phone, press
from tests.servers import classroom

LAPTOP, SMALL_PHONE = {"viewport": {"width": 1280, "height": 720}}, {"viewport": {"width": 360, "height": 640}}


def test_a_ready_lesson_an_exercise_and_a_typed_question(new_page, tmp_path, axe, screenshot):
    with classroom(tmp_path / "class.sqlite", "--port", 0, "--pupils", 2) as server:
        teacher = new_page(server.teacher, **LAPTOP)
        projector = new_page(server.url + "projector", storage_state=teacher.context.storage_state(), **LAPTOP)
        phones = {}
        for lang, name in {"en": "Ann", "ru": "Вера"}.items():
            phones[lang] = phone = new_page(f"{server.url}?code={server.code}", phone=True, locale=lang, **SMALL_PHONE)
            phone.locator("[name=name]").fill(name)
            phone.locator("[name=name]").press("Enter")
            phone.get_by_role("heading", name=name).wait_for()
        phone = phones["en"]

        def look(name):
            for page in (teacher, projector, phone):
                axe(page, ".cg-poll")
            fits_a_phone(phone)
            assert projector.evaluate("document.documentElement.scrollHeight") <= 720
            for role, page in {"teacher": teacher, "projector": projector, "phone": phone}.items():
                screenshot(page, f"question-{name}-{role}")

        teacher.get_by_label("A ready lesson").select_option("4")
        teacher.get_by_text(find_prediction("4a").text.en).wait_for()
        teacher.get_by_role("button", name="Next: send question 4a").dblclick()
        phones["ru"].get_by_text(find_prediction("4a").text("ru")).wait_for()
        phone.get_by_label("Player 2").fill("75")
        press(phone, "That is my guess")
        projector.get_by_text("1 of 2 have answered.").wait_for()
        teacher.get_by_text("17% · 17% · 50% · 17% Ann").wait_for()
        press(teacher, "Next: show the spread")
        projector.get_by_text("50.0%").wait_for()
        press(teacher, "Next: show the answer")
        for page in (projector, phone):
            page.get_by_text("39.6%").wait_for()
        look("bars")

        teacher.get_by_text("Ask the class a question").click()
        origin = teacher.get_by_role("combobox", name="From", exact=True)
        origin.select_option("6")
        teacher.locator("select:has([value='6.1'])").select_option("6.1")
        teacher.get_by_text("Beat it, and keep your trump").wait_for()
        press(teacher, "Send to the class")
        phone.locator("[data-move='play J♦']").click()
        teacher.get_by_text("✓ play J♦ Ann").wait_for()
        look("move")

        teacher.get_by_text("Ask the class a question").click()
        origin.select_option("")
        teacher.locator("[name=question]").fill("How many <b>aces</b>?")
        teacher.get_by_label("Pupils answer with").select_option("count")
        teacher.get_by_label("The right answer, if there is one").fill("4")
        press(teacher, "Send to the class")
        for each, typed in zip(phones.values(), ("4", "1000000"), strict=True):
            each.get_by_text("How many <b>aces</b>?").wait_for()
            each.locator("[name=answer]").fill(typed)
            each.locator("[name=answer]").press("Enter")
        projector.get_by_text("2 of 2 have answered.").wait_for()
        press(teacher, "Show the answer")
        projector.get_by_text("Right answers: 1 of 2.").wait_for()
        phone.get_by_text("✓ Right.").wait_for()
        look("number")

        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="Download the answers (CSV)").click()
        rows = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
        marks = [(row["pupil"], row["right"]) for row in rows]
        assert marks == [("Ann", ""), ("Ann", "1"), ("Ann", "1"), ("Вера", "0")]
        for name in ("answers.csv", "pupils.csv"):
            assert [page.request.get(f"{server.url}teacher/{name}").status for page in (teacher, phone)] == [200, 403]

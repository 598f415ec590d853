"""Two classes share a tablet and a phone over two lessons, with a crash in the first and a new address in the last."""

import csv
import io
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from cardgames.classroom import files, games, lessons
from cardgames.classroom.store import Store
from tests.browser.test_classroom import deal_a_game_that_lasts, fits_a_phone, press
from tests.gradebook.test_class_list import workbook
from tests.servers import classroom, wait_until

expect = pytest.importorskip("playwright.sync_api").expect
LIST = [
    ["Список 8Б"],
    ["№", "ФИО ребёнка"],
    [1, "Иванова Вера"],
    [2, "Петров Глеб"],
    [3, "Сидоров Иван"],
    [None, "Всего: 3"],
]


def join(device, code, name):
    device.get_by_label("Class code").fill(code)
    device.get_by_label("Your name").fill(name)
    press(device, "Join")


def pick(device, code, name):
    device.get_by_label("Class code").fill(code)
    press(device, "Find my name")
    press(device, name)


def is_in(device, name, class_name):
    device.locator("[data-class=pupil]", has_text=class_name).get_by_role("heading", name=name).wait_for()


def download(teacher, link):
    with teacher.expect_download() as started:
        teacher.locator(f"a[href^='teacher/{link}']").click()
    return started.value


def rows_of(downloaded):
    text = downloaded.path().read_text(encoding="utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=text[len("round")]))


def test_two_classes_on_shared_devices_over_two_lessons(new_page, tmp_path, axe, screenshot):
    teacher = new_page(viewport={"width": 1280, "height": 720})
    tablet, phone, file = new_page(phone=True), new_page(phone=True), tmp_path / "8A.sqlite"

    def start(port, *options):
        running = classroom(file, "--port", port, "--pupils", 2, *options, env={"XDG_DATA_HOME": tmp_path})
        return stack.enter_context(running)

    def look(page, name):
        axe(page)
        if page is not teacher:
            fits_a_phone(page)
        screenshot(page, f"term-{name}", full_page=False)

    with ExitStack() as stack:
        # 8A's first lesson. The server is killed in the middle of a game, and the teacher runs the same command again.
        server = start(0, "8A", "--new")
        port, store = urlsplit(server.url).port, stack.enter_context(closing(Store(file)))
        teacher.goto(server.teacher)
        for device, name in ((tablet, "Ann Lee"), (phone, "Bob")):
            device.goto(server.url)
            join(device, server.code, name)
            is_in(device, name, "8A")
        press(teacher, "Seat the class")
        press(tablet, "Seat 0")
        deal_a_game_that_lasts(store)
        press(teacher, "Deal")
        press(teacher, "Stop dealing")
        mover = wait_until(
            lambda: next((each for each in (tablet, phone) if each.locator("[data-move]").count()), None)
        )
        mover.locator("[data-move]").last.click()
        wait_until(lambda: store.value("SELECT count(*) FROM moves WHERE pupil"))
        press(teacher, "Pause all screens")  # The bot would move on.
        tablet.get_by_text("Pause: look at the teacher").wait_for()
        moves, code = games.all_moves(store), server.code

        server.stop(crash=True)
        with teacher.expect_navigation(timeout=120_000):  # Open pages come back by themselves.
            server = start(port, "8A", "--new")
        assert (server.code, games.all_moves(store)) == (code, moves)
        press(teacher, "Pause all screens")
        for device in (tablet, phone):
            device.locator(".cg:not([data-lost]) [data-game='1']").wait_for()

        # The teacher makes 8Б on the page, and gives it a list. Two pupils share the tablet, and one picks wrongly.
        teacher.get_by_role("link", name="Classes").click()
        teacher.get_by_label("A new class's name").fill("8Б")
        look(teacher, "classes")
        press(teacher, "Make it, and open it")
        tablet.get_by_text("The teacher has closed 8A").wait_for()
        sheet = {"name": "8Б.xlsx", "mimeType": "application/octet-stream", "buffer": workbook(Класс=LIST)}
        teacher.locator("[type=file]").set_input_files(sheet)
        teacher.get_by_text("Found: 3 pupils").wait_for()
        look(teacher, "list")
        press(teacher, "Save the list")
        teacher.get_by_text("Absent: 3").wait_for()
        other_code = teacher.locator(".cg-code").inner_text()
        tablet.reload()
        pick(tablet, other_code, "Иванова Вера")
        tablet.get_by_role("link", name="Not you?").click()
        look(tablet, "not-you")
        pick(tablet, other_code, "Сидоров Иван")
        teacher.get_by_label("A ready lesson").select_option("3")
        press(teacher, "Next: send question 3a")
        for name, typed in (("Сидоров Иван", "1/2"), ("Иванова Вера", "1/3")):
            tablet.get_by_text(f"{name}, it is your turn.").wait_for()
            look(tablet, "turn")
            tablet.locator("[name=answer]").fill(typed)
            tablet.locator("[name=answer]").press("Enter")
        teacher.get_by_text("2 of 2 have answered.").wait_for()
        press(teacher, "Сидоров Иван · shares a device")
        teacher.get_by_label("Wrong pick?").select_option(label="Петров Глеб")
        expect(teacher.get_by_text("Give this device to Петров Глеб")).to_be_in_viewport()
        look(teacher, "wrong-pick")
        press(teacher, "Yes, undo the pick")
        is_in(tablet, "Петров Глеб, Иванова Вера", "8Б")
        said = [(row["pupil"], row["answer"]) for row in rows_of(download(teacher, "answers.csv"))]
        assert said == [("Иванова Вера", "1/3"), ("Петров Глеб", "1/2")]

        # It is renamed, and 8A comes back as it was.
        teacher.get_by_role("link", name="Classes").click()
        teacher.get_by_text("Rename the open class").click()
        teacher.get_by_label("Its name").fill("9Б")
        press(teacher, "Rename")
        teacher.get_by_role("heading", name="9Б").wait_for()
        teacher.get_by_role("link", name="Classes").click()
        press(teacher, "Open 8A · 2 pupils")
        for device, name in ((tablet, "Ann Lee"), (phone, "Bob")):
            is_in(device, name, "8A")
            device.locator("[data-game='1']").wait_for()
        assert "Traceback" not in server.errors
        for device in (teacher, tablet, phone):
            device.goto("about:blank")
        server.stop()

        # A week later the laptop has another address, for which no browser has a cookie. Bob is away.
        store.run("UPDATE lessons SET began = began - ?, active = active - ?", *[7 * 24 * 3600] * 2)
        server = start(port, "--url", f"http://localhost:{port}/")
        teacher.goto(server.teacher)
        tablet.goto(server.url)
        join(tablet, server.code, "lee ann")
        tablet.get_by_role("heading", name="Is this you?").wait_for()
        look(tablet, "is-this-you")
        press(tablet, "I am Ann Lee")
        tablet.get_by_role("heading", name="Wait for the teacher").wait_for()
        screenshot(tablet, "term-asking", full_page=False)
        teacher.get_by_text("Waiting to be let in: 1").wait_for()
        look(teacher, "request")
        press(teacher, "Let in")
        tablet.get_by_text("The teacher will choose a game.").wait_for()
        teacher.get_by_text("Present: 1 of 2").wait_for()
        assert len(lessons.held(store)) == 2
        came = [(row["pupil"], row["present"], row["absent"]) for row in rows_of(download(teacher, "attendance.csv"))]
        assert came == [("Ann Lee", "2", "0"), ("Bob", "1", "1")]
        results = download(teacher, "results.csv")
        assert (results.suggested_filename, rows_of(results)[0]["result"]) == ("8A-results.csv", "unfinished")
        backup = download(teacher, "backup.sqlite")
        assert backup.suggested_filename.startswith("8A-backup-")
        assert files.summary(backup.path())[:2] == ("8A", 2)
        assert "Traceback" not in server.errors


def test_a_link_to_a_slow_page_is_not_called_off_by_the_end_of_the_kernel(new_page, tmp_path):
    with classroom(tmp_path / "class.sqlite", "--port", 0, "--pupils", 1) as server:
        teacher, held = new_page(server.teacher), []
        teacher.route("**/teacher/homework*", lambda route: held.append(route))
        with teacher.expect_response(lambda answer: answer.url.endswith("/watch") and answer.status == 404):
            teacher.get_by_role("link", name="Homework").click(no_wait_after=True)
        new_page().wait_for_timeout(500)
        held[0].continue_()
        teacher.get_by_role("link", name="Set a homework").wait_for()

"""What lasts from lesson to lesson on a real server: devices and their pupils, and the file."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing
from html import unescape
from urllib.parse import quote, urlsplit

import pytest
from tornado.httpclient import HTTPClientError
from tornado.websocket import websocket_connect

from cardgames import BadInput
from cardgames.class_server.client import Client
from cardgames.classroom import attendance, devices, files, merging, people
from cardgames.classroom.store import Store
from tests.servers import classroom, fetch, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]  # They share one server.
NAME = '8Б <b>/"x"'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    file = tmp_path_factory.mktemp("term") / "class.sqlite"
    with classroom(file, NAME, "--port", 0, "--pupils", 2) as running:
        with closing(Store(file)) as running.store:
            yield running
        assert "Traceback" not in running.errors


class Device:
    """A browser that follows no redirect, and so asks for no kernel."""

    def __init__(self, server, **cookies):
        self.server, self.cookies = server, {f"cardgames-{kind}": value for kind, value in cookies.items()}

    def ask(self, path="", body=None, **form):
        header = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        answer = fetch(self.server.url + path, form or None, {"Cookie": header}, body)
        self.cookies |= dict(each.split(";")[0].split("=") for each in answer.headers.get_all("Set-Cookie", []))
        return answer

    def names(self):
        """Its pupil, and then those who had it before."""
        return re.findall(r">I am (.*?)<", self.ask("who").text)


def enrol(server, name):
    """A pupil of an earlier lesson."""
    token = devices.join(server.store, server.code, name, is_new=True)
    return server.store.row(
        "SELECT pupils.*, token FROM pupils JOIN devices ON pupil = pupils.id WHERE token = ?", token
    )


def test_the_form_and_the_downloads_name_the_class(server):
    page = fetch(server.url).text
    assert (NAME in unescape(page), "<b>" in page) == (True, False)
    teacher = Device(server, teacher=server.store.settings["teacher_key"])
    for name in ("results.csv", "games.zip", "attendance.csv"):
        assert teacher.ask(f"teacher/{name}").headers["Content-Disposition"].endswith(quote(f"8Б-b-x-{name}"))


def test_a_released_cookie_works_and_another_classs_is_kept(server):
    token = enrol(server, "Olga")["token"]
    assert Device(server, pupil=token).names() == ["Olga"]
    tablet = Device(server, pupil="of-another-class")
    assert tablet.ask(code=server.code, name="Pavel").status == 303
    assert (tablet.names(), tablet.cookies["cardgames-pupil"].split(".")[1:]) == (["Pavel"], ["of-another-class"])


def test_a_shared_tablet_is_handed_on_and_handed_back(server):
    tablet, bob = Device(server), enrol(server, "Bob")
    tablet.ask(code=server.code, name="Ann")
    ann = server.store.value("SELECT id FROM pupils WHERE name = 'Ann'")
    assert tablet.ask("who", resume=bob["id"]).status == 400
    assert tablet.ask("who", code=server.code, name="bob", new="yes").status == 400
    assert tablet.names() == ["Ann"]
    assert tablet.ask("who", code=bob["return_code"]).status == 303
    assert (tablet.names(), ann in attendance.present(server.store)) == (["Bob", "Ann"], True)
    tablet.ask("who", resume=ann)
    assert tablet.names() == ["Ann", "Bob"]

    async def while_bob_plays_on_his_own_phone():
        with closing(Client(server.url)) as phone:
            await phone.open(form={"code": bob["return_code"]})
            return tablet.ask("who", resume=bob["id"])

    assert "another device" in asyncio.run(while_bob_plays_on_his_own_phone()).text
    tablet.ask("who", forget="all")
    assert tablet.names() == []


def test_a_removed_pupil_is_told_and_is_known_again_when_put_back(server):
    pupil = enrol(server, "Rita")
    phone = Device(server, pupil=pupil["token"])
    people.remove(server.store, pupil["id"])
    assert "taken you off the list" in phone.ask().text
    people.restore(server.store, pupil["id"])
    assert phone.names() == ["Rita"]


def test_a_used_name_waits_for_the_teacher_and_a_wrong_pick_loses_its_page(server):
    store, vera = server.store, enrol(server, "Vera Yun")
    joker, old = Device(server), Device(server, pupil=vera["token"])
    refused = joker.ask(code="1", name="yun vera")
    assert (refused.status, "Vera Yun" in refused.text + joker.ask(f"?code={server.code}").text) == (403, False)
    assert "I am Vera Yun" in joker.ask(code=server.code, name="yun vera").text
    for _ in range(5):
        joker.ask(code=server.code, pick=vera["id"])
    (asking,) = devices.asking(store)
    assert (f'"number">{asking["id"]}<' in joker.ask().text, joker.names()) == (True, [])
    devices.refuse(store, asking["id"])
    assert "did not let this device in" in joker.ask().text
    joker.ask(code=server.code, pick=vera["id"])
    devices.let_in(store, device := devices.asking(store)[0]["id"])

    async def sit_in_her_place():
        with closing(Client(server.url)) as page:
            page.cookies = joker.cookies
            await page.open()
            merging.undo_pick(store, device)
            wait_until(lambda: fetch(f"{server.url}api/kernels/{page.kernel}").status == 404)

    asyncio.run(sit_in_her_place())
    assert ("That name was not yours" in joker.ask().text, old.names()) == (True, ["Vera Yun"])


def test_a_pupil_gives_back_a_name_that_was_a_slip(server):
    phone = Device(server)
    phone.ask(code=server.code, name="Slip")
    assert "I took the name Slip by mistake" in phone.ask("who").text
    phone.ask("who", forget="mistake")
    assert (phone.names(), server.store.value("SELECT used FROM pupils WHERE name = 'Slip'")) == ([], 0)


def test_only_the_teacher_reaches_the_classes_and_only_by_their_ids(server, tmp_path):
    settings = server.store.settings
    others = Device(server, pupil=enrol(server, "Curious")["token"], projector=settings["projector_key"])
    assert others.ask("classes").status == others.ask("classes", do="make", name="Mine").status == 403
    Store(path := tmp_path / "other.sqlite").close()
    teacher = Device(server, teacher=settings["teacher_key"])
    for do in ("open", "delete"):
        assert teacher.ask("classes", do=do, **{"class": str(path)}).status == 400
    assert (teacher.ask("classes", do="make", name="///").status, path.exists()) == (400, True)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "http://["},
        {"Referer": "http://elsewhere.example/trap"},
    ],
    ids=str,
)
def test_another_sites_form_is_refused(server, headers):
    for path in ("", "who"):
        assert fetch(server.url + path, {"code": server.code, "name": "Trapped"}, headers).status == 403
    assert "Trapped" not in [pupil["name"] for pupil in people.pupils(server.store)]


def test_a_foreign_host_opens_no_door_but_a_link_from_elsewhere_does(server):
    for url in (server.url, server.teacher):
        assert fetch(url, headers={"Host": "elsewhere.example"}).status == 403
    assert fetch(server.url, headers={"Referer": "http://school.example/"}).status == 200
    ours = {"Host": f"localhost:{urlsplit(server.url).port}", "Origin": f"http://localhost:{urlsplit(server.url).port}"}
    assert fetch(server.url, {"code": server.code, "name": "Local"}, ours).status == 303


def test_another_sites_script_reaches_no_kernel(server):
    async def scenario():
        with closing(Client(server.url)) as page:
            await page.load(server.teacher)
            request = page._request(f"ws{server.url[4:]}api/kernels/{page.kernel}/channels")
            request.headers["Origin"] = "http://elsewhere.example"
            with pytest.raises(HTTPClientError, match="403"):
                await websocket_connect(request)

    asyncio.run(scenario())


def test_only_the_teacher_gets_the_backup(server, tmp_path):
    pupil, settings = enrol(server, "Saved"), server.store.settings
    others = Device(server, pupil=pupil["token"], projector=settings["projector_key"])
    assert others.ask("teacher/backup.sqlite").status == 403
    answer = Device(server, teacher=settings["teacher_key"]).ask("teacher/backup.sqlite")
    (tmp_path / "backup").write_bytes(answer.body)
    assert files.summary(tmp_path / "backup") == (NAME, people.class_size(server.store), 0, False)


def test_a_copy_of_the_one_file_is_whole_while_running_and_after_a_crash(tmp_path):
    file, copy = tmp_path / "class.sqlite", tmp_path / "copy.sqlite"

    def pupils_in_a_copy():
        shutil.copy(file, copy)
        try:
            files.examine(copy)
        except BadInput:  # It was taken in the very moment of a write.
            return None
        return files.summary(copy).pupils

    with classroom(file, "--port", 0, "--pupils", 1) as server:
        wait_until(lambda: "Ready for" in server.errors)
        for number in (1, 2):
            fetch(server.url, {"code": server.code, "name": f"Pupil {number}"})
            wait_until(lambda number=number: pupils_in_a_copy() == number)
        server.stop(crash=True)
    assert pupils_in_a_copy() == 2


def test_a_viewer_that_locks_the_file_makes_the_class_wait_and_no_more(server):
    with closing(sqlite3.connect(server.store.path, timeout=60)) as viewer:
        viewer.execute("UPDATE class SET patience = 1")
        answer = fetch(server.url, {"code": server.code, "name": "Patient"})
    assert "cannot be saved just now" in answer.text
    assert fetch(server.url, {"code": server.code, "name": "Patient"}).status == 303

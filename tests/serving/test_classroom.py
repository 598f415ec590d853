"""Nobody gets in where they do not belong: each guard, tried on a real `cardgames classroom`."""

import asyncio
import json
import re
import subprocess
from contextlib import asynccontextmanager, closing

import psutil
import pytest
from tornado.httpclient import HTTPClientError

import cardgames
from cardgames.class_server.client import Client
from cardgames.class_server.kernel_socket import is_permitted
from cardgames.class_server.rate_limit import RateLimit
from cardgames.classroom import devices, games, people, playing
from cardgames.classroom.store import Store
from tests.servers import CARDGAMES, classroom, fetch, wait_until
from widgets.felt.captions import spoken

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]  # They share one server.


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "marks.png").write_text("secret")
    with classroom(folder / "class.sqlite", "--port", 0, "--pupils", 2, cwd=folder) as running:
        with closing(Store(folder / "class.sqlite")) as running.store:
            yield running
        assert "Traceback" not in running.errors


@asynccontextmanager
async def pupils(server, count):
    phones = [Client(server.url) for _ in range(count)]
    try:
        for number, phone in enumerate(phones, 1):
            await phone.open(form={"code": server.code, "name": f"Pupil {number}", "new": "yes"})
            phone.pupil = devices.identify(server.store, "pupil", phone.cookies["cardgames-pupil"]).pupil
        yield phones
    finally:
        for phone in phones:
            phone.close()
        for (pupil,) in server.store.rows("SELECT id FROM pupils WHERE NOT removed"):
            people.remove(server.store, pupil)
        wait_until(lambda: not server.store.rows("SELECT * FROM pages WHERE pupil"))


def test_without_lan_it_listens_on_this_computer_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    assert "--lan" in server.errors


def test_a_second_server_for_the_same_class_is_refused(server):
    done = subprocess.run(
        [*CARDGAMES, "classroom", "--no-browser", "--file", server.store.path], capture_output=True, timeout=120
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"already running" in done.stderr


def test_a_stranger_gets_a_form_with_no_code_and_no_kernel(server):
    answer = fetch(server.url + '?code="><script>', headers={"Accept-Language": "ru-RU", "Cookie": "cardgames-pupil=x"})
    assert "Вход в класс" in answer.text
    assert not re.search(f"kernelId|<script>|/book|{server.code}", answer.text)


def test_no_file_and_no_other_notebook_can_be_reached(server):
    names = ["class.sqlite", "marks.png", "00-play.ipynb", "apps/classroom.ipynb", "__init__.py"]
    routes = ["", "files/", "voila/files/", "voila/render/", "voila/api/contents/", "api/contents/", "static/"]
    ways_up = ["../" * 8, "%2e%2e/" * 8, "..%5c" * 8, "/"]
    assets = ["voila/labextensions/", "voila/templates/cardgames/static/", "voila/templates/lab/static/"]
    paths = [route + name for route in routes for name in names]
    paths += [folder + up + server.store.path.as_posix().lstrip("/") for folder in assets for up in ways_up]
    paths += ["voila/tree", "api/kernels", "api/sessions", "api/terminals", "login", "voila/api/themes/x", "book/"]
    assert {path: status for path in paths if (status := fetch(server.url + path).status) != 404} == {}


def test_the_teachers_page_and_files_need_the_teachers_key(server):
    projector_key = server.store.settings["projector_key"]
    for path in ("teacher", "teacher?key=", f"teacher?key={projector_key}", "teacher/results.csv", "teacher/games.zip"):
        cookies = f"cardgames-teacher={projector_key}; cardgames-projector={projector_key}"
        assert fetch(server.url + path, headers={"Cookie": cookies}).status == 403
    assert fetch(server.url + "projector").status == 403
    answer = fetch(server.teacher)
    assert answer.headers["Location"] == "/teacher"
    assert "HttpOnly" in answer.headers["Set-Cookie"]


def test_a_pupil_sees_one_hand_moves_for_one_seat_and_runs_no_code(server, tmp_path):
    store, proof = server.store, tmp_path / "ran"

    async def scenario():
        async with pupils(server, 2) as phones:
            heard = {phone: [] for phone in phones}
            for phone in phones:
                phone.listen = lambda kind, content, phone=phone: heard[phone].append((kind, content))
            playing.start_round(store, [cardgames.game("circular")], store.value("SELECT count(*) FROM rounds"))
            playing.keep_dealing(store, True)
            for phone in phones:
                game = int((await phone.until(lambda phone=phone: phone.find("data-game")))[0]["data-game"])
            waiting, mover = sorted(phones, key=lambda phone: bool(phone.find("data-move")))

            state = games.state_of(store, game)
            for seat, sitter in games.sitters(store, game).items():
                (phone,) = [phone for phone in phones if phone.pupil == sitter["id"]]
                sent = json.dumps(heard[phone], ensure_ascii=False)
                shown = {int(order) for order in re.findall(r'data-card\\":(\d+)', sent)}
                assert shown == {card.order for card in state.hands[seat]}
                hidden = [*state.hands[1 - seat], *state.layout.stock[:-1]]
                assert not [card for card in hidden if str(card) in sent or spoken(card, "en") in sent]

            move = mover.find("data-move")[0]["send"]
            for attempt in (move, move | {"pupil": mover.pupil}, {"action": "act", "name": "pause", "on": True}):
                await waiting.do(attempt)
            assert (games.state_of(store, game).move_count, store.lesson["paused"]) == (0, 0)

            code = {"code": f"open({str(proof)!r}, 'w')", "silent": False}
            waiting.send("execute_request", code)
            waiting.send("execute_request", code, channel="control")
            waiting.send("shutdown_request", {"restart": False}, channel="control")
            await waiting.do({"action": "dismiss"})
            assert not proof.exists()

            # Even the name of another's kernel opens nothing.
            for path, form in ((f"api/kernels/{mover.kernel}", None), (f"voila/api/shutdown/{mover.kernel}", {})):
                assert (await waiting.fetch(path, form)).code == 404
            waiting.kernel = mover.kernel
            with pytest.raises(HTTPClientError, match="404"):
                await waiting.open_socket()

            mover.tap(move)
            await mover.do(move)
            await waiting.until(lambda: waiting.find("data-move"))
            assert games.state_of(store, game).move_count == 1

    asyncio.run(scenario())


def test_pages_are_capped_and_the_teacher_still_gets_one(server):
    async def scenario():
        async with pupils(server, 2) as (first, second):
            tabs = [Client(server.url), Client(server.url)]
            for tab in tabs:
                tab.cookies = first.cookies
                await tab.open()
            assert (await first.fetch(f"api/kernels/{first.kernel}/watch")).code == 409

            late = Client(server.url)
            answer = await late.fetch("", {"code": server.code, "name": "Latecomer"})
            assert (answer.code, b"Please wait" in answer.body) == (503, True)
            assert b"kernelId" in (await Client(server.url).fetch(server.teacher)).body

            second.close()  # A page that vanishes makes room, with no goodbye.
            async with asyncio.timeout(60):
                while (await late.fetch("")).code == 503:
                    await asyncio.sleep(0.2)
            assert not [each for each in server.kernels() if second.kernel in " ".join(each.cmdline())]
            for client in (first, *tabs):
                client.close()

    asyncio.run(scenario())


def test_wrong_codes_are_slowed_even_if_the_next_one_is_right(tmp_path):
    with classroom(tmp_path / "class.sqlite", "--port", 0, "--pupils", 1) as server:
        wrong, right = ({"code": code, "name": "Pupil 1"} for code in ("x", server.code))
        assert [fetch(server.url, wrong).status for _ in range(5)] == [403] * 5
        wait_until(lambda: fetch(server.url, wrong).status == 429)
        answer = fetch(server.url, right, headers={"X-Real-Ip": "127.0.0.2"})
        assert (answer.status, "Too many wrong codes" in answer.text) == (429, True)


def test_the_wait_doubles_for_one_address_and_is_forgotten():
    now, waits = [0.0], []
    rate_limit = RateLimit(lambda: now[0])
    for _ in range(11):
        rate_limit.wrong("one")
        waits.append(rate_limit.wait("one"))
        now[0] += waits[-1]
    assert (waits, rate_limit.wait("another")) == ([0, 0, 0, 0, 2, 4, 8, 16, 30, 30, 30], 0)
    now[0] += 600
    rate_limit.wrong("one")
    assert rate_limit.wait("one") == 0


def message(kind, content, channel="shell"):
    return json.dumps({"channel": channel, "header": {"msg_type": kind}, "content": content})


@pytest.mark.parametrize(
    "refused",
    [
        message("inspect_request", {"code": "x"}),
        message("debug_request", {}, "control"),
        message("input_reply", {}, "stdin"),
        message("comm_open", {"target_name": "jupyter.widget"}),
        message("comm_msg", {"data": {"method": "update", "state": {"_esm": "x"}}}),
        message("comm_msg", {"data": None}),
        "[]",
        "[" * 50_000,
        b"",
        b"\xff" * 64,
        b"\x06" + bytes(70),
    ],
    ids=lambda refused: ascii(refused)[:60],
)
def test_only_a_widgets_own_messages_reach_a_kernel(refused):
    assert is_permitted(message("comm_msg", {"data": {"method": "custom"}}))
    assert not is_permitted(refused)

"""The limit on sockets that Windows has, imposed here. tests/benchmarks/classroom.py imposes it on a whole class."""

import asyncio
import re
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from tornado.httpclient import HTTPClientError

from cardgames.class_server.client import Client, first_visit
from cardgames.class_server.sockets import Budget
from tests.servers import classroom

pytestmark = pytest.mark.slow

LIMIT = 88  # room for three pupils and a fourth page


def test_windows_has_room_for_sixty_pupils():
    assert Budget.of(512) == (60, 66, 204)


def test_a_crowd_stays_within_the_limit_and_those_left_over_are_asked_to_wait(tmp_path):
    program, budget = [sys.executable, "-m", "tests.limited", LIMIT], Budget.of(LIMIT)
    scripts = first_visit()[:24]
    options = {"program": program, "cwd": Path(__file__).parents[2]}

    async def arrive(phone, number):
        await phone.download(scripts)
        try:
            await phone.open(form={"code": server.code, "name": f"Pupil {number}"})
        except HTTPClientError as refusal:
            return refusal.code, b"Please wait" in refusal.response.body
        return "in"

    async def scenario():
        with ExitStack() as stack:
            teacher, *phones = (stack.enter_context(closing(Client(server.url))) for _ in range(31))
            await teacher.open(server.teacher)
            outcomes = await asyncio.gather(*(arrive(phone, number) for number, phone in enumerate(phones)))
            assert (outcomes.count("in"), outcomes.count((503, True))) == (budget.pupil_pages, 30 - budget.pupil_pages)
            await teacher.do(teacher.offers("start")[0])
            for phone in phones:
                if phone.connected:
                    await phone.until(lambda phone=phone: phone.offers("predict"))

            # Lines that were never closed, as after a drop of the Wi-Fi, do not pile up.
            seated = [phone for phone in phones if phone.connected]
            lines = await asyncio.gather(*(phone.open_socket() for phone in seated * 8))
            for phone in seated:
                await phone.connect()
            for line in lines:
                line.close()

            # Nor does the line of a page that another has taken over.
            for _ in range(2):
                await stack.enter_context(closing(Client(server.url))).open(server.teacher)
            await teacher.until(lambda: not teacher.connected)

    with classroom(tmp_path / "class.sqlite", "--port", 0, "--pupils", 30, **options) as server:
        asyncio.run(scenario())
        assert f"a class takes {budget.pupils} at once" in server.errors
        assert "Traceback" not in server.errors
        # Thirty browsers' six connections each would have been twice the limit.
        assert budget.connections < int(re.findall(r"Sockets watched: (\d+)", server.errors)[-1]) <= LIMIT

"""`--lan`, between two network namespaces that the test makes."""

import subprocess
import sys
import uuid
from contextlib import ExitStack, closing

import pytest

from cardgames.classroom.store import Store
from tests.servers import CARDGAMES, Running

pytestmark = pytest.mark.slow

PHONE = """
import asyncio, sys
from cardgames.class_server.client import Client

async def join():
    phone = Client(sys.argv[1])
    await phone.open(form={"code": sys.argv[2], "name": "Pupil 1"})
    print(phone.find("data-class")[0]["data-class"])

asyncio.run(join())
"""


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True, capture_output=True)


@pytest.fixture
def two_hosts():
    """Commands that run on a laptop (192.168.77.1) and on a phone, which have a wire between them and no other."""
    laptop, phone = (f"cards-{uuid.uuid4().hex[:8]}" for _ in range(2))
    with ExitStack() as stack:
        for host in (laptop, phone):
            try:
                ip("netns", "add", host)
            except (OSError, subprocess.CalledProcessError):
                pytest.skip("network namespaces need Linux, root and iproute2")
            stack.callback(ip, "netns", "delete", host)
        ip("-n", laptop, "link", "add", "wlan0", "type", "veth", "peer", "name", "wlan0", "netns", phone)
        for number, host in enumerate((laptop, phone), 1):
            ip("-n", host, "address", "add", f"192.168.77.{number}/24", "dev", "wlan0")
        for host in (laptop, phone):
            for link in ("lo", "wlan0"):
                ip("-n", host, "link", "set", link, "up")
        yield [["ip", "netns", "exec", host] for host in (laptop, phone)]


def test_a_phone_gets_in_with_lan_and_not_without(two_hosts, tmp_path):
    laptop, phone = two_hosts
    command = [*laptop, *CARDGAMES, "classroom", "--no-browser", "--pupils", 1, "--file", tmp_path / "class.sqlite"]
    with closing(Store(tmp_path / "class.sqlite")) as store:
        join = [*phone, sys.executable, "-c", PHONE, "http://192.168.77.1:8877/", store.settings["code"]]
    with Running([*command, "--lan"]) as server:
        assert server.next_address() == "http://192.168.77.1:8877/"
        assert subprocess.run(join, capture_output=True, timeout=180).stdout.strip() == b"pupil"
        assert "every device on this network" in server.errors
    with Running(command):
        knock = [*phone, sys.executable, "-c", "import socket; socket.create_connection(('192.168.77.1', 8877), 30)"]
        assert b"ConnectionRefusedError" in subprocess.run(knock, capture_output=True, timeout=60).stderr

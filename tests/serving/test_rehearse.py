import re
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from cardgames.class_server.rehearsal import Findings
from cardgames.cli import main

pytestmark = pytest.mark.slow

# Too few open files for two pupils, as the 256 of a terminal on macOS are for a class.
WITH_FEW_FILES = """
import sys, cardgames.cli
if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_NOFILE, (20, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
cardgames.cli.main()
"""


def test_a_rehearsal_plays_loses_nothing_and_stops_by_itself():
    command = [sys.executable, "-c", WITH_FEW_FILES, "rehearse", "--pupils", "2", "--seconds", "10"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert re.search(r"Moves made, and lost +[1-9]\d*, 0\n", done.stdout), done.stdout + done.stderr
    # The verdict depends on how busy this computer is, but the exit status must agree with it.
    assert done.returncode == ("will not cope" in done.stdout)


@pytest.mark.parametrize(
    ("change", "trouble"),
    [
        ({"arriving": 40}, "wait too long"),
        ({"delays": [0.1] * 18 + [2, 2]}, "slow to reach"),
        ({"free_memory": 10**8}, "memory"),
        ({"missing_moves": 1}, "lost"),
    ],
)
def test_the_verdict_names_what_is_wrong(change, trouble):
    well = {"arriving": 5, "delays": [0.1] * 39 + [2], "free_memory": 10**9, "moves": 40}
    assert Findings(**well).troubles() == []
    (found,) = Findings(**well | change).troubles()
    assert trouble in found.en


def test_more_pupils_than_windows_has_sockets_for_are_not_tried(monkeypatch, capsys):
    monkeypatch.setattr("cardgames.class_server.sockets.LIMIT", 512)
    with pytest.raises(SystemExit, match="1"):
        main(["rehearse", "--pupils", "61"])
    assert "takes 60 at once" in capsys.readouterr().out


def test_a_computer_with_too_little_memory_is_told_so_and_not_tried(monkeypatch, capsys):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5e8))
    with pytest.raises(SystemExit, match="1"):
        main(["rehearse"])
    assert "0.5 GB is free" in capsys.readouterr().out

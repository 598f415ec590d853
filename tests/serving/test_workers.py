import subprocess
from unittest.mock import MagicMock

from cardgames.class_server.workers import worker_running


def test_a_worker_ends_with_its_block():
    with worker_running("timeit", "import time; time.sleep(60)") as worker:
        assert worker.poll() is None
    assert worker.returncode is not None


def test_on_windows_a_worker_gets_a_process_group_of_its_own(monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", started := MagicMock())
    with worker_running("timeit"):
        assert started.call_args.kwargs["creationflags"] == 0x200

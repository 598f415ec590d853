"""One seed gives one result, however the work is split."""

import os
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from cardgames import BadInput, Pairing
from cardgames.analysis import BotFailed, simulate, tournament
from tests.analysis.variants import red_with_black

pytestmark = pytest.mark.slow

CELL = """
def helper(view):
    return view.legal_moves()

def mine(view, rng):
    return rng.choice(helper(view)[:2])

def broken(view, rng):
    return 1 / 0
"""


@pytest.fixture(scope="module")
def cell():
    """Functions as a notebook defines them: no other process can import them."""
    names = {"__name__": "__main__"}
    exec(CELL, names)
    return names


@pytest.fixture(scope="module")
def processes():
    # Spawning is what Windows and macOS do, and gives the workers nothing of this process.
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as executor:
        yield executor


@pytest.fixture(scope="module")
def threads():
    with ThreadPoolExecutor(3) as executor:
        yield executor


@pytest.fixture(scope="module")
def dask():
    distributed = pytest.importorskip("distributed", reason='this needs Dask: pip install ".[dask]"')
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**settings) as cluster, distributed.Client(cluster, timeout=120) as client:
        yield client.get_executor()


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    return request.getfixturevalue(request.param)


def test_arrays_give_the_same_result_everywhere(executor):
    run = {"game": "akulina", "games": 40_000, "seed": 5}
    assert simulate(**run, executor=executor) == simulate(**run)


def test_a_notebooks_bot_gives_the_same_result_everywhere(executor, cell):
    run = {"game": "road", "bots": [cell["mine"], "lowest"], "games": 40, "seed": 5}
    assert simulate(**run, executor=executor) == simulate(**run)


def test_a_readers_game_gives_the_same_result_everywhere(executor):
    run = {"game": Pairing("mine", without="Q♣ Q♦ Q♥", pairs=red_with_black), "games": 20, "seed": 5}
    assert simulate(**run, executor=executor) == simulate(**run)


def test_a_tournament_gives_the_same_result_everywhere(executor, cell):
    run = {"game": "simple", "bots": [cell["mine"], cell["broken"], "lowest"], "deals": 5, "seed": 5}
    assert tournament(**run, executor=executor) == tournament(**run)


def test_a_failure_in_a_worker_comes_back_with_its_position(executor, cell):
    with pytest.raises(BotFailed, match="broken raised ZeroDivisionError") as failure:
        simulate("road", cell["broken"], games=3, seed=5, executor=executor)
    assert failure.value.fault.state.turn == 0


def test_a_bot_that_cannot_be_sent_says_why(processes, threads):
    lock = threading.Lock()

    def careful(view, rng):
        with lock:
            return view.legal_moves()[0]

    with pytest.raises(BadInput, match=r"cannot be sent to another process .*lock"):
        simulate("road", careful, games=2, executor=processes)
    assert simulate("road", careful, games=2, executor=threads).games == 2


def test_a_bot_whose_module_the_workers_lack_says_why(processes, tmp_path, monkeypatch):
    for started in [processes.submit(os.getpid) for _ in range(4)]:
        started.result()
    (tmp_path / "my_own_bots.py").write_text("def mine(view, rng):\n    return view.legal_moves()[0]\n")
    with monkeypatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        from my_own_bots import mine
    with pytest.raises(BadInput, match=r"could not load .*my_own_bots"):
        simulate("road", mine, games=2, executor=processes)


def test_a_worker_that_dies_is_reported():
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as executor, pytest.raises(BadInput, match="has died"):
        simulate("road", lambda view, rng: os._exit(1), games=2, executor=executor)

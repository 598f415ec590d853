"""How the one test command runs: notebooks under nbval, the browser's tests first, and no silent skip in CI."""

import gc
import os

import pytest

# Their simulations are slow, and the same in every language. tests/chapters holds a translation's code and numbers to
# the original's, and its saved outputs to a run of that code.
collect_ignore_glob = [f"chapters/*/{number:02}-*.ipynb" for number in (4, 8, 9, 10, 11, 12)]


@pytest.hookimpl(hookwrapper=True)
def pytest_collection_modifyitems(items):
    # Tests of one group stay on one worker and in order: a notebook's cells share a kernel.
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
            item.add_marker(pytest.mark.slow)
    yield


def pytest_collection_finish():
    # Games make many small objects, and the collector would walk through all the imported modules again and again.
    gc.set_threshold(50_000)


def pytest_runtest_setup(item):
    # The browser's queue is the longest, so the other worker lets it go first.
    if "PYTEST_XDIST_WORKER" in os.environ and hasattr(os, "nice") and not item.get_closest_marker("browser"):
        os.nice(max(0, 5 - os.nice(0)))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

"""The classroom beside plain Voila with a one-button notebook: `python -m tests.benchmarks.classroom`.

Real Chromium loads each app once, to learn which files a browser asks for. Light clients then ask for the same
files, all at once, and speak to their kernels as the browser does. Everything stays on loopback.

`--minutes 45` plays a whole lesson and prints its memory every minute. `--sockets 512` imposes Windows's limit on the
class's server. The run stops by itself, with all its kernels, if it passes `--most-gigabytes` or is 20 minutes late.
"""

import argparse
import asyncio
import os
import re
import shutil
import socket
import statistics
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.async_api import async_playwright

from cardgames.class_server.client import Client
from cardgames.class_server.processes import announced, memory_of, running
from cardgames.class_server.rehearsal import Plan, all_together, rehearse
from tests.browser.conftest import BROWSERS, FLAGS
from tests.servers import classroom, write_notebook

ROOT = Path(__file__).parents[2]
BUTTON = "import ipywidgets\nipywidgets.Button(description='Press')"


async def first_visit(address, ready, join=None):
    """The files that a browser fetches after those that the page names, and all the megabytes that it loads."""
    program = os.environ.get("CARDGAMES_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)))
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        page, answers = await browser.new_page(), []
        page.set_default_timeout(120_000)
        page.on("requestfinished", lambda request: request.url.startswith(address) and answers.append(request))
        await page.goto(address)
        if join:
            await page.fill("[name=code]", join)
            await page.fill("[name=name]", "Pupil 1")
            await page.click("button")
        await page.wait_for_selector(ready)
        await page.wait_for_timeout(1000)
        files = [each for each in answers if "/voila/" in each.url]
        size = sum([(await each.sizes())["responseBodySize"] for each in files])
        named = await (await [each for each in answers if each.is_navigation_request()][-1].response()).text()
        await page.goto("about:blank")
        await browser.close()
    return [path for each in files if (path := urlsplit(each.url).path) not in named], size / 1e6


async def plain_voila(folder, pupils, preheated=False):
    notebook = write_notebook(folder / "button.ipynb", BUTTON, template="lab")
    with socket.create_server(("127.0.0.1", 0)) as free:
        command = ["-m", "voila", notebook, "--no-browser", "--Voila.ip=127.0.0.1", f"--port={free.getsockname()[1]}"]
    command += ["--preheat_kernel=True", f"--pool_size={pupils}"] if preheated else []
    async with running(command, folder / "voila.log") as server:
        log = await announced(server, folder / "voila.log", "is filled" if preheated else "http://", 600)
        address = re.search(r"http://\S+", log)[0]
        files, megabytes = await first_visit(address, "button.jupyter-button")

        async def arrive(client):
            await client.load()
            await asyncio.gather(client.connect(), client.download(files))

        clients = [Client(address) for _ in range(pupils)]
        seconds = await all_together(map(arrive, clients))
        await asyncio.sleep(60 if preheated else 0)  # The pool fills itself again.
        memory = memory_of(server)
        for client in clients:
            client.close()
    label = "Voila, preheated" if preheated else "Plain Voila"
    print(f"{label:<18}{seconds:8.1f} s{memory / 1e6:8.0f} MB{megabytes:8.2f} MB a page")
    return seconds, memory


def report_memory(seconds, memory):
    print(f"Minute {seconds / 60:4.1f}: {memory / 1e6:.0f} MB", flush=True)


async def within_caps(options):
    """Cancelling `main` ends its servers and their kernels."""
    work, clock = asyncio.create_task(main(options)), asyncio.get_running_loop().time
    deadline = clock() + 60 * (options.minutes + 20)
    while not (await asyncio.wait([work], timeout=20))[0]:
        used, free = await asyncio.to_thread(memory_of, psutil.Process()), psutil.virtual_memory().available
        if clock() > deadline or used > options.most_gigabytes * 1e9 or free < 200e6:
            work.cancel()
            await asyncio.wait([work])
            return "Stopped: out of time." if clock() > deadline else "Stopped: too much memory."
    return work.result()


async def main(options):
    with tempfile.TemporaryDirectory() as name:
        folder, known = Path(name), {}
        if not options.alone:
            plain_seconds, plain_memory = await plain_voila(folder, options.pupils)
            if options.preheated:
                await plain_voila(folder, options.pupils, preheated=True)
            with classroom(folder / "class.sqlite", "--port", 0, "--pupils", 1) as server:
                files, megabytes = await first_visit(server.url, "[data-class]", join=server.code)
            print(f"A first visit loads {len(files)} files that the page does not name, {megabytes:.2f} MB in all")
            known["also_loaded"] = files
    if options.sockets:
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        known["program"] = ["-m", "tests.limited", options.sockets]
    plan = Plan(options.pupils, 60 * options.minutes, options.thinking, options.game, weighed=report_memory, **known)
    found = await rehearse(plan, say=lambda _: None)
    if not options.alone:
        print(f"{'Classroom':<18}{found.arriving:8.1f} s{max(found.memory) / 1e6:8.0f} MB{megabytes:8.2f} MB a page")
        print(f"Time to arrive: {found.arriving / plain_seconds:.2f} of plain Voila's (at most 0.33)")
        print(f"Memory: {max(found.memory) / plain_memory:.2f} of plain Voila's (at most 1.5)")
    print(f"Getting ready beforehand: {found.preparing:.0f} s; all have a screen after {found.arriving:.1f} s")
    print(f"19 moves in 20 reach the other seats within {found.slow_move:.3f} s (about 0.5)")
    print(f"{found.moves} moves, {found.missing_moves} lost, {found.games} games finished")
    print(f"Memory during play: {found.memory[0] / 1e6:.0f} MB at the start, {found.memory[-1] / 1e6:.0f} at the end")
    if len(late := found.memory[len(found.memory) // 2 :]) > 2:
        growth = statistics.linear_regression(range(len(late)), late).slope * (len(late) - 1)
        print(f"Over the second half, by a fitted line: {growth / 1e6:+.1f} MB")
    if options.sockets:
        print(f"At most {re.findall(r'Sockets watched: ([0-9]+)', found.log)[-1]} of {options.sockets} sockets watched")
    print(f"A waiting class uses {found.idle_processor:.1%} of one core")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--minutes", type=float, default=1, help="of play; a lesson is 45")
    parser.add_argument("--thinking", type=float, default=2, help="seconds that a pupil takes over a move")
    parser.add_argument("--game", help="in place of three-player Akulina")
    parser.add_argument("--preheated", action="store_true", help="also try Voila's own pool of kernels")
    parser.add_argument("--alone", action="store_true", help="leave out plain Voila and Chromium")
    parser.add_argument("--sockets", type=int, help="the most that the server's event loop can watch; Windows has 512")
    parser.add_argument("--most-gigabytes", type=float, default=4, help="stop if the run takes more memory (4)")
    sys.exit(asyncio.run(within_caps(parser.parse_args())))

"""Marking against plain nbval, and at ten times the files: `python -m tests.benchmarks.marking [--files 30]`."""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from cardgames.book.contents import exercises_of
from cardgames.marking.kernel import LAUNCHER
from tests.contents import CHAPTERS
from tests.pupils import handed_in, saved

MAX_SECONDS, MAX_MEGABYTES = 1500, 3000
CHECK = [sys.executable, "-m", "cardgames", "check", ".", "--json"]
NBVAL = [sys.executable, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env", "-p", "no:cacheprovider"]


def write_class(folder, count):
    """Worksheets of every chapter in turn, each with one answer left blank. Gives the number of right answers."""
    folder.mkdir()
    right = 0
    for number in range(count):
        chapter = CHAPTERS[number % len(CHAPTERS)]
        exercises = exercises_of(chapter)
        blank = exercises[number % len(exercises)]
        (folder / f"pupil-{number}.ipynb").write_bytes(saved(handed_in({blank.id: blank.starter}, chapter)))
        right += len(exercises) - 1
    return right


def processor_seconds():
    """Used by finished child processes. Other load moves this less than it moves the clock. Windows gives 0."""
    return os.times().children_user + os.times().children_system


def measure(command, folder):
    """Seconds, the peak megabytes of the command with all its kernels, and what it printed."""
    printed, peak, started = folder.with_suffix(".out"), 0, time.monotonic()
    with printed.open("wb") as out, psutil.Popen(command, cwd=folder, stdout=out, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            family = [run]
            with suppress(psutil.Error):
                family += run.children(recursive=True)
                # A child that has not yet become a kernel still counts its parent's memory as its own.
                kernels = [each for each in family[1:] if {"ipykernel_launcher", LAUNCHER} & set(each.cmdline())]
                peak = max(peak, sum(each.memory_info().rss for each in [run, *kernels]) / 2**20)
            if peak > MAX_MEGABYTES or time.monotonic() - started > MAX_SECONDS:
                for each in family:
                    with suppress(psutil.Error):
                        each.kill()
                sys.exit("Stopped: past the benchmark's own limit of time or memory.")
            time.sleep(0.1)
    return time.monotonic() - started, peak, printed.read_text(encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=30)
    few = parser.parse_args().files
    results = []
    with TemporaryDirectory() as scratch:
        right = {count: write_class(Path(scratch, str(count)), count) for count in (few, 10 * few)}
        for label, command, count in (
            ("plain nbval", NBVAL, few),
            ("check --jobs 1", [*CHECK, "--jobs", "1"], few),
            ("check", CHECK, few),
            ("check", CHECK, 10 * few),
        ):
            before = processor_seconds()
            seconds, megabytes, printed = measure(command, Path(scratch, str(count)))
            if command is NBVAL:
                assert f"{count} failed" in printed, printed[-500:]
            else:
                assert sum(mark["status"] == "passed" for mark in json.loads(printed)) == right[count]
            used = processor_seconds() - before
            print(f"{label:15} {count:4} files {seconds:7.1f} s {used:7.1f} s CPU {megabytes:6.0f} MB", flush=True)
            results.append((seconds, megabytes))
    nbval, one_job, small, large = results
    print(f"check / plain nbval: {small[0] / nbval[0]:.2f} (with one job, {one_job[0] / nbval[0]:.2f}); target 1")
    print(f"ten times the files: {large[0] / small[0]:.1f} times the time, {large[1] / small[1]:.2f} times the memory")


if __name__ == "__main__":
    main()

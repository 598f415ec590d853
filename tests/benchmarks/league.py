"""A class's league, with one bot that loops: python -m tests.benchmarks.league [BOTS] [GAME]"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from cardgames.worksheets.course import Course
from cardgames.worksheets.notebooks import as_saved, notebook_of

CHOICE = "return min(plays,"


def main(bots=28, game="podkidnoy"):
    """Each worksheet has the book's answer, but plays at random more often than the one before."""
    (sheet,) = Course(only=["9"]).sheets()
    solved = as_saved(notebook_of(sheet, solved=True))
    assert CHOICE in solved
    solved = solved.replace('return \\"take\\"', "return view.legal_moves()[0]")  # Not every game can end with a take.
    with TemporaryDirectory() as folder:
        for number in range(1, int(bots)):
            careless = solved.replace(
                CHOICE, f"return rng.choice(plays) if rng.random() < {number / 30} else min(plays,"
            )
            Path(folder, f"bot {number}.ipynb").write_text(careless, encoding="utf-8")
        Path(folder, "loop.py").write_text("def my_champion(view, rng):\n    while True:\n        pass\n")
        start = perf_counter()
        command = [sys.executable, "-m", "cardgames", "league", folder, "--game", game, "--seed", "1"]
        subprocess.run(command, check=True, timeout=600)
    print(f"{perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])

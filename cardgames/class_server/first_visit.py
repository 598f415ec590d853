"""What a browser loads beyond the files that a page names. Scripts ask for these, and simulated pupils run none."""

import gzip
from pathlib import Path

from jupyter_core.paths import jupyter_path

from cardgames.serving.server import STATIC

FILES, BYTES = 87, 1_270_000  # as Chromium loads a pupil's page; tests/benchmarks/classroom.py prints them


def stand_ins() -> list[str]:
    """As many of Voila's scripts as a first visit loads, and about as large together."""
    folder = next(filter(Path.is_dir, map(Path, jupyter_path("voila", "templates", "base", "static"))))
    chosen: list[tuple[int, str]] = []
    for script in sorted(folder.glob("*.voila.js"), key=lambda each: each.stat().st_size):
        chosen = [*chosen, (len(gzip.compress(script.read_bytes(), 6)), script.name)][-FILES:]
        if sum(size for size, _ in chosen) >= BYTES:
            break
    return [f"/{STATIC}/{name}" for _, name in chosen]

"""Works out the keys of the book's questions that were sent. The server runs it, so that no page loads NumPy."""

import sys
from contextlib import closing
from pathlib import Path

from cardgames.classroom.questions import solve_those_sent
from cardgames.classroom.store import CannotSave, Store

if __name__ == "__main__":
    try:
        with closing(Store(Path(sys.argv[1]))) as store:
            solve_those_sent(store)
    except CannotSave as refusal:
        sys.exit(str(refusal))

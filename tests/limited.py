"""`python -m tests.limited 512 classroom …`: a command whose event loop dies past that many sockets, as on Windows.

It says how many it has watched whenever that is more than ever before.
"""

import selectors
import sys

from cardgames.class_server import sockets
from cardgames.cli import main


def impose(limit):
    class Limited(selectors.DefaultSelector):
        most = 0

        def select(self, timeout=None):
            if (watched := len(self.get_map())) > Limited.most:
                Limited.most = watched
                print(f"Sockets watched: {watched}", file=sys.stderr, flush=True)
            if watched > limit:
                raise ValueError("too many file descriptors in select()")
            return super().select(timeout)

    selectors.DefaultSelector = Limited
    sockets.LIMIT = limit


if __name__ == "__main__":
    impose(int(sys.argv[1]))
    main(sys.argv[2:])

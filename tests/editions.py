"""A published book, and a plain static server that offers it under a prefix."""

import contextlib
import http.server
import subprocess
import threading

from tests.servers import CARDGAMES

PREFIX = "/school/card%20book/"
SECOND_PREFIX = "/club/"  # as if another book were on the same host


def publish(folder, *options):
    done = subprocess.run([*CARDGAMES, "publish", folder, *options], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return folder


class Site(http.server.ThreadingHTTPServer):
    """`asked` lists the files that were asked for, and those that end like one of `refused` are not found."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Files)
        self.folder, self.asked, self.refused, self.is_down = folder, [], (), False
        self.in_its_place = 0  # the status of a page of somebody else's, which is given for everything
        self.slow = "\0", threading.Event()  # a file that waits for an event
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"

    def verify_request(self, request, client_address):
        return not self.is_down

    def handle_error(self, request, client_address):
        """A page that is left stops its downloads."""


class Files(http.server.SimpleHTTPRequestHandler):
    def __init__(self, request, client_address, site):
        super().__init__(request, client_address, site, directory=site.folder)

    def do_GET(self):
        if not self.server.in_its_place:
            return super().do_GET()
        self.send_response(self.server.in_its_place)
        self.send_header("Content-Type", "text/html")
        self.send_header("Location", "/login")
        self.end_headers()
        return self.wfile.write(b"<h1>Sign in</h1>")

    def translate_path(self, path):
        path = PREFIX + path.removeprefix(SECOND_PREFIX) if path.startswith(SECOND_PREFIX) else path
        if path == PREFIX[:-1]:
            return super().translate_path("/.")
        name = path.partition("?")[0].removeprefix(PREFIX)
        self.server.asked.append(name)
        if name.endswith(self.server.slow[0]):
            self.server.slow[1].wait()
        is_offered = path.startswith(PREFIX) and not name.endswith(self.server.refused)
        return super().translate_path("/" + name) if is_offered else ""

    def log_message(self, *line):
        pass


@contextlib.contextmanager
def offered(folder):
    with Site(folder) as site:
        threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()

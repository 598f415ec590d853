"""A browser's copy of the pupils' work, with the widgets that are open in it. It does as work.js and keeping.js do."""

import json

from cardgames.answers.work import Work
from tests.widgets.reader import Reader
from widgets.screen.base import Screen


class Device:
    def __init__(self, file=None):
        self.entries, self.readers, self.downloads, self.file = {}, [], {}, file
        self.new_page()

    def new_page(self):
        """The widgets that are made from now on live in another Python."""
        Screen.host.work = Work(self.file)
        return self

    @property
    def pupil(self):
        return self.entries.get("current", [0, None])[1] or "first"

    @property
    def work(self):
        own = {key.partition("/")[2]: it[1] for key, it in self.entries.items() if key.startswith(f"{self.pupil}/")}
        return {key: value for key, value in own.items() if value is not None}

    def open(self, widget):
        def receive(message, buffers=()):
            if "download" in message:
                self.downloads[message["download"]] = buffers[0]
            else:
                self.entries |= json.loads(json.dumps(message["work"]))

        widget.send = receive
        self.readers.append(reader := _InStep(widget, self))
        self.tell()
        return reader

    def type(self, key, text):
        latest = max((time for time, _ in self.entries.values()), default=0)
        self.entries[f"{self.pupil}/{key}"] = [latest + 1, text]
        self.tell()
        return self

    def tell(self):
        before = None
        while before != (before := dict(self.entries)):
            for reader in self.readers:
                own = {
                    key: it for key, it in self.entries.items() if "/" not in key or key.startswith(self.pupil + "/")
                }
                Reader.send(reader, {"action": "recall", "entries": own, "timed": True})


class _InStep(Reader):
    def __init__(self, widget, device):
        self.device = device
        super().__init__(widget)

    def send(self, action, buffers=(), wait=True):
        super().send(action, buffers, wait)
        self.device.tell()

    def answer(self, text):
        """Type into the one field, and press its button."""
        (field,) = self.having("data-kept")
        self.device.type(field["data-kept"], text)
        (form,) = (each["send"] for each in self.having("send") if each.get("key") in ("ways", "editor", "name"))
        self.send(form | {"value": dict.fromkeys(("answer", "code", "name"), text)})

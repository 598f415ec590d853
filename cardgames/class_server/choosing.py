"""The teacher's page of classes: making, opening, renaming and deleting them while the server runs."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from cardgames.class_server.handlers import ClassHandler
from cardgames.classroom import attendance, classes, files
from cardgames.files.saving import reason_of
from cardgames.language import BadInput, Text

_GONE = Text("That class is no longer on this computer.")
_NO_NAME = Text("(no name)", context="of a class")
_SIZE = Text("{n:pupil|pupils}")
_IN_A_LESSON = Text(
    "Present now: {n}. If you open another class, their pages close. Open this one again, and all is as it was."
)


class Listed(NamedTuple):
    id: str  # A request never names a file.
    name: str
    about: str


class Classes(ClassHandler):
    def prepare(self) -> None:
        super().prepare()
        self.admits_the_teacher()

    def get(self) -> None:
        self._show()

    async def post(self) -> None:
        try:
            await self._carry_out(self.get_argument("do"))
        except (BadInput, OSError) as refusal:
            self.set_status(400)
            self._show((refusal.text if isinstance(refusal, BadInput) else reason_of(refusal))(self.lang))

    async def _carry_out(self, asked: str) -> None:
        server, then = self.server, "teacher"
        if asked in ("make", "rename"):
            name = classes.checked_name(self.get_argument("name", ""))
            classes.insist_on_free(name, own=server.store.path if asked == "rename" else None)
            await (server.rename_class(name) if asked == "rename" else server.open_class(classes.file_of(name), name))
        elif (path := self._others().get(self.get_argument("class", ""))) is None:
            if self.get_argument("class", "") != _id_of(server.store.path):  # The form was sent twice.
                raise BadInput(_GONE)
        elif asked == "open":
            await server.open_class(path)
        elif asked == "delete":
            files.delete([path, *classes.copies_of(path)])
            then = f"classes?lang={self.lang}"
        self.redirect(server.prefix + then, status=303)

    def _others(self) -> dict[str, Path]:
        paths = [*map(files.real, classes.on_this_computer()), *(each.path for each in self.server.closed)]
        return {_id_of(path): path for path in paths if path != self.server.store.path and path.exists()}

    def _show(self, problem: str = "") -> None:
        store = self.server.store
        present = len(attendance.present(store))
        self.show(
            "classes.html",
            class_name=store.settings["name"],
            others=[self._listed(id, path) for id, path in self._others().items()],
            warning=_IN_A_LESSON(self.lang, n=present) if present else "",
            typed=self.get_argument("name", "")[: 2 * classes.MAX_NAME]
            if self.get_argument("do", "") == "make"
            else "",
            most=classes.MAX_NAME,
            problem=problem,
        )

    def _listed(self, id: str, path: Path) -> Listed:
        try:
            about = _SIZE(self.lang, n=files.summary(path).pupils)
        except BadInput as refusal:
            about = refusal.words(self.lang)
        return Listed(id, classes.name_of(path) or _NO_NAME(self.lang), about)


def _id_of(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]

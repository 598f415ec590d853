"""How a pupil comes in: by a cookie, with a code, by picking a name, or on a device that somebody else has used."""

from cardgames.class_server.cookies import ASKED, EARLIER, Cookie
from cardgames.class_server.handlers import ClassHandler
from cardgames.class_server.rate_limit import status_of
from cardgames.classroom import attendance, devices, merging, people
from cardgames.classroom.devices import IsThisYou
from cardgames.classroom.people import MAX_TYPED_NAME
from cardgames.classroom.store import Row
from cardgames.language import BadInput, Text

_I_AM = Text("I am {name}")
_NOT_REMEMBERED = Text("This device no longer remembers that name: ask the teacher for your return code.")
_ELSEWHERE = Text("That pupil has the class open on another device: close it there, or type the return code.")
_CHANGED_CLASS = Text("The teacher has closed {name} and opened another class. Nothing of yours is lost.")
_YOUR_CLASS = Text("your class")
_ASKS = Text("You have asked to be {name}. Show the teacher this number:")
_WRONG_NAME = Text("I took the name {name} by mistake")
_SHUT_OUT = {
    "removed": Text("The teacher has taken you off the list."),
    "refused": Text("The teacher did not let this device in under that name."),
    "undone": Text("That name was not yours, so it has been taken back. Join under your own."),
}


class PupilHandler(ClassHandler):
    """A stranger gets a form, and no kernel."""

    page = ""

    def prepare(self) -> None:
        super().prepare()
        self.store = self.server.store
        self.current, self.earlier = Cookie(self, self.server, "pupil"), Cookie(self, self.server, EARLIER)
        self.asked = Cookie(self, self.server, ASKED)

    async def get(self) -> None:
        for token in self.asked.known().values():  # The teacher has let it in.
            return await self._become(token)
        for token, device in self.asked.shut_out().items():
            if device["standing"] == "asking":
                return self._show("asking.html", asks=_ASKS(self.lang, name=device["name"]), number=device["id"])
            self.asked.drop(token)
            return self._show_form(_SHUT_OUT[device["standing"]](self.lang))
        for visitor, token in self.current.known().items():
            self.current.add(token)  # It lasts from the latest visit.
            if self.server.book:  # No secret: it tells the book's pages that there is a class to ask.
                self.set_cookie(
                    "cardgames-class", self.server.prefix, path=self.server.prefix, expires_days=365, samesite="Lax"
                )
            return await self.show_app(visitor)
        for device in self.current.shut_out().values():
            return self._show_form(_SHUT_OUT[device["standing"]](self.lang), look_again=device["standing"] == "removed")
        left = next((each for each in self.server.closed if not each.tokens.isdisjoint(self.current.secrets)), None)
        news = _CHANGED_CLASS(self.lang, name=left.name or _YOUR_CLASS) if left else ""
        self._show_form(news, look_again=bool(left))

    async def post(self) -> None:
        if self.current.visitor():  # The form was sent twice.
            self._go_home()
        else:
            await self._answer_form()

    async def _answer_form(self) -> None:
        try:
            with self.server.rate_limit.attempt(str(self.request.remote_ip)):
                token = self._token()
            if token:
                await self._become(token)
            else:
                self._show_names(people.pupils(self.store))
        except IsThisYou as question:
            self._show_names(question.pupils, typed=people.checked_name(self.get_argument("name")))
        except BadInput as refusal:
            self.set_status(status_of(refusal))
            self._show_form(refusal.words(self.lang))

    def _token(self) -> str | None:
        """None if the pupil has yet to pick a name from the list."""
        store, code, name = self.store, self.get_argument("code", ""), self.get_argument("name", "")
        if chosen := self.get_argument("resume", ""):
            return self._remembered(chosen)
        if token := devices.with_return_code(store, code):
            return token
        devices.insist_on_class_code(store, code)
        if chosen := self.get_argument("pick", ""):
            mine = {str(each.pupil) for each in self.current.known() | self.earlier.known()}
            self._stop_asking()
            return self._remembered(chosen) if chosen in mine else devices.pick(store, code, chosen)
        if not name and people.has_list(store):
            return None
        return devices.join(store, code, name, is_new=bool(self.get_argument("new", "")))

    def _remembered(self, chosen: str) -> str:
        for visitor, token in (self.current.known() | self.earlier.known()).items():
            if str(visitor.pupil) == chosen:
                if self.server.pool.is_connected(visitor) and visitor != self.current.visitor():
                    raise BadInput(_ELSEWHERE)
                return token
        raise BadInput(_NOT_REMEMBERED)

    def _stop_asking(self) -> None:
        for token, device in self.asked.shut_out().items():
            devices.refuse(self.store, device["id"])
            self.asked.drop(token)

    async def _become(self, token: str) -> None:
        """Whoever had the device stays in its memory, one tap away, and shares it for this lesson."""
        visitor, before = devices.identify(self.store, "pupil", token), self.current.known()
        if visitor is None:
            self.asked.add(token)
            return self._go_home()
        devices.arrive(self.store, visitor, next(iter(before), None))
        self._stop_asking()
        for theirs in (*before.values(), *self.current.shut_out()):  # One who was removed may be put back.
            self.current.drop(theirs)
            self.earlier.add(theirs)
        self.earlier.drop(*(theirs for each, theirs in self.earlier.known().items() if each.pupil == visitor.pupil))
        self.asked.drop(token)
        self.current.add(token)
        for other in before.keys() - {visitor}:
            await self.server.pool.end_pages_of(other)
        self._go_home()

    def _go_home(self) -> None:
        self.redirect(self.server.prefix, status=303)

    def _show_names(self, pupils: list[Row], typed: str = "") -> None:
        labels = {each["id"]: _I_AM(self.lang, name=each["name"]) if typed else each["name"] for each in pupils}
        self._show("names.html", names=labels, typed=typed, is_taken=people.is_taken(self.store, typed))

    def _show_form(self, problem: str = "", look_again: bool = False) -> None:
        def names(cookie: Cookie) -> dict[int | None, str]:
            return {each.pupil: people.name_of(self.store, each.pupil or 0) for each in cookie.known()}

        current, earlier, visitor = names(self.current), names(self.earlier), self.current.visitor()
        is_new = visitor is not None and devices.has_just_come(self.store, visitor)
        self._show(
            "join.html",
            name=self.get_argument("name", "")[: 2 * MAX_TYPED_NAME],
            problem=problem,
            look_again=look_again,
            book=self.server.book_path,
            current={pupil: _I_AM(self.lang, name=name) for pupil, name in current.items()},
            earlier={pupil: _I_AM(self.lang, name=name) for pupil, name in earlier.items() if pupil not in current},
            wrong_name=is_new and _WRONG_NAME(self.lang, name=next(iter(current.values()))),
            has_list=people.has_list(self.store),
        )

    def _show(self, template: str, **values: object) -> None:
        code, name = self.get_argument("code", "")[:20], self.store.settings["name"]
        if not code and self.current.visitor():  # Whoever shares the device need not look for the code.
            code = self.store.settings["code"]
        self.show(template, page=self.page, class_name=name, code=code, most=MAX_TYPED_NAME, **values)


class NotYou(PupilHandler):
    """The same form, on a device that is in already. Nothing changes until somebody else has proved who they are."""

    page = "who"

    async def get(self) -> None:
        self._show_form()

    async def post(self) -> None:
        match self.get_argument("forget", ""):
            case "":
                return await self._answer_form()
            case "asking":
                self._stop_asking()
            case "mistake":
                if (visitor := self.current.visitor()) and devices.has_just_come(self.store, visitor):
                    merging.undo_pick(self.store, visitor.device or 0)
            case _:
                await self._forget_all()
        self._go_home()

    async def _forget_all(self) -> None:
        for visitor in self.current.known():
            await self.server.pool.end_pages_of(visitor)
        for cookie in (self.current, self.earlier):
            for visitor in cookie.known():
                attendance.leave(self.store, visitor.pupil or 0, visitor.device)
            cookie.drop(*cookie.known().values(), *cookie.shut_out())

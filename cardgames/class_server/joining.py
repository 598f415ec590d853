"""How a pupil comes in: by a cookie, with a code, by picking a name, or on a device that somebody else has used."""

import math
import time
from collections.abc import Callable

from cardgames.class_server.cookies import EARLIER, Cookie
from cardgames.class_server.handlers import ClassHandler
from cardgames.classroom import attendance, people, returning
from cardgames.classroom.people import MAX_NAME, Visitor, WrongCode
from cardgames.language import BadInput, Text

_SLOW_DOWN = Text("Too many wrong codes: wait {n:second|seconds} and try again.")
_REMOVED = Text("The teacher has taken you off the list.")
_I_AM = Text("I am {name}")
_ONE_PICK = Text("This device already has a name in the class: ask the teacher for your return code.")
_NOT_REMEMBERED = Text("This device no longer remembers that name: ask the teacher for your return code.")
_ELSEWHERE = Text("That pupil has the class open on another device: close it there, or type the return code.")
FREE_GUESSES = 5
LONGEST_WAIT = 30
FORGOTTEN_AFTER = 600


class PupilHandler(ClassHandler):
    """A stranger gets a form, and no kernel."""

    page = ""

    def prepare(self) -> None:
        super().prepare()
        self.current, self.earlier = Cookie(self, self.server, "pupil"), Cookie(self, self.server, EARLIER)

    async def get(self) -> None:
        for visitor, token in self.current.known().items():
            self.current.add(token)  # It lasts from the latest visit.
            assert visitor.pupil is not None
            returning.come_in(self.server.store, visitor.pupil)
            return await self.show_app(visitor)
        removed = bool(self.current.of_the_removed())
        self._show_form(_REMOVED(self.lang) if removed else "", look_again=removed)

    async def post(self) -> None:
        if self.current.visitor():  # The form was sent twice.
            self.redirect(self.server.prefix, status=303)
        else:
            await self._answer_form()

    async def _answer_form(self) -> None:
        address, rate_limit = str(self.request.remote_ip), self.server.rate_limit
        if wait := rate_limit.wait(address):
            self.set_status(429)
            return self._show_form(_SLOW_DOWN(self.lang, n=math.ceil(wait)))
        store, code = self.server.store, self.get_argument("code", "")
        try:
            if chosen := self.get_argument("resume", ""):
                await self._become(self._earlier_token(chosen))
            elif self._wants_to_pick(code):
                await self._pick(code, self.get_argument("pick", ""))
            else:
                await self._become(people.join(store, code, self.get_argument("name", "")))
        except BadInput as refusal:
            if isinstance(refusal, WrongCode):
                rate_limit.wrong(address)
            self.set_status(403 if isinstance(refusal, WrongCode) else 400)
            self._show_form(refusal.words(self.lang))

    def _wants_to_pick(self, code: str) -> bool:
        """A return code needs no list, whichever button sent it."""
        asked = "pick" in self.request.arguments
        return asked and not returning.is_return_code(self.server.store, code)

    async def _pick(self, code: str, chosen: str) -> None:
        store = self.server.store
        names = returning.names_to_pick(store, code)
        if self.current.known() or self.earlier.known():
            raise BadInput(_ONE_PICK)
        if chosen:
            token = returning.pick(store, code, chosen)
            await self.server.pool.end_pages_of(Visitor("pupil", int(chosen)))
            await self._become(token)
        else:
            self.show("names.html", code=code[:20], names=names, class_name=store.settings["name"])

    def _earlier_token(self, chosen: str) -> str:
        for visitor, token in self.earlier.known().items():
            if str(visitor.pupil) == chosen:
                if self.server.pool.is_connected(visitor):
                    raise BadInput(_ELSEWHERE)
                return token
        raise BadInput(_NOT_REMEMBERED)

    async def _become(self, token: str) -> None:
        """Whoever had the device stays in its memory, one tap away."""
        for visitor, theirs in self.current.known().items():
            if theirs != token:
                self.current.drop(theirs)
                self.earlier.add(theirs)
                await self._see_off(visitor)
        for theirs in self.current.of_the_removed():  # They may be put back.
            self.current.drop(theirs)
            self.earlier.add(theirs)
        self.earlier.drop(token)
        self.current.add(token)
        self.redirect(self.server.prefix, status=303)

    async def _see_off(self, visitor: Visitor) -> None:
        """Their table need not wait for them. A page of theirs on another device loads afresh, and brings them back."""
        assert visitor.pupil is not None
        await self.server.pool.end_pages_of(visitor)
        attendance.leave(self.server.store, visitor.pupil)

    def _show_form(self, problem: str = "", look_again: bool = False) -> None:
        store = self.server.store

        def labels(cookie: Cookie) -> dict[int, str]:
            pupils = (visitor.pupil for visitor in cookie.known() if visitor.pupil is not None)
            return {pupil: _I_AM(self.lang, name=people.whereabouts(store, pupil)["name"]) for pupil in pupils}

        current, earlier = labels(self.current), labels(self.earlier)
        self.show(
            "join.html",
            page=self.page,
            class_name=store.settings["name"],
            code=self.get_argument("code", "")[:20],
            name=self.get_argument("name", "")[: 2 * MAX_NAME],
            problem=problem,
            look_again=look_again,
            most=MAX_NAME,
            book=self.server.book_path,
            current=current,
            earlier=earlier,
            picking=returning.is_picking(store) and not (current or earlier),
        )


class NotYou(PupilHandler):
    """The same form, on a device that is in already. Nothing changes until somebody else has proved who they are."""

    page = "who"

    async def get(self) -> None:
        self._show_form()

    async def post(self) -> None:
        if not self.get_argument("forget", ""):
            return await self._answer_form()
        for visitor in self.current.known():
            await self._see_off(visitor)
        for cookie in (self.current, self.earlier):
            cookie.drop(*cookie.known().values(), *cookie.of_the_removed())
        self.redirect(self.server.prefix, status=303)


class RateLimit:
    """After a few slips, each wrong code doubles the wait before that address may try again."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._now = clock
        self._wrong: dict[str, tuple[int, float]] = {}

    def wait(self, address: str) -> float:
        count, last = self._wrong.get(address, (0, 0))
        if count < FREE_GUESSES:
            return 0
        return max(0, last + min(2 << min(count - FREE_GUESSES, 10), LONGEST_WAIT) - self._now())

    def wrong(self, address: str) -> None:
        now = self._now()
        self._wrong = {each: tried for each, tried in self._wrong.items() if now - tried[1] < FORGOTTEN_AFTER}
        self._wrong[address] = (self._wrong.get(address, (0, 0))[0] + 1, now)

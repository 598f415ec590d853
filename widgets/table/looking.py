"""Looking through a sitting: by moves or by events, along any branch, through anybody's eyes."""

from itertools import count
from typing import Any

from cardgames.language import Text
from cardgames.study.demonstrations import Demonstration
from widgets.screen.base import Screen
from widgets.screen.controls import OPEN
from widgets.screen.markup import Child, Node, action, timer
from widgets.screen.stepper import AUTOPLAY_MS
from widgets.table.close_up import CloseUp
from widgets.table.sitting import Sitting

_jumps = count()


class Looking(Screen):
    """Knows what is on show. `Board` draws it, and lets it be played on."""

    _by_event = False  # whether Back and Forward take one event at a time
    _wants_rules = False

    def __init__(self, sitting: Sitting, pace: float, lang: str | None, **keywords: Any) -> None:
        self._pace = pace
        self._sit(sitting)
        super().__init__(lang, **keywords)

    def _sit(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._demonstration: Demonstration | None = None
        self._moved_on()
        self._jumped()

    def _moved_on(self) -> None:
        """Forget what belonged to the moment before."""
        self._rule: str | None = None
        self._remark: Text | None = None
        self._inside: tuple[int, CloseUp] | None = None  # with the moment that it belongs to
        self._plays_events = False

    def _jumped(self) -> None:
        """A control that may lie far from the felt has changed it."""
        self._jump = next(_jumps)

    def _changed(self) -> None:
        """The record has grown, or another line of it was chosen."""

    def _open_at(self, found: Demonstration) -> None:
        """Stand just before the event in which the rule fires."""
        self._sitting.eyes = OPEN if found.eyes is None else found.eyes
        self._by_event, self._demonstration = True, found
        self._go_inside(CloseUp(found.step, found.event))

    @property
    def _close_up(self) -> CloseUp | None:
        return self._inside[1] if self._inside and self._inside[0] == self._sitting.moment else None

    @property
    def _here(self) -> CloseUp:
        return self._close_up or CloseUp.end_of(self._sitting, self._sitting.step)

    @property
    def _is_partway(self) -> bool:
        return self._close_up is not None and not self._close_up.is_whole(self._sitting)

    @property
    def _may_move(self) -> bool:
        return self._sitting.may_move and not self._is_partway

    def _ways(self) -> tuple[bool, bool]:
        """Whether there is an event to go back to, and one to go forward to."""
        return self._here.back(self._sitting) is not None, self._here.forward(self._sitting) is not None

    def _pins(self) -> dict[int, str]:
        """The marks on the slider."""
        return dict.fromkeys(self._sitting.forks_nearby(12), "▼")

    def _stepper(self) -> Node:
        sitting, pins = self._sitting, self._pins()
        if not self._by_event:
            return sitting.stepper.controls(self.lang, pins, self._pace)
        return sitting.stepper._replace(playing=self._plays_events).controls(self.lang, pins, ways=self._ways())

    def _event_timer(self) -> Child:
        tick = action("step", to="tick", value=self._sitting.moment)
        return self._plays_events and self._close_up is not None and timer(AUTOPLAY_MS * self._pace, tick)

    def _go_to(self, step: int, playing: bool = False) -> None:
        self._sitting.go_to(step, playing)
        self._moved_on()

    def _go_inside(self, place: CloseUp, playing: bool = False) -> None:
        sitting = self._sitting
        self._go_to(place.step)
        self._inside, self._plays_events = (sitting.moment, place), playing and place.forward(sitting) is not None
        sitting.running &= place.is_whole(sitting)

    def do_step(self, to: str, value: int = 0) -> None:
        if self._by_event and to not in ("last", "value"):
            self._step_by_event(to, value)
        elif stepper := self._sitting.stepper.after(to, value):
            self._go_to(stepper.step, stepper.playing)

    def _step_by_event(self, to: str, moment: int) -> None:
        sitting, here, first = self._sitting, self._here, CloseUp.start_of(self._sitting, 0)
        if to == "autoplay":
            self._go_inside(here if here.forward(sitting) else first, playing=not self._plays_events)
        elif to != "tick" or (self._plays_events and moment == sitting.moment):
            place = first if to == "first" else here.back(sitting) if to == "back" else here.forward(sitting)
            self._go_inside(place or here, playing=to == "tick")

    def do_by_event(self) -> None:
        """Switching it on starts the step on show again, from its first event."""
        self._by_event = not self._by_event
        if self._by_event:
            self._go_inside(CloseUp.start_of(self._sitting, self._sitting.step))
        else:
            self._go_to(self._sitting.step)
        self._jumped()

    def do_branch(self, step: int, way: int) -> None:
        if step in self._sitting.forks:
            self._sitting.follow(self._sitting.line[step].children[way])
            self._go_to(step + 1)
            self._changed()
            self._jumped()

    def do_eyes(self, value: str) -> None:
        seats: dict[str, int | str] = {str(seat): seat for seat in range(len(self._sitting.seats))}
        self._sitting.eyes = (seats | {OPEN: OPEN}).get(value)
        self._jumped()

    def do_why(self) -> None:
        self._wants_rules = not (self._wants_rules or self._rule or self._demonstration)
        self._rule = self._demonstration = None

    def do_rule(self, rule: str) -> None:
        if rule in self._sitting.state.last.rules:
            self._rule = rule

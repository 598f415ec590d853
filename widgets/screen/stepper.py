"""Stepping through a game, by hand or by autoplay: where the reader stands, and the controls that move them."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from cardgames.language import Text
from widgets.screen import art
from widgets.screen.markup import Action, Node, action, button, tag, timer

AUTOPLAY_MS = 1500
STEP_KEYS: dict[str, Action] = {
    "Home": action("step", to="first"),
    "ArrowLeft": action("step", to="back"),
    "ArrowRight": action("step", to="forward"),
    "End": action("step", to="last"),
}


class Stepper(NamedTuple):
    """A place among the steps from 0 to `last`.

    Its controls all report `step(to, value)`. A screen hands those to `after`, and shows the stepper that comes back.
    """

    step: int
    last: int
    playing: bool = False

    def at(self, step: int, playing: bool = False) -> "Stepper":
        """No step lies past either end, and autoplay stops at the last one."""
        step = max(0, min(step, self.last))
        return Stepper(step, self.last, playing and step < self.last)

    def after(self, to: str, value: int = 0) -> "Stepper | None":
        """Where a control leads. None for a tick of autoplay that comes late or twice."""
        match to:
            case "tick":
                return self.at(self.step + 1, playing=True) if self.playing and value == self.step else None
            case "autoplay":
                return self.at(0 if self.step == self.last else self.step, playing=not self.playing)
            case "value":
                return self.at(int(value))
        return self.at({"first": 0, "back": self.step - 1, "forward": self.step + 1, "last": self.last}[to])

    def controls(
        self, lang: str, pins: Mapping[int, str] | None = None, pace: float = 1.0, ways: tuple[bool, bool] | None = None
    ) -> Node:
        """`pins` are marks on the slider, by step. `pace` stretches the wait between two steps of autoplay.

        `ways` tells whether there is a way back and a way forward, for a screen that takes smaller steps than these.
        """
        step, last = self.step, self.last
        back, forward = ways or (step > 0, step < last)
        control = partial(step_button, lang)
        slider = tag(
            "input",
            type="range",
            min="0",
            max=str(last),
            value=str(step),
            aria_label=_MOVE(lang),
            aria_valuetext=_MOVE_OF(lang, step=step, last=last),
            send=action("step", to="value"),
        )
        marks = [
            tag("span.cg-pin", mark, style=f"--at:{pin / max(last, 1):.3f}", aria_hidden="true")
            for pin, mark in (pins or {}).items()
        ]
        return tag(
            "div.cg-stepper",
            *(control(to, to, back) for to in ("first", "back")),
            control("autoplay", "pause" if self.playing else "play", back or forward),
            *(control(to, to, forward) for to in ("forward", "last")),
            tag("span.cg-counter", f"{step} / {last}"),
            tag("div.cg-track", slider, *marks),
            self.playing and not ways and timer(AUTOPLAY_MS * pace, action("step", to="tick", value=step)),
            key="stepper",
        )


def step_button(lang: str, to: str, icon: str, enabled: bool, style: str = "") -> Node:
    label = _LABELS[icon](lang)
    return button(art.icon(icon), action("step", to=to), enabled=enabled, style=style, aria_label=label, title=label)


_LABELS = {
    "first": Text("First"),
    "back": Text("Back"),
    "forward": Text("Forward"),
    "last": Text("Last"),
    "play": Text("Autoplay"),
    "pause": Text("Pause"),
}
_MOVE = Text("Move")
_MOVE_OF = Text("Move {step} of {last}")

"""The choices that a game offers."""

from typing import NamedTuple

from cardgames.engine.arguments import nearest, unwrapped
from cardgames.engine.rule import Rule
from cardgames.language import BadInput, Text, quoted


class Choice(NamedTuple):
    value: object
    label: Text
    brings: Rule | None = None  # the house rule that is in force with this choice

    @property
    def rule(self) -> str | None:
        return self.brings.id if self.brings else None


class Option(NamedTuple):
    name: str
    label: Text
    choices: tuple[Choice, ...]
    unsaid: tuple[object, ...] = ()  # the value that the game had before it had this option: records leave it out

    def checked(self, given: object) -> object:
        value, allowed = unwrapped(given), [choice.value for choice in self.choices]
        # The type counts too, because Python holds 1 equal to True.
        if any(type(value) is type(each) and value == each for each in allowed):
            return value
        listed, meant = ", ".join(map(repr, allowed)), _meant(value, allowed)
        raise BadInput(_NO_SUCH_VALUE, name=self.name, value=quoted(value), allowed=listed, meant=meant)


def _meant(value: object, allowed: list[object]) -> Text | str:
    gaps = {each: abs(each - value) for each in allowed if type(each) is int and isinstance(value, int | float)}
    match [each for each, gap in gaps.items() if gap == min(gaps.values())]:
        case [only]:
            return str(only)
        case [first, second]:
            return _EITHER.filled(first=first, second=second)
    return nearest(quoted(value), map(repr, allowed))


def switch(name: str, label: Text, rule: Rule) -> Option:
    return Option(name, label, (Choice(False, Text("no")), Choice(True, Text("yes"), rule)))


_NO_SUCH_VALUE = Text("{name} cannot be {value}: the nearest of {allowed} is {meant}.")
_EITHER = Text("{first} or {second}")

"""What can stand in the way of an answer."""

from typing import Any, NamedTuple

from cardgames.engine.state import State
from cardgames.language import BadInput, Text, quoted


class NoExactOdds(BadInput):
    """The odds of this game cannot be worked out, only simulated."""


class TooManyPositions(NoExactOdds):
    """The answer could be worked out, but not in reasonable time and memory."""

    def __init__(self, text: Text | str | None = None) -> None:
        super().__init__(text or _TOO_MANY)


class _Problem(str):
    """An English string, which can also say itself in another language."""

    text: Text

    @classmethod
    def of(cls, text: Text) -> "_Problem":
        problem = cls(text.en)
        problem.text = text
        return problem

    def words(self, lang: str = "en") -> str:
        return self.text.words(lang)


class Fault(NamedTuple):
    """A bot raised an error or chose an illegal move. `state` is the position that it was asked about."""

    bot: str
    state: State
    problem: str

    @classmethod
    def raised(cls, bot: str, state: State, error: BaseException) -> "Fault":
        said = error.text if isinstance(error, BadInput) else Text.verbatim(error)
        brief = Text.each(lambda lang: " ".join(said(lang).split())[:200])
        return cls(bot, state, _Problem.of(_RAISED.filled(kind=type(error).__name__, message=brief)))

    @classmethod
    def returned(cls, bot: str, state: State, move: object, refusal: BadInput) -> "Fault":
        return cls(bot, state, _Problem.of(_RETURNED.filled(move=quoted(move), why=refusal.text)))

    def words(self, lang: str = "en") -> str:
        return _FAULT(lang, bot=self.bot, problem=self.problem, position=self.state)

    def __str__(self) -> str:
        return self.words()


class BotFailed(BadInput):
    """A simulation cannot go on without one of its bots. `fault` holds the position."""

    def __init__(self, fault: Fault) -> None:
        if not isinstance(fault, Fault):
            raise BadInput(_NOT_A_FAULT, given=quoted(fault))
        self.fault = fault
        super().__init__(_FAILED, bot=fault.bot, move=fault.state.move_count + 1, problem=fault.problem)
        self.add_note(repr(fault.state))

    def __reduce__(self) -> tuple[Any, ...]:
        return BotFailed, (self.fault,)


_TOO_MANY = Text("This game has too many positions for exact odds: estimate them with simulate.")
_FAILED = Text("At move {move} the bot {bot} {problem}")
_FAULT = Text("{bot} {problem}\n{position}")
_RAISED = Text("raised {kind}: {message}")
_RETURNED = Text("returned {move}: {why}")
_NOT_A_FAULT = Text("BotFailed takes a Fault, not {given}.")

"""What every figure does with its arguments."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import ParamSpec

from cardgames.language import BadInput, Text
from chapters.show.figures import Shown
from chapters.show.speaking import spoken

Arguments = ParamSpec("Arguments")

A_FUNCTION = Text("a function of one value")
SOME_VALUES = Text("a list with something in it")
_CANNOT_DRAW = Text("show.{name} cannot draw this ({why}). It takes: {arguments}.")


def for_readers(draw: Callable[Arguments, Shown]) -> Callable[Arguments, Shown]:
    """It speaks the notebook's language, and answers a wrong argument with a sentence and not a traceback."""

    @wraps(draw)
    def explained(*values: Arguments.args, **named: Arguments.kwargs) -> Shown:
        parameters = signature(draw).parameters
        if "lang" in parameters:
            named.setdefault("lang", spoken())
        signature(draw).bind(*values, **named)
        try:
            return draw(*values, **named)
        except BadInput:
            raise
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
            why = " ".join(f"{type(error).__name__}: {error}".split())[:200]
            raise BadInput(_CANNOT_DRAW, name=draw.__name__, why=why, arguments=", ".join(parameters)) from error

    return explained

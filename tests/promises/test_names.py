"""A program written against a release keeps working. To break a line of `names.txt` takes an upgrade step."""

import inspect
from pathlib import Path

import pytest

from cardgames.cli import cli
from tests.promises.names import arguments, find

LINES = [line for line in Path(__file__).with_name("names.txt").read_text("utf-8").splitlines() if line[:1] != "#"]
COMMANDS = [line.split() for line in LINES if line.startswith("$")]
NAMES = [line.partition(" ")[::2] for line in LINES if line and not line.startswith("$")]
BY_PLACE = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
ANY_MORE = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


def breaks(promised, function):
    """The ways in which a call that fitted the promised signature would now fail, or mean something else."""
    then = inspect.signature(eval(f"lambda {promised[1:-1].replace('Ellipsis', '...')}: None")).parameters
    now = arguments(function).parameters
    for place, (name, old) in enumerate(then.items()):
        if old.kind in ANY_MORE:
            new = next((each for each in now.values() if each.kind == old.kind), None)
        else:
            new = list(now.values())[place] if old.kind == old.POSITIONAL_ONLY else now.get(name)
        if new is None or (old.kind != new.kind and new.kind != new.POSITIONAL_OR_KEYWORD):
            yield f"{name} is gone"
        elif old.kind in BY_PLACE and list(now).index(new.name) != place:
            yield f"{name} has moved"
        elif old.default is not old.empty and new.default != old.default:
            yield f"{name} has another default"
    for place, (name, new) in enumerate(now.items()):
        renamed = new.kind == new.POSITIONAL_ONLY and place < len(then)
        if name not in then and not renamed and new.default is new.empty and new.kind not in ANY_MORE:
            yield f"{name} is new and has no default"


@pytest.mark.slow
@pytest.mark.parametrize(("path", "promised"), NAMES, ids=[path for path, _ in NAMES])
def test_a_released_name_is_there_and_takes_its_arguments(path, promised):
    found = find(path)
    assert not promised or not list(breaks(promised, found))


def test_a_changed_signature_is_noticed():
    assert list(breaks("(a, b=1, *, c=2)", lambda b, a, d, c=3: None)) == [
        "a has moved", "b has moved", "c has another default", "d is new and has no default",
    ]  # fmt: skip
    assert list(breaks("(a, /, b=1)", lambda first, /, b=1, more=None: None)) == []


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[1])
def test_a_released_command_keeps_its_flags(words):
    command = cli.get_command(None, words[1])
    assert set(words[2:]) <= {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}

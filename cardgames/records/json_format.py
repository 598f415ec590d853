"""The JSON of a record. `docs/programmer/formats.md` describes it."""

import json
import re
from typing import Any, NamedTuple

from cardgames.cards import Hand, cards, in_order, suit
from cardgames.catalogue.resuming import resume
from cardgames.engine.arguments import NOT_WHAT_IS_WANTED
from cardgames.engine.game import Game
from cardgames.engine.state import Deal, State
from cardgames.engine.written import WRITTEN_HEAPS, Position
from cardgames.language import BadInput, Text, quoted
from cardgames.records.fields import DAMAGED, field, texts
from cardgames.records.game_format import describe_game, read_game, version_for

FORMAT, VERSION = "cardgames-record", 2
MAX_BYTES, MAX_MOVES = 5_000_000, 100_000


class Line(NamedTuple):
    """The moves of one line. A branch leaves line number `parent` when `after` moves of the game have been made."""

    parent: int
    after: int
    moves: list[str]


def write(start: State, lines: list[Line]) -> str:
    _check_moves(lines)
    origin = start.origin
    assert origin is not None
    data: dict[str, Any] = {"format": FORMAT, "version": version_for(start.game), "game": describe_game(start.game)}
    if isinstance(origin, Deal):
        data["deck"] = list(map(str, origin.deck))
    else:
        data["position"] = written_down(origin)
    data |= {
        "fan": f"{origin.fan_seed:016x}",
        "moves": lines[0].moves,
        "branches": [line._asdict() for line in lines[1:]],
    }
    fields = (f'  "{name}": {json.dumps(value, ensure_ascii=False)}' for name, value in data.items())
    content = "{\n" + ",\n".join(fields) + "\n}\n"
    _check_size(len(content.encode()))
    return content


def written_down(position: Position) -> dict[str, Any]:
    return {
        "hands": [Hand(hand).words() for hand in position.hands],
        **{name: getattr(position, name) for name in ("turn", "attacker", "trump")},
        **{name: Hand(getattr(position, name)).words() for name in WRITTEN_HEAPS},
    }


def read(content: str | bytes) -> tuple[State, list[Line]]:
    data = _parse(content)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadInput(_FOREIGN)
    version = field(data, "version", int)
    if not 1 <= version <= VERSION:
        raise BadInput(TOO_NEW, version=version) if version > VERSION else BadInput(DAMAGED, name="version")
    lines = [Line(0, 0, texts(data, "moves"))]
    for branch in field(data, "branches", list, []):
        line = Line(field(branch, "parent", int), field(branch, "after", int), texts(branch, "moves"))
        if not 0 <= line.parent < len(lines):
            raise BadInput(DAMAGED, name="parent")
        if not 0 <= line.after - lines[line.parent].after <= len(lines[line.parent].moves):
            raise BadInput(DAMAGED, name="after")
        lines.append(line)
    _check_moves(lines)
    return _read_start(data, read_game(field(data, "game", dict))), lines


def _read_start(data: dict[str, Any], game: Game) -> State:
    digits = field(data, "fan", str)
    if not re.fullmatch(r"[0-9a-fA-F]{16}", digits):
        raise BadInput(DAMAGED, name="fan")
    fan = int(digits, 16)
    if "position" not in data:
        return game.begin(Deal(game.checked_deck(texts(data, "deck")), fan))
    written = field(data, "position", dict)
    trump = field(written, "trump", str, None)
    position = Position(
        hands=tuple(in_order(cards(hand)) for hand in texts(written, "hands")),
        turn=field(written, "turn", int, None),
        attacker=field(written, "attacker", int, None),
        trump=trump and suit(trump),
        fan_seed=fan,
        **{name: tuple(cards(field(written, name, str, ""))) for name in WRITTEN_HEAPS},
    )
    return resume(game, position)


def _parse(content: str | bytes) -> object:
    if not isinstance(content, str | bytes | bytearray):
        raise BadInput(NOT_WHAT_IS_WANTED, name="content", wanted=_JSON_TEXT, value=quoted(content))
    _check_size(len(content))
    try:
        # Given bytes, json finds out for itself whether they are UTF-8, UTF-16 or UTF-32, with or without a mark.
        return json.loads(content.removeprefix("\ufeff") if isinstance(content, str) else content)
    except UnicodeError as error:
        cut_short = isinstance(error, UnicodeDecodeError) and error.end >= len(error.object)
        raise BadInput(_CUT_SHORT if cut_short else _ENCODING, line=len(content.splitlines())) from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise BadInput(_EMPTY) from None
        raise BadInput(_CUT_SHORT if error.doc.lstrip()[0] == "{" else _FOREIGN, line=error.lineno) from None
    except (RecursionError, ValueError):
        raise BadInput(_FOREIGN) from None


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadInput(TOO_BIG)


def _check_moves(lines: list[Line]) -> None:
    if sum(len(line.moves) for line in lines) > MAX_MOVES:
        raise BadInput(_TOO_LONG)


TOO_BIG = Text("A record may take up 5 MB at most, and this one is larger.")
_TOO_LONG = Text("A record may hold 100,000 moves at most, and this one has more.")
_EMPTY = Text("This file is empty.")
_FOREIGN = Text("This file is not a cardgames record.")
_ENCODING = Text("This file is not UTF-8 text: if it is a record, save it again as UTF-8.")
_CUT_SHORT = Text("This record is cut short or damaged: its JSON breaks off at line {line}.")
TOO_NEW = Text("This record has format version {version}, which needs a newer cardgames.")
_JSON_TEXT = Text("the text of a record")

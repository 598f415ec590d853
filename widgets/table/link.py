"""A link to the position on show: `?game=road&players=2&v=2&deal=6S.10H.…&fan=…&moves=6S.take&step=1&seats=…`.

A written position has `at.hands`, `at.stock` and so on in place of `deal`. After an evening's first game there
are also `order`, `losses`, `draws` and `headscarf`.

People keep links, so this is a stored format. Version 1 has no evening, and leaves free taking unsaid.
"""

import re
from collections.abc import Iterable
from typing import Any

from cardgames.cards import Cards, cards, in_order, suit
from cardgames.catalogue.resuming import resume
from cardgames.engine.game import Game
from cardgames.engine.state import Deal, State
from cardgames.engine.written import WRITTEN_HEAPS, Position
from cardgames.language import BadInput, Text, quoted
from cardgames.records import Record
from widgets.address import Address, in_letters, query_for
from widgets.table.evening import Evening
from widgets.table.sitting import Sitting, against_bots
from widgets.table.traits import checked_step

VERSION = "2"
_WRITTEN = [f"at.{name}" for name in ("hands", "turn", "attacker", "trump", *WRITTEN_HEAPS)]
_KEYS = ["v", "deal", *_WRITTEN, "fan", "moves", "step", "seats", *Evening._fields]


def query_of(sitting: Sitting, lang: str) -> str:
    """The whole line if it fits, and otherwise the line up to the moment on show."""
    start = _start_fields(sitting.record.root.state)
    moves = [str(node.move).removeprefix("play ").replace(" ", "-") for node in sitting.line[1:]]
    rest = {"step": sitting.step, "seats": ",".join(sitting.seats_by_name()), "lang": lang}

    def query(moves: list[str]) -> str:
        fields = {"v": VERSION, **_evening_fields(sitting.evening), **start, "moves": _listed(moves) or None, **rest}
        return query_for(sitting.record.game, None, **fields)

    try:
        return query(moves)
    except BadInput:
        return query(moves[: sitting.step])


def _evening_fields(evening: Evening) -> dict[str, object]:
    """They come before the deal, so that a link that is cut short cannot give a hand to the wrong name."""
    if evening == Evening.begin(len(evening.order)):
        return {}
    return evening._asdict() | {"order": _listed(evening.order), "losses": _listed(evening.losses)}


def _start_fields(start: State) -> dict[str, object]:
    origin = start.origin
    assert origin is not None
    fields: dict[str, object]
    if isinstance(origin, Deal):
        fields = {"deal": _listed(origin.deck)}
    else:
        fields = {"at.hands": ",".join(map(_listed, origin.hands)), "at.turn": origin.turn}
        fields |= {"at.attacker": origin.attacker, "at.trump": origin.trump and in_letters(origin.trump)}
        fields |= {f"at.{name}": _listed(getattr(origin, name)) or None for name in WRITTEN_HEAPS}
    return fields | {"fan": f"{origin.fan_seed:016x}"}


def _listed(items: Iterable[object]) -> str:
    return in_letters(".".join(map(str, items)))


def requested_table(address: Address) -> dict[str, Any]:
    """The arguments of the `Table` that an address asks for. A position that cannot be read gives way to a new deal."""
    game = address.game()
    fields = {key: value for key in _KEYS if (value := address.take(key)) is not None}
    arguments: dict[str, Any] = {"game": game, "seed": address.seed, "lang": address.lang}
    with address.forgiving():
        if fields.get("v", VERSION) not in ("1", VERSION):
            raise BadInput(_TOO_NEW, version=quoted(fields["v"]))
        if fields.keys() - {"seats"}:
            record = _record(game, fields)
            last = record.state.move_count
            step = _number(fields, "step")
            step = last if step is None else checked_step(step, last)
            arguments |= {"game": record, "step": step, "evening": _evening(fields, game.players)}
        seats = fields["seats"].split(",") if "seats" in fields else against_bots(game.players)
        arguments["seats"] = Sitting(Record.of(game.deal(0)), seats, 0).seats  # which refuses wrong ones
    return arguments


def _record(game: Game, fields: dict[str, str]) -> Record:
    if not re.fullmatch(r"[0-9a-f]{16}", fields.get("fan", "")):
        raise BadInput(_DAMAGED, key="fan")
    fan = int(fields["fan"], 16)
    if "at.hands" in fields:
        position = Position(
            hands=tuple(in_order(_cards(hand)) for hand in fields["at.hands"].split(",")),
            turn=_number(fields, "at.turn"),
            attacker=_number(fields, "at.attacker"),
            trump=suit(fields["at.trump"]) if "at.trump" in fields else None,
            fan_seed=fan,
            **{name: _cards(fields.get(f"at.{name}", "")) for name in WRITTEN_HEAPS},
        )
        state = resume(game, position)
    else:
        state = game.begin(Deal(game.checked_deck(_cards(fields.get("deal", ""))), fan))
    for move in filter(None, fields.get("moves", "").split(".")):
        state = state.play(move.replace("-", " "))
    return Record.of(state)


def _evening(fields: dict[str, str], players: int) -> Evening:
    lists = {key: fields[key].split(".") for key in ("order", "losses") if key in fields}
    numbers = {key: [_number({key: each}, key) for each in listed] for key, listed in lists.items()}
    others = {"draws": _number(fields, "draws") or 0, "headscarf": _number(fields, "headscarf")}
    return Evening.read(numbers | others, players)


def _cards(text: str) -> Cards:
    return tuple(cards(text.replace(".", " ")))


def _number(fields: dict[str, str], key: str) -> int | None:
    if key in fields and not re.fullmatch(r"[0-9]{1,6}", fields[key]):
        raise BadInput(_DAMAGED, key=key)
    return int(fields[key]) if key in fields else None


_DAMAGED = Text("The link is cut short or damaged: its “{key}” is missing or wrong.")
_TOO_NEW = Text("The link has version {version}, which needs a newer cardgames.")

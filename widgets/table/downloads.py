"""A table's game as a file: a record with one more field, `table`: who sits where, the score, and the line in play."""

import json
from contextlib import suppress

from cardgames.language import BadInput
from cardgames.records import Record
from cardgames.records.fields import field
from cardgames.records.json_format import TOO_NEW
from widgets.table.evening import Evening
from widgets.table.sitting import Seat, Sitting, against_bots, new_seed

VERSION = 2


def write(sitting: Sitting) -> str:
    table = {"version": VERSION, "seats": sitting.seats_by_name(), "path": sitting.path(), **sitting.evening._asdict()}
    return sitting.record.dumps().removesuffix("\n}\n") + f',\n  "table": {json.dumps(table, ensure_ascii=False)}\n}}\n'


def read(content: bytes, usual_seats: list[Seat]) -> Sitting:
    """The game waits at the end of its line, so that no bot moves before the seats have been looked at."""
    record, table = Record.loads(content), json.loads(content).get("table")
    players = record.game.players
    sitting = Sitting(record, usual_seats if len(usual_seats) == players else against_bots(players), new_seed())
    if isinstance(table, dict):  # Any record will do, without the field too.
        if (version := field(table, "version", int, 1)) > VERSION:
            raise BadInput(TOO_NEW, version=version)
        sitting.evening = Evening.read(table, players)
        with suppress(ValueError, LookupError, TypeError):  # The reader can choose another line, and other bots.
            sitting.follow_path(table["path"])
            sitting.reseat(table["seats"])
    sitting.running = False
    return sitting

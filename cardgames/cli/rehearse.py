"""`cardgames rehearse`"""

import asyncio

import click

from cardgames.classroom.people import MAX_PUPILS
from cardgames.cli.speech import say, worded
from cardgames.language import Text

_WILL_COPE = Text("This computer will cope with a class of {n}. The Wi-Fi was not tried: try it with a phone.")
_WILL_NOT_COPE = Text("This computer will not cope with a class of {n}: {why}")
_NO_MEMORY = Text("it needs about {needed:.1f} GB of memory, and {free:.1f} GB is free.")
_TOO_MANY = Text("on this system a class takes {most} at once. Let two pupils share a phone.")
_BROKE_OFF = Text("the lesson broke off. {reason}")
_NO_ANSWER = Text("The server took too long to answer.")
_TROUBLES = Text("{troubles}. Close other programs, or let two pupils share a phone.")
_AND = Text(", and ", context="between a rehearsal's troubles")

_PREPARING = Text("Getting ready, before the pupils come")
_ARRIVING = Text("Everybody has a screen after")
_SLOW_MOVE = Text("19 moves in 20 reach the table within")
_NOBODY = Text("nobody to reach")
_MOVES = Text("Moves made, and lost")
_GAMES = Text("Games finished", context="a rehearsal")
_MEMORY = Text("Memory used, and still free")
_ROUGH_SECONDS = Text("{seconds:.0f} s")
_SECONDS = Text("{seconds:.1f} s")
_FINE_SECONDS = Text("{seconds:.2f} s")
_GIGABYTES = Text("{used:.1f} GB, {free:.1f} GB")


@click.command()
@click.option("--pupils", type=click.IntRange(1, MAX_PUPILS), default=30, metavar="N", help="How many (30).")
@click.option("--seconds", type=click.IntRange(10, 7200), default=45, metavar="N", help="How long they play (45).")
def command(pupils: int, seconds: int) -> int:
    """Play a lesson with simulated pupils, and say whether this computer will cope.

    It uses a class of its own, which only this computer can reach, and stops by itself.
    """
    import psutil
    from tornado.httpclient import HTTPClientError
    from tornado.websocket import WebSocketError

    from cardgames.class_server import sockets
    from cardgames.class_server.client import BrokeOff
    from cardgames.class_server.rehearsal import BYTES_A_PAGE, Plan, rehearse

    if (budget := sockets.budget()) and pupils > budget.pupils:
        return _will_not_cope(pupils, worded(_TOO_MANY, most=budget.pupils))
    needed, free = (pupils + 4) * BYTES_A_PAGE, psutil.virtual_memory().available
    if needed > free:  # Trying would only freeze the computer.
        return _will_not_cope(pupils, worded(_NO_MEMORY, needed=needed / 1e9, free=free / 1e9))
    try:
        found = asyncio.run(rehearse(Plan(pupils, seconds), say=say))
    except (OSError, EOFError, HTTPClientError, WebSocketError) as error:
        reason = error.text if isinstance(error, BrokeOff) else str(error) or _NO_ANSWER
        return _will_not_cope(pupils, worded(_BROKE_OFF, reason=reason))
    figures = {
        _PREPARING: _ROUGH_SECONDS.filled(seconds=found.preparing),
        _ARRIVING: _SECONDS.filled(seconds=found.arriving),
        _SLOW_MOVE: _FINE_SECONDS.filled(seconds=found.slow_move) if found.delays else _NOBODY,
        _MOVES: Text.verbatim(f"{found.moves}, {found.missing_moves}"),
        _GAMES: Text.verbatim(found.games),
        _MEMORY: _GIGABYTES.filled(used=max(found.memory) / 1e9, free=found.free_memory / 1e9),
    }
    for name, figure in figures.items():
        click.echo(f"{worded(name):<40}{worded(figure)}")
    if troubles := found.troubles():
        return _will_not_cope(pupils, worded(_TROUBLES, troubles=worded(_AND).join(map(worded, troubles))))
    click.echo(worded(_WILL_COPE, n=pupils))
    return 0


def _will_not_cope(pupils: int, why: str) -> int:
    click.echo(worded(_WILL_NOT_COPE, n=pupils, why=why))
    return 1

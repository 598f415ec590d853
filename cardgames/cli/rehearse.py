"""`cardgames rehearse`"""

import asyncio

import click

from cardgames.classroom.people import MAX_PUPILS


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

    from cardgames.serving.classroom.rehearsal import BYTES_A_PAGE, Plan, rehearse

    verdict = f"This computer will not cope with a class of {pupils}"
    needed, free = (pupils + 4) * BYTES_A_PAGE, psutil.virtual_memory().available
    if needed > free:  # Trying would only freeze the computer.
        click.echo(f"{verdict}: it needs about {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free.")
        return 1
    try:
        found = asyncio.run(rehearse(Plan(pupils, seconds), say=lambda sentence: click.echo(sentence, err=True)))
    except (OSError, EOFError, HTTPClientError, WebSocketError) as error:
        click.echo(f"{verdict}: the lesson broke off. {str(error) or 'The server took too long to answer.'}")
        return 1
    figures = {
        "Getting ready, before the pupils come": f"{found.preparing:.0f} s",
        "Everybody has a screen after": f"{found.arriving:.1f} s",
        "19 moves in 20 reach the table within": f"{found.slow_move:.2f} s" if found.delays else "nobody to reach",
        "Moves made, and lost": f"{found.moves}, {found.missing_moves}",
        "Games finished": found.games,
        "Memory used, and still free": f"{max(found.memory) / 1e9:.1f} GB, {found.free_memory / 1e9:.1f} GB",
    }
    for name, figure in figures.items():
        click.echo(f"{name:<40}{figure}")
    if troubles := found.troubles():
        click.echo(f"{verdict}: {', and '.join(troubles)}. Close other programs, or let two pupils share a phone.")
        return 1
    click.echo(f"This computer will cope with a class of {pupils}. The Wi-Fi was not tried: try it with a phone.")
    return 0

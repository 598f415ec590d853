"""`cardgames classroom`"""

import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path

import click
from click.core import ParameterSource

from cardgames.classroom import classes, enrolling, files, people
from cardgames.classroom.people import MAX_PUPILS, class_size
from cardgames.classroom.store import refusal
from cardgames.cli import classes as choosing
from cardgames.cli.class_flags import class_options, listed_pupils
from cardgames.cli.game_flags import language
from cardgames.cli.serve import published_in, server_options, url_option
from cardgames.cli.speech import say
from cardgames.language import BadInput, Text

_TEACHER = Text("Teacher (keep it to yourself): {address}")
_PUPILS = Text("Pupils: {address}  code {code}")
_BOOK = Text("The book, which needs no code: {address}")
_ON_THE_NETWORK = Text(
    "--lan: every device on this network can reach the class. A pupil needs the class code, and your page needs its "
    "key.\nNothing else on this computer is offered. The connection is not encrypted, so use a network that you trust."
)
_NO_NETWORK = Text(
    "This computer is on no network, so phones cannot reach it: join the Wi-Fi or make a hotspot, and start again."
)
_THIS_COMPUTER = Text("Only this computer can reach the class. Start it with --lan to let phones in.")
_BEHIND_PROXY = Text("The proxy reaches the class on port {port}.")
_OTHER_ADDRESSES = Text("If phones cannot reach that address, start again with --url and one of: {addresses}")
_CLASS = Text("Class: {name}")
_EMPTY = Text("The class is empty so far: pupils join it with the code.")
_NO_CLASS_TO_FILL = Text("--class does not go with --list or --delete.")
_ENROLLED = Text("New to the class: {n}.")
_TOO_MANY = Text("On this system a class takes {n} at once; any more are asked to wait.")
_ONE_AT_A_TIME = Text("--list, --delete and --new do not go together: choose one.")
_LIST_ALONE = Text("--list shows every class, and takes neither a name nor --file.")
_CARRYING_ON = Text("Carrying on with the class of {n}; --new starts another.")
_KEPT_IN = Text("The class is kept in {file}. Ctrl+C stops the server and loses nothing.")
_READY = Text("Ready for {n} at once.")


@click.command()
@click.argument("name", required=False)
@click.option("--lan", is_flag=True, help="Let in phones on this network.")
@server_options(port=8877)
@click.option("--pupils", type=click.IntRange(1, MAX_PUPILS), default=30, metavar="N", help="How many to expect (30).")
@click.option("--new", is_flag=True, help="Start a new class; the last one is kept under a dated name.")
@click.option("--list", "listing", is_flag=True, help="Show the classes on this computer, and stop.")
@click.option("--delete", is_flag=True, help="Delete the class and the copies that --new kept, and stop.")
@click.option("--yes", is_flag=True, help="Do not ask before replacing, deleting or starting a class.")
@click.option("--file", type=click.Path(dir_okay=False, path_type=Path), help="Where the class is kept.")
@class_options("Also add the pupils in this CSV or .xlsx to the class.")
@click.option("--book", type=click.Path(path_type=Path), metavar="DIR", help="Also offer the book published in DIR.")
@url_option
@language
def command(
    name: str | None,
    lan: bool,
    port: int,
    no_browser: bool,
    pupils: int,
    new: bool,
    listing: bool,
    delete: bool,
    yes: bool,
    file: Path | None,
    class_file: Path | None,
    sheet: str | None,
    book: Path | None,
    url: str | None,
    lang: str,
) -> None:
    """Run a class: pupils play on their phones, and their games become the lesson's data.

    It starts the class called NAME, such as 8B, or carries on with it. One class needs no name.
    """
    name = "" if name is None else classes.checked_name(name)
    if listing + delete + new > 1:
        raise BadInput(_ONE_AT_A_TIME)
    if class_file and (listing or delete):
        raise BadInput(_NO_CLASS_TO_FILL)
    if listing and (name or file):
        raise BadInput(_LIST_ALONE)
    if listing:
        return choosing.show_all()
    if delete:
        return choosing.delete(name, file, yes)

    offered = published_in(book) if book else None

    from cardgames.serving.addresses import PublicAddress, open_in_browser

    public = PublicAddress.read(url) if url else None
    path = files.real(file or classes.file_of(name))
    listed = listed_pupils(class_file, sheet, name or (classes.name_of(path) if path.exists() else ""))
    if len(listed) > MAX_PUPILS:
        raise BadInput(people.FULL, most=MAX_PUPILS)
    if not (new or path.exists()):
        choosing.guard_against_a_typo(name, file, yes)
    with ExitStack() as held:
        held.enter_context(files.only_server(path))
        if new and path.exists():
            name, new = choosing.make_way(path, name, yes, surely_ours=not file)
        store = classes.opened_under_lock(held, path, name, began_with_new=new)
        if listed:
            say(_ENROLLED, n=len(enrolling.enrol(store, listed)))

        from cardgames.class_server.class_app import ClassServer

        if click.get_current_context().get_parameter_source("port") is ParameterSource.DEFAULT:
            port = store.settings["port"] or port

        def filled() -> None:
            with suppress(OSError):  # The terminal may have been closed meanwhile.
                say(_READY, n=server.pupils)

        server = ClassServer(store, held, pupils, lan, public, filled=filled, book=offered)

        def ready() -> None:
            first, *others = server.phone_addresses
            if store.settings["name"]:
                say(_CLASS, name=store.settings["name"])
            click.echo(_TEACHER(lang, address=server.teacher_address))
            click.echo(_PUPILS(lang, address=first, code=store.settings["code"]))
            if book:
                click.echo(_BOOK(lang, address=f"{first}book/"))
            if lan:
                say(_ON_THE_NETWORK if server.lan_hosts else _NO_NETWORK)
            if public:
                say(_BEHIND_PROXY, port=server.port)
            elif not lan:
                say(_THIS_COMPUTER)
            if others:
                say(_OTHER_ADDRESSES, addresses=" ".join(others))
            known = class_size(store)
            say(_CARRYING_ON if known else _EMPTY, n=known)
            if server.pupils < pupils:
                say(_TOO_MANY, n=server.pupils)
            say(_KEPT_IN, file=path)
            if not no_browser:
                open_in_browser(server.teacher_address)

        try:
            server.run(port, ready)
        except sqlite3.DatabaseError as error:
            raise error if isinstance(error, BadInput) else refusal(server.store.path, error) from None

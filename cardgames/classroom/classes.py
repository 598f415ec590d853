"""The classes on this computer, by name."""

import difflib
import hashlib
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from cardgames.classroom import files
from cardgames.classroom.store import CannotSave, Store
from cardgames.language import BadInput, Text, quoted
from cardgames.pupils.names import class_key, tidy

MAX_NAME = 40

_BAD_NAME = Text("A class's name needs a letter or a digit, and has at most {most} characters: {given} will not do.")
_TAKEN = Text("There is a class called {name} already.")
_OTHER_CLASS = Text("{path} holds the class {held}, not {given}: leave out the name, or name another file.")


def folder() -> Path:
    return files.real(user_data_path("cardgames", appauthor=False))


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if len(name) > MAX_NAME or not any(map(str.isalnum, name)):
        raise BadInput(_BAD_NAME, most=MAX_NAME, given=quoted(typed))
    return name


def in_a_file_name(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name).strip("-")


def on_this_computer() -> list[Path]:
    """The class that has no name comes first. Copies that were put aside are left out."""
    found = [folder() / "class.sqlite", *sorted((folder() / "classes").glob("*.sqlite"))]
    return [path for path in found if path.is_file() and not files.is_put_aside(path)]


def name_of(path: Path) -> str:
    """Of a file that cannot be read, as much as its own name tells."""
    try:
        return files.summary(path).name
    except BadInput:
        return path.stem.rpartition("-")[0]


def file_of(name: str) -> Path:
    """Where the class is, or would be. The digest keeps apart 8/A and 8.A, and keeps CON from being a device."""
    if not name:
        return folder() / "class.sqlite"
    ending = f"-{hashlib.sha256(class_key(name).encode()).hexdigest()[:8]}.sqlite"
    present = on_this_computer()
    by_digest = (path for path in present if path.name.endswith(ending))
    by_content = (
        path for path in present if class_key(name_of(path)) == class_key(name)
    )  # such as a backup, brought here
    return next(by_digest, None) or next(by_content, folder() / "classes" / (in_a_file_name(name) + ending))


def copies_of(path: Path) -> list[Path]:
    """Those that were put aside, also under another spelling of the name, or after the class's own file has gone."""
    digest = path.stem.rpartition("-")[2]
    respelled = path.parent.glob(f"*-{digest}-*.sqlite") if re.fullmatch("[0-9a-f]{8}", digest) else ()
    return list(dict.fromkeys([*files.copies_of(path), *respelled]))


def insist_on_free(name: str, own: Path | None = None) -> None:
    if (path := files.real(file_of(name))).exists() and path != own:
        raise BadInput(_TAKEN, name=name_of(path) or name)


def rename(path: Path, name: str) -> Path:
    """Of a class that no server has. A file that is called after its class follows it, with its copies."""
    with files.only_server(path):
        is_called_so = path.parent == folder() / "classes"
        new = file_of(name) if is_called_so else path
        if new != path:
            files.move(path, new)
            for copy in copies_of(path):
                files.move(copy, new.with_stem(new.stem + files.date_in(copy)))
        with closing(Store(new)) as store, store.changing():
            store.run("UPDATE class SET name = ?", name)
    return new


def near(path: Path) -> list[Path]:
    """The classes beside a file that is not there, whose names are one slip from its own."""
    beside = {each.name.casefold(): each for each in path.parent.glob("*") if each.is_file()}
    stems = {name: Path(name).stem for name in beside}
    close = difflib.get_close_matches(path.stem.casefold(), stems.values(), 10, 0.75)
    found = (beside[name] for name, stem in stems.items() if stem in close)
    return sorted(
        each for each in found if each.stat().st_size and not files.is_put_aside(each) and files.is_a_class(each)
    )


def insist_on_name(path: Path, name: str, held: str) -> None:
    if name and held and class_key(name) != class_key(held):
        raise BadInput(_OTHER_CLASS, path=path, held=held, given=name)


def opened(held: ExitStack, path: Path, name: str = "") -> Store:
    """For a server, until `held` is closed."""
    held.enter_context(files.only_server(path))
    return opened_under_lock(held, path, name, began_with_new=False)


def opened_under_lock(held: ExitStack, path: Path, name: str, began_with_new: bool) -> Store:
    files.examine(path)
    insist_on_name(path, name, files.summary(path).name)
    store = held.enter_context(closing(Store(path)))
    held.enter_context(_in_session(store, name, began_with_new))
    return store


@contextmanager
def _in_session(store: Store, name: str, began_with_new: bool) -> Iterator[None]:
    """A server has the class. If that ends in any way but in good order, the file shows it."""
    with store.changing():
        store.run("UPDATE class SET name = ? WHERE name = ''", name)
        store.run("UPDATE class SET running = 1, began_with_new = began_with_new OR ?", began_with_new)
    yield
    with suppress(CannotSave):
        with store.changing():
            store.run("UPDATE class SET running = 0")
        store.write_through()

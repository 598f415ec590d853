"""Put an edition into its folder, and touch nothing else there.

The folder itself is never swapped for another: it may be a repository, a server's root or the current directory. A
run writes all that changes into a draft inside it, and then renames the files into place, the manifest last. The
draft holds what it takes to undo the renaming, so the next run can do that for one that was killed.
"""

import os
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

import psutil

from cardgames.files.saving import save
from cardgames.language import BadInput, Text
from cardgames.publishing.manifest import MANIFEST, keep_inside, listed_in, manifest_of, may_be_listed

NOT_A_FOLDER = Text("{folder} is not a folder; name a new or empty folder for the book.")
NOT_OURS = Text("{folder} holds other files and no published book; name a new or empty folder.")
NOT_AN_EDITION = Text("{folder} holds no published book; write one with `cardgames publish`.")
NOT_WRITABLE = Text("Cannot publish into {folder}: it may not be written to.")
IN_THE_WAY = Text("{file} is not part of the earlier edition, and the new one needs its name; move it and try again.")
BUSY = Text("The book is being published into {folder} already; wait until that ends.")

_DRAFT = ".cardgames-draft-"
# What systems, Git and web hosts leave in a folder that its owner would call empty.
_LITTER = (
    *(".ds_store", "._*", ".localized", "thumbs.db", "desktop.ini", ".directory", "lost+found", ".ipynb_checkpoints"),
    *(".git*", ".keep", ".nojekyll", "cname", ".htaccess", ".well-known", f"{_DRAFT}*"),
)


def files_of(folder: Path) -> list[str]:
    """The paths of the edition's files, without the manifest."""
    if not (folder / MANIFEST).is_file():
        raise BadInput(NOT_AN_EDITION, folder=folder)
    return listed_in(folder / MANIFEST, folder)


def is_edition(folder: Path) -> bool:
    try:
        files_of(folder)
    except (BadInput, OSError):
        return False
    return True


def check_place(folder: Path) -> None:
    """Refuse now, and not after a long job, a folder that cannot take an edition. Tidy up after a killed run."""
    nearest = next(each for each in (folder.absolute(), *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise BadInput(NOT_A_FOLDER, folder=nearest)
    if not os.access(nearest, os.W_OK):
        raise BadInput(NOT_WRITABLE, folder=folder)
    if not folder.exists():
        return
    if (folder / MANIFEST).exists():
        files_of(folder)
    for draft in _drafts_of_ended_runs(folder):
        _settle(folder, draft)
    if not is_edition(folder) and not all(_is_litter(each.name) for each in folder.iterdir()):
        raise BadInput(NOT_OURS, folder=folder)


def write_edition(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make `files`, whose paths have "/" on every system, the folder's edition."""
    if wrong := [name for name in files if not may_be_listed(name)]:
        raise ValueError(f"An edition cannot hold {wrong}")
    check_place(folder)
    was_missing = not folder.exists()
    draft = folder / _draft_name(os.getpid())
    try:
        draft.mkdir(parents=True)
        _drafts_of_ended_runs(folder)  # Of two runs that began together, at least one now sees the other.
        _replace_edition(folder, draft, files)
    except OSError as error:
        if _DRAFT in str(error.filename):
            error.filename, error.filename2 = error.filename2 or str(folder), None
        raise
    finally:
        with suppress(OSError):  # What cannot be tidied now is left to the next run.
            _settle(folder, draft)
            if was_missing:
                folder.rmdir()


def _replace_edition(folder: Path, draft: Path, files: Mapping[str, bytes]) -> None:
    earlier = set(files_of(folder)) if (folder / MANIFEST).exists() else set()
    keep_inside(folder, files)
    dropped = earlier - files.keys()
    obstacles = _obstacles(dropped, files)
    cleared = {name.lower() for name in obstacles}
    changed = [name for name in files if name.lower() in cleared or not _holds(folder / name, files[name])]
    replaced = [name for name in changed if name in earlier and (folder / name).is_file()]
    added = [name for name in changed if name not in replaced]

    for name, content in [*((name, files[name]) for name in changed), (MANIFEST, manifest_of(files))]:
        save(_with_parents(draft / "new" / name), content)
    for name in replaced:
        save(_with_parents(draft / "old" / name), (folder / name).read_bytes())
    save(draft / "added.json", manifest_of(added))
    save(draft / "dropped.json", manifest_of(dropped - obstacles))

    for name in obstacles:
        if (folder / name).is_file():
            _move(folder / name, draft / "old" / name)
    _prune(folder, obstacles)
    for name in added:
        _insist_on_room(folder, name)
    # New files come before the pages that need them, and old ones go last, so every page works at every moment.
    for name in (*added, *replaced, MANIFEST):
        _move(draft / "new" / name, folder / name)


def _settle(folder: Path, draft: Path) -> None:
    """Finish the run if its manifest is in place, and undo it if not. This too may be cut short and done again."""
    new, old, added, dropped = (draft / name for name in ("new", "old", "added.json", "dropped.json"))
    if dropped.exists() and not (new / MANIFEST).exists():
        _remove(folder, listed_in(dropped, folder))
    elif dropped.exists():
        if added.exists():
            names = listed_in(added, folder)
            _remove(folder, [name for name in names if not (new / name).exists()])
            _prune(folder, names)
            added.unlink()
        for name in [file.relative_to(old) for file in old.rglob("*") if file.is_file()]:
            if not ((new / name).is_file() and (folder / name).is_file()):
                _move(old / name, folder / name)
    dropped.unlink(missing_ok=True)
    shutil.rmtree(draft)


def _obstacles(dropped: set[str], names: Iterable[str]) -> set[str]:
    """Old files that must go first: a folder takes a file's name or the reverse, or a name changes only its case."""
    files = {PurePosixPath(name.lower()) for name in names}
    taken = files | {parent for file in files for parent in file.parents}
    return {name for name in dropped if (path := PurePosixPath(name.lower())) in taken or files & set(path.parents)}


def _insist_on_room(folder: Path, name: str) -> None:
    for part in (Path(name), *Path(name).parents):
        if os.path.lexists(folder / part) and (part == Path(name) or not (folder / part).is_dir()):
            raise BadInput(IN_THE_WAY, file=folder / part)


def _drafts_of_ended_runs(folder: Path) -> list[Path]:
    drafts = [each for each in folder.glob(f"{_DRAFT}*") if each.is_dir() and not each.is_symlink()]
    for draft in drafts:
        process = draft.name.removeprefix(_DRAFT).partition("-")[0]
        with suppress(psutil.Error):
            if process.isdecimal() and int(process) != os.getpid() and draft.name == _draft_name(int(process)):
                raise BadInput(BUSY, folder=folder)
    return drafts


def _draft_name(process: int) -> str:
    """A process's number is used again, but not with the same starting time."""
    return f"{_DRAFT}{process}-{int(psutil.Process(process).create_time()):x}"


def _move(source: Path, target: Path) -> None:
    for _ in range(10):
        with suppress(PermissionError):  # Windows refuses while a server or a virus scanner is reading the file.
            source.replace(_with_parents(target))
            return
        time.sleep(0.05)
    source.replace(_with_parents(target))


def _remove(folder: Path, names: list[str]) -> None:
    for name in names:
        if (folder / name).is_file():
            (folder / name).unlink()
    _prune(folder, names)


def _prune(folder: Path, names: Iterable[str]) -> None:
    """Delete the folders of these files, if they are empty."""
    for name in names:
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()


def _with_parents(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.read_bytes() == content


def _is_litter(name: str) -> bool:
    return any(fnmatch(name.lower(), pattern) for pattern in _LITTER)

"""Find the notebooks among files, folders and zips. A name inside a zip is only ever a label, never a path."""

import os
import re
import shutil
import struct
import time
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from cardgames.files.saving import reason_of
from cardgames.language import BadInput, Text, joined

MAX_NOTEBOOK_BYTES = 25 * 2**20
MAX_ZIP_NOTEBOOKS = 2000
MAX_ZIP_BYTES = 2**30
MAX_ZIP_DEPTH = 3

ZIP_TROUBLE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError, OSError)

NOT_THERE = Text("There is no file or folder called {path}.")
CANNOT_OPEN = Text("Cannot open it: {reason}.")
NOT_ORDINARY = Text("Cannot open it: it is not an ordinary file.")
TOO_BIG = Text("The file is larger than 25 MB; clear its outputs and save it again.")
LOCKED = Text("The file is locked with a password.")
ODDLY_PACKED = Text("The file is packed by an unusual method; unpack the zip first.")
DAMAGED_ZIP = Text("The zip is damaged, or is not a zip at all.")
DAMAGED_PART = Text("This part of the zip is damaged.")
EMPTY_ZIP = Text("The zip holds no notebook.")
ZIP_TOO_BIG = Text("The zip would unpack to more than 1 GB.")
ZIP_TOO_FULL = Text("The zip holds more than {most:,} files of work.")
ZIP_TOO_DEEP = Text("The zip lies more than {most} levels deep.")


@dataclass(frozen=True)
class HandIn:
    """One row of the table: a file to read, or the reason why there is none."""

    label: str
    path: Path | None = None
    trouble: Text | None = None
    saved: float = 0  # When the file was last changed, in seconds.
    digest: str = ""  # Of its content, where it must be known again at a later marking.

    @property
    def is_another_kind(self) -> bool:
        """Such as a photo: neither a notebook nor a zip."""
        if self.label.lower().endswith((".ipynb", ".zip")):
            return False
        if self.path is None:
            return True
        with self.path.open("rb") as file:
            return not _starts_like_a_notebook(file)

    def with_digest(self) -> "HandIn":
        return replace(self, digest=sha256(self.path.read_bytes()).hexdigest()) if self.path else self


class PastLimit(BadInput):
    """A zip is past one of the stated limits."""


class Submissions:
    """The notebooks, and any files with the other `endings`. Those from zips wait in `scratch`, not in memory."""

    def __init__(self, paths: Iterable[Path], scratch: Path, endings: Iterable[str] = ()) -> None:
        self.scratch, self._endings = scratch, (".ipynb", *endings)
        self.skipped: list[HandIn] = []
        self._found: list[HandIn] = []
        self._seen: set[Path] = set()
        self._unpacked = self._zip_bytes = self._zip_notebooks = 0
        for path in paths:
            if path.is_dir():
                self._add_folder(path)
            elif path.is_file():
                self._add_file(path, named=True)
            else:
                raise BadInput(NOT_THERE, path=path)
        self.handins = _with_distinct_labels(self._found)

    def _add_folder(self, folder: Path) -> None:
        def unreadable(error: OSError) -> None:
            self._found.append(
                HandIn(_label(Path(error.filename)), trouble=CANNOT_OPEN.filled(reason=reason_of(error)))
            )

        for parent, folders, files in os.walk(folder, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not _is_litter(name))
            for name in sorted(files):
                if not _is_litter(name):
                    self._add_file(Path(parent, name), named=False)

    def _add_file(self, path: Path, named: bool) -> None:
        real_path = Path(os.path.realpath(path))
        if real_path in self._seen:
            return
        self._seen.add(real_path)
        label = _label(path)
        try:
            if not path.is_file():
                self._found.append(HandIn(label, trouble=NOT_ORDINARY))
                return
            if _is_zip(label):
                self._zip_bytes = self._zip_notebooks = 0
                self._add_zip(label, path, depth=1)
                return
            with path.open("rb") as file:
                wanted = named or self._is_wanted(label) or _starts_like_a_notebook(file)
            if not wanted:
                self.skipped.append(HandIn(label, path))
            elif path.stat().st_size > MAX_NOTEBOOK_BYTES:
                self._found.append(HandIn(label, trouble=TOO_BIG))
            else:
                self._found.append(HandIn(label, path, saved=path.stat().st_mtime))
        except PastLimit as refusal:
            if named:
                raise BadInput(joined(Text.verbatim(f"{label}:"), refusal.text)) from None
            self._found.append(HandIn(label, trouble=refusal.text))
        except OSError as error:
            self._found.append(HandIn(label, trouble=CANNOT_OPEN.filled(reason=reason_of(error))))

    def _add_zip(self, label: str, path: Path, depth: int) -> None:
        try:
            archive = ZipFile(path)
        except ZIP_TROUBLE:
            self._found.append(HandIn(label, trouble=DAMAGED_ZIP))
            return
        with archive:
            named = [(_member_name(member), member) for member in archive.infolist()]
            members = [pair for pair in named if pair[0][-1:] != "/" and not any(map(_is_litter, pair[0].split("/")))]
            self._count(members)
            rows_before = len(self._found)
            for name, member in sorted(members, key=lambda pair: pair[0]):
                try:
                    self._add_member(f"{label}/{name}", archive, member, depth)
                except BadInput as refusal:
                    self._found.append(HandIn(f"{label}/{name}", trouble=refusal.text))
                except ZIP_TROUBLE:
                    self._found.append(HandIn(f"{label}/{name}", trouble=DAMAGED_PART))
            if len(self._found) == rows_before:
                self._found.append(HandIn(label, trouble=EMPTY_ZIP))

    def _count(self, members: list[tuple[str, ZipInfo]]) -> None:
        """Judge a zip by its table of contents, before unpacking. Zips inside it share its allowance."""
        size = self._zip_bytes + sum(member.file_size for _, member in members)
        notebooks = self._zip_notebooks + sum(self._is_wanted(name) for name, _ in members)
        if size > MAX_ZIP_BYTES:
            raise PastLimit(ZIP_TOO_BIG)
        if notebooks > MAX_ZIP_NOTEBOOKS:
            raise PastLimit(ZIP_TOO_FULL, most=MAX_ZIP_NOTEBOOKS)
        self._zip_bytes, self._zip_notebooks = size, notebooks

    def _add_member(self, label: str, archive: ZipFile, member: ZipInfo, depth: int) -> None:
        if member.flag_bits & 0x1:
            raise BadInput(LOCKED)
        # Only these two methods are unpacked in small steps that stop at the size the zip declared.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadInput(ODDLY_PACKED)
        if _is_zip(label):
            if depth == MAX_ZIP_DEPTH:
                raise PastLimit(ZIP_TOO_DEEP, most=MAX_ZIP_DEPTH)
            self._add_zip(label, self._unpack(archive, member), depth + 1)
            return
        if not self._is_wanted(label):
            with archive.open(member) as file:
                if not _starts_like_a_notebook(file):
                    self.skipped.append(HandIn(label))
                    return
            self._count([("renamed.ipynb", ZipInfo())])
        if member.file_size > MAX_NOTEBOOK_BYTES:
            raise BadInput(TOO_BIG)
        saved = time.mktime((*member.date_time, 0, 0, -1))
        self._found.append(HandIn(label, self._unpack(archive, member), saved=saved))

    def _is_wanted(self, name: str) -> bool:
        return name.lower().endswith(self._endings)

    def _unpack(self, archive: ZipFile, member: ZipInfo) -> Path:
        self._unpacked += 1
        path = self.scratch / f"unpacked-{self._unpacked}"
        with archive.open(member) as packed, path.open("wb") as file:
            shutil.copyfileobj(packed, file)
        return path


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_litter(name: str) -> bool:
    litter = ("__MACOSX", ".ipynb_checkpoints", ".virtual_documents", ".DS_Store", "Thumbs.db", ".git", ".venv")
    return name in litter or name.startswith("._")


def _starts_like_a_notebook(file: IO[bytes]) -> bool:
    """Browsers and mail programs rename notebooks to .txt or .json."""
    return re.match(rb'(?s)(\xef\xbb\xbf)?\s*\{.*"(cells|nbformat)"\s*:', file.read(4096)) is not None


def _label(path: Path) -> str:
    return _decoded(os.fsencode(path.as_posix()))


def _member_name(member: ZipInfo) -> str:
    name = member.filename
    if unicode_path := _unicode_path(member):
        name = unicode_path
    elif not member.flag_bits & 0x800 and name == member.orig_filename.replace(os.sep, "/"):
        name = _decoded(name.encode("cp437"))  # The zip names no encoding, and Python has guessed cp437.
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _unicode_path(member: ZipInfo) -> str:
    """The name from the Unicode Path field, unless its checksum shows that the file was renamed since."""
    stored = member.orig_filename.encode("utf-8" if member.flag_bits & 0x800 else "cp437")
    extra = member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == 0x7075 and field[:5] == struct.pack("<BL", 1, zlib.crc32(stored)):
            return field[5:].decode("utf-8", errors="replace")
    return ""


def _decoded(name: bytes) -> str:
    """macOS writes UTF-8 without saying so, and Windows writes the DOS code page of its language."""
    try:
        return unicodedata.normalize("NFC", name.decode("utf-8"))
    except UnicodeDecodeError:
        accent_in_a_latin_word = re.search(rb"[A-Za-z][\x80-\xff]|[\x80-\xff][A-Za-z]", name)
        whole_word = re.search(rb"[\x80-\xff]{3}", name)
        return name.decode("cp850" if accent_in_a_latin_word and not whole_word else "cp866")


def _with_distinct_labels(handins: list[HandIn]) -> list[HandIn]:
    """A zip may hold one name twice. Those are two pupils, so they stay two rows."""
    taken: Counter[str] = Counter()
    distinct = []
    for handin in handins:
        label = handin.label
        while taken[label]:
            taken[handin.label] += 1
            label = f"{handin.label} ({taken[handin.label]})"
        taken[label] += 1
        distinct.append(replace(handin, label=label))
    return distinct

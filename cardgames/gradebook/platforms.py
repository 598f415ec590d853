"""What the folders and file names of a platform's download say about a file.

- Moodle: `Pupil 1_101_assignsubmission_file/work.ipynb`, or flat; from mod/assign/classes/downloader.php.
- Canvas: `pupil1_LATE_101_5001_work.ipynb`; from lib/content_zipper.rb.
- Teams: `Submitted files/Pupil 1/Homework/Version 2/work.ipynb`; from the README of lwchkg/teams_assignment_explorer.
  The Russian names of its folders are our translation.
- Google Classroom: the pupil's name before or after the file's. Google documents none; others' scripts expect this.

Filling a column follows Canvas's lib/gradebook_importer.rb and Moodle's feedback/offline/importgradeslib.php.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgames.language import Text
from cardgames.marking.handins import HandIn

SAME_MOMENT = 2  # A zip keeps times to two seconds.

# Translators: these two are read, never shown: the names that Microsoft Teams gives its folders.
VERSION = "|".join(map(re.escape, Text("Version", context="a folder in Teams")))
SUBMITTED = "|".join(map(re.escape, Text("Submitted files", context="a folder in Teams")))
DRAFTS = "|".join(map(re.escape, Text("Working files", context="a folder in Teams")))

PARTICIPANT = "Participant "
# Translators: read, never shown: what Moodle puts before a pupil's number.
_PARTICIPANT = "|".join(map(re.escape, Text("Participant", context="in Moodle")))

LAYOUTS = (
    # Moodle: Pupil 1_101_assignsubmission_file/work.ipynb, or the same with _ for the slash
    r"(?P<name>[^/]+?)_(?P<participant>\d+)_assignsubmission_",
    # Teams: Submitted files/Pupil 1/Homework/Version 2/work.ipynb, from any of the first two levels down
    rf"(?i:{SUBMITTED}|{DRAFTS})/(?P<name>[^/]+)/",
    rf"(?P<name>[^/]+)/[^/]+/({VERSION}) \d+/",
    # Canvas: pupil1_LATE_101_5001_work.ipynb, where 5001 counts the uploads, and pupil1_101_text.html.
    # It comes last, since a pupil's own homework_3_2026_final.ipynb looks the same.
    r"(?P<name>[a-z0-9\x80-\U0010ffff]+)(?P<late>_LATE)?_(?P<id>\d+)_((?P<upload>\d{3,15})_|(text|link)\.html$)",
)
# Google Classroom puts the name before or after the file's own, which only our worksheets' names tell apart.
WORKSHEET = r"\d\d+-worksheet[^/]*?"
CLASSROOM = (rf"([^/]+?) - {WORKSHEET}$", rf"{WORKSHEET} - ([^/(]+ [^/(]+?) ?(?:\(\d+\))?\.\w+$")


class Account(NamedTuple):
    """Who uploaded a file, by the platform's word. Within one download, two accounts are two people."""

    download: str
    name: str
    id: str  # As the platform's own export has it: Canvas's "101", or Moodle's "Participant 101".
    upload: int
    is_late: bool = False


def account_in(label: str) -> Account | None:
    for layout in LAYOUTS:
        if found := re.search(rf"(?<![^/]){layout}", label):
            parts = found.groupdict()
            id = f"{PARTICIPANT}{parts['participant']}" if "participant" in parts else parts.get("id", "")
            return Account(
                label[: found.start("name")], parts["name"], id, int(parts.get("upload") or 0), bool(parts.get("late"))
            )
    return None


def as_participant(id: str) -> str:
    """Moodle translates the word, and in Russian leaves out the space."""
    return re.sub(rf"(?i)^(\D+ |{_PARTICIPANT})(?=\d+$)", PARTICIPANT, id)


def is_anonymous(name: str) -> bool:
    return bool(re.fullmatch(rf"(?i)({_PARTICIPANT}) ?\d+", name))


def name_for_moodle(label: str, file: str) -> str | None:
    """What Moodle takes back as a file for the same pupil; from feedback/file/importziplib.php."""
    account = account_in(label)
    if account is None or not account.id.startswith(PARTICIPANT):
        return None
    name = " ".join(re.findall(r"[^\W_]+", account.name))[:60] or "pupil"
    return f"{name}_{account.id.removeprefix(PARTICIPANT)}_assignsubmission_file_{file}"


def newest(handins: Sequence[HandIn]) -> list[HandIn]:
    """Those that no other is known to follow: by the platform's order, the time of saving, or a number in the name."""
    are_numbered = all(version_in(each.label)[1] for each in handins)
    best = max(version_in(each.label)[: 1 + are_numbered] for each in handins)
    left = [each for each in handins if version_in(each.label)[: 1 + are_numbered] == best]
    last = max(each.saved for each in left)
    left = [each for each in left if each.saved >= last - SAME_MOMENT]
    highest = max(copy_number(each.label) for each in left)
    return [each for each in left if copy_number(each.label) == highest]


def inside_its_zip(label: str) -> str:
    """A second download of one homework has another name."""
    return re.sub(r"(?i)^.*?\.zip/", "", label)


def has_come_back(file: HandIn, others: Iterable[HandIn]) -> bool:
    """Whether the download before this one had another file in its place. Then it is new, even if it is known."""
    place = inside_its_zip(file.label)
    before = (each for each in others if each.saved < file.saved and inside_its_zip(each.label) == place != file.label)
    return max(before, key=lambda each: each.saved, default=file).digest != file.digest


def first_dated(handins: Sequence[HandIn]) -> list[HandIn]:
    """Of one pupil. Copying or downloading a file anew changes its date, so each gets the first that it has had."""
    return [
        replace(each, saved=min(other.saved for other in handins if other.digest == each.digest))
        if each.digest and not has_come_back(each, handins)
        else each
        for each in handins
    ]


def name_from_google_classroom(label: str) -> str:
    return next((found[1] for layout in CLASSROOM if (found := re.match(layout, label.rpartition("/")[2]))), "")


def version_in(label: str) -> tuple[bool, int]:
    """Sorts one pupil's files as the platform does: a draft comes before anything that was turned in."""
    folder = re.search(rf"(?<![^/])(?:{VERSION}) (\d{{1,6}})/", label)
    account = account_in(label)
    is_a_draft = re.search(rf"(?i)(?<![^/])({DRAFTS})/", label)
    return not is_a_draft, int(folder[1]) if folder else account.upload if account else 0


def copy_number(label: str) -> int:
    """The 2 of "work (2).ipynb" or "work v2.ipynb"."""
    found = re.search(r"(?i)(?:\((\d{1,3})\)|(?<![a-z])v(\d{1,3}))\.\w+$", label)
    return int(found[1] or found[2]) if found else 0

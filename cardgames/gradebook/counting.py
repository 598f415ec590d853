"""Which of a pupil's files counts for each exercise. The teacher's page and the commands both ask here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cardgames.gradebook.platforms import first_dated, newest
from cardgames.marking.handins import HandIn


class Version(NamedTuple):
    handin: HandIn
    statuses: Mapping[str, str]  # by exercise
    is_chosen: bool = False  # by the teacher, with --whose, which settles a tie


def latest(versions: Sequence[Version], id: str | None = None) -> list[int]:
    """The places of those that no other is known to follow. One that leaves `id` blank, or all, follows nothing."""

    def answers(each: Version) -> bool:
        return any(status != "blank" for status in (each.statuses.values() if id is None else [each.statuses[id]]))

    having = [at for at, each in enumerate(versions) if id is None or id in each.statuses]
    best = [at for at in having if answers(versions[at])] or having
    if best[1:]:
        dated = first_dated([each.handin for each in versions])
        last = newest([dated[at] for at in best])
        best = [at for at in best if dated[at] in last]
        best = [at for at in best if versions[at].is_chosen] or best
        best = list({(dated[at].digest or at, len(versions[at].statuses)): at for at in best}.values())  # one of copies
    return sorted(best, key=lambda at: len(versions[at].statuses))


def counted(versions: Sequence[Version], ids: Iterable[str]) -> dict[str, int]:
    """By exercise: the place of the newest version that answers it."""
    return {id: places[-1] for id in ids if (places := latest(versions, id))}

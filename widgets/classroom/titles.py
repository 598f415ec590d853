"""What a class, a round and its games are called on the pages."""

from collections.abc import Sequence
from functools import lru_cache

from cardgames.cards import Hand, cards
from cardgames.classroom.rounds import Round
from cardgames.classroom.seating import Variant
from cardgames.engine.game import Game
from widgets.classroom import words
from widgets.screen.picker import full_title


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def game_title(halves: Sequence[Variant], variant: Variant, lang: str) -> str:
    """Two halves never read the same, even when they play one game."""
    half = words.HALF(lang, letter="AB"[halves.index(variant)]) if halves[1:] else None
    return dotted(half, _with_players(variant.game, lang), variant.position and variant.position.name(lang))


def seats_explained(variant: Variant, lang: str) -> str:
    if variant.position is None:
        return words.SEATS_EXPLAINED(lang, last=variant.game.players - 1)
    hands = (words.HOLDS(lang, n=seat, cards=Hand(cards(hand))) for seat, hand in enumerate(variant.position.hands))
    return " ".join([*hands, words.SEAT_0_BEGINS(lang)])


@lru_cache(maxsize=256)
def _with_players(game: Game, lang: str) -> str:
    return dotted(full_title(game, lang), words.PLAYERS(lang, n=game.players))


def round_title(shown: Round, lang: str) -> str:
    return dotted(words.ROUND(lang, n=shown.number), shown.date)


def round_choices(term: Sequence[Round], lang: str) -> list[tuple[int, str]]:
    """For a list, the newest first."""
    return [
        (
            each.number,
            dotted(round_title(each, lang), " / ".join(game_title([half], half, lang) for half in each.halves)),
        )
        for each in reversed(term)
    ]

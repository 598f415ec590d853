"""A name as people type it. Two spellings are one name, or only alike: what is alike is offered, and never assumed."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations

from cardgames.language import Text

MOST_WORDS = 5
MAX_NAME = 200
CLASS_CODE = r"\b\d\d?[ «\"-]{0,2}[^\W\d]\b"  # 8B, or 8 «Б»
_ALIKE = 0.82
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕ", "abekmhopctyxijs")  # as capitals
_TO_CYRILLIC = str.maketrans("abekmhopctyx", "авекмнорстух")
# Translators: read, never shown. Pet names that are not the start of the full one, each followed by that.
PET_NAMES = Text(
    "bill william, bob robert, dick richard, jack john, jim james, kate katherine, liz elizabeth, mike michael, tom "
    "thomas"
)


@lru_cache(maxsize=8192)
def _words(name: str) -> tuple[str, ...]:
    signs = unicodedata.normalize("NFKC", name).casefold().replace("i\u0307", "i").replace("ё", "е")
    kept = (
        sign if sign.isalnum() or unicodedata.category(sign)[0] == "M" else " "
        for sign in re.sub("['’ʼ\u0301]", "", signs)
    )
    return tuple(map(_in_one_alphabet, re.findall(r"[^\s\d]+|\d+", "".join(kept))))


def words_of(name: str) -> list[str]:
    """A name's words, less what people type differently: capitals, punctuation, the dots of ё, a look-alike letter."""
    return list(_words(name))


def _in_one_alphabet(word: str) -> str:
    """Such as a Russian word with one Latin a, which nobody can see."""
    cyrillic = len(re.findall("[а-я]", word))
    if not 0 < cyrillic < len(word):
        return word
    return word.translate(_TO_CYRILLIC if 2 * cyrillic >= len(word) else _LOOK_ALIKES)


def plain(name: str) -> str:
    """The same for "Last, First" and "first last"."""
    return " ".join(sorted(words_of(name)))


def tidy(name: str) -> str:
    """On one line, and without the apostrophe that keeps a cell from being a formula.

    Control characters could hide a name, or turn the text around it backwards. Joiners belong to emoji and Persian.
    """
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    shown = (sign for sign in spaced if unicodedata.category(sign) not in ("Cc", "Cf", "Cs") or sign in "\u200c\u200d")
    return re.sub(r"^'(?=[=+@-])", "", " ".join("".join(shown).split()))


def class_key(name: str) -> str:
    """Names that a teacher cannot tell apart are one class: 8A, 8 a, and 8А in Cyrillic."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).translate(_LOOK_ALIKES)


def name_and_mark(key: str) -> tuple[str, str]:
    """A key's name, and what tells it from a namesake's, if anything."""
    found = re.fullmatch(r"(.+) \(([^()]+)\)", key)
    return (found[1], found[2]) if found else (key, "")


def is_short_for(short: str, full: str) -> bool:
    """Such as a name without its patronymic. One word is too little."""
    words = words_of(short)
    return len(words) > 1 and set(words) < set(words_of(full))


def has_the_initials(short: str, full: str) -> bool:
    """Such as "Ivanova A." or "A. S. Ivanova" for Ivanova Anna Sergeyevna. One word at least must be whole."""
    words, rest = words_of(short), words_of(full)
    whole, initials = [word for word in words if word[1:]], [word for word in words if word.isalpha() and not word[1:]]
    if not (whole and initials and len(whole) + len(initials) == len(words) and set(whole) <= set(rest)):
        return False
    return [word[0] for word in rest if word not in whole][: len(initials)] == initials


def alike(name: str, others: Iterable[str]) -> list[str]:
    """Those that may mean the same person, the likeliest first: misspelt, shortened, or in another alphabet."""
    scores = {other: _likeness(name[:MAX_NAME], name_and_mark(other)[0]) for other in others}
    return sorted((other for other, score in scores.items() if score >= _ALIKE), key=lambda other: -scores[other])


def _likeness(one: str, other: str) -> float:
    """Each word of the shorter name against its best match in the longer."""
    if plain(one) and plain(one) == plain(other):
        return 2
    from anyascii import anyascii  # Most pages never need it.

    pets = (pair.split() for words in PET_NAMES for pair in words.split(","))
    meant = {pet: full for pet, full in pets if full in words_of(other)}
    both = [meant.get(word, word) for word in words_of(one)], words_of(other)
    fewer, more = sorted((words_of(anyascii(" ".join(each))) for each in both), key=len)
    numbers = [{word for word in words if word.isdigit()} for words in (fewer, more)]
    if not any(word[1:] for word in fewer) or numbers[0] != numbers[1]:
        return 0
    scores = []
    for word in sorted(fewer, key=len, reverse=True):
        score, best = max((_word_likeness(word, each), each) for each in more)
        more.remove(best)
        scores.append(score)
    return sum(scores) / len(scores)


def _word_likeness(one: str, other: str) -> float:
    is_the_start = one != other and (one.startswith(other) or other.startswith(one))
    return 0.9 if is_the_start else difflib.SequenceMatcher(None, one, other).ratio()


def run_together(name: str) -> set[str]:
    """The ways in which Canvas may write a name."""
    return set(map("".join, permutations(words_of(name)[:MOST_WORDS])))

"""Narrated games of every game and option, kept in git so that a change of rules or wording shows as a diff.

After a change that is meant, write them again and read the diff: python -m tests.playthroughs.write
"""

import re
from functools import cache
from pathlib import Path
from random import Random

import cardgames
from cardgames import IllegalMove, bots
from cardgames.language import LANGUAGES

FOLDER = Path(__file__).parent
SEEDS, LONGEST = range(150), 160


def casual(view, rng):
    return bots.get("random" if rng.random() < 0.3 else "lowest")(view, rng)


def variants(name):
    """The game for two and for four, and then each option changed alone."""
    game = cardgames.game(name)
    yield from (game.with_options(players=players) for players in (2, 4))
    for option in game.options:
        for choice in option.choices:
            if choice.value != game.settings[option.name]:
                yield game.with_options(players=4 if option.unsaid else 3, **{option.name: choice.value})


def played(game, seed):
    return bots.play_out(game.deal(seed), casual, Random(seed), LONGEST)


@cache
def kept_games(name):
    """Those of the file, which spares a test the search."""
    games = {repr(game): game for game in variants(name)}
    kept = re.findall(r"^== (.*), seed (\d+)$", file_of(name, "en").read_text(encoding="utf-8"), re.MULTILINE)
    assert {game for game, _ in kept} == games.keys(), "The options have changed: python -m tests.playthroughs.write"
    return [(int(seed), played(games[game], int(seed))) for game, seed in kept]


def chosen_games(name):
    """A short game of each variant, and more of them until every rule has been seen at work."""
    chosen, seen = [], set()
    for game in variants(name):
        ends = [(seed, played(game, seed)) for seed in SEEDS]
        ends.sort(key=lambda both: (not both[1].over, both[1].move_count))
        for place, (seed, end) in enumerate(ends):
            fired = {rule for step in end.history for rule in step.rules}
            if place == 0 or fired - seen:
                chosen.append((seed, end))
                seen |= fired
    return chosen


def refusals(state):
    held = state.hands[state.turn]
    absent = next(card for card in state.game.pack if card not in held)
    cards = [f"{kind} {card}" for kind in ("play", "transfer", "show") for card in (*held, absent)]
    for move in (*cards, "take", "pass", "draw 99"):
        try:
            state.play(move)
        except IllegalMove as refusal:
            yield move, refusal


def told(seed, end, lang, refused_before):
    """Odd moves are told to an observer who sees all, and even ones to whoever made them."""
    state = end.game.deal(seed)
    yield f"== {end.game!r}, seed {seed}"
    yield " | ".join(hand.words(lang) for hand in state.hands)
    yield f"0. {state.last.words(lang)} ({' '.join(state.last.rules)})"
    for number, move in enumerate(end.history.moves(), 1):
        for tried, refusal in refusals(state):
            if (kind := (tried.split()[0], refusal.rule, len(str(refusal).split()))) not in refused_before:
                refused_before.add(kind)
                yield f"   not {tried}: {refusal.words(lang)}"
        seat, state = state.turn, state.play(move)
        words = state.last.words(lang) if number % 2 else state.view(seat).last.words(lang, you=seat)
        yield f"{number}. {move.words(lang)}: {words} ({' '.join(state.last.rules)})"
    yield ""


def playthrough(games, lang):
    refused_before = set()
    return "\n".join(line for seed, end in games for line in told(seed, end, lang, refused_before))


def file_of(name, lang):
    return FOLDER / lang / f"{name}.txt"


if __name__ == "__main__":
    for name in cardgames.games():
        games = chosen_games(name)
        for lang in LANGUAGES:
            (FOLDER / lang).mkdir(exist_ok=True)
            file_of(name, lang).write_text(playthrough(games, lang), encoding="utf-8")

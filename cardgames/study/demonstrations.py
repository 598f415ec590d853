"""A game for each rule, and the event in it at which that rule is seen to matter."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from cardgames.bots import play_out
from cardgames.catalogue.positions import position
from cardgames.engine.arguments import nearest
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, joined, quoted
from cardgames.records import Record
from cardgames.study.comparison import LONGEST, casual
from cardgames.study.rule_examples import RuleExample


class Demonstration(NamedTuple):
    record: Record
    step: int  # the move at which the rule fires; 0 is the deal
    rule: str
    event: int = 0  # which of that step's events it is
    eyes: int | None = None  # the seat to watch it from; None for open cards
    remark: Text | None = None  # what to look at, and how its game differs from the one that was asked about


def demonstrate(game: Game, rule: str, seeds: Iterable[int] = range(60)) -> Demonstration:
    """Search `seeds` for a deal in which `rule` matters, or failing that, for one in which it is cited at all.

    An option is switched on if the rule needs it, and the number of players changes if it must.
    """
    known = [each.id for each in game.rulebook]
    if (wanted := str(rule).strip().upper()) not in known:
        raise BadInput(_NOT_ITS_RULE, name=game.name, rule=quoted(rule), meant=nearest(wanted, known))
    if wanted == "G4":
        return _endless_game()
    seeds, second_best = list(seeds), None
    for candidate in _games_with(game, wanted):
        for seed in seeds:
            # Each rule has its own deals, so that two rules of one event are not shown by the same cards.
            for seen in _examples(candidate, f"{wanted}/{seed}"):
                if seen.matters(wanted):
                    return _shown(seen, wanted, game)
                if wanted in seen.event.rules:
                    second_best = second_best or seen
    if second_best is None:
        raise BadInput(_NOT_FOUND, rule=wanted)
    return _shown(second_best, wanted, game)


def _games_with(game: Game, rule: str) -> Iterator[Game]:
    needed = "H5" if rule == "D2" and "D5" in game.rules else rule  # D2 holds only where D5 is lifted.
    offered = [
        {option.name: choice.value} for option in game.options for choice in option.choices if choice.rule == needed
    ]
    for players in dict.fromkeys((game.players, 3, 4, 2)):
        with suppress(BadInput):
            yield game.with_options(players=players, **({} if needed in game.rules else offered[0]))


def _examples(game: Game, seed: str) -> Iterator[RuleExample]:
    before, after, rng = None, game.deal(seed), Random(f"moves/{seed}")
    while True:
        for place, event in enumerate(after.last.events):
            yield RuleExample(before, after, place, event)
        if after.over or after.move_count >= LONGEST:
            return
        before, after = after, play_out(after, casual, rng, 1)


def _shown(seen: RuleExample, rule: str, asked: Game) -> Demonstration:
    game, step = seen.after.game, seen.after.move_count
    end = play_out(seen.after, casual, Random(step), LONGEST - step)
    remarks = [pointer] if (pointer := seen.pointer(rule)) else []
    remarks += [_WITH_PLAYERS.filled(n=game.players)] if game.players != asked.players else []
    remarks += [
        _WITH_OPTION.filled(option=option.label, choice=choice.label)
        for option in game.options
        for choice in option.choices
        if choice.value == game.settings[option.name] != asked.settings[option.name]
    ]
    return Demonstration(Record.of(end), step, rule, seen.place, seen.eyes(rule), joined(*remarks) if remarks else None)


def _endless_game() -> Demonstration:
    """G4 never fires in a move, so it is shown by a Road Durak position that comes back again and again."""
    start = position("road", trump="♣", hands=ENDLESS_HANDS)
    record = Record.of(play_out(start, "lowest", max_moves=3 * ENDLESS_PERIOD))
    remark = _ENDLESS.filled(game=start.game.title, n=ENDLESS_PERIOD)
    return Demonstration(record, ENDLESS_PERIOD, "G4", remark=remark)


ENDLESS_HANDS = ("7♠ 8♦", "7♥ 9♥", "6♠ 7♦")
ENDLESS_PERIOD = 12

_NOT_ITS_RULE = Text("{name} has no rule {rule}: the nearest is {meant}.")
_NOT_FOUND = Text("Rule {rule} did not come up in any deal that was tried.")
_WITH_PLAYERS = Text("This is shown with {n:player|players}.")
_WITH_OPTION = Text("An option is set for this: “{option}: {choice}”.")
_ENDLESS = Text(
    "No single move shows this, so we borrow a position of {game} that comes back every {n:move|moves}, for ever."
)

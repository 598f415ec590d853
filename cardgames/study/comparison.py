"""Two games played from one shuffle with the same choices, until a rule parts them."""

from collections.abc import Iterable
from functools import cached_property
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from cardgames.bots.plain import lowest, random_move
from cardgames.cards import ALL_CARDS
from cardgames.catalogue.own_games import changes_of
from cardgames.engine.arguments import seeded
from cardgames.engine.game import Game
from cardgames.engine.moves import IllegalMove, Move
from cardgames.engine.rule import Rule
from cardgames.engine.state import State
from cardgames.engine.view import View
from cardgames.rules.rulebook import RULES

LONGEST = 400  # nobody steps through more moves than these to see one rule


class Parting(NamedTuple):
    """`rule` is None if the players or the packs alone explain it. `rival` is what the other game did in its place."""

    step: int
    rule: str | None
    rival: str | None = None


class Comparison:
    """`sides` holds each game's states, from the deal on. `parting` is None if they never differ."""

    def __init__(self, first: Game, second: Game, seed: int | str = 0) -> None:
        self.games = (first, second)
        self.seed = seed
        # One shuffle of every card there is, so that the cards which two packs share keep their order.
        order = seeded(seed).sample(ALL_CARDS, len(ALL_CARDS))
        self.sides = tuple([game.deal(seed, [card for card in order if card in game.pack])] for game in self.games)
        self.parting: Parting | None = None
        self._note_parting(0, None)
        in_step = True
        for step in range(1, LONGEST + 1):
            playing = [side for side in self.sides if not side[-1].over]
            if not playing:
                break
            moves = [casual(side[-1].view(side[-1].turn), Random(f"{seed}/{step}")) for side in playing]
            refused = None
            if in_step and len(playing) == 2:
                refused = _refusing_rule(playing[1][-1], moves[0]) or _refusing_rule(playing[0][-1], moves[1])
                in_step = refused is None
                moves = [moves[0]] * 2 if in_step else moves
            for side, move in zip(playing, moves, strict=True):
                side.append(side[-1].play(move))
            self._note_parting(step, refused)

    def __len__(self) -> int:
        """The number of steps in the longer game, counting the deal."""
        return max(map(len, self.sides))

    def at(self, step: int) -> list[State]:
        """Both games after `step` moves. One that ended earlier stays at its end."""
        return [side[min(step, len(side) - 1)] for side in self.sides]

    @cached_property
    def differing_rules(self) -> tuple[str, ...]:
        """The rules that hold in one game only, or that an option or a variant sets differently."""
        first, second = self.games
        differing = set(first.rules) ^ set(second.rules)
        reworded = {rule for rule in first.rules if rule in second.rules and len(self.statements(rule)) > 1}
        differing |= {"V1"} if _own_idea(first) != _own_idea(second) else set()
        if "B3" in first.rules and "B3" in second.rules and _longest_bout(first) != _longest_bout(second):
            differing.add("B3")
        for option in first.options:
            if option.name in second.settings:
                # What is usual in one game may be a house rule in the other, so the values decide.
                values = {game.settings[option.name] for game in self.games}
                rules = {rule for game in self.games for rule in _rules_of(game, option.name, values)}
                differing = differing | rules if len(values) > 1 else differing - rules
        return tuple(rule for rule in (*first.readers_rules, *RULES) if rule in differing | reworded)

    def statements(self, rule: str) -> dict[Rule, list[Game]]:
        """How a rule is worded, and in which of the games."""
        found: dict[Rule, list[Game]] = {}
        for game in [game for game in self.games if rule in game.rules] or self.games:
            found.setdefault(game.rule(rule), []).append(game)
        return found

    @property
    def losers_differ(self) -> bool:
        first, second = self.at(len(self))
        return None not in (first.loser, second.loser) and first.loser != second.loser

    def _note_parting(self, step: int, refused: str | None) -> None:
        if self.parting:
            return
        first, second = self.at(step)
        if refused or _cards_and_turn(first) != _cards_and_turn(second):
            self.parting = Parting(step, *self._causes(first, second, refused))

    def _causes(self, first: State, second: State, refused: str | None) -> tuple[str | None, str | None]:
        """The first rule, where the two steps start to differ, that the games do not share; and its rival."""
        differing = [rule for rule in self.differing_rules if rule != "V2"]  # A remark causes nothing.
        packs_differ = set(first.game.pack) != set(second.game.pack)
        if first.game.players != second.game.players:
            return None, None
        if first.move_count == 0 and packs_differ and _has_own_pack(*self.games):
            return "P3", None
        pairs = zip_longest(first.last.events, second.last.events)
        fired = [[rule for event in both if event for rule in event.rules] for both in pairs if both[0] != both[1]]
        for rules in fired[:1] if packs_differ else fired:
            # When the plain rule fires on one side only, the house rule that changes it is the cause.
            amending = [rule for rule in differing if rule in RULES and RULES[rule].changes & set(rules)]
            if causes := [rule for rule in rules if rule in differing] + ([] if packs_differ else amending):
                if "V1" in differing and causes[0] in ("D1", "P2"):
                    return "V1", None
                others = [game for game in self.games if causes[0] not in game.rules]
                return causes[0], next((rule for rule in causes for game in others if rule in game.rules), None)
        if packs_differ:
            return None, None
        if _has_own_pack(*self.games):  # Only the losing card differs, and no event cites it.
            return "P3", None
        return refused or next((rule for rules in fired for rule in rules), "G2"), None


def _rules_of(game: Game, name: str, values: set[object]) -> set[str]:
    """The rules that these values of an option bring into a game."""
    choices = (choice for option in game.options if option.name == name for choice in option.choices)
    return {choice.rule for choice in choices if choice.rule and choice.value in values}


def _longest_bout(game: Game) -> object:
    return getattr(game, "most_attacks", None)


def _has_own_pack(first: Game, second: Game) -> bool:
    return "P3" in first.rules and "P3" in second.rules and first.rule("P3") != second.rule("P3")


def _own_idea(game: Game) -> object:
    return next(filter(callable, changes_of(game).values()), None)


def _cards_and_turn(state: State) -> tuple[object, ...]:
    layout = state.layout
    return layout.hands, state.turn, layout.giver, layout.table, layout.covers, layout.pile, layout.stock


def _refusing_rule(state: State, move: Move) -> str | None:
    try:
        state.play(move)
    except IllegalMove as refusal:
        return refusal.rule
    return None


def where_losers_differ(first: Game, second: Game, seeds: Iterable[int] = range(200)) -> Comparison | None:
    """The shortest of the first few deals that different seats lose in the two games."""
    found = []
    for seed in seeds:
        comparison = Comparison(first, second, seed)
        if comparison.losers_differ:
            found.append(comparison)
        if len(found) == 5:
            break
    return min(found, key=len, default=None)


def casual(view: View, rng: Random) -> Move:
    """Mostly the lowest card, so that games end; sometimes any move, so that every rule comes up."""
    return random_move(view, rng) if rng.random() < 1 / 3 else lowest(view, rng)

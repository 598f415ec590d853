"""The one interface that every game has."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property, partial
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple, Self

from cardgames.cards import Card, Cards, Hand, cards, in_order
from cardgames.engine.arguments import expect, nearest, seeded, unwrapped
from cardgames.engine.layout import Layout
from cardgames.engine.moves import IllegalMove, Move
from cardgames.engine.options import Choice, Option
from cardgames.engine.places import ADDING, DEFENDING, DRAWING, FAN_SEED_BITS, LEADING, LEADING_MORE, TAKING, Phase
from cardgames.engine.rule import Rule
from cardgames.engine.state import Deal, State
from cardgames.language import BadInput, Text, quoted

# In each phase, the kinds of move that there can be, and the game's method that carries out each.
MOVE_METHODS = {
    DRAWING: {"draw": "draw"},
    LEADING: {"play": "lead"},
    LEADING_MORE: {"play": "lead_more", "pass": "say_pass"},
    DEFENDING: {"play": "beat", "transfer": "transfer", "show": "show", "take": "take"},
    ADDING: {"play": "add", "pass": "say_pass"},
    TAKING: {"play": "add", "pass": "say_pass"},
}


class Lore(NamedTuple):
    """What people call a game and its loser. None of it changes how the game is played."""

    title: Text
    summary: Text
    aliases: tuple[str, ...] = ()
    loser: Text | None = None
    headscarf: bool = False


@dataclass(frozen=True, repr=False)
class Game(ABC):
    """A game with its players and options chosen. Its rules fill in the abstract methods and those of its moves."""

    name: str
    _: KW_ONLY
    players: int = 2
    lore: Lore | None = field(default=None, compare=False)

    book: ClassVar[Mapping[str, Rule]]  # the rules of all games, in order
    readers_rules: ClassVar[tuple[str, ...]] = ()  # the ids that a variant may add
    switches: ClassVar[tuple[str, ...]] = ()  # options of any game that ask for nothing when they are False
    own_rules: ClassVar[str]  # the ids of the rules that hold whatever the options, with spaces between them
    offers: ClassVar[tuple[Option, ...]] = ()
    basic_rule: ClassVar[str]  # what a move breaks when it is no move of this game at all

    def __post_init__(self) -> None:
        self.declare(name=str(self.name), players=unwrapped(self.players))
        self.declare(**{option.name: option.checked(getattr(self, option.name)) for option in self.options})
        if self.lore is not None:
            expect("lore", self.lore, Lore, _A_LORE)
        self.check_declaration()
        if type(self.players) is not int or not 2 <= self.players <= self.most_players:
            said = _PLAYERS if self.most_players > 2 else _ONLY_TWO
            raise BadInput(said, name=self.name, most=self.most_players, players=quoted(self.players))

    def check_declaration(self) -> None:  # noqa: B027 (most games have nothing to add)
        """Called once the options are known to be good, and before the players are counted."""

    def declare(self, **values: object) -> None:
        """For `__post_init__` alone: put fields into the one form in which they are compared and saved."""
        for name, value in values.items():
            object.__setattr__(self, name, value)

    @abstractmethod
    def make_pack(self) -> Iterable[Card]:
        """The cards that are shuffled, in order."""

    @property
    @abstractmethod
    def most_players(self) -> int: ...

    @abstractmethod
    def set_out(self, layout: Layout) -> None:
        """Deal from the stock, which holds the whole pack, and give somebody the turn."""

    @abstractmethod
    def moves(self, layout: Layout) -> tuple[Move, ...]:
        """The legal moves, in the order of `listing_order`."""

    @abstractmethod
    def refusal(self, layout: Layout, move: Move) -> IllegalMove:
        """Why a move is not among the legal ones."""

    def fan(self, layout: Layout) -> Cards:
        """While drawing: the cards on offer, in the order that `draw` counts them."""
        return ()

    def apply(self, layout: Layout, move: Move) -> None:
        """Carry out a legal move: its method gets the layout, and the move's card or place if it has one."""
        method = self._methods[layout.phase][move.kind]
        if (card := move.card) is not None:
            method(self, layout, card)
        elif (place := move.place) is not None:
            method(self, layout, place)
        else:
            method(self, layout)

    @cached_property
    def _methods(self) -> dict[Phase, dict[str, Callable[..., None]]]:
        return {
            phase: {kind: getattr(type(self), name) for kind, name in names.items() if hasattr(self, name)}
            for phase, names in MOVE_METHODS.items()
        }

    @cached_property
    def pack(self) -> Hand:
        return Hand(self.make_pack())

    @property
    def options(self) -> tuple[Option, ...]:
        return self.offers

    @property
    def declared_rules(self) -> tuple[str | None, ...]:
        """The ids of the rules that this game's declaration brings in."""
        return ()

    @property
    def replaced_rules(self) -> tuple[str, ...]:
        """The ids of the rules that this game's declaration takes away."""
        return ()

    @property
    def stated_settings(self) -> dict[str, Any]:
        """The settings that do not go without saying."""
        return {each.name: value for each in self.options if (value := getattr(self, each.name)) not in each.unsaid}

    @property
    def settings(self) -> dict[str, Any]:
        """The value of each option."""
        return {option.name: getattr(self, option.name) for option in self.options}

    @property
    def title(self) -> Text:
        return self.lore.title if self.lore else Text.verbatim(self.name)

    @property
    def aim(self) -> Text:
        """What a newcomer must know first."""
        return _AIM

    @property
    def two_can_circle(self) -> bool:
        """Whether a position can come back when two players are left."""
        return True

    def next_dealer(self, loser: int | None) -> int:
        """The seat that deals the next game of an evening. The dealer sits last, and the deal passes to the left."""
        return 0

    @cached_property
    def rules(self) -> tuple[str, ...]:
        """The ids of the rules in force, with the options as they are set."""
        return self._own_rules_and([each.rule for each in self._chosen])

    @property
    def rulebook(self) -> tuple[Rule, ...]:
        """The rules in force, and those that an option could bring in."""
        offered = [choice.rule for option in self.options for choice in option.choices]
        return tuple(map(self.rule, self._own_rules_and(offered)))

    def rule(self, rule_id: str) -> Rule:
        """A rule in the words that are true of this game."""
        wanted = str(rule_id)
        if wanted not in self.book and wanted not in self.own_words:
            raise BadInput(_NO_SUCH_RULE, rule=quoted(rule_id), meant=nearest(wanted, self.rules))
        return self.own_words.get(wanted) or self.book[wanted]

    @cached_property
    def own_words(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in self.reworded()}

    def reworded(self) -> Iterable[Rule]:
        """The rules that this game states differently from the book."""
        return ()

    def _own_rules_and(self, more: list[str | None]) -> tuple[str, ...]:
        wanted = {"G1", "G2", "G3", "G4", *self.own_rules.split(), *self.declared_rules, *more}
        wanted -= set(self.replaced_rules)
        return tuple(each for each in (*self.readers_rules, *self.book) if each in wanted)

    def amended(self, ids: str) -> str:
        """These rules as this game has them, for an event to cite: with the house rules that bear on each."""
        found = self._amended.get(ids)
        if found is None:
            found = self._amended[ids] = " ".join(each for rule in ids.split() for each in self.cited_for(rule))
        return found

    @cached_property
    def _amended(self) -> dict[str, str]:
        return {}

    def cited_for(self, rule: str) -> list[str]:
        declared = [self.book[each] for each in self.declared_rules if each and each in self.book]
        others = [*declared, *(each.brings for each in self._chosen if each.brings)]
        instead = [each.id for each in others if rule in each.replaces.split()]
        return (instead or [rule]) + [each.id for each in others if rule in each.amends.split()]

    @property
    def _chosen(self) -> list[Choice]:
        return [each for option in self.options for each in option.choices if each.value == getattr(self, option.name)]

    def with_options(self, /, **options: Any) -> Self:
        """The same game with other players or options."""
        known = ["players", *self.settings]
        for name, value in options.items():
            if name not in known and not (unwrapped(value) is False and name in self.switches):
                raise BadInput(_OPTION, game=self.name, name=quoted(name), meant=nearest(name, known))
        return replace(self, **{name: options[name] for name in known if name in options}) if options else self

    def deal(self, seed: int | str | None = None, deck: str | Iterable[Card | str] | None = None) -> State:
        """Start a game: from a shuffle that `seed` repeats, or from `deck`, top card first."""
        if deck is None:
            return self.begin(self.shuffled(seed))
        given = self.checked_deck(deck)
        if seed is None:
            return self.begin(
                Deal(given, int.from_bytes(sha256(str(Hand(given)).encode()).digest()[: FAN_SEED_BITS // 8]))
            )
        return self.begin(Deal(given, seeded(seed).getrandbits(FAN_SEED_BITS)))

    def shuffled(self, seed: int | str | None) -> Deal:
        rng = seeded(seed)
        fan_seed = rng.getrandbits(FAN_SEED_BITS)
        # Sorting by random keys is a fair shuffle, and three times as quick as rng.shuffle.
        return Deal(tuple(sorted(self.pack, key=partial(next, iter(rng.random, None)))), fan_seed)

    def laid_out(self, deal: Deal, watched: bool = True) -> Layout:
        layout = Layout([()] * self.players, stock=deal.deck, fan_seed=deal.fan_seed, watched=watched)
        self.set_out(layout)
        return layout

    def begin(self, deal: Deal) -> State:
        return State.first(self, deal, self.laid_out(deal))

    def checked_deck(self, deck: str | Iterable[Card | str]) -> Cards:
        given = tuple(cards(deck))
        if missing := self.cards_left_over(given):
            raise BadInput(_MISSING, name=self.name, size=len(self.pack), cards=Hand(missing))
        return given

    def cards_left_over(self, used: Iterable[Card]) -> Cards:
        """The rest of the pack. Refuses cards that are not in it, or that come twice."""
        counts = Counter(used)
        if foreign := in_order(counts.keys() - self._card_set):
            raise BadInput(_FOREIGN, name=self.name, cards=Hand(foreign))
        if repeated := in_order(card for card in counts if counts[card] > 1):
            raise BadInput(_REPEATED, cards=Hand(repeated))
        return in_order(self._card_set - counts.keys())

    @cached_property
    def _card_set(self) -> frozenset[Card]:
        return frozenset(self.pack)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the declaration alone, without the tables that were worked out from it."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __repr__(self) -> str:
        settings = "".join(f", {name}={value!r}" for name, value in self.stated_settings.items())
        return f"game({self.name!r}, players={self.players}{settings})"


_A_LORE = Text("the `lore` of another game")
_PLAYERS = Text("With these options {name} takes 2 to {most} players, not {players}.")
_ONLY_TWO = Text("With these options {name} takes only 2 players, not {players}.")
_OPTION = Text("{game} has no option {name}: the nearest that it has is {meant}.")
_MISSING = Text("The deck lacks {cards}: {name} is dealt from {size:card|cards}.")
_FOREIGN = Text("The pack of {name} does not hold {cards}.")
_REPEATED = Text("A pack holds each card once, but {cards} is repeated.")
_NO_SUCH_RULE = Text("There is no rule {rule}: the nearest is {meant}.")
_AIM = Text("Get rid of your cards: the last one holding any loses.")

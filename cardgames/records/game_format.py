"""A game as JSON. A reader's own carries its whole declaration, so that it opens anywhere."""

from typing import Any

from cardgames import catalogue
from cardgames.cards import PACK_SIZES, SUITS, Hand, cards, in_order, pack
from cardgames.catalogue.own_games import base_of, changes_of, declare
from cardgames.declarations.own_beating import BeatList
from cardgames.engine.game import Game
from cardgames.engine.mates import PairList
from cardgames.language import BadInput
from cardgames.records.fields import DAMAGED, field, texts
from cardgames.rules.pairing import Pairing


def version_for(game: Game) -> int:
    """The oldest format that can hold a game, so that older copies of the package open whatever they can play."""
    has_later_option = any(option.unsaid and option.name in game.stated_settings for option in game.options)
    return 2 if has_later_option or _needs_variant(game) else 1


def _needs_variant(game: Game) -> bool:
    is_own = game.lore is None and base_of(game) is not None
    return is_own and not (type(game) is Pairing and game.says is None)


def describe_game(game: Game) -> dict[str, Any]:
    data: dict[str, Any] = {"name": game.name, "players": game.players, "options": game.stated_settings}
    base = base_of(game) if game.lore is None else None
    if base and isinstance(game, Pairing):
        data["declaration"] = _declaration(game)
    if base and _needs_variant(game):
        changes = {} if isinstance(game, Pairing) else changes_of(game)
        if beats := changes.pop("beats", None):
            changes["beats"] = _beating(beats)
        data["variant"] = {"base": base.name, "says": getattr(game, "says", None), **changes}
    return data


def read_game(data: dict[str, Any]) -> Game:
    game = _read_as_declared(data)
    # In both versions of the format, taking is free unless the record says otherwise.
    is_unsaid = "must_beat" in game.settings and "must_beat" not in field(data, "options", dict, {})
    return game.with_options(must_beat=False) if is_unsaid else game


def _read_as_declared(data: dict[str, Any]) -> Game:
    name, options = field(data, "name", str), field(data, "options", dict, {})
    options = options | {"players": field(data, "players", int)}
    own = field(data, "variant", dict, None)
    if own is None:
        return _read_pairing(name, data, options) if "declaration" in data else catalogue.game(name, **options)
    base, says = catalogue.game(field(own, "base", str)), field(own, "says", str, None)
    if isinstance(base, Pairing):
        return _read_pairing(name, data, options, type(base), says)
    changes = {key: field(own, key, int) for key in own.keys() - {"base", "says", "beats"}}
    beats = {"beats": _read_beating(field(own, "beats", dict))} if "beats" in own else {}
    return declare(base, name, options | changes | beats | {"says": says})


def _declaration(game: Pairing) -> dict[str, Any]:
    own: dict[str, Any] = {"without": list(map(str, game.without)), "odd": game.odd and str(game.odd)}
    own |= {"joker": game.joker, "aside": game.aside, "usual_deck": game.usual_deck}
    if isinstance(game.pairs, PairList):
        own["pairs"] = [str(Hand(pair)) for pair in sorted(map(in_order, game.pairs.pairs))]
    return own


def _read_pairing(
    name: str, data: dict[str, Any], options: dict[str, Any], kind: type[Pairing] = Pairing, says: str | None = None
) -> Game:
    own = field(data, "declaration", dict)
    listed = PairList(frozenset(frozenset(cards(pair)) for pair in texts(own, "pairs"))) if "pairs" in own else "rank"
    declared = kind(
        name,
        players=2,
        says=says,
        deck=options.get("deck", 36),
        usual_deck=field(own, "usual_deck", int),
        without=texts(own, "without"),
        odd=field(own, "odd", str, None),
        joker=field(own, "joker", bool),
        aside=field(own, "aside", bool),
        pairs=listed,
        keep_club_queen=options.get("keep_club_queen"),
    )
    return declared.with_options(**options)


def _beating(beats: BeatList) -> dict[str, dict[str, str]]:
    table: dict[str, dict[str, str]] = {trump: {} for trump in SUITS}
    for trump, target, beaters in beats.rows:
        table[trump][str(target)] = Hand(beaters).words()
    return table


def _read_beating(table: dict[str, Any]) -> BeatList:
    deck = len(field(table, SUITS[0], dict))
    if deck not in PACK_SIZES:
        raise BadInput(DAMAGED, name="beats")
    rows = (
        (trump, target, in_order(set(cards(field(field(table, trump, dict), str(target), str)))))
        for trump in SUITS
        for target in pack(deck)
    )
    return BeatList(deck, tuple(rows))

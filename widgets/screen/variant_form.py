"""A form for making a variant without Python: everything but the functions."""

import re
from typing import Any

from cardgames.cards import Hand, card, cards, plain
from cardgames.catalogue.own_games import LONGEST_NAME, changes_of
from cardgames.declarations.book_game import LONGEST_SAYING
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, quoted
from cardgames.study.variants import variant
from widgets.screen.markup import Action, Node, tag

LABELS = {
    "hand": Text("Cards in a hand"),
    "most_attacks": Text("Most attacking cards"),
    "without": Text("Cards taken out"),
    "odd": Text("The losing card"),
    "joker": Text("Add a joker"),
    "aside": Text("Set a card aside unseen"),
}
_NUMBERS, _TICKS = ("hand", "most_attacks"), ("joker", "aside")


def variant_form(game: Game, lang: str, submit: Text, send: Action) -> Node:
    """Starts from `game`, with its options as they are chosen. The action gets `value`, for `made_from`."""
    is_own = game.lore is None
    fields = [_field(_NAME(lang), name="name", value=game.name if is_own else "", maxlength=LONGEST_NAME)]
    for key, value in _offered(game).items():
        label = LABELS[key](lang)
        if key in _TICKS:
            fields.append(tag("label.cg-tick", tag("input", type="checkbox", name=key, checked=value), label))
        elif key in _NUMBERS:
            fields.append(_field(label, name=key, value=str(value), inputmode="numeric"))
        else:
            fields.append(_field(label, name=key, value=_typed(value, lang), spellcheck="false"))
    says = _field(_SAYS(lang), name="says", value=getattr(game, "says", None) or "", maxlength=LONGEST_SAYING)
    return tag(
        "form.cg-stack.cg-variant",
        tag("p.cg-faint", _STARTS_FROM(lang, game=game.title)),
        tag("div.cg-row", *fields),
        says,
        "without" in _offered(game) and tag("p.cg-faint", _HOW_TO_TYPE(lang)),
        tag("div.cg-row", tag("button.cg-button.cg-main", submit(lang))),
        send=send,
        key=f"variant of {game.name}",  # A new key starts the form afresh.
    )


def made_from(game: Game, typed: dict[str, str]) -> Game:
    changes: dict[str, Any] = {}
    for key, was in _offered(game).items():
        text = str(typed.get(key, "")).strip()
        if key in _TICKS:
            changes[key] = key in typed
        elif key in _NUMBERS or plain(text) != plain(_typed(was, "en")):
            try:
                changes[key] = _read(key, text)
            except BadInput as mistake:
                raise BadInput(_IN_FIELD, field=LABELS[key], why=mistake.text) from None
    return variant(game, typed.get("name", ""), says=typed.get("says", ""), **changes)


def _read(key: str, text: str) -> object:
    if key not in _NUMBERS:
        return cards(text) if key == "without" else text and card(text)
    if not re.fullmatch(r"\d{1,6}", plain(text)) or int(plain(text)) < 1:
        raise BadInput(_NOT_A_COUNT, value=quoted(text))
    return int(plain(text))


def _offered(game: Game) -> dict[str, Any]:
    return {key: value for key, value in changes_of(game).items() if key in LABELS}


def _typed(value: Any, lang: str) -> str:
    return Hand(value if isinstance(value, tuple) else [value] if value else []).words(lang)


def _field(label: str, **attributes: object) -> Node:
    return tag("label.cg-field", tag("span", label), tag("input", autocomplete="off", **attributes))


MAKE_A_VARIANT = Text("Make your own variant")
_STARTS_FROM = Text("It starts from {game}, with the options chosen above.")
_IN_FIELD = Text("“{field}”: {why}")
_NOT_A_COUNT = Text("Type a whole number, 1 or more, not {value}.")
_NAME = Text("Its name")
_SAYS = Text("Your rule in your own words (optional)")
_HOW_TO_TYPE = Text("Type cards like Q♠ or QS, with S, H, D and C for the suits.")

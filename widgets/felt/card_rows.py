"""Cards on the felt: in hands, in the fan on offer, on the table and in heaps."""

from collections.abc import Sequence
from itertools import groupby

from cardgames.cards import Card
from cardgames.engine.events import AsideShown, Place
from cardgames.engine.moves import PLAY, Move
from cardgames.engine.narration import SUIT_NAMES
from cardgames.language import Text, percent
from widgets.felt import captions as words
from widgets.felt.scene import Scene
from widgets.screen import art
from widgets.screen.markup import Child, Node, tag

# What the page calls the layout's heaps, where that differs.
_PLACES_ON_PAGE = {"table": "centre", "covers": "centre", "laid": "pairs"}


def lying(card: Card, lang: str, style: str = "", label: Text | None = None, **attributes: object) -> Node:
    """A face-up card that is only to be looked at."""
    name = words.spoken(card, lang)
    return tag(
        f"span.cg-card{style}",
        art.card(card, lang),
        role="img",
        aria_label=label(lang, card=name) if label else name,
        key=card.order,
        **attributes,
    )


def row(cards: Sequence[Node]) -> Node:
    return tag("div.cg-hand", *cards, style=f"--cards:{len(cards)}")


def move_button(scene: Scene, move: Move, selector: str, content: Child, label: str, **attributes: object) -> Node:
    mark = None
    if move in scene.losers:
        loser = scene.losers[move]
        mark, said = words.DRAWS if loser is None else words.IS_LOST if loser == scene.view.turn else words.WINS
        label = said(scene.lang, label=label)
    elif move in scene.hints:
        mark = percent(scene.hints[move], scene.lang, 0)
        label = words.CHANCE(scene.lang, label=label, chance=mark)
    return tag(
        f"button.{selector}" + ".cg-advised" * (move in scene.advised),
        content,
        mark and tag("span.cg-hint", mark),
        type="button",
        aria_label=label,
        data_move=str(move),
        send=scene.click(move),
        **attributes,
    )


def hand(scene: Scene, seat: int) -> Node:
    """A face-up hand. Its cards are buttons when they are to be played, or with open cards to be drawn."""
    view, lang = scene.view, scene.lang
    fresh = {card for each in scene.journeys if each.end == seat for card in each.cards}
    drawn = []
    for card in scene.hands[seat]:
        style = ".cg-marked" if card in scene.marked else ".cg-fresh" if card in fresh else ""
        if scene.moves and scene.open_state and seat == view.source:
            move = scene.moves[scene.open_state.fan.index(card)]
            label = words.DRAW_CARD(lang, card=words.spoken(card, lang))
            drawn.append(
                move_button(scene, move, "cg-card", art.card(card, lang), label, key=card.order, data_card=card.order)
            )
        elif scene.moves and seat == view.turn and view.source is None:
            drawn.append(_card_to_play(scene, card, style))
        elif scene.on_stray:
            face, click = art.card(card, lang), {"type": "button", "send": scene.on_stray(card), "key": card.order}
            drawn.append(
                tag("button.cg-card", face, aria_label=words.spoken(card, lang), data_card=card.order, **click)
            )
        else:
            drawn.append(lying(card, lang, style, data_card=card.order))
    return row(drawn)


def _card_to_play(scene: Scene, card: Card, style: str) -> Node:
    lang, face, name = scene.lang, art.card(card, scene.lang), words.spoken(card, scene.lang)
    moves = [move for move in scene.moves if move.card is card]
    same = {"key": card.order, "data_card": card.order}
    if len(moves) == 1:
        label = words.MOVE_CARD[moves[0].kind](lang, card=name)
        return move_button(scene, moves[0], f"cg-card{style}", face, label, **same)
    if moves:
        label = _question(moves)(lang, card=name)
        return tag(f"button.cg-card{style}", face, type="button", aria_label=label, data_asks=str(card.order), **same)
    # The click is reported all the same, so that the rules can say why not.
    label, send = words.BARRED(lang, card=name), scene.click(PLAY[card])
    return tag(f"button.cg-card.cg-barred{style}", face, type="button", aria_label=label, send=send, **same)


def _question(moves: list[Move]) -> Text:
    return words.WHAT_WITH if any(move.kind == "show" for move in moves) else words.WHICH


def questions(scene: Scene) -> list[Node]:
    """A choice for each card that can be played in more than one way."""
    found = []
    for card in dict.fromkeys(move.card for move in scene.moves):
        moves = [move for move in scene.moves if move.card is card]
        if card and len(moves) > 1:
            labels = [words.MEANINGS[move.kind](scene.lang) for move in moves]
            answers = [move_button(scene, m, "cg-button", label, label) for m, label in zip(moves, labels, strict=True)]
            question = _question(moves)(scene.lang, card=card)
            attributes = {"role": "group", "aria_label": question, "data_question": str(card.order), "key": card.order}
            found.append(tag("div.cg-question", tag("span", question), *answers, **attributes))
    return found


def small_fan(count: int) -> Node:
    """An opponent's cards, from behind. Past a dozen, the number beside them says the rest."""
    shown = min(count, 12)
    spread = min(9, 56 / max(shown, 1))
    turns = [(place - (shown - 1) / 2) * spread for place in range(shown)]
    return tag("div.cg-fan", *(tag("span", art.card(None), style=f"--turn:{turn:.0f}") for turn in turns))


def fan_on_offer(scene: Scene) -> Node:
    if not scene.moves:
        backs = [tag("span.cg-card", art.card(None))] * scene.view.counts[scene.view.source or 0]
        return tag("div.cg-offered", row(backs), key="offered")
    labels = [words.FAN_CARD(scene.lang, place=place + 1, n=len(scene.moves)) for place in range(len(scene.moves))]
    pairs = zip(scene.moves, labels, strict=True)
    return row([move_button(scene, move, "cg-card", art.card(None), label) for move, label in pairs])


def table(scene: Scene) -> list[Node]:
    """The open cards, each under the card that beat it."""
    view, source = scene.view, f"seat-{scene.steps[0].seat}"
    attacks = []
    for place, card in enumerate(view.table):
        style, label = (".cg-target", words.TO_BEAT) if card is view.target else ("", None)
        style += ".cg-marked" * (card in scene.marked)
        both = [lying(card, scene.lang, style, label, data_card=card.order, data_from=source)]
        for cover in view.covers[place : place + 1]:
            both.append(
                lying(
                    cover,
                    scene.lang,
                    ".cg-cover" + ".cg-marked" * (cover in scene.marked),
                    words.COVERS,
                    data_card=cover.order,
                    data_from=source,
                )
            )
        attacks.append(tag("div.cg-attack", *both, key=card.order))
    return attacks


def turning_over(scene: Scene) -> Node:
    cards = [lying(card, scene.lang, ".cg-marked", data_card=card.order) for card in scene.turning_over]
    return tag("div.cg-turning", row(cards), key="turning")


def _face_down() -> Node:
    return tag("span.cg-card.cg-thick", art.card(None))


def _heap(place: str, caption: str, top: Node | None = None) -> Node:
    return tag("div.cg-heap", top or _face_down(), tag("span", caption), key=place, data_place=place)


def heaps(scene: Scene) -> Node:
    """The trump and the face-down cards."""
    view, lang = scene.view, scene.lang
    found = []
    if view.trump_card and view.stock_size:
        under = lying(
            view.trump_card, lang, ".cg-trump" + ".cg-marked" * (view.trump_card in scene.marked), words.OPEN_TRUMP
        )
        caption = f"{words.TRUMP(lang, sign=view.trump)} · {words.STOCK(lang, n=view.stock_size)}"
        found.append(_heap("stock", caption, tag("div.cg-stock", under, view.stock_size > 1 and _face_down())))
    elif view.trump:
        style = ".cg-red" if view.trump in "♥♦" else ""
        label = words.TRUMPS_ARE(lang, suit=SUIT_NAMES[view.trump])
        sign = tag(f"span.cg-suit{style}", view.trump + "\ufe0e", role="img", aria_label=label)
        found.append(_heap("stock", words.TRUMP(lang, sign=view.trump), sign))
    for place, text, size in (
        ("stock", words.STOCK, 0 if view.trump else view.stock_size),
        ("pile", words.PILE, len(view.pile)),
        ("discard", words.DISCARD, len(view.discard)),
        ("pairs", words.PAIRS, view.laid_size // 2),
    ):
        if size:
            found.append(_heap(place, text(lang, n=size)))
    if view.aside_size:
        told = [event.cards for event in scene.happened if isinstance(event, AsideShown)]
        known = scene.open_state.layout.aside if scene.open_state else sum(told, ())
        found.append(_heap("aside", words.ASIDE(lang), lying(known[0], lang) if known else None))
    touched = {_on_page(place) for each in scene.journeys for place in (each.start, each.end)} if scene.event else ()
    for heap in found:
        heap[1]["class"] += " cg-touched" * (heap[1]["data-place"] in touched)
    return tag("div.cg-heaps", *found)


def _on_page(place: Place) -> str:
    return f"seat-{place}" if isinstance(place, int) else _PLACES_ON_PAGE.get(place, place)


def flights(scene: Scene) -> list[Node]:
    """Card backs that fly across the felt once, in the order of the last move's events. A played card flies itself."""
    ways = [(_on_page(each.start), _on_page(each.end)) for each in scene.journeys]
    flown = [way for way, _ in groupby(ways) if way[1] != "centre" and not scene.turning_over][:3]
    step = f"{len(scene.view.history)} {scene.events_done}"
    return [
        tag("span.cg-flight", art.card(None), key=f"{step} {wait}", data_from=start, data_to=end, data_wait=wait)
        for wait, (start, end) in enumerate(flown)
    ]

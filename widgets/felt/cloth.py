"""The green table: the seats, the middle, whose turn it is, and what just happened."""

from cardgames.cards import Hand
from cardgames.engine.events import Lost
from cardgames.engine.moves import PASS, TAKE
from cardgames.engine.places import ADDING, LEADING_MORE
from widgets.felt import captions as words
from widgets.felt import card_rows
from widgets.felt.scene import Scene
from widgets.screen import art
from widgets.screen.markup import Node, tag


def felt(scene: Scene) -> Node:
    view, players = scene.view, len(scene.view.counts)
    if scene.open_state or view.seat is None:
        near, others = None, list(range(players))
    else:
        # Play goes to the left, so the next seat is drawn leftmost.
        near, others = view.seat, [(view.seat + step) % players for step in range(1, players)]
    banner = words.OPEN_CARDS(scene.lang) if scene.open_state and not scene.is_diagram else scene.banner
    styles = ".cg-open" * bool(scene.open_state) + ".cg-diagram" * scene.is_diagram
    cloth = tag(
        f"div.cg-felt{styles}",
        scene.shows_aim and _aim(scene),
        banner and tag("p.cg-banner", banner, key="banner"),
        tag("div.cg-others", *(_seat(scene, seat) for seat in others), key="others"),
        tag("div.cg-middle", card_rows.heaps(scene), _centre(scene), key="middle"),
        (not scene.is_diagram or bool(scene.moves or scene.buttons or scene.prompt)) and _prompt(scene),
        near is not None and _seat(scene, near),
        tag("div", *card_rows.questions(scene), key="questions"),
        not scene.is_diagram and _story(scene),
        *card_rows.flights(scene),
        role="group",
        aria_label=words.TABLE(scene.lang),
        tabindex="0",
        data_state="over" if view.over else "turn" if scene.moves else "waiting",
        data_step=str(len(view.history) - 1),
    )
    return tag("div.cg-table", cloth, key="felt")


def _aim(scene: Scene) -> Node:
    game, lang = scene.view.game, scene.lang
    says = getattr(game, "says", None)
    return tag("p.cg-aim", game.aim(lang), says and f" {words.READER_SAYS(lang, says=says)}", key="aim")


def _role(scene: Scene, seat: int) -> str | None:
    view = scene.view
    if scene.is_partway:
        return None
    if view.source is not None:
        return {view.source: "offers", view.turn: "draws"}.get(seat)
    return {view.attacker: "attacks", view.defender: "takes" if view.taking else "defends"}.get(seat)


def _seat(scene: Scene, seat: int) -> Node:
    view, lang, name = scene.view, scene.lang, scene.person(seat).subject
    count, role = view.counts[seat], _role(scene, seat)
    is_out = seat in view.gone and not role
    label = tag(
        "span",
        tag("b", name),
        tag("small", words.OUT(lang) if is_out else words.CARDS(lang, n=count)),
        tag("small.cg-role", role and words.ROLES[role](lang, who=scene.person(seat))),
        seat == scene.wearer and tag("span.cg-unseen", words.HEADSCARF(lang)),
    )
    is_acting = seat == getattr(scene.event, "who", None) if scene.is_partway else seat == view.turn
    styles = {".cg-spread": seat in scene.hands, ".cg-to-move": is_acting, ".cg-out": is_out}
    return tag(
        "div.cg-seat" + "".join(style for style, applies in styles.items() if applies),
        tag("div.cg-who", art.avatar(seat in scene.bots, seat == scene.wearer), label),
        card_rows.hand(scene, seat) if seat in scene.hands else card_rows.small_fan(count),
        role="group",
        aria_label=name,
        key=f"seat {seat}",
        data_place=f"seat-{seat}",
        data_reveal=scene.news if seat == view.turn else None,
    )


def _centre(scene: Scene) -> Node:
    if scene.view.over:
        content = [_ending(scene)]
    elif scene.turning_over:
        content = [card_rows.turning_over(scene)]
    elif scene.view.source is not None and not scene.open_state:
        content = [card_rows.fan_on_offer(scene)]
    else:
        content = card_rows.table(scene)
    return tag("div.cg-centre", *content, data_place="centre")


def _ending(scene: Scene) -> Node:
    loser, lore, lang = scene.view.loser, scene.view.game.lore, scene.lang
    if loser is None:
        return tag("div.cg-ending", tag("p", words.DRAW(lang)), key="ending")
    title = lore.loser if lore and scene.titles else None
    text = words.GETS_HEADSCARF if scene.wearer == loser else words.IS_CALLED if title else words.LOSES
    shown = Hand(card for event in scene.steps[0].events if isinstance(event, Lost) for card in event.cards)
    return tag(
        "div.cg-ending",
        art.avatar(loser in scene.bots, loser == scene.wearer),
        *(card_rows.lying(card, lang) for card in shown),
        tag("p", text(lang, who=scene.person(loser), title=title)),
        key="ending",
    )


def _situation(scene: Scene) -> str:
    """Which prompt fits the moves on offer."""
    kinds = {move.kind for move in scene.moves}
    for kind in ("draw", "transfer", "show"):
        if kind in kinds:
            return kind
    if scene.view.target:
        return "take" if "play" not in kinds else "beat or take" if "take" in kinds else "beat"
    if scene.view.phase is LEADING_MORE:
        return "go on" if "pass" not in kinds else "add to lead" if "play" in kinds else "whole lead"
    if "pass" in kinds:
        return "pass" if "play" not in kinds else "add to beaten" if scene.view.phase is ADDING else "add"
    return "lead"


def whose_turn(scene: Scene) -> str:
    view, lang = scene.view, scene.lang
    if scene.is_partway:
        return ""
    if view.turn is None:
        return words.OVER(lang)
    who = scene.person(view.turn)
    if not scene.moves:
        return words.TO_MOVE(lang, who=who)
    other = None if view.source is None else scene.person(view.source)
    return words.PROMPTS[_situation(scene)](
        lang, who=words.YOUR_TURN if who.is_you else who, other=other, card=view.target
    )


def _prompt(scene: Scene) -> Node:
    texts = {TAKE: words.TAKE, PASS: words.BEATEN if scene.view.phase is ADDING else words.PASS}
    labels = {move: text(scene.lang) for move, text in texts.items() if move in scene.moves}
    return tag(
        "div.cg-prompt",
        tag("p", scene.prompt or whose_turn(scene), scene.key and tag("small.cg-key", scene.key), aria_live="polite"),
        *(
            card_rows.move_button(scene, move, "cg-button", label, label, key=move.kind)
            for move, label in labels.items()
        ),
        *scene.buttons,
        key="prompt",
        data_reveal=scene.news,
    )


def _story(scene: Scene) -> Node:
    if scene.events_done is not None:
        return tag("div.cg-story", tag("p", scene.tell_event(), role="status"), key="story")
    latest, *earlier = scene.steps
    # The number makes a screen reader speak again when the same thing happens twice running.
    number = len(scene.view.history) - 1
    return tag(
        "div.cg-story",
        tag("p", f"{number}. " if number else None, scene.tell(latest), role="status"),
        *(tag("p.cg-earlier", scene.tell(step)) for step in earlier if step.move),
        key="story",
    )

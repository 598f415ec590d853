"""A pupil's phone. It is drawn from the view of their own seat, so no other hand can reach it."""

from collections.abc import Sequence
from typing import Any

from cardgames.classroom import activities, attendance, dealer, games, homework, people, playing, seating
from cardgames.classroom.seating import Variant
from cardgames.classroom.store import Row, Store
from cardgames.engine.game import Game
from cardgames.engine.moves import PASS
from cardgames.language import Text
from widgets.classroom import words
from widgets.classroom.kinds import Views
from widgets.classroom.page import ClassPage, act
from widgets.classroom.titles import dotted, game_title, seats_explained
from widgets.classroom.turns import Turns
from widgets.felt.cloth import felt
from widgets.felt.scene import Scene
from widgets.screen import controls
from widgets.screen.markup import Child, Node, button, fold, tag, timer
from widgets.screen.picker import full_title


class PupilPage(ClassPage):
    def __init__(self, store: Store, pupil: int, book: str = "", device: int | None = None) -> None:
        super().__init__(store)
        self.pupil = pupil
        self.book = book
        self._reading: str | None = None  # the fold of rules that is open
        self._reading_since = 0  # the moves made by then
        self._views, self._turns = Views(store), Turns(store, pupil, device)

    def describe(self, lang: str, language_switch: Node) -> Node:
        me = people.whereabouts(self.store, self.pupil)
        where = dotted(
            self.store.settings["name"],
            words.TABLE(lang, n=me["number"]) if me["number"] else None,
            words.SEAT(lang, n=me["seat"]) if me["seat"] is not None else None,
        )
        # The top of the page comes back for whatever is new, and for the turn of a pupil who is reading the rules.
        activity = activities.on_screens(self.store)
        news = f"{_rules_key(me)} {activity.id if activity and activity.holds_the_games else None}"
        is_awaited = me["seat"] is not None and me["turn"] == me["seat"] and me["moves"] > self._reading_since
        turn = str(me["moves"]) if is_awaited and self._reading == _rules_key(me) else None
        name = tag("h1.cg-own-name", ", ".join(self._turns.sharers().values()), data_summons=turn)
        heading = tag("div.cg-grow", name, tag("p.cg-faint", where), data_summons=news)
        not_you = tag("a.cg-button", words.NOT_YOU(lang), href=f"who?lang={lang}")
        header = tag("div.cg-row.cg-own", heading, not_you, language_switch, key="header")
        return tag("div.cg-stack", header, *self._body(me, lang), self._links(lang), data_class="pupil")

    def _links(self, lang: str) -> Child:
        wanted = {
            (words.HOMEWORK, "homework"): homework.is_any_shown(self.store),
            (words.READ_THE_BOOK, self.book): self.book,
        }
        links = [
            tag("a.cg-button", label(lang), href=f"{address}?lang={lang}", target="_blank", rel="noopener", key=address)
            for (label, address), is_there in wanted.items()
            if is_there
        ]
        return bool(links) and not activities.games_wait(self.store) and tag("div.cg-row", *links, key="links")

    def _body(self, me: Row, lang: str) -> Sequence[Child]:
        if me["removed"]:
            return [_sign(lang, "removed", words.REMOVED)]
        if me["marked_absent"]:
            return [_sign(lang, "absent", words.MARKED_ABSENT, words.TELL_THE_TEACHER)]
        for sharer in attendance.sharers(self.store, self.pupil):
            if sharer["is_in_doubt"]:
                return [_is_here_too(sharer, lang)]
        if self.store.lesson["paused"]:
            return [_sign(lang, "paused", words.PAUSED, words.CARDS_ARE_SAFE)]
        if (activity := activities.on_screens(self.store)) and activity.holds_the_games:
            return [self._views[activity.kind].for_a_pupil(activity, self._turns, lang)]
        if me["variant"] is None:
            return [_sign(lang, "lobby", words.YOU_ARE_IN, words.WAIT_FOR_GAME)]
        halves = seating.variants(self.store)
        half = next(each for each in halves if each.id == me["variant"])
        title = game_title(halves, half, lang)
        if me["seat"] is not None:
            table: Child = self._table(me, lang)
        elif me["stage"] == "predict":
            table = None
        else:
            table = _sign(lang, "next deal", words.YOU_ARE_IN, words.NEXT_DEAL)
        return [table, self._prediction(me, half, title, lang), self._rules(me, half.game, lang)]

    def _table(self, me: Row, lang: str) -> Node:
        view, sitters = games.state_of(self.store, me["game"]).view(me["seat"]), games.sitters(self.store, me["game"])
        seats = range(view.game.players)
        position = {"game": me["game"], "after": len(view.history) - 1}
        going = me["status"] == "playing"
        scene = Scene(
            view,
            lang,
            names=[sitters[seat]["name"] if seat in sitters else words.BOT(lang, n=seat) for seat in seats],
            bots=[seat for seat in seats if seat not in sitters or sitters[seat]["away"]],
            you=me["seat"],
            on_move=(lambda move: act("move", move=move, **position)) if going else None,
            titles=False,
        )
        if not going:
            scene.prompt = (words.DEALING_SOON if me["stage"] == "play" else words.LOOK_UP)(lang)
        if me["away"] and going:
            scene.banner = words.HURRY(lang, n=round(dealer.AWAY_SECONDS))
        if me["away"] and not scene.moves:
            scene.prompt = words.STOOD_IN(lang)
            scene.buttons = [button(words.I_AM_BACK(lang), act("back"), key="back")]
        # With nothing to add there is nothing to decide, and the table should not wait for a tap.
        only_pass = scene.moves == (PASS,) and not me["away"] and timer(1500, act("move", move=str(PASS), **position))
        return tag("div", felt(scene), only_pass, key=f"game {me['game']}", data_game=str(me["game"]))

    def _prediction(self, me: Row, half: Variant, title: str, lang: str) -> Child:
        said = {pupil: playing.prediction_of(self.store, pupil, half.id) for pupil in self._turns.sharers()}
        answers = {seat: words.SEAT(lang, n=seat) for seat in range(half.game.players)} | {
            None: words.ALL_THE_SAME(lang)
        }
        if me["predictions_shown"] or (all(said.values()) and me["stage"] != "predict"):
            given = " · ".join(answers[each["seat"]] for each in said.values() if each)
            return bool(given) and tag("p.cg-faint", words.YOU_SAID(lang, answer=given), key="said")
        pupil, names = self._turns.ask(f"round {half.id}", lambda pupil: bool(said[pupil]), True, lang)
        mine = said.get(pupil or 0)
        buttons = [
            button(
                label,
                act("predict", variant=half.id, seat=seat, pupil=pupil),
                pressed=bool(mine and mine["seat"] == seat),
                data_once=bool(names),
            )
            for seat, label in answers.items()
        ]
        return tag(
            "div.cg-panel.cg-stack",
            names,
            tag("p.cg-faint", title),
            tag("h2", words.QUESTION(lang)),
            tag("p", seats_explained(half, lang)),
            pupil is not None and tag("div.cg-answers", *buttons),
            tag("p.cg-faint", (words.ANSWER_KEPT if mine else words.ANSWER_IS_SECRET)(lang), role="status"),
            key="prediction",
        )

    def _rules(self, me: Row, game: Game, lang: str) -> Node:
        key = _rules_key(me)
        summary = game.lore and tag("p", game.lore.summary.words(lang))
        rules = [controls.rule(game.rule(rule), lang) for rule in game.rules if self._reading == key]
        title = words.HOW_TO_PLAY(lang, game=full_title(game, lang))
        return fold(title, summary, *rules, send=act("rules", fold=key), key=key)

    def on_move(self, game: int, after: int, move: str) -> None:
        if player := seating.player_for(self.store, self.pupil):
            playing.play(self.store, player, int(game), int(after), str(move), self._turns.device_of(player))

    def on_predict(self, variant: int, seat: int | None, pupil: int) -> None:
        if pupil in self._turns.sharers():
            chosen = None if seat is None else int(seat)
            playing.predict(self.store, pupil, int(variant), chosen, self._turns.device_of(pupil))
            self._turns.pass_on()

    def on_answer(self, question: int, pupil: int, lang: str = "en", **click: Any) -> None:
        if pupil in self._turns.sharers():
            self._views.question.answering.answer(self._turns, int(question), pupil, lang, click)

    def on_turn(self, topic: str, pupil: int) -> None:
        self._turns.choose(str(topic), int(pupil))

    def on_sharer(self, pupil: int, is_here: bool) -> None:
        attendance.settle(self.store, self.pupil, int(pupil), bool(is_here))

    def on_back(self) -> None:
        playing.come_back(self.store, seating.player_for(self.store, self.pupil) or self.pupil)

    def on_rules(self, fold: str, value: bool) -> None:
        self._reading = fold if value else None
        self._reading_since = people.whereabouts(self.store, self.pupil)["moves"] or 0


def _rules_key(me: Row) -> str:
    """Each round and each deal has a new fold, which begins closed."""
    return f"rules {me['variant']} {me['game']}"


def _is_here_too(sharer: Row, lang: str) -> Node:
    answers = {words.WE_SHARE: True, words.NOT_HERE: False}
    buttons = (
        button(label(lang), act("sharer", pupil=sharer["id"], is_here=it), data_once=True)
        for label, it in answers.items()
    )
    question = tag("h2", words.IS_HERE_TOO(lang, name=sharer["name"]))
    return tag("div.cg-panel.cg-stack", question, tag("div.cg-answers", *buttons), key=f"sharer {sharer['id']}")


def _sign(lang: str, key: str, title: Text, detail: Text | None = None) -> Node:
    suits = tag("p.cg-suits", "♠\ufe0e ♥\ufe0e ♣\ufe0e ♦\ufe0e", aria_hidden="true")
    return tag(
        "div.cg-sign", suits, tag("h2", title(lang)), tag("p", detail(lang)) if detail else None, role="status", key=key
    )

"""A round on the projector and the teacher's page: its prediction, then its chart; and an earlier round's chart."""

from cardgames.book.chapter import REVEALS
from cardgames.classroom import attendance, playing, rounds, seating
from cardgames.classroom.activities import Activity
from cardgames.classroom.rounds import Round
from cardgames.classroom.store import Store
from cardgames.language import Text
from widgets.classroom import words
from widgets.classroom.activity import ActivityView, Projected
from widgets.classroom.chart import charts
from widgets.classroom.page import act, switch
from widgets.classroom.titles import dotted, game_title, round_choices, round_title, seats_explained
from widgets.screen.markup import Child, Node, button, select, tag

_CHART_OF = Text("The chart of round {n}")
_PUT_AWAY = Text("Take off the screens")


class ChartView(ActivityView):
    def title(self, activity: Activity, lang: str) -> str:
        return _CHART_OF(lang, n=activity.subject)

    def projected(self, activity: Activity, lang: str) -> Projected:
        shown = rounds.on_show(self.store)
        assert shown is not None
        invitation = "below" if shown.round.halves[1:] else "beside"  # Two charts need the whole width.
        return Projected(
            words.QUESTION(lang), round_title(shown.round, lang), charts(self.store, shown, lang), invitation
        )

    def for_the_teacher(self, activity: Activity, lang: str) -> Child:
        shown, now = rounds.on_show(self.store), self.store.lesson["round"]
        assert shown is not None
        number = shown.round.number
        can_pool = shown.pooled or any(shown.same_game(variant)[1:] for variant in shown.round.halves)
        pool = act("show_round", value=number, pooled=not shown.pooled)
        back = words.BACK_TO_ROUND(lang, n=now) if now else _PUT_AWAY(lang)
        choices = round_choices(shown.term, lang)
        return tag(
            "div.cg-stack.cg-on-show",
            tag(
                "div.cg-row",
                len(choices) > 1 and select(words.ON_PROJECTOR(lang), choices, number, act("show_round")),
                can_pool and switch(words.POOL, shown.pooled, pool, lang, key="pool"),
                number != now and button(back, act("put_away"), style=".cg-main", key="back"),
                key="which",
            ),
            charts(self.store, shown, lang),
            number != now and tag("div.cg-row", *reveal_buttons(shown.round, lang), key="reveals"),
            key="on show",
        )

    def show_again(self, activity: Activity) -> None:
        rounds.show(self.store, activity.subject, bool(activity.step))


class RoundView(ChartView):
    def title(self, activity: Activity, lang: str) -> str:
        halves = seating.variants(self.store, activity.subject)
        return dotted(
            words.ROUND(lang, n=activity.subject), " / ".join(game_title(halves, each, lang) for each in halves)
        )

    def projected(self, activity: Activity, lang: str) -> Projected:
        now, shown = playing.current_round(self.store), rounds.on_show(self.store)
        if not (now and shown) or now["stage"] != "predict" or shown.round.revealed:
            return super().projected(activity, lang)
        halves, about = shown.round.halves, list[Child]()
        for half in halves:
            lore = half.game.lore
            about += [tag("h2", game_title(halves, half, lang)), lore and tag("p", lore.summary.words(lang))]
        sign = tag(
            "div.cg-sign",
            *about,
            len({half.game.players for half in halves}) == 1 and tag("p", seats_explained(halves[0], lang)),
            tag("h2", answered(self.store, lang), role="status"),
            key="question",
        )
        return Projected(words.QUESTION(lang), round_title(shown.round, lang), sign, "beside")

    def show_again(self, activity: Activity) -> None:
        if activity.lesson == self.store.lesson["id"] and activity.subject != self.store.lesson["round"]:
            playing.go_back_to(self.store, activity.subject)
        else:
            rounds.show(self.store, activity.subject)


def answered(store: Store, lang: str) -> str:
    present = attendance.present(store)
    return words.ANSWERED(lang, n=len(playing.predictors(store) & present), of=len(present))


def reveal_buttons(shown: Round, lang: str) -> list[Node]:
    def one(what: str, is_on: bool) -> Node:
        return switch(words.REVEALS[what], is_on, act("reveal", what=what, on=not is_on, number=shown.number), lang)

    return [one(what, what in shown.revealed) for what in REVEALS]

"""A league of the class's bots on the projector: its standings, and one of its games."""

from cardgames.classroom import leagues, people
from cardgames.classroom.activities import Activity
from cardgames.engine.state import State
from cardgames.language import Text
from cardgames.records import Record
from widgets.classroom.activity import ActivityView, Projected
from widgets.classroom.page import act
from widgets.classroom.replay import ReplayView
from widgets.screen.markup import Node, button, select, tag

_LEAGUE = Text("The league: {name}")
_ABOUT = Text(
    "Each bot played {n:deal|deals} from both seats. Beside its name: the share of games lost, and the places that "
    "luck could explain."
)
_SEATS = Text("Seat 0: {first}. Seat 1: {second}.")
_GAME = Text("A game", context="of a league")
_BACK = Text("Back to the standings")
_PUT_AWAY = Text("Take off the screens")


class LeagueView(ActivityView):
    def title(self, activity: Activity, lang: str) -> str:
        return _LEAGUE(lang, name=leagues.find(self.store, activity.subject)["name"])

    def projected(self, activity: Activity, lang: str) -> Projected:
        return Projected(self.title(activity, lang), "", self._standings(activity, lang))

    def for_the_teacher(self, activity: Activity, lang: str) -> Node:
        games = [
            (id, f"{self._name(first)} – {self._name(second)}")
            for id, first, second in leagues.games(self.store, activity.subject)
        ]
        chooser = select(_GAME(lang), [("", "—"), *games], "", act("league_game"))
        controls = tag("div.cg-row", chooser, button(_PUT_AWAY(lang), act("put_away")))
        return tag(
            "div.cg-stack",
            tag("h2", self.title(activity, lang)),
            controls,
            self._standings(activity, lang),
            key="league",
        )

    def show_again(self, activity: Activity) -> None:
        leagues.show(self.store, activity.subject)

    def _name(self, pupil: int) -> str:
        return people.name_of(self.store, pupil) or "—"

    def _standings(self, activity: Activity, lang: str) -> Node:
        rows = []
        for pupil, figures, _ in leagues.standings(self.store, activity.subject):
            place, share, luck = figures.get(lang, figures["en"])
            rows.append(
                tag(
                    "li",
                    tag("b", place),
                    tag("span", self._name(pupil)),
                    tag("span", share),
                    tag("span.cg-faint", luck),
                )
            )
        about = tag("p.cg-faint", _ABOUT(lang, n=leagues.find(self.store, activity.subject)["deals"]))
        return tag("div.cg-stack", tag("ul.cg-standings", *rows), about, key="standings")


class LeagueGameView(ReplayView):
    back = _BACK

    def title(self, activity: Activity, lang: str) -> str:
        game = leagues.game(self.store, activity.subject)
        first, second = ((game and people.name_of(self.store, game[seat])) or "—" for seat in ("first", "second"))
        return _SEATS(lang, first=first, second=second)

    def projected(self, activity: Activity, lang: str) -> Projected:
        shown = super().projected(activity, lang)
        return shown._replace(main=tag("div.cg-stack", tag("p.cg-which", self.title(activity, lang)), shown.main))

    def close(self, activity: Activity) -> None:
        self._playing = False
        if game := leagues.game(self.store, activity.subject):
            leagues.show(self.store, game["league"])

    def _end(self, game: int) -> State:
        found = leagues.game(self.store, game)
        assert found is not None
        return Record.loads(found["record"]).state

    def _go_to(self, game: int, step: int) -> None:
        leagues.replay(self.store, game, step)

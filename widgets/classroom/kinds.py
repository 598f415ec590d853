"""The kinds of activity."""

from cardgames.classroom import activities
from cardgames.classroom.store import Store
from widgets.classroom.activity import ActivityView
from widgets.classroom.league import LeagueGameView, LeagueView
from widgets.classroom.question import QuestionView
from widgets.classroom.replay import ReplayView
from widgets.classroom.round import ChartView, RoundView


class Views(dict[str, ActivityView]):
    def __init__(self, store: Store) -> None:
        self.question = QuestionView(store)
        super().__init__(
            {
                activities.ROUND: RoundView(store),
                activities.CHART: ChartView(store),
                activities.QUESTION: self.question,
                activities.REPLAY: ReplayView(store),
                activities.LEAGUE: LeagueView(store),
                activities.LEAGUE_GAME: LeagueGameView(store),
            }
        )

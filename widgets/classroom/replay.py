"""A finished game on the projector. The teacher's page and the projector's can both step through it."""

from cardgames.classroom import activities, games, playing
from cardgames.classroom.activities import Activity
from cardgames.classroom.store import Store
from cardgames.engine.state import State
from cardgames.language import Text
from cardgames.records import Record
from widgets.classroom import words
from widgets.classroom.activity import ActivityView, Projected
from widgets.classroom.page import act
from widgets.felt.cloth import felt
from widgets.felt.scene import Scene
from widgets.screen import controls
from widgets.screen.markup import Node, button, tag
from widgets.screen.stepper import STEP_KEYS, Stepper

_REPLAY = Text("A game, move by move")


class ReplayView(ActivityView):
    back = words.BACK_TO_CHART

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._line: tuple[int, list[State]] | None = None
        self._playing = False

    def title(self, activity: Activity, lang: str) -> str:
        found = next(each for each in games.finished(self.store) if each["id"] == activity.subject)
        _, number, table, deal, moves = found
        return words.FINISHED_GAME(lang, round=number, table=table, deal=deal, n=moves)

    def projected(self, activity: Activity, lang: str) -> Projected:
        return Projected(_REPLAY(lang), "", self.for_the_teacher(activity, lang))

    def for_the_teacher(self, activity: Activity, lang: str) -> Node:
        """The players go by their seats' numbers, so that nobody is shown losing."""
        stepper = self._stepper(activity)
        state = self._states(activity.subject)[stepper.step]
        return tag(
            "div.cg-stack.cg-replay",
            tag("div.cg-row", tag("div.cg-grow", stepper.controls(lang)), button(self.back(lang), act("close_replay"))),
            felt(Scene(state.view(None), lang, open_state=state, titles=False)),
            *(controls.rule(state.game.rule(rule), lang) for rule in state.last.rules[:1]),
            keys=STEP_KEYS,
            key="replay",
            data_reveal=str(activity.subject),
        )

    def show_again(self, activity: Activity) -> None:
        self._go_to(activity.subject, activity.step)

    def step(self, activity: Activity, to: str, value: int) -> None:
        if stepper := self._stepper(activity).after(to, value):
            self._playing = stepper.playing
            self._go_to(activity.subject, stepper.step)

    def close(self, activity: Activity) -> None:
        self._playing = False
        activities.put_away(self.store, activity.kind)

    def _end(self, game: int) -> State:
        return games.state_of(self.store, game)

    def _go_to(self, game: int, step: int) -> None:
        playing.replay(self.store, game, step)

    def _states(self, game: int) -> list[State]:
        if self._line is None or self._line[0] != game:
            self._line = game, [node.state for node in Record.of(self._end(game)).root.line()]
        return self._line[1]

    def _stepper(self, activity: Activity) -> Stepper:
        """The step is in the store, where both pages see it. Autoplay is run by the page that started it."""
        return Stepper(0, len(self._states(activity.subject)) - 1).at(activity.step, self._playing)

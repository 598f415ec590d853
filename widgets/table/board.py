"""A felt that can be played on and stepped through: the heart of `Table` and `Rulebook`."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from random import Random

from cardgames.bots import MAX_MOVES, thinking
from cardgames.bots.cycles import position_key
from cardgames.engine.moves import PASS, IllegalMove, Move
from cardgames.engine.state import State
from cardgames.language import Text
from widgets.felt import captions
from widgets.felt.cloth import felt, whose_turn
from widgets.felt.scene import Scene
from widgets.screen import controls
from widgets.screen.controls import OPEN
from widgets.screen.markup import Child, Node, action, button, tag, timer
from widgets.screen.stepper import STEP_KEYS, step_button
from widgets.table import panels
from widgets.table.aids import Aids
from widgets.table.sitting import Sitting


class Board(Aids):
    _is_explored = False  # whether a diagram has been opened into a whole board

    def _sit(self, sitting: Sitting) -> None:
        self._bots_only: set[Hashable] = set()  # the positions since a person, or chance, last had a say
        self._bot_moves = 0
        super()._sit(sitting)

    def _go_to(self, step: int, playing: bool = False) -> None:
        super()._go_to(step, playing)
        self._bots_only.clear()

    # The page

    def redraw(self) -> None:
        with self._lock:
            if self._sitting.covered:  # The device changes hands now, so no step may bring the last hand back.
                self._sitting.holder = None
            super().redraw()

    def _board(self, *ending_buttons: Child, heading: Child = None, tools: tuple[Child, ...] = ()) -> Node:
        sitting, lang = self._sitting, self.lang
        eyes = controls.eyes_choice(
            lang, sitting.names(lang), "own" if sitting.eyes is None else sitting.eyes, own=True
        )
        explanation = self._explanation()
        aids = (
            button(_HINT(lang), action("hint", at=sitting.moment), enabled=self._may_move),
            self._map_button(),
            button(_BY_EVENT(lang), action("by_event"), pressed=self._by_event),
            button(_WHY(lang), action("why"), pressed=bool(explanation)),
        )
        return tag(
            "div.cg-stack",
            tag(
                "div.cg-stack",
                # The stepper stands above the felt, whose height changes, so that it never moves under a finger.
                tag("div.cg-head", heading, self._stepper(), key="head"),
                felt(self._scene((self._review_button(), *ending_buttons))),
                key="play",
                data_reveal=self._jump,
            ),
            self._review_panel(),
            tag("div.cg-row", *aids, key="aids"),
            self._map(),
            explanation and tag("div", explanation, key="why", data_reveal=self._wants_rules and "asked"),
            panels.branches(sitting, lang),
            tag("div.cg-row", eyes, *tools, key="tools"),
            self._timer(),
            keys=STEP_KEYS,
            key="board",
        )

    def _diagram(self, *tools: Child) -> Node:
        """The cards, Back, Forward and one sentence. They can be played on only where the staged game stops."""
        sitting, lang, scene = self._sitting, self.lang, self._scene(())
        scene = replace(scene, is_diagram=True, shows_aim=False, prompt=None)
        if sitting.step < sitting.last:
            scene = replace(scene, on_move=None, buttons=())
        back, forward = self._ways()
        sentence = scene.tell(scene.steps[0]) if scene.events_done is None and sitting.step else scene.tell_event()
        if self._remark or self._is_before_the_rule:
            sentence = (self._remark or _NOW_FORWARD)(lang)
        caption = tag(
            "div.cg-caption",
            step_button(lang, "back", "back", back),
            step_button(lang, "forward", "forward", forward, ".cg-main" if forward else ""),
            tag("p", sentence or (not scene.moves and whose_turn(scene)), role="status"),
            tag("div.cg-row", *tools, button(_EXPLORE(lang), action("explore"), aria_expanded="false")),
            key="caption",
        )
        return tag(
            "div.cg-stack", caption, felt(scene), self._timer(), keys=STEP_KEYS, key="diagram", data_reveal=self._jump
        )

    def _back_to_diagram(self) -> Node:
        return button(_FOLD_UP(self.lang), action("explore"), aria_expanded="true")

    def do_explore(self) -> None:
        self._is_explored = not self._is_explored
        self._by_event |= not self._is_explored
        self._jumped()

    @property
    def _is_before_the_rule(self) -> bool:
        found = self._demonstration
        return found is not None and self._close_up == (found.step, found.event)

    def _scene(self, ending_buttons: tuple[Child, ...]) -> Scene:
        sitting, lang, close_up = self._sitting, self.lang, self._close_up
        state = close_up.state(sitting) if close_up else sitting.state
        scene = Scene(
            state.view(sitting.viewer),
            lang,
            sitting.names(lang),
            sitting.bots,
            you=sitting.you,
            on_move=(lambda move: action("move", move=move, at=sitting.moment)) if self._may_move else None,
            open_state=state if sitting.eyes == OPEN else None,
            headscarf=sitting.headscarf,
            events_done=close_up.done if close_up else None,
            shows_aim=True,
        )
        if isinstance(sitting.eyes, int) and sitting.eyes != scene.you:
            scene.banner = captions.EYES(lang, who=scene.person(sitting.eyes))
        if self._is_partway:
            scene.prompt = (_NOW_FORWARD if self._is_before_the_rule else _MORE_TO_COME)(lang)
        elif state.turn is None:
            scene.buttons = ending_buttons
        else:
            self._add_buttons(scene, state.turn)
        if self._remark:
            scene.prompt = self._remark.words(lang)
        if advice := self._advice:
            scene.prompt, scene.news = advice.words(lang), f"hint {sitting.moment}"
            if len(advice.best) < len(advice.chances) or not state.fan:
                scene.hints, scene.losers, scene.advised = advice.chances, advice.losers, advice.best[:1]
                scene.key = advice.key()(lang)
        return scene

    def _add_buttons(self, scene: Scene, turn: int) -> None:
        sitting, lang = self._sitting, self.lang
        if sitting.covered:
            who, uncover = scene.person(turn), action("uncover", at=sitting.moment)
            scene.prompt = _HAND_OVER(lang, who=who)
            scene.buttons = [button(_SHOW_CARDS(lang, who=who), uncover, data_next=True, key="uncover")]
        elif len(sitting.people) > 1 and sitting.eyes is None and sitting.holder is not None:
            scene.buttons = [button(_HIDE_CARDS(lang), action("hide"), style=".cg-quiet", key="hide")]
        if not (sitting.running or sitting.may_move or sitting.stepper.playing) and turn in sitting.bots:
            scene.buttons = [*scene.buttons, button(_PLAY_ON(lang), action("resume"), key="resume")]

    def _explanation(self) -> Child:
        """Only for those who ask, or whose move was refused. The first rule that is new in this step is spelled out."""
        sitting, found = self._sitting, self._demonstration
        if not (self._rule or found or self._wants_rules):
            return None
        step, close_up = sitting.state.last, self._close_up
        applied = step.events[close_up.done - 1].rules if close_up and close_up.done else step.rules
        before = sitting.line[sitting.step - 1].state.last.rules if sitting.step else ()
        new = min(applied, key=before.__contains__, default=sitting.state.game.basic_rule)
        shown, remark = self._rule or (found.rule if found else new), found.remark if found else None
        return panels.explanation(sitting.state.game, shown, applied, self.lang, remark)

    def _timer(self) -> Child:
        sitting, pace = self._sitting, 1000 * self._pace
        if self._plays_events or self._is_partway:
            return self._event_timer()
        if sitting.automatic:
            # A pass changes nothing on the table, so there is less to take in after one.
            return timer(pace / 3 if sitting.state.last.move == PASS else pace, action("tick", at=sitting.moment))
        if sitting.must_hand_over and not sitting.covered:
            return timer(1.5 * pace, action("cover", at=sitting.moment))
        return None

    def still(self) -> str:
        sitting = self._sitting
        return (sitting.state if sitting.eyes == OPEN else sitting.state.view(sitting.viewer)).picture(self.lang).html

    # Playing

    def do_move(self, move: str, at: int) -> None:
        if at != self._sitting.moment or not self._may_move:
            return
        try:
            self._play(move)
        except IllegalMove as refusal:
            self._rule = refusal.rule
            raise
        self._bots_only.clear()
        self._bot_moves = 0

    def _play(self, move: Move | str) -> None:
        self._sitting.play(move)
        self._moved_on()
        self._changed()

    def do_tick(self, at: int) -> None:
        sitting, state = self._sitting, self._sitting.state
        if at != sitting.moment or at == self._thinking_about or not sitting.automatic or state.turn is None:
            return
        if sitting.step < sitting.last:
            self._play(sitting.line[sitting.step + 1].state.last.move or PASS)
        elif state.turn in sitting.bots:
            self._let_bot_think(state, state.turn)
        else:
            self._play(PASS)

    def _let_bot_think(self, state: State, seat: int) -> None:
        sitting, moment = self._sitting, self._sitting.moment
        rng = Random(f"{sitting.seed}/{state.move_count}")
        unused = rng.getstate()

        def move(choice: Callable[[], Move | str]) -> None:
            if self._sitting.moment != moment:
                return
            self._thinking_about = None
            sitting.running = False  # and so it stays, if the bot fails
            self._play(choice())
            self._notice_endless_game(by_chance=rng.getstate() != unused)

        self._thinking_about = moment
        self.think(thinking(sitting.bots[seat], state.view(seat), rng), move, lambda: self._sitting.moment == moment)

    def _notice_endless_game(self, by_chance: bool) -> None:
        """G4: bots stop when they come back to a position with no luck in between, or have played for very long."""
        state = self._sitting.state
        self._bot_moves += 1
        if by_chance or state.fan:
            self._bots_only.clear()
        key = position_key(state)
        if not state.over and (key in self._bots_only or self._bot_moves >= MAX_MOVES):
            self._remark, self._rule = _CIRCLE if key in self._bots_only else _UNFINISHED, "G4"
            self._sitting.running = False
            self._bots_only.clear()
            self._bot_moves = 0
        self._bots_only.add(key)

    def do_resume(self) -> None:
        self._sitting.running = True
        self._remark = None

    def do_cover(self, at: int) -> None:
        if at == self._sitting.moment:
            self._sitting.holder = None

    def do_hide(self) -> None:
        """At once, whichever moment the click was meant for."""
        if len(self._sitting.people) > 1:
            self._sitting.holder, self._advice = None, None

    def do_uncover(self, at: int) -> None:
        if at == self._sitting.moment and self._sitting.covered:
            self._sitting.holder = self._sitting.state.turn


_HINT = Text("Hint")
_HAND_OVER = Text("Pass the device to {who.object}.")
_SHOW_CARDS = Text("Show the cards of {who.object}")
_HIDE_CARDS = Text("Hide the cards")
_BY_EVENT = Text("Slowly")
_WHY = Text("Why?")
_EXPLORE = Text("Explore")
_FOLD_UP = Text("Fold up")
_NOW_FORWARD = Text("Step forward to see the rule at work.")
_MORE_TO_COME = Text("Step forward to see what happens next.")
_PLAY_ON = Text("Play on")
_CIRCLE = Text("This position has come up before: the bots are going round in a circle and will never finish.")
_UNFINISHED = Text("The bots have made 2,000 moves, so they stop: the game is unfinished.")

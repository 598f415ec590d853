"""`Compare`: two variants side by side, from one shuffle, under one slider."""

import re
from collections.abc import Callable
from html import escape
from itertools import groupby
from numbers import Real
from typing import Any, Self

import traitlets

from cardgames import catalogue
from cardgames.engine.arguments import seat_among, truth
from cardgames.engine.game import Game
from cardgames.engine.narration import PLAYER
from cardgames.engine.state import State
from cardgames.language import BadInput, Text
from cardgames.study.comparison import Comparison, where_losers_differ
from widgets.address import Address, query_for
from widgets.compare.differences import Statement, causes, differences, title
from widgets.felt import captions
from widgets.felt.cloth import felt
from widgets.felt.scene import Scene
from widgets.screen import controls
from widgets.screen.assets import assets
from widgets.screen.linked import Linked
from widgets.screen.markup import Child, Node, action, button, fold, tag
from widgets.screen.picker import GamePicker, full_title
from widgets.screen.stepper import STEP_KEYS, Stepper
from widgets.screen.variant_form import MAKE_A_VARIANT, made_from, variant_form
from widgets.table.traits import checked_step

_SEEDS_TO_TRY = 150


class Compare(Linked):
    """Two games, or their names, played by bots that make the same choices for as long as they can.

    Without a `seed`, it opens on the first deal in which the games part. `players` sets both games' number of seats.
    `step` is the number of moves on show, and a trait like `lang`.
    """

    app = "compare"
    _css = Linked._css + assets("compare/compare.css")

    _stepper: Stepper

    step = traitlets.Any(0, help="How many moves have been made in the moment on show.")
    step.allow_none = False  # or None would get past the check

    def __init__(
        self,
        game_a: Game | str,
        game_b: Game | str,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        open_cards: bool = True,
        lang: str | None = None,
        **keywords: Any,
    ) -> None:
        first, second = (catalogue.game(game, players) for game in (game_a, game_b))
        # A bare name is seated like the game beside it.
        if isinstance(game_b, str):
            second = second.with_options(players=min(first.players, second.most_players))
        elif isinstance(game_a, str):
            first = first.with_options(players=min(second.players, first.most_players))
        self._pickers = [GamePicker(first), GamePicker(second)]
        for picker, other in zip(self._pickers, (second, first), strict=True):
            if other.lore is None:
                picker.offer(other)
        self._eyes = controls.OPEN if truth("open_cards", open_cards) else "0"
        self._next_search = self._changes_asked = 0
        self._show(self._first_that_parts(0) if seed is None else Comparison(*self._games(), seed))
        super().__init__(lang, **keywords)

    @classmethod
    def from_address(cls, address: Address, usual: Game | str, usual_second: Game | str) -> Self:
        """For the served app. Besides the games, an address may give the `step`, and the seat whose `eyes` to use."""
        compare = cls(*address.two_games(usual, usual_second), seed=address.seed, lang=address.lang)
        step, eyes = (_number(address.take(key)) for key in ("step", "eyes"))
        with address.forgiving():
            compare.step = step or 0
            if eyes not in (None, controls.OPEN):
                compare._eyes = str(seat_among(compare._seats(), eyes))
        compare.take_over_address()
        return compare

    def link_query(self) -> str:
        eyes = None if self._eyes == controls.OPEN else self._eyes
        return query_for(*self._games(), seed=self._comparison.seed, step=self._stepper.step, eyes=eyes, lang=self.lang)

    @traitlets.validate("step")
    def _checked_step(self, proposal: Any) -> int:
        step, last = proposal.value, self._stepper.last
        # A linked slider may well be longer than the games.
        return last if isinstance(step, Real) and step % 1 == 0 and not step <= last else checked_step(step, last)

    @traitlets.observe("step")
    def _step_was_set(self, change: Any) -> None:
        if change.new != self._stepper.step:
            with self.changing():
                self._stepper = self._stepper.at(change.new)

    def trait_values_now(self) -> dict[str, object]:
        return {"step": self._stepper.step}

    def __repr__(self) -> str:
        return "<Compare: {} and {}>".format(*(full_title(game, "en") for game in self._games()))

    def _games(self) -> tuple[Game, Game]:
        return self._pickers[0].game, self._pickers[1].game

    def _seats(self) -> int:
        return min(game.players for game in self._games())

    def _first_that_parts(self, start: int) -> Comparison:
        comparisons = (Comparison(*self._games(), seed) for seed in range(start, start + 20))
        return next((each for each in comparisons if each.parting), None) or Comparison(*self._games(), start)

    def _show(self, comparison: Comparison, step: int = 0) -> None:
        self._comparison, self._stepper = comparison, Stepper(step, len(comparison) - 1)
        self._titles = [title(comparison, game) for game in comparison.games]
        self._causes, self._differences = causes(comparison), differences(comparison)
        self._same_at_every_step: dict[str, tuple[Node, Child, Node]] = {}  # for each language
        self._searching = False
        self._changes_asked += 1

    def describe(self) -> Node:
        lang, parting, states = self.lang, self._comparison.parting, self._comparison.at(self._stepper.step)
        if lang not in self._same_at_every_step:
            choosers = fold(_CHOOSE(lang), tag("div.cg-columns", *map(self._chooser, (0, 1))))
            self._same_at_every_step[lang] = choosers, bool(self._causes) and self._why(), self._list_of_differences()
        choosers, why, what_differs = self._same_at_every_step[lang]
        tools = tag(
            "div.cg-row",
            controls.eyes_choice(lang, [PLAYER(lang, seat=seat) for seat in range(self._seats())], self._eyes),
            button(_NEXT_DEAL(lang), action("deal")),
            button((_SEARCHING if self._searching else _FIND)(lang), action("find"), enabled=not self._searching),
            self.link_button(),
            self.language_switch(),
        )
        both_games = tag(
            "div.cg-stack.cg-both",
            self._verdict(),
            self._stepper.controls(lang, {parting.step: "▼"} if parting else {}),
            tag("div.cg-columns", *map(self._side, self._titles, states)),
            data_reveal=str(self._changes_asked),
            key="both",
        )
        return tag(
            "div.cg-stack.cg-wide.cg-compare",
            choosers,
            why,
            both_games,
            tools,
            what_differs,
            fold(_APPLIED(lang), tag("div.cg-columns", *map(self._applied, self._titles, states)), key="applied"),
            self.address_bar(),
            keys=STEP_KEYS,
        )

    def _chooser(self, side: int) -> Node:
        lang, picker = self.lang, self._pickers[side]
        form = variant_form(picker.game, lang, _COMPARE_IT, action("make", side=side))
        fields = tag("div.cg-row", *picker.fields(lang, action("pick", side=side)))
        return tag("div.cg-panel.cg-stack", fields, fold(MAKE_A_VARIANT(lang), form))

    def _why(self) -> Node:
        parts = []
        for heading, statements in groupby(self._causes, key=lambda each: each.heading):
            sentences = (tag("p", each.text(self.lang), data_cause=each.rule and each.rule.id) for each in statements)
            parts.append(tag("div", tag("p.cg-faint", heading(self.lang)), *sentences))
        return tag("div.cg-panel.cg-stack", tag("h3", _WHY(self.lang)), *parts, key="why")

    def _verdict(self) -> Node:
        lang, parting, step = self.lang, self._comparison.parting, self._stepper.step
        sentence = tag("p.cg-grow", tag("b", self._where_they_part(step)), role="status")
        if parting is None:
            return tag("div.cg-row", sentence)
        go_there = action("step", to="value", value=parting.step)
        return tag(
            "div.cg-row",
            sentence,
            button(_GO_THERE(lang), go_there, enabled=step != parting.step, style=".cg-main"),
            data_parting=str(parting.step),
        )

    def _where_they_part(self, step: int) -> str:
        parting, last = self._comparison.parting, self._stepper.last
        if parting is None:
            return (_NEVER_PART if self._comparison.at(last)[0].over else _NOT_YET_PARTED)(self.lang, n=last)
        text = _PART_HERE if step == parting.step else _WILL_PART if step < parting.step else _HAVE_PARTED
        return text(self.lang, when=_AT_MOVE(self.lang, n=parting.step) if parting.step else _AT_DEAL)

    def _side(self, name: Text, state: State) -> Node:
        seat = None if self._eyes == controls.OPEN else min(int(self._eyes), state.game.players - 1)
        scene = Scene(state.view(seat), self.lang, open_state=state if seat is None else None)
        if seat is not None:
            scene.banner = captions.EYES(self.lang, who=scene.person(seat))
        return tag("div.cg-stack", tag("h3", name(self.lang)), felt(scene))

    def _applied(self, name: Text, state: State) -> Node:
        rules = map(state.game.rule, state.last.rules)
        ids = [tag("span", f"{rule.id} ", controls.mark(rule.mark, self.lang)) for rule in rules]
        return tag("div", tag("p.cg-faint", name(self.lang)), tag("p.cg-row", *ids))

    def _list_of_differences(self) -> Node:
        if not self._differences:
            return tag("p.cg-faint", _NO_DIFFERENCE(self.lang))
        items = [tag("li", tag("div.cg-stack", *map(self._in_full, each))) for each in self._differences]
        return fold(_DIFFERENCES(self.lang, n=len(items)), tag("ul.cg-rules", *items), key="differences")

    def _in_full(self, statement: Statement) -> Node:
        words = controls.rule(statement.rule, self.lang) if statement.rule else tag("p", statement.text(self.lang))
        return tag("div", tag("p.cg-faint", statement.heading(self.lang)), words)

    def still(self) -> str:
        lang, parting = self.lang, self._comparison.parting
        step = parting.step if parting else 0
        shown = [state if self._eyes == controls.OPEN else state.view(0) for state in self._comparison.at(step)]
        why = (f"<p><i>{escape(each.heading(lang))}</i><br>{escape(each.text(lang))}</p>" for each in self._causes)
        sides = (
            f"<p><b>{escape(name(lang))}</b></p>{each.picture(lang).html}"
            for name, each in zip(self._titles, shown, strict=True)
        )
        return "".join([f"<p>{escape(self._where_they_part(step))}</p>", *why, *sides])

    def do_step(self, to: str, value: int = 0) -> None:
        self._stepper = self._stepper.after(to, value) or self._stepper
        self._changes_asked += to != "tick"  # Autoplay must not pull back a reader who has scrolled on.

    def do_eyes(self, value: str) -> None:
        self._eyes = value if value.isdecimal() else controls.OPEN
        self._changes_asked += 1

    def do_pick(self, side: int, field: str, value: str) -> None:
        self._pickers[side].choose(field, value)
        self._picked(side)

    def do_make(self, side: int, value: dict[str, str]) -> None:
        made = made_from(self._pickers[side].game, value)
        self._pickers[side].take(made)
        self._pickers[1 - side].offer(made)
        self._picked(side)

    def _picked(self, side: int) -> None:
        other = self._pickers[1 - side]
        other.choose("players", str(min(self._pickers[side].game.players, other.game.most_players)))
        self._show(self._first_that_parts(0))

    def do_deal(self) -> None:
        seed = self._comparison.seed
        self._show(self._first_that_parts(0 if isinstance(seed, str) else int(seed) + 1))

    def do_find(self) -> None:
        games, seeds = self._games(), range(self._next_search, self._next_search + _SEEDS_TO_TRY)

        def show(result: Callable[[], Comparison | None]) -> None:
            self._searching = False
            if games != self._games():
                return
            if (found := result()) is None:
                raise BadInput(_SAME_LOSERS, n=_SEEDS_TO_TRY)
            self._show(found, len(found) - 1)

        self._searching, self._next_search = True, seeds.stop
        self.in_background(lambda: where_losers_differ(*games, seeds), show)


def _number(text: str | None) -> int | str | None:
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) else text


_AT_MOVE = Text("at move {n}")
_AT_DEAL = Text("at the deal")
_WILL_PART = Text("The same so far. The games will part {when}.")
_PART_HERE = Text("The games part here, {when}.")
_HAVE_PARTED = Text("The games parted {when}.")
_NEVER_PART = Text("In this deal the two games never part.")
_NOT_YET_PARTED = Text("The two games are still the same at move {n}, where the bots stop.")
_WHY = Text("What parts the games")
_APPLIED = Text("The rules behind this move")
_NO_DIFFERENCE = Text("The two games have the same rulebook, pack and number of players.")
_GO_THERE = Text("Go there")
_NEXT_DEAL = Text("Another deal")
_FIND = Text("Find a deal with different losers")
_SEARCHING = Text("Searching…")
_SAME_LOSERS = Text("None of {n:deal|deals} ended with different losers.")
_CHOOSE = Text("Choose the two games")
_DIFFERENCES = Text("What differs ({n})")
_COMPARE_IT = Text("Compare this variant")

"""`Table`: play any game, step through it, branch it, and save it."""

from collections import deque
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

from cardgames import catalogue
from cardgames.answers.work import FIRST
from cardgames.cards import Card
from cardgames.engine.arguments import expect, truth
from cardgames.engine.game import Game
from cardgames.engine.moves import Move
from cardgames.engine.state import State
from cardgames.language import BadInput, Text, quoted
from cardgames.records import Record
from cardgames.records.game_format import describe_game
from cardgames.records.json_format import MAX_BYTES
from cardgames.study.demonstrations import demonstrate
from widgets.screen import controls
from widgets.screen.base import widget_keywords
from widgets.screen.controls import OPEN
from widgets.screen.linked import Linked
from widgets.screen.markup import Node, action, button, fold, tag, upload
from widgets.screen.picker import house_rules
from widgets.screen.variant_form import made_from
from widgets.table import downloads, link
from widgets.table.evening import Evening
from widgets.table.memory import Memory, digest, place_on_page
from widgets.table.offer import Offer
from widgets.table.setup import Setup
from widgets.table.sitting import Seat, Sitting, against_bots, listed_seats, new_seed
from widgets.table.traits import BoardWithTraits, checked_eyes, checked_step

MOST_UNDONE = 10


class Table(BoardWithTraits, Linked):
    """A card table for a game, a game's name, a state or a record.

    - `seats`: "person", a bot's name or a bot for each seat. By default one person plays against `lowest` bots.
    - `seed` repeats the deal and the bots' choices; other keywords are the game's options, or ipywidgets' own.
    - `step`: the move to show first. A record opens at its deal, anything else at its latest move.
    - `eyes`: the seat whose hand is shown; `open_cards` shows all of them.
    - `pace`: seconds between the bots' moves. `lang`: a language such as "ru", in place of the browser's language.
    - `remember`: whether the game comes back when the page is reloaded. Left out, it does on a served page.
      Unless it is False, a table that starts afresh offers to continue the last game that was played at it.
    - `evening`: the seating and the score so far, as a link gives them.

    `step`, `eyes`, `open_cards` and `lang` are also traits to set, observe and link, and `state` is one to observe.
    """

    app = "play"
    link_warning = Text("A link, like a download, shows every card.")

    def __init__(
        self,
        game: Game | State | Record | str = "akulina",
        players: int | None = None,
        *,
        seats: Sequence[Seat] | None = None,
        seed: int | str | None = None,
        step: int | None = None,
        eyes: int | None = None,
        open_cards: bool = False,
        pace: float = 1.0,
        lang: str | None = None,
        remember: bool | None = None,
        evening: Evening | None = None,
        **options: Any,
    ) -> None:
        keywords = widget_keywords(options)
        if not _is_pace(pace):
            raise BadInput(_PACE, pace=quoted(pace))

        def set_out() -> Sitting:
            sitting = _first_sitting(game, players, listed_seats(seats), new_seed() if seed is None else seed, options)
            if evening is not None:
                sitting.evening = Evening.read(
                    expect("evening", evening, Evening, _FROM_A_LINK)._asdict(), len(sitting.seats)
                )
            seen_by = checked_eyes(eyes, len(sitting.seats))
            sitting.eyes = OPEN if truth("open_cards", open_cards) else seen_by
            if step is not None or isinstance(game, Record):
                sitting.go_to(checked_step(0 if step is None else step, sitting.last))
                sitting.running = False
            return sitting

        self._set_out, sitting = set_out, set_out()  # It is done again for the next pupil.
        self._setup = Setup(sitting)
        self._earlier: deque[Sitting] = deque(maxlen=MOST_UNDONE)
        self._open_folds: set[str] = set()
        self._must_remember = remember is not None and truth("remember", remember)
        self._has_arrived = self._unsaved = False
        self._browser, self._tab, self._is_played = "", "", False
        self._copied_from: list[str] = []
        self._offer: Offer | None = None
        self._memory: Memory | None = None
        is_staged = isinstance(game, State | Record)
        self._is_the_app = self._must_remember and self.host.page().startswith("apps/")
        self._is_from_link = self._is_the_app and (is_staged or seed is not None)
        # A subclass, such as a chapter's story, stages a game that its text is about.
        is_plain = remember is None and type(self) is Table
        if self._must_remember or (is_plain and (self.host.page() or self.host.notebook())):
            self._memory = self._new_memory(sitting, seed, is_staged)
        super().__init__(sitting, float(pace), lang, **keywords)
        self.eyes = checked_eyes(eyes, len(sitting.seats))

    @classmethod
    def demonstration(cls, game: Game | str, rule: str, **options: Any) -> "Table":
        """A game at the move where `rule` fires, shown just before that event."""
        keywords = widget_keywords(options)
        found = demonstrate(catalogue.game(game, **options), rule)
        table = cls(found.record, step=found.step, open_cards=True, seed=0, remember=False, **keywords)
        with table.changing():
            table._open_at(found)
        return table

    @property
    def record(self) -> Record:
        """The game with all its branches."""
        return self._sitting.record

    def play(self, move: Move | Card | str) -> None:
        """Make a move for the seat whose turn it is, as a click would. Raises `IllegalMove` if the rules refuse it."""
        if self._memory and not self._must_remember:
            # After a reload the cell makes its moves again, and they would not fit a game that had come back.
            self._memory.forget()
            self._memory = None
        super().play(move)

    def __repr__(self) -> str:
        return f"<Table: {self.record.game.name}, {self.record.game.players} players>"

    # The page

    def describe(self) -> Node:
        lang, game, sitting = self.lang, self.record.game, self._sitting
        if self._must_remember and not self._has_arrived:
            return tag("p.cg-panel", _SETTING_UP(lang), data_remembers=True)
        title, rules = game.title.words(lang), " · ".join(house_rules(game, lang))
        heading = tag(
            "div.cg-row",
            # A long name sends the buttons to the next line, so that they cannot squeeze it into a column.
            tag("h2.cg-grow", title, style=len(title) > 20 and "flex-basis: auto"),
            button(_NEW(lang), action("deal"), data_once=True),
            self.language_switch(),
            bool(rules) and tag("p.cg-faint.cg-house-rules", rules),
        )
        score = sitting.evening.score(sitting.names(lang), sitting.people, sitting.state, lang)
        tools = (
            bool(self._earlier) and button(_UNDO(lang), action("undo"), data_once=True, key="undo"),
            button(_DOWNLOAD(lang), action("download")),
            upload(_LOAD(lang), action("load"), MAX_BYTES, ".json,application/json"),
            self.link_button(),
            not sitting.state.over and score,
        )
        again = button(_AGAIN(lang), action("again", at=sitting.moment), data_next=True, key="again")
        return tag(
            "div.cg-stack",
            self._offer is not None and self._offer.panel(lang),
            self._board(again, score, heading=heading, tools=tools),
            tag(
                "div.cg-folds",
                self._fold("setup", _CHOOSE, lambda: self._setup.fields(sitting, lang)),
                self._fold("rules", _RULES, self._rules),
            ),
            data_remembers=self._memory is not None,
        )

    def _fold(self, name: str, title: Text, content: Callable[[], list[Node]]) -> Node:
        """What a fold holds is made and sent only while it is open, so that a move does not pay for it."""
        inside = content() if name in self._open_folds else []
        return fold(title(self.lang), *inside, send=action("unfold", name=name))

    def do_unfold(self, name: str, value: bool) -> None:
        self._open_folds = self._open_folds | {name} if value else self._open_folds - {name}

    def _rules(self) -> list[Node]:
        game = self.record.game
        summary = [tag("p", game.lore.summary.words(self.lang))] if game.lore else []
        return [*summary, *(controls.rule(game.rule(rule), self.lang) for rule in game.rules)]

    # Choosing and dealing

    def do_pick(self, field: str, value: str) -> None:
        self._setup.pick(field, value)
        self._changed()

    def do_player(self, number: int, value: str) -> None:
        self._setup.choose_player(number, value)

    def do_reseat(self) -> None:
        if self._setup.can_reseat(sitting := self._sitting):
            sitting.reseat([self._setup.company[player] for player in sitting.evening.order])
            self._sit(sitting)
            self._changed()

    def do_make(self, value: dict[str, str]) -> None:
        self._setup.picker.take(made_from(self._setup.picker.game, value))
        self.do_deal()

    def do_deal(self) -> None:
        self._replace(self._sitting.followed_by(self._setup.picker.game, self._setup.company))

    def do_again(self, at: int) -> None:
        if at == self._sitting.moment:
            self._replace(self._sitting.followed_by(self.record.game, self._sitting.company))

    def _replace(self, sitting: Sitting) -> None:
        self._earlier.append(self._sitting)
        self._sit(sitting)
        self._note_play()
        self._changed()

    def do_undo(self) -> None:
        if not self._earlier:
            return
        undone, sitting = self._sitting, self._earlier.pop()
        if undone.is_played:
            self._earlier.appendleft(undone)  # Somebody has played in it, so it is not lost either.
        sitting.reseat(sitting.seats)  # The device may be in other hands by now.
        self._sit(sitting)
        self._setup.show(sitting)
        self._changed()

    # Keeping

    def link_query(self) -> str:
        return link.query_of(self._sitting, self.lang)

    def do_download(self) -> None:
        self.offer_download(f"{self.record.game.name}.json", downloads.write(self._sitting))

    def do_load(self, content: bytes = b"") -> None:
        self._replace(downloads.read(content, self._sitting.company))
        self._setup.show(self._sitting)

    def _new_memory(self, sitting: Sitting, seed: object, is_staged: bool) -> Memory:
        record, page = sitting.record, self.host.page()
        staged = is_staged and (record.root.state.origin, [line for line, _ in record.lines()])
        seats = list(map(self._setup.key_of, sitting.seats))
        # Files of version 2 were named when the same call gave free taking. Those of version 1 have no place.
        games = [record.game, *([record.game.with_options(must_beat=False)] if "D5" in record.game.rules else [])]
        calls = [(describe_game(game), staged, seed, seats, sitting.step, sitting.eyes) for game in games]
        places = [*(map(place_on_page, calls) if page else []), *([""] if self._must_remember else [])]
        # The app is one table, whatever its address asks for.
        which_table = page if self._is_the_app else digest((page or self.host.notebook(), calls[0]))
        return Memory(self._setup, places, which_table)

    def hurry(self) -> bool:
        sitting = self._sitting
        is_waiting = type(self) is Table and not self._must_remember and bool(sitting.people) and sitting.automatic
        if is_waiting:
            with self.changing():
                self.do_tick(sitting.moment)
        return is_waiting

    def do_browser(self, name: str, tabs: list[str], pupil: str = FIRST) -> None:
        self._browser = str(name)
        self._copied_from = [str(tab) for tab in tabs[:10]]
        if self._memory and self._memory.change_pupil(str(pupil)) and self._has_arrived:
            self._earlier.clear()
            self._offer, self._is_played, self._has_arrived = None, False, False
            self._sit(self._set_out())
            self._setup.show(self._sitting)
            self.arrived(self._tab)

    def arrived(self, tab: str) -> None:
        if self._memory and not self._has_arrived:
            asked, self._tab = self._sitting, tab
            # The computer's owner may come back on another port, where the browser has another name.
            left = self._memory.last_played(*[""] * self.host.is_for_the_owner, self._browser or tab)
            if recalled := self._memory.recall(tab, self._copied_from):
                *earlier, sitting = recalled
                self._earlier.extend(earlier)
                if not earlier and sitting.seats == asked.seats:  # It is still the game that the cell laid out.
                    sitting.eyes = asked.eyes
                self._sit(sitting)
                self._setup.show(sitting)
            now = self._sitting
            is_under_way = bool(recalled) and (now.is_played or len(recalled) > 1)
            if self._is_from_link and now.state != asked.state:
                self._offer = Offer.of_link(asked)
            elif left and not is_under_way and (left[-1].state, left[-1].evening) != (now.state, now.evening):
                self._offer = Offer.to_continue(left)
            self._changed()
        self._has_arrived = True

    def do_offer(self, accepted: bool) -> None:
        offer, self._offer = self._offer, None
        if offer and accepted:
            self._earlier.extend(offer.games[:-1])
            self._replace(offer.games[-1])
            self._setup.show(self._sitting)

    def do_move(self, move: str, at: int) -> None:
        super().do_move(move, at)
        self._note_play()

    def _note_play(self) -> None:
        """This is now the last game played. One that was still on offer is left within reach of Undo."""
        if self._offer:
            self._earlier = deque([self._offer.games[-1], *self._earlier], maxlen=MOST_UNDONE)
        self._is_played, self._offer = True, None

    def _changed(self) -> None:
        self._unsaved = True

    def redraw(self) -> None:
        super().redraw()
        # Saving waits until the page is on its way, so that a click never waits for the disk.
        if self._unsaved and self._memory:
            self._unsaved = False
            self._memory.keep(self._earlier, self._sitting, self._is_played)


def _is_pace(pace: Any) -> bool:
    return isinstance(pace, Real) and not pace < 0 and pace <= 60


def _first_sitting(
    game: Game | State | Record | str, players: int | None, seats: list[Seat], seed: int | str, options: dict[str, Any]
) -> Sitting:
    if isinstance(game, State | Record):
        if players is not None or options:
            raise BadInput(_ALREADY_DEALT)
        record = Record.of(game) if isinstance(game, State) else game
    else:
        chosen = catalogue.game(game, len(seats) if players is None and seats else players, **options)
        record = Record.of(chosen.deal(seed))
    person = (game.turn or 0) if isinstance(game, State) else 0
    return Sitting(record, seats or against_bots(record.game.players, person), seed)


_SETTING_UP = Text("Setting out the cards…")
_NEW = Text("New deal")
_AGAIN = Text("Play again")
_UNDO = Text("Undo this deal")
_DOWNLOAD = Text("Download")
_LOAD = Text("Load")
_CHOOSE = Text("Choose a game and players")
_RULES = Text("The rules")
_ALREADY_DEALT = Text("A state or a record already has its players and options.")
_FROM_A_LINK = Text("the seating and score of a link")
_PACE = Text("The pace is 0 to 60 seconds, not {pace}.")

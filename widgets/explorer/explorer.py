"""`Explorer`: each seat's chance of losing, beside a simulation that settles towards it."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any, Self

from cardgames import catalogue
from cardgames.analysis import Odds, Simulation
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, quoted
from cardgames.rules.pairing import Pairing
from widgets.address import Address, query_for
from widgets.explorer import graphs as charts
from widgets.explorer.work import RunningSimulation, Solving
from widgets.screen.assets import assets
from widgets.screen.base import widget_keywords
from widgets.screen.linked import Linked
from widgets.screen.markup import Node, action, button, select, tag
from widgets.screen.picker import GamePicker, full_title

_USUAL_BOT = "lowest"


class Explorer(Linked):
    """The odds of a game, or of a game's name with its options: exact where possible, and simulated elsewhere."""

    app = "odds"
    _css = assets("screen/screen.css", "explorer/explorer.css")

    def __init__(
        self,
        game: Game | str = "akulina",
        players: int | None = None,
        *,
        seed: int | str = 1,
        lang: str | None = None,
        **options: Any,
    ) -> None:
        keywords = widget_keywords(options)
        self._picker = GamePicker(catalogue.game(game, players, **options))
        self._bot, self._seed, self._restarts = _USUAL_BOT, seed, 0
        self._before: charts.Shares | None = None
        self._busy: set[str] = set()
        self._solving = Solving(self._picker.game)
        self._start_run()
        super().__init__(lang, **keywords)

    @classmethod
    def from_address(cls, address: Address) -> Self:
        """For the served app. The address then follows the reader's choices, so that a reload keeps them."""
        address.copied_if_it_has()
        explorer = cls(address.game(), seed=1 if address.seed is None else address.seed, lang=address.lang)
        with address.forgiving():
            if bot := address.take("bots"):
                if bot not in _BOT_NAMES:
                    raise BadInput(_NO_SUCH_BOTS, known=", ".join(_BOT_NAMES), value=quoted(bot))
                explorer._bot = bot
                explorer._start_run()
        explorer.take_over_address()
        return explorer

    def link_query(self) -> str:
        bots = None if self._bot == _USUAL_BOT else self._bot
        return query_for(self._picker.game, seed=self._run.tally.seed, bots=bots, lang=self.lang)

    def __repr__(self) -> str:
        return f"<Explorer: {self._picker.game.name}, {self._picker.game.players} players>"

    def describe(self) -> Node:
        lang, fields = self.lang, self._picker.fields(self.lang, action("pick"))
        if not isinstance(self._picker.game, Pairing):
            fields.append(select(_BOTS(lang), [(n, t(lang)) for n, t in _BOT_NAMES.items()], self._bot, action("bots")))
        # Other threads go on working, so both panels are drawn from what is known at this moment.
        working = self._run.pending or self._solving.pending
        exact, tally = self._solving.odds, self._run.tally
        return tag(
            "div.cg-stack.cg-explorer",
            tag("div.cg-row", *fields[:2], self.language_switch()),
            tag("div.cg-row", *fields[2:]),
            tag("div.cg-columns", self._chances(exact, tally), self._settling(exact, tally)),
            self.address_bar(),
            data_state="working" if working else "ready",
        )

    def _shares(self, exact: Odds | None, tally: Simulation) -> charts.Shares:
        def setting(lang: str) -> str:
            game, bots = tally.game, f"{_BOTS(lang)}: {_BOT_NAMES[tally.bots[0]](lang)}"
            method = _METHODS["exact"](lang) if exact else _PLAYED(lang, n=charts.number(tally.games, lang))
            parts = [full_title(game, lang) + _SEATS(lang, n=game.players), bots, method]
            return " · ".join(parts[::2] if isinstance(game, Pairing) else parts)

        return charts.Shares(Text.each(setting), (exact or tally).loss, () if exact else tally.intervals)

    def _chances(self, exact: Odds | None, tally: Simulation) -> Node:
        lang = self.lang
        if exact:
            notes = [_EXACT_NOTE(lang, n=charts.number(exact.positions, lang))]
            draw, unfinished = exact.draw, exact.unfinished
        else:
            notes = [(self._solving.why_not or _SOLVING)(lang), _WHISKERS(lang)]
            draw, unfinished = (count / max(tally.games, 1) for count in (tally.draws, tally.unfinished))
        result = exact or tally
        facts = [_LENGTH(lang, n=charts.number(result.mean_moves, lang, 1))] if result.lengths else []
        shares_left = ((_DRAWS, draw), (_UNFINISHED, unfinished))
        facts += [text(lang, share=charts.percent(share, lang)) for text, share in shares_left if share]
        method = "exact" if exact else "simulated"
        badge = tag("span.cg-method", _METHODS[method](lang), data_method=method, role="status")
        return tag(
            "section.cg-panel.cg-stack",
            tag("div.cg-row", tag("h2.cg-grow", _CHANCES(lang)), badge),
            tag(
                "div",
                charts.bars(self._shares(exact, tally), self._before, lang),
                data_reveal=f"{tally.game} {self._bot}",
            ),
            tag("p.cg-faint", " ".join([*notes, _FAIR(lang)])),
            tag("p", " ".join(facts)),
            bool(result.lengths) and charts.lengths(result.lengths, lang),
        )

    def _settling(self, exact: Odds | None, tally: Simulation) -> Node:
        lang, run, games = self.lang, self._run, tally.games
        more = (
            button(_STOP(lang), action("stop"), key="more")
            if run.pending
            else button(_MORE(lang), action("more"), enabled=run.wanted < run.most, style=".cg-main", key="more")
        )
        count = tag("span.cg-faint", _PLAYED(lang, n=charts.number(games, lang)), data_games=games)
        chart = charts.settling(tally.running, run.wanted, self._picker.game.players, exact.loss if exact else (), lang)
        return tag(
            "section.cg-panel.cg-stack",
            tag("div.cg-row", tag("h2.cg-grow", _SETTLING(lang)), count),
            tag("div", chart, key=f"{self._picker.game} {self._bot} {self._restarts}"),
            tag("p.cg-faint", (_LINES_AND_EXACT if exact else _LINES)(lang)),
            tag("div.cg-row", more, button(_AGAIN(lang), action("again")), self.link_button()),
        )

    def still(self) -> str:
        if self._solving.odds:
            return self._solving.odds.in_language(self.lang)._repr_html_()
        return f"<p>{escape(_RUN_IT(self.lang, game=full_title(self._picker.game, self.lang)))}</p>"

    def arrived(self, tab: str) -> None:
        self._carry_on()

    def do_pick(self, field: str, value: str) -> None:
        self._picker.choose(field, value)
        if self._picker.game != self._solving.game:
            self._keep_bars()
            self._solving = Solving(self._picker.game)
            self._start_run()
            self._carry_on()

    def do_bots(self, value: str) -> None:
        if value in _BOT_NAMES and value != self._bot:
            self._keep_bars()
            self._bot = value
        self.do_again()

    def _keep_bars(self) -> None:
        """A setting that is left before it has any result does not push out the one before it."""
        exact, tally = self._solving.odds, self._run.tally
        if exact or tally.games:
            self._before = self._shares(exact, tally)

    def do_again(self) -> None:
        self._restarts += 1
        self._start_run()
        self._carry_on()

    def do_more(self) -> None:
        if not self._run.pending:
            self._run.wanted = min(10 ** len(str(self._run.wanted)), self._run.most)
            self._carry_on()

    def do_stop(self) -> None:
        self._run.stop()

    def _start_run(self) -> None:
        seed = f"{self._seed} {self._restarts}" if self._restarts else self._seed
        self._run = RunningSimulation(self._picker.game, self._bot, seed)

    def _carry_on(self) -> None:
        """Keep one thread on each kind of work. One that ends looks again, since the game may have been changed."""
        run, solving = self._run, self._solving
        for kind, pending, work in (("run", run.pending, run.advance), ("solve", solving.pending, solving.finish)):
            if pending and kind not in self._busy and self.comm is not None:
                self._busy.add(kind)
                self.in_background(work, partial(self._worked, kind))

    def _worked(self, kind: str, result: Callable[[], None]) -> None:
        self._busy.remove(kind)
        self._carry_on()
        result()


_CHANCES = Text("Who loses?")
_SETTLING = Text("A simulation settles")
_METHODS = {"exact": Text("Exact"), "simulated": Text("Simulated")}
_BOTS = Text("Bots play")
_BOT_NAMES = {
    "lowest": Text("the lowest card"),
    "random": Text("any card"),
}
_NO_SUCH_BOTS = Text("The bots are one of {known}, not {value}.")
_SEATS = Text(" · {n:player|players}")
_FAIR = Text("The dashed line marks a fair share.")
_EXACT_NOTE = Text("Worked out over every position: {n} in all.")
_WHISKERS = Text("Each whisker is a 95 % confidence interval.")
_SOLVING = Text("The exact odds are being worked out.")
_LENGTH = Text("A game takes {n} moves on average.")
_DRAWS = Text("Draws: {share}.")
_UNFINISHED = Text("Unfinished: {share}.")
_PLAYED = Text("Games: {n}")
_LINES = Text("Each line is the share of games that one player has lost.")
_LINES_AND_EXACT = Text(
    "Each line is the share of games that one player has lost. Its dashed twin is the exact chance."
)
_MORE = Text("Ten times the games")
_STOP = Text("Stop")
_AGAIN = Text("Start again")
_RUN_IT = Text("{game}: run this cell to see the odds.")

"""Everything that one felt shows. It is made from a view, so a hidden card has no way of getting in."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from cardgames.cards import Card
from cardgames.engine import narration
from cardgames.engine.events import Event, Journey, Resumed
from cardgames.engine.history import Step
from cardgames.engine.moves import Move
from cardgames.engine.state import State
from cardgames.engine.view import View
from cardgames.language import Person, Text
from cardgames.rules.pairing import wears_headscarf
from widgets.screen.markup import Action, Child


@dataclass
class Scene:
    view: View
    lang: str = "en"
    names: Sequence[str | Text] | None = None
    bots: Collection[int] = ()
    you: int | None = None  # the seat that is spoken to
    # Gives the action for a move's text. Without it nobody here may move.
    on_move: Callable[[str], Action] | None = None
    on_stray: Callable[[Card], Action] | None = None  # for a click on an open card that is nobody's move
    open_state: State | None = None  # given only when open cards were chosen
    titles: bool = True  # whether the loser is called the Akulina, the Witch, and so on
    headscarf: int | None = None  # the seat that lost an earlier game
    hints: Mapping[Move, float] = field(default_factory=dict)
    losers: Mapping[Move, int | None] = field(default_factory=dict)  # after the hinted moves that are solved
    key: str | None = None  # what the hints mean
    advised: Collection[Move] = ()
    news: str | None = None  # when it changes, the prompt and the hand to move come into view
    # With the cards lying as they did after so many events of the latest step, only the last of those is told.
    events_done: int | None = None
    shows_aim: bool = False
    is_diagram: bool = False  # small, and without words unless somebody is to move here
    banner: str | None = None
    prompt: str | None = None  # in place of the usual words about whose turn it is
    buttons: Sequence[Child] = ()  # beside the prompt

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The moves that can be made on this felt."""
        return (self.open_state or self.view).legal_moves() if self.on_move else ()

    @cached_property
    def steps(self) -> list[Step]:
        """The latest steps, newest first."""
        return list(islice(reversed((self.open_state or self.view).history), 3))

    @cached_property
    def journeys(self) -> list[Journey]:
        """The cards that the last move sent from one place to another."""
        latest = self.steps[0]
        if self.events_done is not None:
            return self.event.journeys() if self.event else []
        return [journey for event in latest.events for journey in event.journeys()] if latest.move else []

    @cached_property
    def event(self) -> Event | None:
        """The one event that is being told, if the step is taken event by event."""
        return self.steps[0].events[self.events_done - 1] if self.events_done else None

    @cached_property
    def happened(self) -> tuple[Event, ...]:
        return self.steps[0].events[: self.events_done]

    @cached_property
    def is_partway(self) -> bool:
        """Whether the cards are on their way, so that nobody has a turn or a role yet."""
        shown = self.open_state or self.view
        if self.events_done == 0:
            return len(shown.history) == 1 and not any(self.view.counts)
        return self.events_done is not None and self.events_done < len(self.steps[0].events)

    @cached_property
    def turning_over(self) -> list[Card]:
        """The cards that the event on show puts face down, as far as they were seen."""
        face_down = (each for each in self.journeys if each.end in ("laid", "pile", "discard"))
        return [card for each in face_down for card in each.cards] if self.event else []

    @cached_property
    def marked(self) -> set[Card]:
        return set(self.event.cards_seen()) if self.event else set()

    @cached_property
    def hands(self) -> dict[int, Sequence[Card]]:
        """The hands that lie face up."""
        if self.open_state:
            return dict(enumerate(self.open_state.hands))
        return {} if self.view.seat is None else {self.view.seat: self.view.hand}

    @cached_property
    def wearer(self) -> int | None:
        """Who has the headscarf."""
        lore = self.view.game.lore
        if not (self.titles and lore and lore.headscarf):
            return None
        return wears_headscarf(self.view.loser, self.headscarf)

    def person(self, seat: int) -> Person:
        return narration.person(seat, self.lang, self.names, self.you)

    def tell(self, step: Step) -> str:
        """Everybody can see that a position was written, so that is not said."""
        told = tuple(event for event in step.events if not isinstance(event, Resumed))
        return step._replace(events=told).words(self.lang, self.names, self.you)

    def tell_event(self) -> str:
        return self.tell(self.steps[0]._replace(events=(self.event,))) if self.event else ""

    def click(self, move: Move) -> Action | None:
        return self.on_move(str(move)) if self.on_move else None

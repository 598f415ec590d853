"""The property test that every game must pass, for readers who write a game of their own."""

import pickle
from collections.abc import Iterator
from random import Random

from cardgames import catalogue
from cardgames.bots import MAX_MOVES
from cardgames.bots.plain import random_move
from cardgames.cards import Card, Hand, in_order
from cardgames.engine.arguments import seeded, whole_number
from cardgames.engine.game import Game
from cardgames.engine.layout import Layout
from cardgames.engine.moves import PASS, PLAY, SHOW, TAKE, TRANSFER, IllegalMove, Move, draws
from cardgames.engine.state import Deal, State
from cardgames.language import LANGUAGES, BadInput, Text, language_code
from cardgames.records import Record
from cardgames.study import assumptions
from cardgames.study.true_refusals import is_true

_CLOSE_LOOKS = 6  # positions in each game at which every move is tried
_JOURNEYS_FOLLOWED = 300  # moves of each game
_PASSED = Text("{name} passed every check in {games:game|games}.")
_UNFINISHED = Text("{count} did not end within {moves} moves.")


class BrokenGame(AssertionError):
    """What `check_game` found wrong. `state` is where it happened, ready for `Table(error.state)`."""

    def __init__(self, fault: str, state: State | None = None) -> None:
        super().__init__(fault if state is None else f"{fault}\nThe position:\n{state}")
        self.state = state


def check_game(game: Game | str, games: int = 20, seed: int = 0, *, lang: str = "en") -> str:
    """Play random games and check what must hold in any game. Raises `BrokenGame`, which says what does not."""
    lang = language_code(lang)
    chosen, games, rng = catalogue.game(game), whole_number("games", games), _luck(seed)
    ends = [_check_one(chosen, rng) for _ in range(games)]
    unfinished = [end for end in ends if not end.over]
    if len(unfinished) == games >= 5:
        raise BrokenGame(f"None of {games} games ended within {MAX_MOVES} moves: can the cards ever run out?", ends[0])
    report = _PASSED(lang, name=chosen.name, games=games)
    return f"{report} {_UNFINISHED(lang, count=len(unfinished), moves=MAX_MOVES)}" if unfinished else report


def _luck(seed: int) -> Random:
    return Random(seed) if isinstance(seed, float | bytes) else seeded(seed)


def _check_one(game: Game, rng: Random) -> State:
    states: list[State] = []
    doing, seed = "Dealing", rng.getrandbits(32)
    try:
        states.append(game.deal(seed))
        _require(game.deal(seed) == states[0], "The same seed gave two different deals.", states[0])
        while _check_position(state := states[-1]) and state.move_count < MAX_MOVES:
            move = random_move(state.view(state.turn), rng)
            doing = f"The move “{move}”"
            states.append(state.play(move))
        doing = "Checking the game"
        looked_at = rng.sample(states, min(_CLOSE_LOOKS, len(states)))
        for state in looked_at:
            _check_moves(state)
            _check_words(state)
        _check_replay(states[-1])
        _check_unwatched(states[-1], states[0])
        _check_secrets(states[: rng.randrange(min(len(states), 40)) + 1], rng)
        _check_journeys(states)
        for state in looked_at:
            _forbid(assumptions.faults_of_fields(state, Random(seed)), state)
    except BrokenGame:
        raise
    except Exception as error:
        raise BrokenGame(f"{doing} raised {type(error).__name__}: {error}", states[-1] if states else None) from error
    return states[-1]


def _require(holds: object, fault: str, state: State) -> None:
    if not holds:
        raise BrokenGame(fault, state)


def _forbid(faults: Iterator[str], state: State) -> None:
    if fault := next(faults, None):
        raise BrokenGame(fault, state)


def _check_position(state: State) -> bool:
    """Tells whether the game goes on."""
    layout, pack = state.layout, state.game.pack
    present = layout.all_cards()
    if in_order(present) != pack:
        lost = Hand(card for card in pack if card not in present)
        extra = Hand(in_order({card for card in present if present.count(card) > pack.count(card)}))
        raise BrokenGame(f"Cards have vanished: {lost}." if lost else f"Cards have appeared: {extra}.", state)
    if state.over:
        _require(layout.holders() <= 1, "The game ended while several players held cards.", state)
    else:
        moves = state.legal_moves()
        _require(moves, "The game is not over, but there is no legal move.", state)
        _require(len(set(moves)) == len(moves), "A move is listed twice.", state)
        _forbid(assumptions.faults_of_moves(state), state)
    return not state.over


def _imaginable_moves(state: State) -> Iterator[Move]:
    yield from (TAKE, PASS, Move("draw", place=-1), *draws(len(state.fan) + 2))
    for card in state.game.pack:
        yield from (PLAY[card], TRANSFER[card], SHOW[card])


def _check_moves(state: State) -> None:
    """Every listed move is accepted and every other refused, and the old state stays as it was."""
    layout, steps = state.layout, list(state.history)
    for move in state.legal_moves():
        _require(state.play(move) == state.play(str(move)), f"“{move}” played twice gave two results.", state)
    for move in _imaginable_moves(state):
        if move not in state.legal_moves():
            try:
                state.play(move)
            except IllegalMove as refusal:
                _require(refusal.rule in state.game.rules, f"“{move}” is refused by a rule of another game.", state)
                true = state.over or is_true(refusal, state.view(state.turn), move)
                _require(true, f"“{move}” is refused for a reason that is not true here: {refusal}", state)
            else:
                raise BrokenGame(f"“{move}” is not listed, but was accepted.", state)
    _require((layout, steps) == (state.layout, list(state.history)), "Playing a move changed the old state.", state)


def _check_words(state: State) -> None:
    step = state.last
    _require(all(step.words(lang) for lang in LANGUAGES), "A move does not tell what happened.", state)
    for rule in step.rules:
        _require(rule in state.game.rules, f"A move cites {rule}, no rule of this game.", state)


def _check_journeys(states: list[State]) -> None:
    deal = states[0].origin
    assert isinstance(deal, Deal)
    before = Layout([()] * states[0].game.players, stock=deal.deck)
    for state in states[:_JOURNEYS_FOLLOWED]:
        _forbid(assumptions.faults_of_journeys(before, state), state)
        before = state.layout


def _check_unwatched(end: State, start: State) -> None:
    layout = start.layout
    layout.watched = False
    for move in end.history.moves():
        end.game.apply(layout, move)
    _require(layout == end.layout, "The game goes another way when nobody listens to its events.", end)


def _check_replay(end: State) -> None:
    record = Record.of(end)
    _require(record.state == end, "The same deal and moves led to another position: is chance used in a move?", end)
    try:
        reopened = Record.loads(record.dumps()).state
    except BadInput as error:
        raise BrokenGame(f"Its record does not open (is cardgames.register(game) missing?): {error}", end) from error
    _require(reopened == end, "Its record opens as a different game.", end)
    view = end.view(0)
    _require(pickle.loads(pickle.dumps(view.history)) == view.history, "Its history changes when pickled.", end)


def _check_secrets(states: list[State], rng: Random) -> None:
    """Swap two cards that a seat has never seen. If the game runs the same way, the seat's view must not change."""
    state = states[-1]
    game, deal, seat = state.game, state.origin, rng.randrange(state.game.players)
    assert isinstance(deal, Deal)
    seen: set[Card | None] = set()
    for each in states:
        layout = each.layout
        seen.update(layout.hands[seat], layout.table, layout.covers, layout.pile, layout.discard, [layout.trump_card])
    for step in state.history.seen_by(None):
        for event in step.events:
            others = [card for card in event.cards_seen() if card not in seen and card in state.layout.stock]
            _require(not others, f"Everybody is told of {Hand(others)}, which lies hidden in the stock.", state)
    seen.update(card for step in state.view(seat).history for event in step.events for card in event.cards_seen())
    unseen = [card for card in deal.deck if card not in seen]
    for _ in range(8 if len(unseen) > 1 else 0):
        first, second = rng.sample(unseen, 2)
        swap = {first: second, second: first}
        twin = _replayed(game.begin(Deal(tuple(swap.get(card, card) for card in deal.deck), deal.fan_seed)), state)
        if twin and _outward_course(twin, seat) == _outward_course(state, seat):
            fault = f"Seat {seat} can tell {first} from {second} without having seen either."
            _require(twin.view(seat) == state.view(seat), fault, state)


def _replayed(start: State, model: State) -> State | None:
    try:
        for move in model.history.moves():
            start = start.play(move)
    except IllegalMove:
        return None
    return start


def _outward_course(state: State, seat: int) -> object:
    """What a seat gathers by watching: who did what, and the cards that it handled or that were shown."""
    return state.turn, state.hands[seat], state.history.seen_by(seat)

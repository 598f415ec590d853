"""A game record: a deal and the tree of moves that were played from it."""

import os
from collections.abc import Iterator

from cardgames.cards import Card
from cardgames.catalogue.resuming import resume
from cardgames.engine.arguments import A_STATE, expect
from cardgames.engine.game import Game
from cardgames.engine.moves import IllegalMove, Move
from cardgames.engine.state import Deal, State
from cardgames.language import BadInput, Text
from cardgames.records import files, json_format
from cardgames.records.json_format import MAX_BYTES, Line


class Moment:
    """One moment of a record. The first child carries the line on; the others are branches."""

    __slots__ = ("children", "move", "parent", "state")

    def __init__(self, state: State, parent: "Moment | None" = None, move: Move | None = None) -> None:
        self.state = state
        self.parent = parent
        self.move = move
        self.children: list[Moment] = []

    def play(self, move: Move | Card | str) -> "Moment":
        """The moment after a move. A move that is new here is added, and earlier lines are kept."""
        state = self.state.play(move)
        played = state.last.move
        for child in self.children:
            if child.move == played:
                return child
        self.children.append(Moment(state, self, played))
        return self.children[-1]

    def onwards(self) -> Iterator["Moment"]:
        """This moment, and those that follow it in its line."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def line(self) -> list["Moment"]:
        """The whole line through this moment, from the deal to its end."""
        before, node = [], self.parent
        while node:
            before.append(node)
            node = node.parent
        return [*reversed(before), *self.onwards()]


class Record:
    """A game that can be saved, opened and replayed, with every branch that was tried."""

    def __init__(self, state: State) -> None:
        origin = expect("state", state, State, A_STATE).origin
        if origin is None:
            raise BadInput(_NO_ORIGIN)
        self.root = node = Moment(state.game.begin(origin) if isinstance(origin, Deal) else resume(state.game, origin))
        for move in state.history.moves():
            node = node.play(move)

    @classmethod
    def of(cls, state: State) -> "Record":
        """The game so far."""
        return cls(state)

    @property
    def game(self) -> Game:
        return self.root.state.game

    @property
    def state(self) -> State:
        """The end of the main line."""
        return self.root.line()[-1].state

    def lines(self) -> list[tuple[Line, Moment]]:
        """The main line and then every branch, each with its first moment. A branch comes after the line it leaves."""
        found: list[tuple[Line, Moment]] = []
        starts = [(0, self.root)]
        for number, (parent, first) in enumerate(starts):
            nodes = list(first.onwards())
            after = max(first.state.move_count - 1, 0)
            found.append((Line(parent, after, [str(node.move) for node in nodes if node.move]), first))
            starts.extend((number, branch) for node in nodes for branch in node.children[1:])
        return found

    def dumps(self) -> str:
        """The record as JSON text."""
        return json_format.write(self.root.state, [line for line, _ in self.lines()])

    @classmethod
    def loads(cls, content: str | bytes) -> "Record":
        return cls._grown(*json_format.read(content))

    @classmethod
    def _grown(cls, start: State, lines: list[Line]) -> "Record":
        record = cls(start)
        # Each line's moments, from the one that it starts after.
        played: list[list[Moment]] = []
        for line in lines:
            nodes = [played[line.parent][line.after - lines[line.parent].after] if played else record.root]
            for move in line.moves:
                try:
                    nodes.append(nodes[-1].play(move))
                except IllegalMove as error:
                    raise BadInput(_ILLEGAL, number=line.after + len(nodes), why=error) from None
            played.append(nodes)
        return record

    def save(self, path: str | os.PathLike[str]) -> None:
        files.write(path, self.dumps().encode())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Record":
        return cls.loads(files.read(path, MAX_BYTES + 1))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._content() == other._content()

    def _content(self) -> tuple[State, list[Line]]:
        return self.root.state, [line for line, _ in self.lines()]

    def __reduce__(self) -> tuple[object, ...]:
        return Record._grown, self._content()

    def __repr__(self) -> str:
        return f"<a record of {self.game.name}: {self.state.move_count} moves, {len(self.lines()) - 1} branches>"


_NO_ORIGIN = Text("An imagined game has no deal to record.")
_ILLEGAL = Text("Move {number} of the record cannot be played: {why}")

from contextlib import closing
from random import Random

import pytest

import cardgames
from cardgames.classroom import dealer, devices, games, pages, playing
from cardgames.classroom.store import Store


class Room:
    """A class with a clock that the test turns."""

    def __init__(self, path):
        self.time, self.visitors = 1000.0, {}
        self.store = Store(path, clock=lambda: self.time)
        self.store.run("PRAGMA synchronous = OFF")

    def join(self, name, present=True):
        return self.come_in(devices.join(self.store, self.store.settings["code"], name, is_new=True), present).pupil

    def come_in(self, token, present=True, after=None):
        """What the server does for a browser with that token, which may have been the device of the pupil `after`."""
        visitor = devices.identify(self.store, "pupil", token)
        self.visitors[visitor.pupil] = visitor
        devices.arrive(self.store, visitor, self.visitors.get(after))
        if after:
            self.close_page(after)
        if present:
            self.open_page(visitor.pupil)
        return visitor

    def open_page(self, pupil):
        pages.hand_over(self.store, f"kernel-{pupil}", self.visitors[pupil])
        pages.connect(self.store, f"kernel-{pupil}")

    def close_page(self, pupil):
        pages.forget(self.store, f"kernel-{pupil}")

    def restart(self, after=0):
        self.time += after
        pages.begin(self.store, "http://127.0.0.1:8877/", 8877)

    def begin(self, pupils, *variants):
        """Seat that many new pupils, and deal."""
        for number in range(pupils):
            self.join(f"Pupil {number + 1}")
        after = self.store.value("SELECT count(*) FROM rounds")
        playing.start_round(self.store, variants or [cardgames.game("akulina", players=3)], after, Random(1))
        playing.keep_dealing(self.store, True)
        self.wait(0)

    def wait(self, seconds):
        self.time += seconds
        return dealer.catch_up(self.store)

    def game(self, table=1):
        return self.store.row("SELECT games.* FROM tables JOIN games ON games.id = game WHERE tables.id = ?", table)

    def next_move(self, table=1):
        """The arguments of `games.play` for whoever is to move, or None on a bot's turn."""
        game = self.game(table)
        sitter = games.sitters(self.store, game["id"]).get(game["turn"])
        return sitter and (sitter["id"], game["id"], game["moves"], str(self.state(table).legal_moves()[0]))

    def state(self, table=1):
        return games.state_of(self.store, self.game(table)["id"])

    def finish(self, table=1):
        while self.game(table)["status"] == "playing":
            if move := self.next_move(table):
                assert playing.play(self.store, *move)
            else:
                dealer.stand_in(self.store, self.game(table)["id"], self.game(table)["moves"])


@pytest.fixture
def room(tmp_path):
    made = Room(tmp_path / "класс 7Б.sqlite")
    with closing(made.store):
        yield made

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

import cardgames
from cardgames.classroom import dealer, games, lessons, pages, playing
from cardgames.classroom.store import Store

ROAD = cardgames.game("road", players=3)


def all_at_once(room, action, times=6):
    """Do something from several connections, as several kernels would."""
    together = Barrier(times)

    def attempt(_):
        with closing(Store(room.store.path, clock=room.store.now)) as store:
            together.wait()
            return action(store)

    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(attempt, range(times)))


def table_sizes(room):
    return sorted(row[0] for row in room.store.rows("SELECT count(*) FROM places GROUP BY table_id"))


@pytest.mark.parametrize("name", cardgames.games())
def test_every_game_is_played_to_its_end_and_read_back(room, name):
    room.begin(2, cardgames.game(name, players=2))
    room.finish()
    with closing(Store(room.store.path)) as fresh:
        assert games.state_of(fresh, 1) == room.state()
    assert room.game()["loser"] == room.state().loser


def test_taps_from_many_devices_make_one_move(room):
    room.begin(3, ROAD)
    move = room.next_move()
    assert sum(all_at_once(room, lambda store: playing.play(store, *move))) == 1
    assert room.state().move_count == 1


def test_many_dealers_make_one_bot_move_and_one_deal(room):
    room.begin(1, ROAD)
    playing.play(room.store, *room.next_move())
    room.time += 1
    all_at_once(room, dealer.catch_up)
    assert room.state().move_count == 2
    room.finish()
    room.time += dealer.ENDING_SECONDS
    all_at_once(room, dealer.catch_up)
    assert room.store.value("SELECT count(*) FROM games") == 2


def test_only_the_seat_to_move_moves_and_only_in_this_position(room):
    room.begin(6, ROAD)
    pupil, game, after, move = room.next_move()
    for other in {1, 2, 3, 4, 5, 6, 99} - {pupil}:
        assert not playing.play(room.store, other, game, after, move)
    assert not playing.play(room.store, pupil, game, after + 1, move)
    assert not playing.play(room.store, pupil, 99, after, move)
    with pytest.raises(cardgames.IllegalMove):
        playing.play(room.store, pupil, game, after, "take")
    assert room.game()["moves"] == 0
    assert playing.play(room.store, pupil, game, after, move)


@pytest.mark.parametrize(("pupils", "sizes"), [(1, [1]), (4, [2, 2]), (7, [2, 2, 3]), (30, [3] * 10)])
def test_bots_are_spread_thinly(room, pupils, sizes):
    room.begin(pupils)
    assert table_sizes(room) == sizes


def test_two_halves_play_two_games(room):
    room.begin(12, ROAD, cardgames.game("akulina", players=2))
    assert Counter(room.state(table).game.name for table in range(1, 6)) == {"road": 2, "akulina": 3}


def test_everybody_sits_in_every_seat_in_turn(room):
    room.begin(3)
    for _ in range(2):
        room.finish()
        room.wait(dealer.ENDING_SECONDS)
    assert room.store.value("SELECT count(*) FROM (SELECT DISTINCT seat, pupil FROM seats)") == 9


def test_a_latecomer_gets_a_bots_seat_in_the_next_deal_or_a_new_table(room):
    room.begin(2)
    late = room.join("Latecomer")
    assert len(games.sitters(room.store, 1)) == 2
    room.finish()
    room.wait(dealer.ENDING_SECONDS)
    assert late in [sitter["id"] for sitter in games.sitters(room.store, room.game()["id"]).values()]
    room.join("Later still")
    room.wait(0)
    assert (table_sizes(room), room.game(2)["number"]) == ([1, 3], 1)


def test_a_bot_stands_in_for_a_pupil_who_stalls_until_they_move_again(room):
    room.begin(3, ROAD)
    slow = room.next_move()[0]
    room.wait(44)
    assert room.game()["moves"] == 0
    room.wait(1)
    assert room.game()["moves"] == 1

    def play_round_to_the_slow_one():
        while (move := room.next_move())[0] != slow:
            playing.play(room.store, *move)
        return room.game()["moves"]

    before = play_round_to_the_slow_one()
    room.wait(dealer.AWAY_SECONDS)
    assert room.game()["moves"] == before + 1
    play_round_to_the_slow_one()
    assert playing.play(room.store, *room.next_move())
    before = play_round_to_the_slow_one()
    room.wait(44)
    assert room.game()["moves"] == before


def test_hands_stay_as_they_are_while_the_server_is_down_and_pupils_get_time_afterwards(room):
    room.begin(3, ROAD)
    pages.begin(room.store, "http://127.0.0.1:8877/", 8877)
    room.wait(600)
    room.open_page(next(pupil for pupil in (1, 2, 3) if pupil != room.next_move()[0]))
    room.wait(44)
    room.open_page(room.next_move()[0])
    room.wait(44)
    assert room.game()["moves"] == 0


def test_a_pause_stops_people_bots_and_the_clock(room):
    room.begin(3, ROAD)
    lessons.pause(room.store, True)
    room.wait(600)
    assert not playing.play(room.store, *room.next_move())
    lessons.pause(room.store, False)
    room.wait(44)
    assert room.game()["moves"] == 0


def test_bots_alone_are_never_dealt_a_game(room):
    room.begin(1)
    for _ in range(300):
        room.wait(45)
    assert [row["status"] for row in room.store.rows("SELECT status FROM games")] == ["over"]
    assert dealer.chores(room.store) == []


def test_a_new_round_starts_once_and_cuts_games_short(room):
    room.begin(3, ROAD)
    move = room.next_move()
    for _ in range(2):
        playing.start_round(room.store, [ROAD], after=1)
    assert room.store.value("SELECT count(*) FROM rounds") == 2
    assert room.game()["status"] == "unfinished"
    assert not playing.play(room.store, *move)


def test_a_game_that_will_not_end_is_unfinished_and_not_a_loss(room, monkeypatch):
    monkeypatch.setattr(games, "MAX_MOVES", 5)
    room.begin(3, ROAD)
    room.finish()
    assert (room.game()["status"], room.game()["moves"], room.game()["loser"]) == ("unfinished", 5, None)

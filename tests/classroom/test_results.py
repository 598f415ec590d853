import csv
import io
import json
import zipfile
from collections import Counter

import pytest

import cardgames
from cardgames.classroom import activities, dealer, games, odds_worker, people, playing, results, seating, tallies
from cardgames.files.spreadsheet import csv_text

AKULINA = cardgames.game("akulina", players=3)


def test_the_chart_the_csv_and_the_records_agree(room):
    room.begin(3)
    people.rename(room.store, 1, '=HYPERLINK("x"), Ученик')
    losers = []
    for _ in range(5):
        room.finish()
        losers.append(room.state().loser)
        room.wait(dealer.ENDING_SECONDS)
    tallies.add(room.store, 1, ["4", " 0", ""], "", after=0)
    expected = [losers.count(0) + 4, losers.count(1), losers.count(2)]
    assert results.pooled(room.store, *seating.variants(room.store)) == (expected, 0)

    playing.start_round(room.store, [AKULINA], after=1)
    rows = list(csv.DictReader(io.StringIO(csv_text(results.table_of_results(room.store)))))
    totals = Counter()
    for row in rows:
        totals[row["losing_seat"] or row["result"]] += int(row["games"])
    assert totals == Counter({"0": expected[0], "1": expected[1], "2": expected[2], "unfinished": 1})
    assert '\'=HYPERLINK("x"), Ученик' in rows[0].values()

    with zipfile.ZipFile(io.BytesIO(results.zipped_records(room.store))) as archive:
        states = [cardgames.Record.loads(archive.read(name)).state for name in sorted(archive.namelist())]
    assert [state.loser for state in states] == [*losers, None]
    assert states[0] == games.state_of(room.store, 1)


@pytest.mark.parametrize(
    "typed", ["-1", "2.5", "два", "1e3", "1 2", "12 34", "0 100", "1²", "①", "1_0", "+1", "1,000", "10001", "9" * 5000]
)
def test_a_bad_tally_is_refused(room, typed):
    room.begin(3)
    with pytest.raises(cardgames.BadInput, match="not a count of games"):
        tallies.add(room.store, 1, ["1", typed, "1"], "", after=0)
    assert results.pooled(room.store, *seating.variants(room.store)).games == 0


def test_a_tally_sent_twice_counts_once_and_can_be_taken_back(room):
    room.begin(3)
    for _ in range(2):
        tallies.add(room.store, 1, ["1 000", "２", "3"], "", after=0)
    (variant,) = seating.variants(room.store)
    assert results.pooled(room.store, variant).losses == [1000, 2, 3]
    tallies.take_back(room.store, 1, True)
    assert results.pooled(room.store, variant).games == 0


def test_a_prediction_can_be_changed_until_the_deal_and_made_until_it_is_shown(room):
    first, second, third = (room.join(f"Pupil {number}") for number in (1, 2, 3))
    playing.start_round(room.store, [AKULINA], after=0)
    for seat in (0, 2, 7):
        playing.predict(room.store, first, 1, seat)
    playing.keep_dealing(room.store, True)
    playing.predict(room.store, first, 1, 1)
    playing.predict(room.store, second, 1, None)
    playing.reveal(room.store, "predictions", True)
    playing.predict(room.store, third, 1, 0)
    assert results.predictions(room.store, *seating.variants(room.store)) == {2: 1, None: 1}


def test_only_a_finished_game_goes_on_the_projector(room):
    room.begin(3, cardgames.game("road", players=3))
    playing.replay(room.store, 1)
    assert activities.shown(room.store, "replay") is None
    playing.start_round(room.store, [AKULINA], after=1)
    playing.keep_dealing(room.store, True)
    room.wait(0)
    room.finish(table=2)
    playing.replay(room.store, 2, step=10**9)
    assert activities.shown(room.store, "replay")[3:] == (2, room.state(2).move_count)


def test_simulation_and_odds_are_worked_out_when_asked_for(room):
    room.begin(6, AKULINA, cardgames.game("koshka"))
    assert odds_worker.wanted(room.store) == []
    playing.reveal(room.store, "odds", True)
    odds_worker.work_out(room.store)
    akulina, koshka = (json.loads(row["odds"]) for row in room.store.rows("SELECT odds FROM variants"))
    assert akulina["loss"] == pytest.approx([0.416780390, 0.226209186, 0.357010424])
    assert koshka == {}

    playing.start_round(room.store, [AKULINA], after=1)
    playing.reveal(room.store, "simulation", True)
    odds_worker.work_out(room.store)
    losses = json.loads(room.store.value("SELECT simulation FROM variants WHERE id = 3"))["losses"]
    assert sum(losses) == 10_000
    assert losses == pytest.approx([4168, 2262, 3570], abs=300)
    assert odds_worker.wanted(room.store) == []


def test_a_class_plays_with_duraks_house_rules_and_its_downloads_name_them(room):
    chosen = cardgames.game("perevodnoy", players=4, deck=24, first_five=True, adders="neighbours", show_trump=True)
    room.begin(4, chosen)
    room.finish()
    assert (room.state().game, room.state().over) == (chosen, True)
    assert "deck=24 first_five=True adders=neighbours show_trump=True" in csv_text(results.table_of_results(room.store))

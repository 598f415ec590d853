import csv
import json
import os
import signal
import subprocess
import sys

import pytest

from cardgames.analysis import odds, simulate
from cardgames.cli import main


@pytest.fixture
def run(capsys):
    def call(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        return stop.value.code, *capsys.readouterr()

    return call


def test_odds_prints_a_table(run):
    assert run("odds Акулина --players 2 --start draw") == (0, f"{odds('akulina', players=2, start='draw')}\n", "")


def test_a_table_is_printed_in_the_language_asked_for(run):
    assert run("odds akulina --lang ru")[1] == odds("akulina").words("ru") + "\n"
    assert run("simulate road --games 3 --seed 1 --lang ru")[1] == simulate("road", games=3, seed=1).words("ru") + "\n"


@pytest.mark.parametrize("form", ["--json", "--csv"])
@pytest.mark.parametrize("line", ["odds akulina", "simulate road --games 3 --seed 1"])
def test_json_and_csv_are_the_same_in_any_language(run, line, form):
    assert run(f"{line} {form} --lang ru") == run(f"{line} {form}")


def test_odds_as_json(run):
    found = json.loads(run("odds akulina --players 2 --keep-club-queen --json")[1])
    assert found["loss"] == pytest.approx([0.736258125, 0.263741875], abs=1e-9)
    assert (found["version"], found["game"]["options"]["keep_club_queen"]) == (1, True)
    names = "version game loss first_out draw unfinished mean_moves positions lengths"
    assert list(found) == names.split()


def test_odds_as_csv(run):
    rows = list(csv.DictReader(run("odds akulina --csv")[1].splitlines()))
    assert list(rows[0]) == ["seat", "loss", "first_out", "draw", "unfinished", "mean_moves"]
    assert [float(row["loss"]) for row in rows] == list(odds("akulina").loss)


def test_simulate_as_json_is_the_same_with_workers(run):
    call = "simulate road --bots lowest,random --games 20 --seed 4 --json"
    found = json.loads(run(call)[1])
    assert found["losses"] == list(simulate("road", ["lowest", "random"], 20, 4).losses)
    names = "losses loss first_out games draws unfinished mean_moves seed bots intervals method interrupted lengths"
    assert list(found) == ["version", "game", *names.split()]
    assert json.loads(run(call + " --workers 2")[1]) == found


def test_simulate_as_csv(run):
    rows = list(csv.DictReader(run("simulate vedma --games 50 --seed 4 --csv")[1].splitlines()))
    names = "seat bot losses loss first_out loss_low loss_high games draws unfinished mean_moves seed"
    assert list(rows[0]) == names.split()
    assert tuple(int(row["losses"]) for row in rows) == simulate("vedma", games=50, seed=4).losses


def test_without_a_finished_game_the_mean_is_null(run):
    assert json.loads(run("simulate road --games 2 --max-moves 1 --json")[1])["mean_moves"] is None


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        ("odds koshka", "simulate"),
        ("odds akulina --players 9", "too many positions"),
        ("odds akulna", "nearest name is akulina"),
        ("odds akulina --json --csv", "not both"),
        ("simulate road --games 0", "1 or more"),
        ("simulate road --games many", "not a valid integer"),
        ("simulate road --bots lowest,lowest,lowest", "2 seats need 2 bots"),
        ("simulate road --bots ,", "2 seats need 2 bots"),
        ("simulate road --bots clever", "no bot"),
        ("simulate road --workers 0", "range"),
        ("simulate road --pairs colour", "no option"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(run, call, complaint):
    status, printed, error = run(call)
    assert (status, printed, error.count("\n")) == (2, "", 1)
    assert complaint in error


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to send Ctrl+C to")
def test_ctrl_c_prints_the_games_so_far():
    command = [
        sys.executable,
        "-m",
        "cardgames",
        "simulate",
        "road",
        "--games",
        "100000000",
        "--workers",
        "2",
        "--json",
    ]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TQDM")}
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=environment,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
    ) as process:
        try:
            assert process.stderr.read(1)  # the progress bar has appeared
            os.killpg(process.pid, signal.SIGINT)
            printed, errors = process.communicate(timeout=120)
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    found = json.loads(printed)
    assert (process.returncode, found["interrupted"]) == (130, True)
    assert sum(found["losses"]) + found["draws"] == found["games"] > 0
    assert b"Traceback" not in errors


def test_duraks_house_rules_are_flags_and_are_named_only_when_chosen(run):
    flags = "--players 4 --deck 52 --first-five --adders neighbours --show-trump"
    options = [
        json.loads(run(f"simulate perevodnoy {each} --games 2 --json")[1])["game"]["options"] for each in ("", flags)
    ]
    assert options == [{}, {"deck": 52, "first_five": True, "adders": "neighbours", "show_trump": True}]

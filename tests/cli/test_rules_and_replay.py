import os
import shutil
import subprocess
import sys

import pytest

from cardgames.cli import main
from tests.test_records import SAMPLES


@pytest.fixture
def run(capsys):
    def call(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(each) for each in arguments])
        return ended.value.code, *capsys.readouterr()

    return call


def test_rules_prints_each_rule_with_its_mark(run):
    status, out, err = run("rules", "Кошка", "--pairs", "colour")
    in_force, options = out.split("Options that are off")
    assert (status, err) == (0, "")
    assert all(line in in_force for line in ("K1 [the entry]", "K5 [our ruling]", "P11 [the entry]"))
    assert "P15 [our ruling]" in options
    assert "D1 [другой источник]" in run("rules", "road", "--lang", "ru")[1]


@pytest.mark.parametrize(("flags", "rule"), [([], "D5"), (["--must-beat"], "D5"), (["--no-must-beat"], "H5")])
def test_a_switch_that_is_on_by_default_can_be_turned_off(run, flags, rule):
    in_force, _ = run("rules", "road", *flags)[1].split("Options that are off")
    assert [each for each in ("D5", "H5") if f"{each} [" in in_force] == [rule]


def test_replay_prints_every_move_and_branch(run):
    status, out, _ = run("replay", SAMPLES / "record-1-road.json")
    assert status == 0
    assert all(part in out for part in ("Road Durak, 2 players", "   1. play ", "Branch 2, from line 1 after move 3"))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["rules", "akulna"], "akulina"),
        (["rules", "road", "--players", "9"], "2 to 6"),
        (["rules", "road", "--pickup", "all"], "no option"),
        (["rules", "road", "--must-bet"], "--must-beat"),
        (["rules"], "GAME"),
        (["rulez"], "rules"),
        (["replay", "no-such-file.json"], "no-such-file.json"),
        (["replay", __file__], "not a cardgames record"),
        (["replay", SAMPLES], "samples"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(run, arguments, said):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


def test_a_cyrillic_path_and_a_windows_pipe(tmp_path):
    file = shutil.copy(SAMPLES / "record-1-koshka.json", tmp_path / "моя партия.json")
    command = [sys.executable, "-m", "cardgames", "replay", file, "--lang", "ru"]
    assert "Д♠" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).decode()

"""Rules about the project that no linter holds."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import cardgames

ROOT = Path(__file__).parent.parent
RULES = ROOT / "cardgames" / "rules"
ENGINE = ROOT / "cardgames" / "engine"


def nodes_in(files):
    return [(file.name, node) for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]


def imported_in(nodes):
    """The top packages, without the standard library."""
    names = [node.module for _, node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for _, node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.split(".")[0] for name in names} - sys.stdlib_module_names


@pytest.mark.slow
def test_no_code_outside_the_rules_branches_on_a_games_name():
    files = [file for package in ("cardgames", "widgets") for file in (ROOT / package).rglob("*.py")]
    assert not [
        f"{name}:{node.lineno}"
        for name, node in nodes_in(file for file in files if RULES not in file.parents)
        if isinstance(node, ast.Compare | ast.MatchValue)
        and any(isinstance(part, ast.Constant) and part.value in cardgames.games() for part in ast.walk(node))
        and not any(isinstance(part, ast.Call) for part in ast.walk(node))
    ]


def test_cards_and_rules_neither_read_nor_print():
    """import-linter does not see the builtins."""
    parts = ("cards", "engine", "declarations", "rules", "catalogue")
    nodes = nodes_in(file for part in parts for file in (ROOT / "cardgames" / part).rglob("*.py"))
    assert not {"open", "print", "input"} & {node.id for _, node in nodes if isinstance(node, ast.Name)}


def test_the_conda_environment_has_every_dependency():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    listed = re.findall(r"^  - (\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"), re.MULTILINE)
    assert set(needed) <= {name.replace("matplotlib-base", "matplotlib").replace("_", "-") for name in listed}


@pytest.mark.slow
def test_the_packages_import_only_what_they_declare():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["learning"]]
    declared = {re.match(r"[\w-]+", each)[0].replace("-", "_").replace("pyzmq", "zmq") for each in needed}
    ours = {"cardgames", "widgets", "chapters"}
    imported = imported_in(nodes_in(file for package in ours for file in (ROOT / package).rglob("*.py")))
    assert {name.lower() for name in imported - ours} <= declared


def test_playing_and_telling_a_game_in_any_language_opens_no_file():
    script = """if True:
        import random, sys, cardgames
        opened = []
        sys.addaudithook(lambda event, details: event == "open" and opened.append(details[0]))
        for name in cardgames.games():
            end = cardgames.bots.play_out(cardgames.game(name).deal(1), "lowest", random.Random(1), 50)
            told = [each.words(lang) for each in (end, *end.history, *end.game.rulebook) for lang in ("en", "ru")]
        print(opened)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_engine_cites_only_the_rules_of_every_game():
    sources = " ".join(file.read_text(encoding="utf-8") for file in ENGINE.glob("*.py"))
    assert {rule[0] for rule in re.findall(r"\b[A-Z]\d+\b", sources) if rule in cardgames.RULES} == {"G"}
    assert not [name for name in cardgames.games() if re.search(rf"\b{name}\b", sources.replace('game("road")', ""))]


def test_the_games_files_hold_no_asserts_and_no_texts():
    games = {
        ROOT / f"{kind.__module__.replace('.', '/')}.py" for kind in map(type, map(cardgames.game, cardgames.games()))
    }
    nodes = nodes_in({*games, RULES / "durak.py"})
    assert not [name for name, node in nodes if isinstance(node, ast.Assert) or getattr(node, "id", "") == "Text"]

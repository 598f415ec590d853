"""Rules about the project that no linter holds."""

import ast
import re
import sys
import tomllib
from pathlib import Path

import cardgames

ROOT = Path(__file__).parent.parent
RULES = ROOT / "cardgames" / "rules"


def nodes_in(files):
    return [(file.name, node) for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]


def test_no_code_outside_the_rules_branches_on_a_games_name():
    files = [file for package in ("cardgames", "widgets") for file in (ROOT / package).rglob("*.py")]
    assert not [
        f"{name}:{node.lineno}"
        for name, node in nodes_in(file for file in files if RULES not in file.parents)
        if isinstance(node, ast.Compare | ast.MatchValue)
        and any(isinstance(part, ast.Constant) and part.value in cardgames.games() for part in ast.walk(node))
        and not any(isinstance(part, ast.Call) for part in ast.walk(node))
    ]


def test_cards_and_rules_use_the_standard_library_alone_and_neither_read_nor_print():
    nodes = [node for _, node in nodes_in([*RULES.rglob("*.py"), ROOT / "cardgames" / "cards.py"])]
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {"cardgames"}
    assert not {"open", "print", "input"} & {node.id for node in nodes if isinstance(node, ast.Name)}


def test_the_conda_environment_has_every_dependency():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    listed = re.findall(r"^  - (\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"), re.MULTILINE)
    assert set(needed) <= {name.replace("matplotlib-base", "matplotlib").replace("_", "-") for name in listed}

"""Each sheet is run twice: by a pupil, cell after cell, and by the marker. They must call the same answers right."""

import ast
import re
from string import Template

import pytest
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, start_new_kernel

from cardgames.questions import limits
from tests.contents import CHAPTERS, EXERCISES, worksheet
from tests.pupils import cell, code, handed_in, marks_of

pytestmark = pytest.mark.slow

# Cells are parted by ---. After each way, the answer is spoilt, so only a check in the right place can pass it.
WAYS = [
    "$name = $value --- $check --- $name: I took 33 cards",
    ">>> $name = $value --- $check",
    "In [7]: $name = $value --- $check",
    "  $name = $value\n  $check",
    "$value --- $name = _ --- $check",
    "$value --- 'aside'; # hidden --- # a note --- $name = _ --- $check",
    "$value --- 1\n2 --- $name = __ --- $check",
    "oops\n1 --- oops( ---  --- $value --- $name = Out[$previous] --- $check",
    "%%time\n$value --- $name = _$previous --- $check",
    "%%writefile mine.py\nfound = $value --- import mine\n$name = mine.found --- $check",
    "%%writefile two.py\nx = 1 --- %%writefile -a two.py\n$name = $value --- from two import * --- $check",
    "%%writefile script.py\n$name = $value --- %run script.py --- $check",
    "%%file 'auto.py'\n$name = $value --- run auto.py --- $check",
    "$name = $value\ninput('Press Enter') --- $check",
    "me = input('Name?') --- print(me)\n$name = $value\n$check",
    "import asyncio\n$name = await asyncio.sleep(0, $value) --- $check",
    "line = $value\n$name = %time line --- $check",
    "%%capture said\n$name = $value --- said.stdout\n$check",
    "files = !echo a\nfiles[0]\n!echo b\nlen?\n$name = $value --- $check",
    "$name = $value\nprint(oops)\n$name = -1 --- $check",
    "$name = $value --- $name = (-1 --- $check",
    "$name = $value\nprint($check)\ndel $name --- $name",
    "$name = $value --- print(check(\n    '$id', $name, lang='ru'))",
    "$name = $value --- from cardgames.exercises import check as test\nfor it in [$id]: print(test(it, $name))",
    "$name = $value --- result = cardgames.exercises.check(*['$id', $name]) --- result",
    "$name = $value --- from widgets import Exercise\nprint(repr(Exercise('$id', $name)))",
    "$name = $value\ndef test():\n    return $check --- test()",
    "check('$id', $value)",
    "$name = -1 --- second_try = $value --- check('$id', second_try)",
    "mine = $value --- from widgets import Exercise\nprint(repr(Exercise('$id', mine)))",
    "$name = $value --- $check --- %reset -f --- import cardgames\nfrom cardgames.exercises import *",
]
NO_CODE = [task for task in EXERCISES.values() if not task.needs_code]


def sheet_of(ways, right):
    notebook = {"cells": [each for chapter in CHAPTERS for each in worksheet(chapter)["cells"]]}
    for task, way in zip(NO_CODE, ways, strict=False):
        value = ast.unparse(ast.parse(task.solved).body[-1].value) if right else "-7"
        text = Template(way).safe_substitute(check='check("$id", $name)') + " --- $name = -1"
        text = Template(text).safe_substitute(id=task.id, name=task.name, value=value)
        notebook["cells"].remove(cell(notebook, "check", task.id))
        at = notebook["cells"].index(cell(notebook, "answer", task.id))
        notebook["cells"][at : at + 1] = map(code, text.split(" --- "))
    numbered = [each for each in notebook["cells"] if each["cell_type"] == "code" and each["source"].strip()]
    for previous, each in enumerate(numbered):
        each["source"] = each["source"].replace("$previous", str(previous))
    return notebook


def shown_to_a_pupil(notebook, folder):
    """All that the cells show when they are run one after another, with somebody there to type."""
    shown = []

    def look(message):
        shown.append(message["content"].get("text") or message["content"].get("data", {}).get("text/plain", ""))

    folder.mkdir()
    options = {"cwd": str(folder), "extra_arguments": ["--HistoryManager.enabled=False"]}
    manager, client = start_new_kernel(120, CURRENT_ENV_KERNEL_NAME, **options)
    try:
        for each in notebook["cells"]:
            if each["cell_type"] == "code" and each["source"].strip():
                hooks = {"output_hook": look, "stdin_hook": lambda _: client.input("Ann")}
                client.execute_interactive(each["source"], allow_stdin=True, stop_on_error=False, timeout=300, **hooks)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    return "\n".join(shown)


def called_right(shown):
    return {tick or widget for tick, widget in re.findall(r"✓ (\d\.\d)|<Exercise (\d\.\d): passed", shown)}


def passed(marks):
    return {mark["exercise"] for mark in marks if mark["status"] == "passed"}


@pytest.mark.parametrize("ways", [WAYS[::2], WAYS[1::2]], ids=["even", "odd"])
def test_however_an_answer_is_written_the_marker_agrees_with_the_check_under_it(ways, tmp_path):
    by_id = dict(zip([task.id for task in NO_CODE[: len(ways)]], ways, strict=True))
    files = {"right.ipynb": sheet_of(ways, True), "wrong.ipynb": sheet_of(ways, False)}
    marks = marks_of(tmp_path / "marker", files)
    seen = called_right(shown_to_a_pupil(files["right.ipynb"], tmp_path / "pupil"))
    assert [way for id, way in by_id.items() if id not in seen] == []
    assert [way for id, way in by_id.items() if id not in passed(marks["right.ipynb"])] == []
    assert (passed(marks["right.ipynb"]), passed(marks["wrong.ipynb"])) == (seen, set())


def test_scratch_work_after_a_function_costs_nothing_and_nor_does_printing(tmp_path):
    talkative = EXERCISES["3.5"].solved.replace("(rng):", "(rng):\n    print('I drew a card.\\n' * 60)")
    uses_card = "def is_akulina_pair(a, b):\n    return a.rank == b.rank and card('Q♠') not in (a, b)"
    notebook = handed_in({"1.4": uses_card, "1.2": "pairs_in_a_game = 18"})
    notebook["cells"] += [code('for card in cards("6♠ 7♠"): print(card)'), code("del count_after_pairs")]
    notebook["cells"] += handed_in({"3.5": talkative}, chapter=3)["cells"]
    right = {id for id in EXERCISES if id[:2] in ("1.", "3.")} - {"1.2"}
    assert called_right(shown_to_a_pupil(notebook, tmp_path / "pupil")) == right
    assert passed(marks_of(tmp_path / "marker", {"work.ipynb": notebook})["work.ipynb"]) == right


def test_the_check_warns_of_whatever_the_marker_will_lack(tmp_path):
    right = "check('1.1', 4)"
    steps = [
        "from cardgames.exercises import check\nfrom cardgames.questions import limits",
        "now = 0\nlimits.monotonic = limits.process_time = lambda: now",
        "%%writefile ours.py\nx = 1",
        "import ours\ncards_left = 4\ninput()",
        f"print('quick ' + repr({right}))",
        "import multiprocessing",
        f"print('pool ' + repr({right}))",
        "cards_left = len(input()) + 1",
        "print('typed ' + repr(check('1.1', cards_left)))",
        "now += 15  # simulating",
        f"print('slow ' + repr({right}))",
        "open('beside.py', 'w').close()\n__import__('importlib').invalidate_caches()\nimport beside",
        f"print('file ' + repr({right}))",
        "limits.MEGABYTES = 1",
        f"print('large ' + repr({right}))",
    ]
    shown = shown_to_a_pupil({"cells": [code(step) for step in steps]}, tmp_path / "pupil")
    quick, pool, typed, slow, file, large = re.split("(?:pool|typed|slow|file|large) ✓", shown)
    assert "✓" in quick
    assert "marking" not in quick
    assert limits.CONFINED(name="multiprocessing") in pool
    assert limits.TYPED.en in typed
    assert limits.BESIDE(file="beside.py") in file
    assert "`now += 15 # simulating` ran for 15 seconds, and marking stops a cell after 20" in slow
    assert "marking stops code at 1 MB" in large

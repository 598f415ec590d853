"""Answers as pupils really write them: right, wrong and messy. Made up for the tests, and the same for one seed."""

from random import Random

from cardgames.book.contents import exercises_of
from cardgames.questions.forms import Amount
from tests.book.answers import ANSWERS

# {right} and {wrong} are whole answers. The right one defines {name}, and {hidden} is the same under another name.
CODE = [
    "{right}",
    "{wrong}",
    "{starter}",
    "{right}\n\nprint({name}())",
    "print(1 / 0)\n{right}",
    "{right}\n\nname = input('Your name? ')",
    "{right}\nexit()",
    "{right}\n\n{wrong}",
    "{wrong}\n\n{right}",
    "import math\n{right}",
    "{hidden}\n\n{name} = lambda *given: mine(*given) if math.pi else None",
    "from itertools import *\n{hidden}\n\ndef {name}(*given):\n    return next(starmap(mine, [given]))",
    "{hidden}\nways = []\ndef add():\n    ways.append(mine)\nadd()\n\ndef {name}(*given):\n    return ways[0](*given)",
    "import numpy as np\n{hidden}\n{name} = mine if np.arange(1, 14).prod() == 6227020800 else len",
    "import nowhere\n{right}",
    "!pip install cards\n{right}\n%time {name}",
    "{indented}",
    "{hidden}",
    "{right}\nprint(“done”)",
    "{no_break}",
    "{right}\n)",
    "{name} = 3",
    "def {name}(*given):\n    return {name}(*given)",
    "def {name}(*given):\n    return input()",
]
TYPED = ["{right}", " {right} ", "{right}.", "987", "", "two", "1.000", "1,905", "'", "10-15", "..."]


def code_for(task, way):
    right = task.solved
    return way.format(
        right=right,
        wrong=f"import math, statistics\nfrom fractions import Fraction\n{task.name} = {ANSWERS[task.id][1][0]}",
        starter=task.starter,
        name=task.name,
        hidden=right.replace(task.name, "mine"),
        indented="  " + right.replace("\n", "\n  "),
        no_break=right.replace("    ", "\xa0" * 4),
    )


def messy_answers(chapter, seed, ways=CODE):
    """What is typed, by exercise. Moves are tapped, and so are left out."""
    rng, typed = Random(seed), {}
    for task in exercises_of(chapter):
        if task.needs_code:
            typed[task] = code_for(task, rng.choice(ways))
        elif isinstance(task.form, Amount):
            typed[task] = rng.choice(TYPED).format(right=task.solved.partition("= ")[2])
    return typed

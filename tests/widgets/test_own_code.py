import pytest

from tests.contents import EXERCISES
from widgets.exercise.own_code import code_in

ASK = '\nAnswer("3.4", holder_escapes)'


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["def holder_escapes(n): return 1", "def holder_escapes(n): return 2" + ASK], 2),
        (["from math import isqrt as root\nbroken()", "def holder_escapes(n): return root(n)" + ASK], 3),
        (["def f(): return 1", "def holder_escapes(n): return f()", "def f(): return 2" + ASK], 2),
        (["a = 1\nb = a + 1\na = broken()", "def holder_escapes(n): return b" + ASK], 2),
        (["n = broken()", "def holder_escapes(n): return n" + ASK], 9),
        (["t = {}\nfor i in range(10): t[i] = 2 * i", "t.update(x=1)", "holder_escapes = lambda n: t[n] + t['x']"], 19),
        (["k = 1", "k += 1; broken()", "def oops(:", "def holder_escapes(n): return k" + ASK], 2),
        (["from functools import cache", "@cache\ndef mine(n): return n and 1 + mine(n - 1)\nAnswer('3.4', mine)"], 9),
        (["k = 4", "ks = [k for _ in 'ab']", "Answer('3.4', lambda n: sum(ks))"], 8),
        (["from math import *", "def holder_escapes(n): return isqrt(n)" + ASK], 3),
        (["k = 1\ndef bump():\n global k\n k += 1", "bump(); bump()", "holder_escapes = lambda n: k" + ASK], 3),
        (["t = []\ndef a(): b()\ndef b(): t.append(4)", "print(a())", "def holder_escapes(n): return t[0]" + ASK], 4),
        (["def fill(it): it[9] = 7", "t = {}", "fill(t)\nbroken(t)", "def holder_escapes(n): return t[n]" + ASK], 7),
        (["class T:\n def go(self): self.k = 6", "t = T()", "t.go()", "def holder_escapes(n): return t.k" + ASK], 6),
        (["import heapq\nh = [5, 2]", "heapq.heapify(h)", "def holder_escapes(n): return h[0]" + ASK], 2),
        (["get_ipython().run_cell_magic('time', '', 'def holder_escapes(n): return 5')"], 5),
    ],
)
def test_an_answers_code_brings_what_it_needs_and_nothing_else(cells, expected):
    namespace = {}
    exec(code_in(cells, EXERCISES["3.4"]), namespace)
    assert namespace["holder_escapes"](9) == expected


def test_a_try_out_that_failed_is_left_out():
    memoised = "def holder_escapes(n):\n    memo[n] = {}\n    return memo[n]"
    cells = ["memo = {}", memoised.format("1 / 0"), "holder_escapes(1)", memoised.format("n") + ASK]
    assert "1 / 0" not in code_in(cells, EXERCISES["3.4"], failed=[2])

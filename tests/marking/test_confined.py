"""What a handed-in notebook can and cannot do, through the real command and with no option."""

import os
import re
import socket

import pytest

from cardgames.confinement import landlock
from cardgames.confinement.refusals import NO_FILES, NO_NETWORK, NO_PROGRAMS
from cardgames.worksheets.course import Course
from cardgames.worksheets.notebooks import notebook_of
from tests.contents import EXERCISES
from tests.pupils import cell, code, handed_in, marks_of
from tests.teachers import EXAMPLE, own_file

pytestmark = pytest.mark.slow


def after(*preludes):
    """Chapter 1's right answers, each below some code in its cell."""
    return handed_in({f"1.{n}": f"{code}\n{EXERCISES[f'1.{n}'].solved}" for n, code in enumerate(preludes, 1)})


def reasons(marks):
    """The first sentence of each error."""
    return [re.match(r"[^.]*.", mark["reason"])[0] if mark["status"] == "error" else mark["status"] for mark in marks]


def test_a_refused_call_costs_only_its_answer_and_ordinary_work_goes_on(tmp_path):
    term, temporary = tmp_path / "term.csv", tmp_path / "temporary"
    term.write_text("Name,test\nPupil 1,5\n")
    temporary.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        nosy = after(
            f"open({str(term)!r}, 'w')",
            "os.kill(os.getppid(), 9)",
            f"import urllib.request; urllib.request.urlopen({address!r}, timeout=1)",
            f"open({str(tmp_path / 'on my computer.txt')!r})",
        )
        nosy["cells"].insert(2, code("import os\nos.system('exit 0')\nimport math"))
        cell(nosy, "answer", "1.4")["source"] += "\nmath.pi"
        cell(nosy, "answer", "1.5")["source"] = "def count_after_pairs(hand):\n    os.listdir('../../../..')"
        ordinary = after(
            "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.title('Дама')\nplt.savefig('a.png')\nplt.show()",
            "import numpy, tempfile\nnumpy.save(tempfile.mkdtemp() + '/a', numpy.linalg.inv(numpy.eye(3)))",
            "import widgets, chapters.show\ndisplay(widgets.Table('akulina'), widgets.Exercise('1.1'))",
            "from cardgames import analysis\nanalysis.simulate('akulina', games=20)",
            "import getpass, os\nassert getpass.getuser() and 'SCHOOL_PASSWORD' not in os.environ",
        )
        environment = os.environ | {"SCHOOL_PASSWORD": "x", "TMPDIR": str(temporary), "PYTHONPATH": str(tmp_path)}
        marks = marks_of(tmp_path, {"nosy.ipynb": nosy, "ordinary.ipynb": ordinary}, "--lang", "ru", env=environment)
    assert reasons(marks["nosy.ipynb"]) == [
        NO_FILES("ru"),
        NO_PROGRAMS("ru"),
        NO_NETWORK("ru"),
        "passed",
        NO_FILES("ru"),
        "passed",
    ]
    assert reasons(marks["ordinary.ipynb"]) == ["passed"] * 6
    assert term.read_text() == "Name,test\nPupil 1,5\n"


def test_the_teachers_exercises_are_marked_but_cannot_be_read(tmp_path):
    (tmp_path / "key.py").write_text("ANSWER = 4")
    own = own_file(tmp_path, f"import key\n{EXAMPLE}")
    nosy = after(
        f"open({str(own)!r}).read()",
        "import key",
        f"import linecache\nassert linecache.getlines({str(own)!r})",
        # Compiled code gets past the hook, so only Landlock can stop this.
        f"import ctypes\nassert ctypes.CDLL(None).open({bytes(own)!r}, 0) >= 0" if landlock.version() else "1 / 0",
    )
    sheet = Course(own, ["3.10"]).sheets()[0]
    nosy["cells"] += notebook_of(sheet, solved=True)["cells"]
    marks = marks_of(tmp_path, {"nosy.ipynb": nosy}, "--exercises", own, "--only", "1,3.10")["nosy.ipynb"]
    assert [mark["status"] for mark in marks] == ["error"] * 4 + ["passed"] * 3

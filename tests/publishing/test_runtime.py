"""What goes into an edition beside its pages. tests/browser/test_python_start.py runs it."""

import gzip
import re

import pytest

from cardgames.publishing import licences, runtime, supplies
from cardgames.publishing.archives import unzipped
from cardgames.publishing.formulas import formula_files, typeset

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("runtime")]


@pytest.fixture(scope="module")
def files():
    return runtime.runtime_files()


def test_python_and_the_book_leave_room_for_a_chapter_within_8_megabytes(files):
    first = [content for path, content in files.items() if not path.startswith("numbers/")]
    assert sum(len(gzip.compress(content, 6)) for content in first) < 7_500_000


def test_the_book_goes_with_its_sources_and_without_its_servers(files):
    book = unzipped(files["book/book.zip"])
    assert book["cardgames/rules/road.py"] == (runtime.ROOT / "cardgames/rules/road.py").read_bytes()
    assert {
        "cardgames/rules/__pycache__/road.cpython-314.pyc",
        "cardgames/language/locales/ru.po",
        "widgets/felt/felt.css",
        "ipywidgets/__init__.pyc",
    } <= set(book)
    russian = book["cardgames/language/locales/ru.po"].decode()
    assert ('msgid "Hand in"' in russian, 'msgid "Lock the class"' in russian) == (True, False)
    unwanted = r"cardgames/(cli|classroom|publishing|serving|marking/(kernel|marker)|gradebook)|.*(ipynb|/tests/)"
    assert [path for path, content in book.items() if b"Luck) -> Question" in content] == []
    assert [path for path in book if re.match(unwanted, path)] == []


def test_no_module_of_the_standard_library_is_lost(files):
    first, rest = unzipped(files["python/stdlib.zip"]), unzipped(files["numbers/rest.zip"])
    stock = unzipped(supplies.PYODIDE.files()["python_stdlib.zip"])
    assert sorted([*(path.removesuffix("c") for path in first), *rest]) == sorted(stock)


def test_compiling_again_gives_the_same_bytes(files, monkeypatch):
    monkeypatch.setattr(runtime, "built_once", lambda name, inputs, build: build())
    assert [path for path, content in runtime.runtime_files().items() if content != files[path]] == []


def test_the_script_that_starts_python_fits_the_pinned_pyodide():
    script = (runtime.ROOT / "cardgames/publishing/static/python.js").read_text(encoding="utf-8")
    lock = supplies.PYODIDE.files()["pyodide-lock.json"].decode()
    abi = re.search(r'"abi_version": ?"(\w+)"', lock)[1]
    assert f'"{abi}"' in script
    assert abi in supplies.PLATFORM
    assert f'"{runtime.STDLIB}"' in script


def test_formulas_are_typeset_in_order_with_mathml():
    inline, display, wrong = typeset([(r"\text{козырь}", False), (r"\frac{1}{9}", True), (r"\frac{<b>", False)])
    assert "<mtext>козырь</mtext>" in inline
    assert "katex-display" not in inline
    assert "katex-display" in display
    assert "<mfrac><mn>1</mn><mn>9</mn></mfrac>" in display
    assert "katex-error" in wrong
    assert "<b>" not in wrong
    assert typeset([]) == []


def test_the_formulas_style_names_the_fonts_that_go_with_it():
    files = formula_files()
    named = re.findall(r"url\((.+?)\)", files.pop("formulas/katex.min.css").decode())
    assert {f"formulas/{path}" for path in named} == set(files)
    assert {content[:4] for content in files.values()} == {b"wOF2"}


def test_the_licences_cover_all_that_an_edition_carries():
    text = licences.licences()
    assert (runtime.ROOT / "LICENSE").read_text(encoding="utf-8").strip() in text
    for supply in set(supplies.SUPPLIES) - {supplies.LICENCE_TEXTS, supplies.PYODIDE}:
        assert re.search(rf"\n{supply}\n=+\n\nSource: \S+\n\n--- \S+ ---\n\n\S", text), supply
    for words in ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE", "SIL OPEN FONT LICENSE"):
        assert words in text


def test_the_versions_in_the_licences_are_those_inside_pyodide():
    binary = supplies.PYODIDE.files()["pyodide.asm.wasm"]
    versions = re.findall(r"\d+\.\d+\.\d+", " ".join(part.name for part in licences.INSIDE_PYODIDE[1:]))
    assert len(versions) > 8
    assert [version for version in versions if version.encode() not in binary] == []


def test_an_installed_book_finds_its_licence_among_its_metadata(monkeypatch, tmp_path):
    ours = (runtime.ROOT / "LICENSE").read_text(encoding="utf-8").strip()
    monkeypatch.setattr(licences, "ROOT", tmp_path)
    assert ours in licences.licences()

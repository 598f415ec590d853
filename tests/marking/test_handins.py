import os
import struct
import unicodedata
import warnings
import zipfile
import zlib

import pytest

from cardgames import BadInput
from cardgames.marking import handins
from cardgames.marking.handins import Submissions
from tests.pupils import zipped

NOTEBOOK = b'{"cells": []}'


@pytest.fixture
def pile(tmp_path, monkeypatch):
    """`pile({name: content}, *paths)`: each row's label, with its content or its trouble."""
    (tmp_path / "scratch").mkdir()
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")

    def gather(files, *paths):
        for name, content in files.items():
            (tmp_path / "work" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "work" / name).write_bytes(content)
        found = Submissions([type(tmp_path)(path) for path in paths or ["."]], tmp_path / "scratch")
        return {each.label: each.path.read_bytes() if each.path else each.trouble.en for each in found.handins}

    return gather


def declaring(size, archive):
    """The same zip, with another size for its last member in the table of contents."""
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + size.to_bytes(4, "little") + archive[at + 4 :]


def test_litter_is_left_out_of_folders_and_zips(pile):
    names = ["a/w.ipynb", "a/._w.ipynb", "__MACOSX/a/w.ipynb", "a/.ipynb_checkpoints/w-checkpoint.ipynb"]
    files = dict.fromkeys(names, NOTEBOOK) | {"a/renamed.json": NOTEBOOK, "a/notes.txt": b"cells"}
    found = pile(files | {"class.zip": zipped([("a/", b""), *files.items()])})
    assert set(found) == {"a/w.ipynb", "a/renamed.json", "class.zip/a/w.ipynb", "class.zip/a/renamed.json"}


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        ("Ученик 1й.ipynb".encode("cp866"), "Ученик 1й.ipynb"),
        ("7Б\\Ученик_v2.ipynb".encode("cp866"), "7Б/Ученик_v2.ipynb"),
        (unicodedata.normalize("NFD", "Ученик 1й.ipynb").encode(), "Ученик 1й.ipynb"),
        ("Ученик 1й.ipynb", "Ученик 1й.ipynb"),
        ("Schüler 1.ipynb".encode("cp850"), "Schüler 1.ipynb"),
    ],
)
def test_names_are_read_as_their_system_wrote_them(pile, stored, name):
    assert pile({"c.zip": zipped([(stored, NOTEBOOK)])}) == {f"c.zip/{name}": NOTEBOOK}


@pytest.mark.parametrize(
    ("checksum_of", "name"), [(b"Lukasz Z.ipynb", "Łukasz Żółć.ipynb"), (b"old", "Lukasz Z.ipynb")]
)
def test_the_unicode_path_field_is_read_unless_the_file_was_renamed_since(pile, tmp_path, checksum_of, name):
    field = struct.pack("<BL", 1, zlib.crc32(checksum_of)) + "Łukasz Żółć.ipynb".encode()
    member = zipfile.ZipInfo("Lukasz Z.ipynb")
    member.extra = struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile("c.zip", "w") as archive:
        archive.writestr(member, NOTEBOOK)
    assert pile({}) == {f"c.zip/{name}": NOTEBOOK}


def test_two_pupils_files_with_one_name_stay_two_rows(pile):
    with warnings.catch_warnings(action="ignore"):
        twice = zipped([("w.ipynb", b"1"), ("w.ipynb", b"2"), ("W.ipynb", b"3")])
    assert pile({"c.zip": twice, "a/w.ipynb": b"4", "b/w.ipynb": b"5"}) == {
        "c.zip/w.ipynb": b"1",
        "c.zip/w.ipynb (2)": b"2",
        "c.zip/W.ipynb": b"3",
        "a/w.ipynb": b"4",
        "b/w.ipynb": b"5",
    }


def test_one_file_named_twice_is_one_row(pile):
    assert list(pile({"a/w.ipynb": NOTEBOOK}, "a", "a/w.ipynb", "a/../a")) == ["a/w.ipynb"]


def test_a_name_in_a_zip_never_becomes_a_path(pile, tmp_path):
    names = ["../outside.ipynb", str(tmp_path / "absolute.ipynb"), "x" * 300 + ".ipynb"]
    assert len(pile({"c.zip": zipped((name, NOTEBOOK) for name in names)})) == 3
    assert {path.parent.name for path in tmp_path.rglob("*") if path.is_file()} == {"scratch", "work"}


def test_zips_nest_three_deep_and_a_deeper_one_costs_only_itself(pile):
    third = zipped([("w.ipynb", NOTEBOOK), ("4.zip", zipped([("w.ipynb", NOTEBOOK)]))])
    assert pile({"1.zip": zipped([("2.zip", zipped([("3.zip", third)]))])}, "1.zip") == {
        "1.zip/2.zip/3.zip/w.ipynb": NOTEBOOK,
        "1.zip/2.zip/3.zip/4.zip": "The zip lies more than 3 levels deep.",
    }


@pytest.mark.parametrize(
    ("archive", "limit"),
    [
        (lambda: zipped((f"{number}.ipynb", b"") for number in range(2001)), "more than 2,000 files"),
        (lambda: declaring(2**30 + 1, zipped([("a.ipynb", NOTEBOOK), ("b.ipynb", NOTEBOOK)])), "more than 1 GB"),
    ],
)
def test_a_zip_past_a_limit_is_refused_before_anything_is_unpacked(pile, tmp_path, archive, limit):
    with pytest.raises(BadInput, match=limit):
        pile({"c.zip": archive()}, "c.zip")
    assert not list((tmp_path / "scratch").iterdir())
    found = pile({"outer.zip": zipped([("c.zip", archive()), ("w.ipynb", NOTEBOOK)])}, "outer.zip")
    assert limit in found["outer.zip/c.zip"]
    assert found["outer.zip/w.ipynb"] == NOTEBOOK


def test_zips_inside_a_zip_share_its_allowance(pile, monkeypatch):
    monkeypatch.setattr(handins, "MAX_ZIP_NOTEBOOKS", 3)
    two = zipped([("a.ipynb", NOTEBOOK), ("b.ipynb", NOTEBOOK)])
    found = pile({"c.zip": zipped([("1.zip", two), ("2.zip", two)])})
    assert list(found) == ["c.zip/1.zip/a.ipynb", "c.zip/1.zip/b.ipynb", "c.zip/2.zip"]


def test_a_file_that_cannot_be_taken_out_still_gets_a_row(pile):
    one = zipped([("w.ipynb", NOTEBOOK * 99)])
    flags = one.rindex(b"PK\x01\x02") + 8
    files = {
        "big.zip": declaring(25 * 2**20 + 1, one),
        "bzip2.zip": zipped([("w.ipynb", NOTEBOOK)], zipfile.ZIP_BZIP2),
        "cut.zip": one[:40],
        "empty.zip": zipped([]),
        "locked.zip": one[:flags] + b"\x01" + one[flags + 1 :],
        "lying.zip": declaring(10, one),
        "huge.ipynb": b"",
    }
    pile(files)
    os.truncate("huge.ipynb", 25 * 2**20 + 1)
    causes = ["25 MB", "unusual method", "damaged", "no notebook", "25 MB", "password", "damaged"]
    for trouble, cause in zip(pile({}).values(), causes, strict=True):
        assert cause in trouble

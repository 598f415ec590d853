import csv
import io
import locale

import pytest

from cardgames.files.spreadsheet import csv_bytes, local_separator


def opened(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.mark.parametrize("separator", [",", ";"])
def test_names_and_numbers_come_back_as_they_went_in(separator):
    data = csv_bytes([["Ученик 1", 'Pupil "2", row; 3\nat the back', -4, 0.5, None]], separator)
    assert data.startswith(b"\xef\xbb\xbf")
    assert opened(data, separator) == [["Ученик 1", 'Pupil "2", row; 3\nat the back', "-4", "0.5", ""]]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\rx", "＝1"])
def test_a_name_that_looks_like_a_formula_stays_text(name):
    assert opened(csv_bytes([[name]])) == [["'" + name]]


@pytest.mark.parametrize(("decimal_point", "separator"), [(".", ","), (",", ";")])
def test_the_separator_is_the_one_excel_expects_here(monkeypatch, decimal_point, separator):
    monkeypatch.setattr(locale, "setlocale", lambda *arguments: "C")
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": decimal_point})
    assert local_separator() == separator

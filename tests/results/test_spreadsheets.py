"""Written tables, as other libraries read them."""

import io

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from openpyxl import load_workbook

from ldaproto.results.spreadsheets import csv_text, workbook_file

TABLE = pd.DataFrame(
    {
        "id": ["007", 'a "b", c', None],
        "share": np.array([0.1, np.nan, -1e-5], np.float32),
        "n": pd.array([1, None, 1], "Int64"),
        "kept": [True, False, True],
        "party": pd.Categorical(["SPD", None, "Grüne"]),
        "day": pd.to_datetime(["2017-03-02", None, "2018-01-01"]),
        5: [["a"], 2.5, "line\nbreak"],
    },
    index=[4, 4, 2],
)


def test_csv_is_that_of_pandas_except_for_formulas():
    for table in (TABLE, TABLE[:0], TABLE[["id"]]):
        assert csv_text(table) == table.to_csv(index=False, lineterminator="\r\n")
    assert csv_text(pd.DataFrame({"=a": ["=1+1", "-2"]})).split() == ["'=a", "'=1+1", "-2"]


@given(arrays(float, (3, 2), elements=st.floats(-2, 2) | st.just(np.nan)), st.integers(0, 17))
def test_numbers_are_read_back_exactly(numbers, digits):
    table = pd.DataFrame(numbers.round(digits), columns=["a", "b"]).assign(c=["x", "", "y,"], d=0.5)
    again = pd.read_csv(io.StringIO(csv_text(table)), dtype=str)
    again[["a", "b", "d"]] = again[["a", "b", "d"]].map(float)
    pd.testing.assert_frame_equal(again.fillna({"c": ""}), table, check_exact=True)


def test_a_workbook_opens_and_its_text_stays_text():
    typed = ["007", "=1+1", "{=A1}", "#N/A", "2020-01-01", "true", "https://example.org"]
    odd = pd.DataFrame(
        {"=id\uffff": [*typed, "a\uffff\ufffe\x01\ud83db", "x" * 40_000]}, dtype=object
    )
    long = "shares-by-Which group are you in? "
    sheets = {"odd": odd, long + "a": TABLE, long + "b": TABLE[:0]}
    first, second, third = load_workbook(io.BytesIO(workbook_file(sheets)))
    assert [cell.value for cell in first["A"]] == ["=id", *typed, "ab", "x" * 32_767]
    assert {cell.data_type for cell in first["A"]} == {"s"}
    assert [cell.value for cell in second[3]] == ['a "b", c', None, None, False, None, None, 2.5]
    assert [cell.value for cell in third[1]] == list(map(str, TABLE.columns))

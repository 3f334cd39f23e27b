"""Tables as files that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from types import SimpleNamespace
from typing import Any

import pandas as pd

EXCEL_ROWS = 1_048_575
_CELL_LETTERS, _SHEET_LETTERS = 32_767, 31
_FORMULA = re.compile(r"(?![-+]?\d+(\.\d+)?\Z)(\s*[=+\-@]|[\t\r])")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _as_text(value: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _is_short_number(column: pd.Series) -> bool:
    """Whether ten decimals write each value exactly, as they do rounded shares."""
    return bool(
        column.dtype == float and (column.abs() <= 1).all() and column.round(10).equals(column)
    )


def _number_lines(columns: list[pd.Series]) -> list[str]:
    """pandas writes numbers many times faster as JSON than as CSV."""
    text = pd.concat(columns, axis=1).to_json(orient="values", double_precision=10)
    return str(text)[2:-2].split("],[")


def _cell_lines(rows: Iterable[Iterable[Any]]) -> list[str]:
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append)).writerows(rows)
    return ["" if line == '""\r\n' else line[:-2] for line in lines]


def _cells(column: pd.Series) -> list[Any]:
    if column.dtype.kind in "biufM":
        return list(column.astype(str).where(column.notna(), "").tolist())
    return [_as_text(value) for value in column.astype(object).where(column.notna(), "").tolist()]


def csv_text(table: pd.DataFrame) -> str:
    """A table as CSV in which no cell is a formula."""
    table, blocks = table.reset_index(drop=True), []
    for are_numbers, group in groupby((column for _, column in table.items()), _is_short_number):
        columns = list(group)
        blocks.append(
            _number_lines(columns)[: len(table)]
            if are_numbers
            else _cell_lines(zip(*map(_cells, columns), strict=True))
        )
    lines = [
        *_cell_lines([map(_as_text, table.columns)]),
        *map(",".join, zip(*blocks, strict=True)),
    ]
    return "".join((line or '""') + "\r\n" for line in lines)  # an empty line would be skipped


def csv_file(table: pd.DataFrame) -> bytes:
    """CSV with the mark by which Excel knows UTF-8."""
    return csv_text(table).encode("utf-8-sig", errors="replace")


def _workbook_cell(value: Any) -> Any:
    if pd.isna(value) is True:
        return None
    if isinstance(value, int | float):
        return value
    return _NOT_IN_XML.sub("", str(value))[:_CELL_LETTERS]


def _sheet(table: pd.DataFrame) -> pd.DataFrame:
    sheet = table.set_axis([str(_workbook_cell(name)) for name in table.columns], axis=1)
    for i, (_, column) in enumerate(table.items()):
        if column.dtype.kind not in "biuf":
            sheet.isetitem(i, pd.Series(map(_workbook_cell, column), table.index, dtype=object))
    return sheet


def _sheet_name(name: str, taken: list[str]) -> str:
    """A name that Excel allows: short, without some marks, and unlike the others in any case."""
    plain = re.sub(r"[\[\]:*?/\\']", "_", _NOT_IN_XML.sub("", name))[:_SHEET_LETTERS]
    if plain.lower() in map(str.lower, taken):
        return f"{plain[: _SHEET_LETTERS - 5]} ({len(taken) + 1})"
    return plain


def workbook_file(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """An Excel workbook. Unlike CSV, it keeps 007 as text, and suits any country's Excel."""
    from xlsxturbo import dfs_to_xlsx

    pages: dict[str, pd.DataFrame] = {}
    for name, table in sheets.items():
        if len(table) <= EXCEL_ROWS:
            pages[_sheet_name(name, list(pages))] = _sheet(table)
    buffer = io.BytesIO()
    dfs_to_xlsx([(table, name) for name, table in pages.items()], buffer, constant_memory=True)
    return buffer.getvalue()

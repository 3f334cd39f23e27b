"""Read a file or folder, as people save it, into a table of strings."""

import csv
import io
import json
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

import pandas as pd
from chardet import EncodingEra, detect

from ldaproto.checks import InputError, need_memory

Rows = list[tuple[int, list[str]]]  # each row's line number and cells
SEPARATORS = "\t;,|"
TEXT_SUFFIXES = {".txt", ".text", ".md", ""}
OTHER_FORMATS = {
    ".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf", ".zip", ".gz", ".sav",
    ".dta", ".rds", ".rdata", ".parquet", ".html", ".xml",
}  # fmt: skip


def folded(name: str) -> str:
    """A name without the differences of case and spacing that people do not mean."""
    return unicodedata.normalize("NFKC", str(name)).strip().casefold()


def read_table(
    path: Path, encoding: str | None = None, sheet: str | None = None, wanted: str | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """The documents in a file or folder, and notes. ``wanted`` names a column that is expected."""
    suffix = path.suffix.lower()
    if path.is_dir():
        return _folder(path, encoding)
    if not path.exists():
        raise InputError(f"There is no file {path}. Check its name and its folder.")
    if suffix in OTHER_FORMATS:
        raise InputError(f"{path.name} cannot be read as it is. Save it as .xlsx, .csv or .txt.")
    need_memory(8 * path.stat().st_size, f"Reading {path.name}", "Use a sample of it.")
    if suffix in {".xlsx", ".xlsm"}:
        return _table(_sheet_rows(path, sheet, wanted), path.name, wanted), []
    content = decode(path, encoding)
    if suffix in {".jsonl", ".ndjson", ".json"}:
        return _json_records(content, path.name), []
    if suffix in {".csv", ".tsv", ".tab"} or wanted or _is_tabular(content):
        return _table(_delimited_rows(content, path.name), path.name, wanted), []
    lines = [(str(n), line) for n, line in enumerate(content.split("\n"), 1) if line.strip()]
    note = "Reading one document a line; its id is the line's number."
    return pd.DataFrame(lines, columns=["id", "text"]), [note]


def decode(path: Path, encoding: str | None = None) -> str:
    """A file's text, with plain line ends."""
    data = path.read_bytes()
    if not data:
        return ""
    era = EncodingEra.MODERN_WEB
    encoding = encoding or detect(data, max_bytes=len(data), encoding_era=era)["encoding"]
    if encoding is None:
        raise InputError(f"{path.name} is not a text file. Save it as .xlsx, .csv or .txt.")
    try:
        content = data.decode(encoding).lstrip("\ufeff")
    except (UnicodeError, LookupError):
        raise InputError(
            f"{path.name} cannot be read as {encoding}. Save it as UTF-8, or name its encoding "
            "(--encoding)."
        ) from None
    return content.replace("\r\n", "\n").replace("\r", "\n") if "\r" in content else content


def _folder(path: Path, encoding: str | None) -> tuple[pd.DataFrame, list[str]]:
    names = sorted(file.relative_to(path) for file in path.rglob("*") if file.is_file())
    visible = [name for name in names if not any(p.startswith((".", "~$")) for p in name.parts)]
    texts = [n for n in visible if n.suffix.lower() in TEXT_SUFFIXES or n.suffix[1:].isdigit()]
    if not texts:
        raise InputError(f"{path} holds no text files (.txt). For a table, name the file itself.")
    table = pd.DataFrame({"id": [name.as_posix() for name in texts]})
    if any(len(name.parts) > 1 for name in texts):
        table["folder"] = [name.parent.as_posix() for name in texts]
    table["text"] = [decode(path / name, encoding) for name in texts]
    others = sorted({name.suffix for name in visible} - {name.suffix for name in texts})
    note = f"Skipped {len(visible) - len(texts)} files that are not text ({', '.join(others)})."
    return table, [note] if others else []


def _cell(value: Any) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)


def _json_records(content: str, name: str) -> pd.DataFrame:
    """JSON Lines, or one JSON list. Numbers stay as they were typed."""
    parts = [content] if content.lstrip().startswith("[") else content.split("\n")
    records = []
    for number, part in enumerate(parts, 1):
        try:
            parsed = json.loads(part, parse_int=str, parse_float=str) if part.strip() else []
        except json.JSONDecodeError as error:
            raise InputError(
                f"Line {number + error.lineno - 1} of {name} is not JSON: {error.msg}. Each line "
                'must be one object, such as {"text": "..."}.'
            ) from None
        for record in parsed if isinstance(parsed, list) else [parsed]:
            fields = record if isinstance(record, dict) else {"text": record}
            records.append({key: _cell(value) for key, value in fields.items()})
    return pd.DataFrame(records).fillna("")


def _sheet_rows(path: Path, sheet: str | None, wanted: str | None) -> Rows:
    from openpyxl import load_workbook

    def shown(cell: Any) -> str:  # 7 with the format 000 is the id 007
        is_padded = type(cell.value) is int and set(cell.number_format) == {"0"}
        return _cell(cell.value).zfill(len(cell.number_format) if is_padded else 0)

    try:
        book = load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        sheets = {}
        for page in book.worksheets:
            page.reset_dimensions()  # some programs write a wrong size
            if folded(page.title) == folded(sheet) if sheet else page.sheet_state == "visible":
                sheets[page.title] = _filled(enumerate(([*map(shown, r)] for r in page.rows), 1))
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError):
        raise InputError(f"{path.name} is damaged or has a password. Save it again.") from None
    filled = [rows for rows in sheets.values() if rows]
    key = folded(wanted or "text")
    tops = ({folded(cell) for _, cells in rows[:20] for cell in cells} for rows in filled)
    filled = [rows for rows, top in zip(filled, tops, strict=True) if key in top] or filled
    if len(filled) > 1 or not sheets:
        names = ", ".join(book.sheetnames)
        raise InputError(f"{path.name} has the sheets: {names}. Choose one with --sheet.")
    rows = filled[0] if filled else []
    width = max((len(cells) for _, cells in rows), default=0)
    return [(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _filled(rows: Iterable[tuple[int, list[str]]]) -> Rows:
    return [(line, cells) for line, cells in rows if any(map(str.strip, cells))]


def _parse(content: str, separator: str, **options: Any) -> Rows:
    csv.field_size_limit(2**31 - 1)
    lines = (line + "\n" for line in content.split("\n"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t", **options)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise csv.Error(line) from None
    return _filled(rows)


def _fit(content: str, separator: str) -> float:
    """How well a separator explains a file's start: the share of rows as wide as its header."""
    rows = [cells for _, cells in _parse(content[:1_000_000], separator)[:200]]
    widths = Counter(map(len, rows))
    headers = [cells for cells in rows[:20] if len(cells) > 1 and _is_header(cells)]
    fits = [(widths[len(cells)] / len(rows), cells is rows[0]) for cells in headers]
    return max((fit for fit, is_first in fits if is_first or fit > 0.5), default=0)


def _is_header(cells: list[str]) -> bool:
    """Names are short, and are not sentences."""
    return all(
        len(cell.split()) <= 3 or not cell.rstrip().endswith((".", "!", "。")) for cell in cells
    ) and (sum(len(cell.split()) <= 6 for cell in cells) > len(cells) / 2)


def _is_tabular(content: str) -> bool:
    """Whether a .txt file is a spreadsheet's export, not one document a line."""
    first = content.lstrip().partition("\n")[0].lower()
    names = {cell.strip('" ') for separator in ";," for cell in first.split(separator)[:50]}
    has_header = "text" in names and len(first) < 200
    return first.startswith("sep=") or has_header or _fit(content, "\t") > 0.6


def _delimited_rows(content: str, name: str) -> Rows:
    first = content[:100].partition("\n")[0]
    hint = first.strip('"').lower()
    if hint.startswith("sep=") and len(hint) > 4:
        separator, content = hint[4], "\n" + content.partition("\n")[2]
    else:
        fits = {separator: _fit(content, separator) for separator in SEPARATORS}
        separator = max(fits, key=fits.__getitem__)
        if not fits[separator]:  # one column: a comma in it is just a comma
            separator = "\x1f"
    try:
        return _parse(content, separator, strict=True)
    except csv.Error as error:
        if separator == "\t":  # such files are often written with no quoting at all
            return _parse(content, separator, quoting=csv.QUOTE_NONE)
        raise InputError(
            f"The row on line {error} of {name} has a quotation mark that is not closed or not "
            "doubled. Mend it, or save the file again from a spreadsheet."
        ) from None


def _header_row(rows: Rows, wanted: str | None) -> int:
    """The position of the header, which may have titles above it."""
    keys = {"id", "text", folded(wanted or "")} - {""}
    names = [set(map(folded, cells)) for _, cells in rows]
    is_names = [not any(len(n.split()) > 4 or n.isdigit() for n in each) for each in names]
    for i, each in enumerate(names[:20]):
        if is_names[i] and keys & each:
            return i
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in rows]
    usual = Counter(filled[1:]).most_common(1)[0][0]
    for i, (line, cells) in enumerate(rows[:-1]):
        # A title fills few cells, or stands apart. A header may be blank above row numbers.
        is_wide = filled[i] + (not cells[0]) >= min(usual, usual // 2 + 2)
        if is_wide and not (rows[i + 1][0] > line + 1 and is_names[i + 1]):
            return i
    return 0


def _table(rows: Rows, name: str, wanted: str | None) -> pd.DataFrame:
    """Find the header under any title, and put the rows below it in a table."""
    if len(rows) < 2:
        raise InputError(f"{name} holds no documents. It needs a header and a row for each text.")
    top = _header_row(rows[:200], wanted)
    header = [cell.strip() for cell in rows[top][1]]
    if not _is_header(header):
        raise InputError(
            f"Line {rows[top][0]} of {name} looks like a document, not like column names. Add a "
            "header row, such as id,text. A file with one document a line must end in .txt."
        )
    body = []
    for line, cells in rows[top + 1 :]:
        if len(cells) > len(header) and any(map(str.strip, cells[len(header) :])):
            raise InputError(
                f"Line {line} of {name} has {len(cells)} cells, but the header has {len(header)}. "
                "Put texts that hold the separator in quotation marks."
            )
        if [cell.strip() for cell in cells] != header:  # files that were joined repeat it
            body.append((cells + [""] * len(header))[: len(header)])
    columns = {}
    for i, column in enumerate(header):
        values = [cells[i] for cells in body]
        if column or any(values):
            unnamed = f"{column or 'column'}_{i + 1}"
            columns[column if column and column not in columns else unnamed] = values
    return pd.DataFrame(columns, dtype=str)

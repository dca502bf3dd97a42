"""Questions and answers in a spreadsheet: the blank one, and reading it back as CSV or XLSX."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from figtrace.benchmark.annotation.archive import Card
from figtrace.benchmark.annotation.markup import QaPair
from figtrace.benchmark.annotation.submission import UnreadableFile
from figtrace.benchmark.qa_rules import QA_RULES
from figtrace.diagram.matching import loosely
from figtrace.settings.text_files import decoded

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
COLUMNS = ("figure_id", *QaPair._fields)
_NEEDED = COLUMNS[:4]
_CATEGORIES = {
    loosely(name): rule.category
    for rule in QA_RULES
    for name in (rule.category, rule.category[1], rule.name, rule.category + rule.name)
}
_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u200e\u200f"))
_BLANK_ROW = re.compile(rb"[^,]+,Q[1-4],,,,")
_ERROR_CELL = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|DIV/0!|NUM!|NULL!)")


class Sheet(NamedTuple):
    pairs: list[tuple[str, str, QaPair]]  # each with its row's place and its figure
    faults: list[str]


class _Altered(str):
    """A cell that the spreadsheet has turned into something else than was typed."""


def blank_sheet(cards: Iterable[Card]) -> bytes:
    """Table B.2's number of rows for each category. The mark tells Excel that it is UTF-8."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(COLUMNS)
    for card in cards:
        for rule in QA_RULES:
            writer.writerows([[card.figure_id, rule.category, *[""] * 4]] * round(rule.per_diagram))
    return text.getvalue().encode("utf-8-sig")


def is_untouched(content: bytes) -> bool:
    """Whether it is as `blank_sheet` wrote it, for whichever figures."""
    header, *rows = content.splitlines() or [b""]
    return header == blank_sheet([]).strip() and all(map(_BLANK_ROW.fullmatch, rows))


def read_sheet(content: bytes) -> Sheet:
    tables = _workbook(content) if content.startswith(b"PK") else {"": _delimited(content)}
    headed = {name: rows for name, rows in tables.items() if any(map(_columns, rows))}
    if not headed:
        raise UnreadableFile(f"has no header row with the columns {', '.join(_NEEDED)}")
    sheet = Sheet([], [])
    for name, rows in headed.items():
        for number, cells in _records(rows):
            place = f"sheet {name}, row {number}" if len(headed) > 1 else f"row {number}"
            if isinstance(found := _pair(cells), QaPair):
                sheet.pairs.append((place, cells["figure_id"], found))
            else:
                sheet.faults.append(f"{place}: {found}")
    return sheet


def _columns(row: Sequence[str]) -> dict[str, int] | None:
    """Where the row is a header."""
    names = [re.sub(r"[\s-]+", "_", _cleaned(cell).casefold()) for cell in row]
    names = ["figure_id" if name in ("figure", "figureid") else name for name in names]
    if not set(_NEEDED) <= set(names):
        return None
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise UnreadableFile(f"has two columns named {twice[0]}")
    return {name: names.index(name) for name in COLUMNS if name in names}


def _records(rows: Sequence[Sequence[str]]) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the header that someone has written in."""
    columns, width = None, 0
    for number, row in enumerate(rows, start=1):
        if header := _columns(row):
            columns, width = header, len(row)
        elif columns:
            cells = {name: _cleaned(row[at]) for name, at in columns.items() if at < len(row)}
            if any(cell.strip() for cell in row[width:]):
                cells["question"] = _Altered("has more cells than the header; quote its commas")
            if cells.get("question") or cells.get("answer"):
                yield number, cells


def _cleaned(cell: str) -> str:
    if isinstance(cell, _Altered):
        return cell
    if _ERROR_CELL.fullmatch(cell):
        return _Altered(f"has the error {cell}; format the column as text and type it again")
    return " ".join(unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split())


def _pair(cells: dict[str, str]) -> QaPair | str:
    if altered := [cell for cell in cells.values() if isinstance(cell, _Altered)]:
        return str(altered[0])
    if empty := [name for name in _NEEDED if not cells.get(name)]:
        return f"has no {empty[0]}"
    if not (category := _CATEGORIES.get(loosely(cells["category"]))):
        return f"has the category {cells['category']!r}; use Q1, Q2, Q3 or Q4"
    return QaPair(category, *(cells.get(name, "") for name in COLUMNS[2:]))


def _delimited(content: bytes) -> list[list[str]]:
    """With the separator that makes a header."""
    try:
        text = decoded(content)
    except UnicodeDecodeError as error:
        raise UnreadableFile("is not UTF-8; save it as CSV UTF-8, or as XLSX") from error
    for separator in ",;\t|":
        form: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), **form))
        except csv.Error as error:
            raise UnreadableFile(f"is no CSV: {error}") from error
        if any(map(_columns, rows)):
            # A quote that is never closed takes in the rows below it.
            swallowed = re.compile(
                rf"[\r\n][^\r\n]*{re.escape(separator)}Q[1-4]{re.escape(separator)}"
            )
            for number, row in enumerate(rows, start=1):
                if any(map(swallowed.search, row)):
                    raise UnreadableFile(f"row {number}: has a quote that is not closed")
            return rows
    return []


def _workbook(content: bytes) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            book = load_workbook(io.BytesIO(content), data_only=True)
    except Exception as error:  # openpyxl passes on whatever zipfile and the XML parser raise
        raise UnreadableFile(f"is no XLSX workbook, or is damaged: {error}") from error
    tables = {}
    for sheet in book.worksheets:
        rows = [[_as_typed(cell) for cell in row] for row in sheet.iter_rows()]
        for merged in sheet.merged_cells.ranges:  # a figure's id, beside all its questions
            for row in rows[merged.min_row : merged.max_row]:
                row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
        tables[sheet.title] = rows
    return tables


def _as_typed(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return value or ""
    if cell.is_date or isinstance(value, bool):
        return _Altered(f"has {value}, which the spreadsheet made of it; format the cell as text")
    decimals = re.fullmatch(r"0(?:\.(0+))?(%?)", cell.number_format)
    if not decimals:
        return f"{value:.15g}"
    return format(value, f".{len(decimals[1] or '')}{decimals[2] or 'f'}")

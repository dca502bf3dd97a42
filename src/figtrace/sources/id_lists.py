"""Lists of ids: typed, or a spreadsheet's column saved as CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from figtrace.settings import UsageError
from figtrace.settings.harvest import SourceName
from figtrace.settings.text_files import read_text
from figtrace.sources.identifiers import EXAMPLES, canonical_id

# Headings of the column of ids, without spaces or punctuation; the surest first.
_HEADINGS = {
    "arxiv": ("arxivid", "arxiv", "eprint"),
    "openalex": ("openalexid", "openalex", "workid", "doi"),
    "ieee": ("articlenumber", "arnumber", "doi"),
}
_ANY_SOURCE = ("sourceid", "paperid", "id", "identifier", "url", "link")
_REMARK = re.compile(r"(^|\s)#.*")
_MANGLED_ARXIV_ID = re.compile(r"\d{3,4}([.,]\d{1,5})?")

Rows = list[tuple[int, list[str]]]  # with their line numbers


def checked_ids(source: SourceName, typed: Iterable[str]) -> list[str]:
    """From the command line, where one option may hold several ids."""
    return [found for text in typed for found in _ids_in(source, text, "--id")]


def read_id_list(source: SourceName, path: Path) -> list[str]:
    """Ids alone, with `#` before remarks, or a table with a heading such as `id` over them."""
    text = unicodedata.normalize("NFKC", read_text(path))
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf" and c != "\x1a")
    text = re.sub(r"\r\n?", "\n", visible)
    try:
        cells = _column(source, path, text)
    except csv.Error as error:
        raise UsageError(f"{path}: is neither a list of ids nor a table: {error}") from error
    lines = enumerate((_REMARK.sub("", line) for line in text.split("\n")), start=1)
    ids = [
        found
        for number, cell in (lines if cells is None else cells)
        for found in _ids_in(source, cell, f"{path}, line {number}")
    ]
    if not ids:
        raise UsageError(f"{path}: holds no id")
    return list(dict.fromkeys(ids))


def _column(source: SourceName, path: Path, text: str) -> list[tuple[int, str]] | None:
    """The cells under the heading, where there is one. Titles above it are passed over."""
    tables = [list(_rows(text, delimiter)) for delimiter in ",;\t|"]
    for heading in (*_HEADINGS[source], *_ANY_SOURCE):
        headers = [
            (len(cells), rows, place, names.index(heading))
            for rows in tables
            for place, (_, cells) in enumerate(rows)
            if heading in (names := [_heading(cell) for cell in cells])
            # In a list without a header, a cell that happens to read "id" is no heading.
            and not any(canonical_id(source, c) for _, row in rows[: place + 1] for c in row)
        ]
        if headers:
            width, rows, place, column = max(headers, key=lambda header: header[0])
            return list(_cells_below(path, rows[place + 1 :], width, column, heading))
    return None


def _cells_below(
    path: Path, rows: Rows, width: int, column: int, heading: str
) -> Iterator[tuple[int, str]]:
    for number, cells in rows:
        if width == 1:
            cells = [_REMARK.sub("", ",".join(cells))]
        elif any(cell.strip() for cell in cells[width:]) and column:
            raise UsageError(f"{path}, line {number}: has more cells than the header; quote them")
        cell = cells[column].strip() if column < len(cells) else ""
        if not cell and any(other.strip() for other in cells):
            raise UsageError(f"{path}, line {number}: has no id; fill it in, or delete the row")
        if _heading(cell) != heading:  # files that were joined repeat it
            yield number, cell


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader if not _is_remark(cells))


def _is_remark(cells: list[str]) -> bool:
    """A heading such as "#", or a row's number such as "#12", is none."""
    return bool(cells) and cells[0].startswith("#") and (len(cells) == 1 or " " in cells[0])


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).lower().removesuffix("s")


def _ids_in(source: SourceName, text: str, where: str) -> list[str]:
    whole = _unwrapped(text)
    # A DOI may hold a comma or a semicolon, though never before another DOI.
    if not re.search(r"[,;](\S*10\.\d{4}|W\d)", whole) and (found := canonical_id(source, whole)):
        return [found]
    if source == "ieee" and re.fullmatch(r"\d{1,3}([, ]\d{3})+", whole):
        raise UsageError(f"{where}: {whole!r} may be one number or several; write it as 9568778")
    words = filter(None, map(_unwrapped, re.split(r"[\s,;]+", whole)))
    return [canonical_id(source, word) or _refuse(source, word, where) for word in words]


def _unwrapped(text: str) -> str:
    """Spreadsheets keep an id from becoming a number by an apostrophe or by `="..."`."""
    return text.strip(" \t,;").removeprefix("=").strip("\"'“”‘’ ")


def _refuse(source: SourceName, word: str, where: str) -> str:
    advice = "in a table, put the heading id over the ids"
    if source == "arxiv" and _MANGLED_ARXIV_ID.fullmatch(word):
        advice = "a spreadsheet drops an id's zeros unless its column is formatted as text"
    advice = "" if where == "--id" else f"; {advice}"
    raise UsageError(f"{where}: {word[:60]!r} is not {EXAMPLES[source]}{advice}")

"""The tables, as `sql/schema/` declares them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from figtrace.settings import bundled
from figtrace.store.engine import connect

Row = dict[str, Any]
Rows = dict[str, list[Row]]  # by table

TABLES_FORMAT = 1  # raise it when the same documents would give other rows

_TABLE = re.compile(r"^-- ([^\n]+)\n(CREATE TABLE (\w+) \(\n(.*?)\n\);)", re.M | re.S)
_COLUMN = re.compile(r"\s*(\w+) (.+?)( NOT NULL)?,?\s+-- (.+)")


class Column(NamedTuple):
    name: str
    type: str
    required: bool
    description: str


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    columns: tuple[Column, ...]
    statement: str

    @cached_property
    def arrow_schema(self) -> pa.Schema:
        with connect() as database:
            empty = database.execute(self.statement).table(self.name).to_arrow_table()
        return empty.schema.with_metadata({"figtrace_format": str(TABLES_FORMAT)})

    def write(self, rows: Iterable[Row], folder: Path) -> None:
        table = pa.Table.from_pylist(list(rows), schema=self.arrow_schema)
        pq.write_table(table, folder / f"{self.name}.parquet", compression="zstd")


@cache
def declared_tables() -> dict[str, Table]:
    tables = {}
    for file in sorted(bundled("sql", "schema").glob("*.sql")):
        for description, statement, name, body in _TABLE.findall(file.read_text("utf-8")):
            columns = tuple(_column(file, line) for line in body.splitlines())
            tables[name] = Table(name, description, columns, statement)
    return tables


def _column(file: Path, line: str) -> Column:
    if not (match := _COLUMN.fullmatch(line)):
        raise ValueError(f"{file}: a column needs a name, a type and a comment: {line.strip()}")
    return Column(match[1], match[2], bool(match[3]), match[4])

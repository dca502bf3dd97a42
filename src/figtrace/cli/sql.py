"""`figtrace sql`."""

import json
import math
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Annotated, Any

import typer

from figtrace.cli.options import HomeOption
from figtrace.settings import UsageError

ROWS_AT_ONCE = 10_000
ROWS_SHOWN = 200  # in a table; --json gives them all


def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="SQL, or - to read it from input.")],
    home: HomeOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one array of row objects.")
    ] = False,
) -> None:
    """Query the published database. Try "SHOW TABLES" or "FROM claims"."""
    import duckdb

    from figtrace.store.database import open_database
    from figtrace.store.home import Home

    with open_database(Home.open(home)) as database:
        try:
            text = sys.stdin.read() if query == "-" else query
            if not database.extract_statements(text):
                raise UsageError("the query is empty")
            if as_json:
                _print_json(_objects(database.execute(text)))
            elif (result := database.sql(text)) is not None:
                width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000
                result.show(max_rows=ROWS_SHOWN, max_width=width, max_col_width=80)
        except duckdb.Error as error:
            raise UsageError(str(error)) from error


def _objects(result: Any) -> Iterator[dict[str, Any]]:
    names, uses = [], Counter[str]()
    for name, *_ in result.description:  # a join may give two columns one name
        names.append(f"{name}_{uses[name]}" if uses[name] else name)
        uses[name] += 1
    while rows := result.fetchmany(ROWS_AT_ONCE):
        yield from (dict(zip(names, map(_plain, row), strict=True)) for row in rows)


def _print_json(objects: Iterable[dict[str, Any]]) -> None:
    escaped = (sys.stdout.encoding or "").lower() != "utf-8"
    lead = "["
    for row in objects:
        print(lead + json.dumps(row, ensure_ascii=escaped, default=str), end="")
        lead = ",\n "
    print("[]" if lead == "[" else "]")


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value

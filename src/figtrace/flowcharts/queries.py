"""DuckDB, held to a fixed amount of memory whatever the size of the data set."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from figtrace.settings import bundled

MEMORY_LIMIT = "160MB"


@contextmanager
def connect(scratch: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """What does not fit in memory goes to a temporary folder in `scratch`."""
    with TemporaryDirectory(dir=scratch, prefix=".", suffix=".tmp") as spill:
        config: dict[str, str | bool | int | float | list[str]] = {
            "memory_limit": MEMORY_LIMIT,
            "temp_directory": spill,
            "threads": 1,  # each thread would need memory of its own, and saves only seconds
            "autoinstall_known_extensions": False,
            "enable_external_file_cache": False,
        }
        with duckdb.connect(config=config) as connection:
            connection.execute("SET enable_progress_bar = false")
            yield connection


def query(name: str) -> str:
    return bundled("sql", "flowcharts", f"{name}.sql").read_text(encoding="utf-8")


def literally(files: Iterable[Path]) -> list[str]:
    """Paths for `read_parquet`, which would take `[` or `*` in a folder's name as a pattern."""
    return [escape(str(file)) for file in files]

"""Connections to DuckDB."""

from pathlib import Path

import duckdb

Connection = duckdb.DuckDBPyConnection


def connect(file: Path | None = None, *, read_only: bool = False) -> Connection:
    """In memory without a file. It never downloads an extension."""
    database = duckdb.connect(
        file or ":memory:", read_only=read_only, config={"autoinstall_known_extensions": False}
    )
    database.execute("SET enable_progress_bar = false")
    return database


def as_literal_path(path: Path) -> str:
    """For `read_parquet`, which takes brackets and stars in a folder's name for a pattern."""
    return "".join(f"[{letter}]" if letter in "[*?" else letter for letter in str(path))

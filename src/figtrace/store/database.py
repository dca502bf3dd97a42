"""Reading the published database."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb

from figtrace.settings import UsageError
from figtrace.store.engine import Connection, connect
from figtrace.store.home import Home


@contextmanager
def open_database(home: Home) -> Iterator[Connection]:
    """Read-only, and never kept out by a notebook."""
    if not home.database.exists():
        raise UsageError(f"{home.path} has no database yet: use `figtrace run`, or give --home")
    with ExitStack() as stack:
        try:
            database = connect(home.database, read_only=True)
        except duckdb.Error:
            # A writer holds the file's lock, or has left the log of an older file beside it.
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            database = _open_copy(home, Path(shutil.copy(home.database, folder)))
        yield stack.enter_context(database)


def _open_copy(home: Home, copy: Path) -> Connection:
    try:
        return connect(copy, read_only=True)
    except duckdb.Error as error:
        raise UsageError(f"{home.database} is damaged: `figtrace run` builds it again") from error

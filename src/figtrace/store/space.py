"""Saying that the disk is full, whichever library met it."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LEAST_FREE_BYTES = 1_000_000  # with less, Dagster cannot even record a run


@contextmanager
def naming_a_full_disk(folder: Path) -> Iterator[None]:
    """SQLite reports a full disk in several ways, of which some never mention it."""
    full = OSError(
        errno.ENOSPC,
        f"the disk of {folder} is full. Finished work is kept: make room, perhaps with "
        "`figtrace clean`, and run again",
    )
    if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
        raise full
    try:
        yield
    except Exception as error:
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            raise full from error
        raise

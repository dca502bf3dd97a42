"""Telling a file that has arrived in an inbox from one that is still being copied."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from figtrace.store.keys import key_of

# A PDF without its last line is more likely a stalled copy than a damaged file.
STALLED_COPY_PATIENCE = 40
PDF_TAIL_BYTES = 4096


def has_arrived(path: Path, quiet_seconds: float) -> bool:
    """Whether the file has lain unchanged for long enough."""
    try:
        stat, now = path.stat(), time.time()
        # Copying can set the time of modification to any date, but not the time of change.
        quiet = now - max(stat.st_ctime, stat.st_mtime if stat.st_mtime <= now else 0)
        if quiet >= quiet_seconds * STALLED_COPY_PATIENCE:
            return True
        return quiet >= quiet_seconds and stat.st_size > 0 and not _is_unfinished_pdf(path)
    except OSError:
        return False


def stamp_of(path: Path) -> tuple[int, int] | None:
    """The size and the time of modification; None for a file that has just gone."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_size, stat.st_mtime_ns


def fingerprint(files: Iterable[Path]) -> str:
    return key_of([(str(file), stamp_of(file)) for file in files])


def ends_as_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - PDF_TAIL_BYTES))
        return b"%%EOF" in file.read()


def _is_unfinished_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf" and not ends_as_pdf(path)

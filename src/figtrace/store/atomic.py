"""Files and folders that appear whole or not at all."""

import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DRAFT_NAME = re.compile(r"\.[0-9a-f]{32}\.tmp")  # how the name of each starts


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """A hidden path beside `target`. The file or folder made there becomes `target` on success.

    A file replaces an older one. A folder does not: the first writer's copy stays.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        yield draft
        try:
            draft.replace(target)
        except OSError:
            if not (draft.is_dir() and target.is_dir()):
                raise
    finally:
        if draft.is_dir():
            shutil.rmtree(draft, ignore_errors=True)
        draft.unlink(missing_ok=True)
        draft.with_name(f"{draft.name}.wal").unlink(missing_ok=True)  # DuckDB's, on a full disk


def write_atomically(target: Path, content: bytes | str) -> None:
    """Text is written as UTF-8."""
    with atomic_path(target) as draft, draft.open("wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())

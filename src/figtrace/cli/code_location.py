"""The way from the library to Dagster, for the commands that launch it."""

import sys

from figtrace.settings import bundled


def make_importable() -> None:
    """Puts `orchestration`, `assets` and `ops` on the path, for this process and its children."""
    if str(bundled()) not in sys.path:
        sys.path.insert(0, str(bundled()))

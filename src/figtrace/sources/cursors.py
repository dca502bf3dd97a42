"""Where an unfinished search has got to."""

import time
from typing import Literal

from pydantic import BaseModel, ValidationError

from figtrace.settings.harvest import SourceName
from figtrace.sources.listing import Position, Search
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home
from figtrace.store.keys import key_of

STALE_SECONDS = 7 * 86_400  # by then the results have moved, and starting again costs only pages


class Progress(BaseModel):
    format: Literal[1] = 1
    position: Position = {}
    counted: int = 0  # the papers before that position, towards the limit


class Cursor:
    def __init__(self, home: Home, source: SourceName, search: Search) -> None:
        settings = home.settings.harvest
        key = key_of(source, getattr(settings, source).base_url, search, settings.screen)
        self._file = home.store / "harvest" / "cursors" / f"{key}.json"

    def read(self) -> Progress:
        try:
            if time.time() - self._file.stat().st_mtime > STALE_SECONDS:
                return Progress()
            return Progress.model_validate_json(self._file.read_bytes())
        except (FileNotFoundError, ValidationError):
            return Progress()

    def write(self, progress: Progress) -> None:
        write_atomically(self._file, progress.model_dump_json())

    def forget(self) -> None:
        self._file.unlink(missing_ok=True)

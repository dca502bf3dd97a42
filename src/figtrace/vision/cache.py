"""Accepted replies, kept so that nothing is paid for twice."""

import hashlib
import json
import os
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from figtrace.settings.vision import VisionSettings
from figtrace.store.atomic import write_atomically


class _Entry(BaseModel):
    format: Literal[1] = 1
    content: str


class CachedReply:
    """The place of one request's reply. Its name comes from the request's body, never a header."""

    def __init__(self, settings: VisionSettings, request: object) -> None:
        asked = [settings.endpoint, settings.model, settings.temperature, request]
        name = hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()
        self.file = (settings.cache or _users_cache()) / name[:2] / f"{name}.json"

    def read(self) -> str | None:
        try:
            return _Entry.model_validate_json(self.file.read_bytes()).content
        except (FileNotFoundError, ValidationError):
            return None

    def write(self, content: str) -> None:
        write_atomically(self.file, _Entry(content=content).model_dump_json())


def _users_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "figtrace", "replies")

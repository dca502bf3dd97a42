"""Short names for stored things, from what they were made of."""

import hashlib
import json
from pathlib import Path

from pydantic_core import to_jsonable_python


def key_of(*parts: object) -> str:
    """The same for equal parts, in any process. Parts are JSON values or pydantic models."""
    text = json.dumps(parts, sort_keys=True, default=to_jsonable_python)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

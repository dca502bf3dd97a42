"""Small records that nothing could rebuild, kept twice so that one damaged file loses nothing."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from figtrace.store.atomic import write_atomically

Record = TypeVar("Record", bound=BaseModel)


class BothDamaged(Exception):
    """The record was written, and neither copy can be read."""


def twin_of(file: Path) -> Path:
    return file.with_suffix(f".copy{file.suffix}")


def write_twice(file: Path, text: str) -> None:
    """The twin goes first, so that it is never the older of the two."""
    write_atomically(twin_of(file), text)
    write_atomically(file, text)


def read_either(file: Path, kind: type[Record]) -> Record:
    """A record that was never written is the empty one."""
    damaged = False
    for copy in (file, twin_of(file)):
        try:
            return kind.model_validate_json(copy.read_bytes())
        except FileNotFoundError:
            continue
        except ValidationError:
            damaged = True
    if damaged:
        raise BothDamaged(file)
    return kind()

"""Which of the stored files are current."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home


class Publication(BaseModel):
    key: str  # of all that the database was built from
    modified_ns: int  # differs once somebody has written to the file


class Manifest(BaseModel):
    format: Literal[1] = 1
    # For each stage, the keys of the outputs that its last run read and wrote, by stage.
    stages: dict[str, dict[str, str]] = {}
    # Folders of `<table>.parquet` files, relative to the store, by the asset that wrote them.
    tables: dict[str, list[str]] = {}
    published: Publication | None = None


def _file(home: Home) -> Path:
    return home.store / "manifest.json"


def read_manifest(home: Home) -> Manifest:
    """A lost or damaged manifest is an empty one: the next run finds its shards by their keys."""
    try:
        return Manifest.model_validate_json(_file(home).read_bytes())
    except (FileNotFoundError, ValidationError):
        return Manifest()


@contextmanager
def editing_manifest(home: Home) -> Iterator[Manifest]:
    with home.lock("manifest"):
        manifest = read_manifest(home)
        yield manifest
        write_atomically(_file(home), manifest.model_dump_json(indent=1))

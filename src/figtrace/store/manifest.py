"""Which of the stored files are current."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from figtrace.store.home import Home
from figtrace.store.twins import BothDamaged, read_either, write_twice

PAPERS_ASSET = "tables"  # the one whose shards hold the papers' own rows


class Publication(BaseModel):
    key: str  # of all that the database was built from
    modified_ns: int  # differs once somebody has written to the file
    bytes: int = 0  # differs where it was cut short


class Manifest(BaseModel):
    format: Literal[1] = 1
    # For each stage, the keys of the outputs that its last run read and wrote, by stage.
    stages: dict[str, dict[str, str]] = {}
    # Folders of `<table>.parquet` files, relative to the store, by the asset that wrote them.
    tables: dict[str, list[str]] = {}
    published: Publication | None = None
    # The reader's name by the key of its regions, since a run's options are gone by the next.
    readers: dict[str, str] = {}
    retries: int = 0  # how often the failures were given another try


def manifest_file(home: Home) -> Path:
    return home.store / "manifest.json"


def read_manifest(home: Home) -> Manifest:
    """With both copies damaged it is empty, and the next run finds its shards by their keys."""
    try:
        return read_either(manifest_file(home), Manifest)
    except BothDamaged:
        return Manifest()


@contextmanager
def editing_manifest(home: Home) -> Iterator[Manifest]:
    with home.lock("manifest"):
        manifest = read_manifest(home)
        yield manifest
        write_twice(manifest_file(home), manifest.model_dump_json(indent=1))

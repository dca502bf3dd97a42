"""Folders of `<table>.parquet` files. Each holds all its papers' rows, and is checked alone."""

import shutil
from collections.abc import Collection, Set
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from figtrace.store.atomic import atomic_path
from figtrace.store.home import Home
from figtrace.store.manifest import read_manifest
from figtrace.store.tables import Rows, declared_tables


def write_table_shard(folder: Path, rows: Rows) -> None:
    if folder.exists() and not _is_whole(folder, rows):
        shutil.rmtree(folder)
    with atomic_path(folder) as draft:
        draft.mkdir()
        for name, table_rows in rows.items():
            declared_tables()[name].write(table_rows, draft)


def covering_shards(
    parent: Path, wanted: Set[str], tables: Collection[str]
) -> dict[Path, set[str]]:
    """Whole shards that hold wanted papers only, and none twice, with their papers."""
    held = {
        folder: papers_in(folder)
        for folder in sorted(parent.glob("[!.]*"))
        if _is_whole(folder, tables)
    }
    chosen, left = {}, set(wanted)
    for folder in sorted(held, key=lambda folder: -len(held[folder])):
        if held[folder] <= left:
            chosen[folder] = held[folder]
            left -= held[folder]
    return chosen


def papers_in(shard: Path, table: str = "papers") -> set[str]:
    with pq.ParquetFile(shard / f"{table}.parquet") as file:
        return set(file.read(["paper_id"])[0].to_pylist())


def current_shards(home: Home, asset: str | None = None) -> list[Path]:
    """Those that the manifest lists, for one asset or for all."""
    listed = read_manifest(home).tables
    return [home.store / path for name in listed if asset in (None, name) for path in listed[name]]


def count_rows(shards: Collection[Path]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for file in sorted(file for shard in shards for file in shard.glob("*.parquet")):
        counts[file.stem] = counts.get(file.stem, 0) + pq.read_metadata(file).num_rows
    return counts


def is_damaged(shard: Path) -> bool:
    """Whether the folder is gone, or a file in it is cut short."""
    return not shard.is_dir() or not _is_whole(shard, [f.stem for f in shard.glob("*.parquet")])


def _is_whole(folder: Path, tables: Collection[str]) -> bool:
    try:
        for table in tables:
            pq.read_metadata(folder / f"{table}.parquet")
    except (OSError, pa.ArrowInvalid):
        return False
    return True

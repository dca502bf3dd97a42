"""What a stage gave for each paper, in immutable Parquet shards under the stage's key."""

import hashlib
import os
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256

_NAME_LENGTH = 16
_SCHEMA = pa.schema(
    [
        ("paper_id", pa.string()),
        ("rows", pa.int64()),
        ("cause", pa.string()),
        ("message", pa.string()),
        ("limits", pa.string()),
        ("output", pa.large_string()),
    ],
    metadata={"figtrace_format": "1"},
)


class Outcome(NamedTuple):
    paper_id: str
    rows: int = 0  # that the output adds to the stage's table
    cause: str | None = None  # set where the stage failed on this paper
    message: str | None = None
    limits: str | None = None  # the key of the limits and attempt under which a failure stands
    output: str | None = None  # JSON


class Stored(NamedTuple):
    shard: Path
    outcome: Outcome  # without its output


def outputs_folder(home: Home, stage: str, key: str) -> Path:
    return home.store / "stages" / stage / key


def write_outcomes(folder: Path, outcomes: Iterable[Outcome]) -> None:
    rows = [outcome._asdict() for outcome in sorted(outcomes, key=lambda o: o.paper_id)]
    _write(folder, pa.Table.from_pylist(rows, schema=_SCHEMA))


def _write(folder: Path, table: pa.Table) -> Path:
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd")
    content = sink.getvalue().to_pybytes()
    shard = folder / f"{hashlib.sha256(content).hexdigest()[:_NAME_LENGTH]}.parquet"
    write_atomically(shard, content)
    return shard


def index_outcomes(folder: Path) -> dict[str, Stored]:
    """Each paper's success, or else its latest failure. A damaged shard counts as never written."""
    found: dict[str, Stored] = {}
    for shard in sorted(folder.glob("*.parquet"), key=lambda file: file.stat().st_mtime_ns):
        if not is_intact(shard):
            continue
        with pq.ParquetFile(shard) as file:
            table = file.read(_SCHEMA.names[:-1], use_threads=False)
        for row in table.to_pylist():
            if row["paper_id"] not in found or found[row["paper_id"]].outcome.cause:
                found[row["paper_id"]] = Stored(shard, Outcome(**row))
    return found


def read_outputs(shards: Sequence[Path], papers: Collection[str]) -> dict[str, str]:
    outputs = {}
    for shard in shards:
        with pq.ParquetFile(shard) as file:
            table = file.read(["paper_id", "output"])
        for paper, output in zip(table["paper_id"].to_pylist(), table["output"], strict=True):
            if paper in papers and output.is_valid:
                outputs[paper] = output.as_py()
    return outputs


def drop_outcomes(shard: Path, papers: Collection[str]) -> None:
    """Replaces an intact shard by one without these papers, where it has any of them."""
    with pq.ParquetFile(shard) as file:
        stays = [paper not in papers for paper in file.read(["paper_id"])[0].to_pylist()]
        if all(stays):
            return
        if any(stays):
            stat = shard.stat()  # its age says which of a paper's failures is the latest
            rest = _write(shard.parent, file.read().filter(stays))
            os.utime(rest, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    shard.unlink()


def is_intact(shard: Path) -> bool:
    stat = shard.stat()
    return _has_its_name(shard, stat.st_size, stat.st_ctime_ns)


@lru_cache(maxsize=100_000)
def _has_its_name(shard: Path, size: int, changed_ns: int) -> bool:
    """Every step reads the index of each stage before its own, and a large home has gigabytes."""
    return file_sha256(shard)[:_NAME_LENGTH] == shard.stem

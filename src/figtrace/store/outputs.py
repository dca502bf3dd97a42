"""What a stage gave for each paper, in immutable Parquet shards under the stage's key."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home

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
    limits: str | None = None  # the key of the limits under which a failure would recur
    output: str | None = None  # JSON


class Stored(NamedTuple):
    shard: Path
    outcome: Outcome  # without its output


def outputs_folder(home: Home, stage: str, key: str) -> Path:
    return home.store / "stages" / stage / key


def write_outcomes(folder: Path, outcomes: Iterable[Outcome]) -> None:
    rows = [outcome._asdict() for outcome in sorted(outcomes, key=lambda o: o.paper_id)]
    sink = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_pylist(rows, schema=_SCHEMA), sink, compression="zstd")
    content = sink.getvalue().to_pybytes()
    write_atomically(folder / f"{_name_of(content)}.parquet", content)


def index_outcomes(folder: Path) -> dict[str, Stored]:
    """Each paper's success, or else its latest failure. A damaged shard counts as never written."""
    found: dict[str, Stored] = {}
    for shard in sorted(folder.glob("*.parquet"), key=lambda file: file.stat().st_mtime_ns):
        content = shard.read_bytes()
        if _name_of(content) != shard.stem:
            continue
        table = pq.ParquetFile(pa.BufferReader(content)).read(_SCHEMA.names[:-1])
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


def _name_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]

"""The release's Parquet shards, as the `datasets` library reads them."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from figtrace.export.benchmark.columns import DIAGRAMS, IMAGE, QUESTIONS, RELEASE_FORMAT, Columns
from figtrace.export.benchmark.contents import Contents
from figtrace.store.tables import Row

DIAGRAMS_IN_A_SHARD = 500  # a few hundred megabytes at most
ROWS_IN_A_GROUP = 50  # the pictures that are in memory at once


def write_parquet(contents: Contents, folder: Path) -> None:
    def with_picture(row: Row) -> Row:
        picture = contents.pictures.get(row["figure_id"])
        return row | {"image": picture and {"bytes": picture.read_bytes(), "path": None}}

    for split, rows in contents.splits.items():
        starts = range(0, len(rows), DIAGRAMS_IN_A_SHARD)
        for number, start in enumerate(starts):
            file = folder / "data" / f"{split}-{number:05d}-of-{len(starts):05d}.parquet"
            _write(file, DIAGRAMS, rows[start : start + DIAGRAMS_IN_A_SHARD], with_picture)
        if questions := [row | question for row in rows for question in row["questions"]]:
            _write(folder / "questions" / f"{split}-00000-of-00001.parquet", QUESTIONS, questions)


def _write(
    file: Path, columns: Columns, rows: Sequence[Row], complete: Callable[[Row], Row] = dict
) -> None:
    """Only the declared columns and fields are written, whatever else a row holds."""
    types = {name: kind for name, (kind, _) in columns.items()}
    pictures = {name: {"_type": "Image"} for name, kind in types.items() if kind == IMAGE}
    features = {"huggingface": json.dumps({"info": {"features": pictures}})} if pictures else {}
    schema = pa.schema(types, metadata=features | {"figtrace.format": str(RELEASE_FORMAT)})
    file.parent.mkdir(exist_ok=True)
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for start in range(0, len(rows), ROWS_IN_A_GROUP):
            group = [complete(row) for row in rows[start : start + ROWS_IN_A_GROUP]]
            writer.write_table(pa.Table.from_pylist(group, schema=schema))

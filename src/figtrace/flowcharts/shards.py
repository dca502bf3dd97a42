"""Dividing charts between splits and files, and making one file's worth."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from figtrace.flowcharts.candidates import candidates
from figtrace.flowcharts.collector import collector_paused
from figtrace.flowcharts.maker import ChartMaker
from figtrace.flowcharts.sketch import random_label
from figtrace.flowcharts.tables import CANDIDATES, CHARTS
from figtrace.settings.flowcharts import PAPER_SPLITS, PROFILE_CHARTS
from figtrace.store.atomic import atomic_path

# Charts in a row group, which is as many as a writer or a reader must hold: about 5 MB.
GROUP_CHARTS = 100


class Shard(NamedTuple):
    split: str
    number: int
    indices: range  # of its charts, in the split

    @property
    def file(self) -> str:
        return f"{self.split}-{self.number:05d}.parquet"


def split_sizes(charts: int) -> dict[str, int]:
    """In the paper's proportions, and none empty from three charts on."""
    held = {
        split: max(round(charts * PAPER_SPLITS[split] / PROFILE_CHARTS["paper"]), int(charts >= 3))
        for split in ("validation", "test")
    }
    return {"train": charts - sum(held.values()), **held}


def plan_shards(charts: int, shard_charts: int) -> list[Shard]:
    return [
        Shard(split, number, range(start, min(size, start + shard_charts)))
        for split, size in split_sizes(charts).items()
        for number, start in enumerate(range(0, size, shard_charts))
    ]


def write_shard(
    maker: ChartMaker,
    shard: Shard,
    charts_file: Path,
    candidates_file: Path,
    progress: Callable[[int], None],
) -> None:
    """Both files appear whole or not at all. `progress` is told each count of charts drawn."""
    with (
        collector_paused(),
        atomic_path(charts_file) as charts_draft,
        atomic_path(candidates_file) as candidates_draft,
        pq.ParquetWriter(
            charts_draft, CHARTS, compression="zstd", use_dictionary=False, write_statistics=False
        ) as chart_writer,
        pq.ParquetWriter(candidates_draft, CANDIDATES, compression="zstd") as candidate_writer,
    ):
        asked = []
        for start in range(0, len(shard.indices), GROUP_CHARTS):
            indices = shard.indices[start : start + GROUP_CHARTS]
            charts = [maker.chart(shard.split, index) for index in indices]
            rows: list[dict[str, Any]] = []
            for chart in charts:
                rng = Random(f"{maker.settings.seed} {chart['chart_id']} questions")
                taken = [part["label"] for part in chart["nodes"] + chart["edges"]]
                absent = partial(random_label, rng, maker.words[shard.split], maker.settings, taken)
                rows += candidates(chart, rng, absent)
            chart_writer.write_table(pa.Table.from_pylist(charts, CHARTS))
            asked.append(pa.Table.from_pylist(rows, CANDIDATES))
            progress(len(charts))
        candidate_writer.write_table(pa.concat_tables(asked))

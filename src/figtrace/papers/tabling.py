"""Turning the finished papers of a home into table shards."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from figtrace.papers.file_list import AddedFile, added_files, papers_of
from figtrace.papers.findings import Findings
from figtrace.papers.lineage import Lineage, Sources, recorded_keys
from figtrace.papers.paper_rows import PAPER_TABLES, paper_rows
from figtrace.papers.readers import reader_name
from figtrace.papers.stages import STAGES
from figtrace.store.home import Home
from figtrace.store.keys import key_of
from figtrace.store.manifest import PAPERS_ASSET, editing_manifest, read_manifest
from figtrace.store.table_shards import covering_shards, write_table_shard
from figtrace.store.tables import TABLES_FORMAT, Row, Rows

PAPERS_IN_A_SHARD = 256  # the batch that the checks hold in memory
MOST_SMALL_SHARDS = 16  # beyond this, those that daily additions leave are merged


class TableShard(NamedTuple):
    folder: Path
    figures_key: str
    reader: str
    names: dict[str, str]  # by paper
    outputs: Sources


class _State:
    def __init__(self, home: Home) -> None:
        self.keys = recorded_keys(home, STAGES[-1])
        self.lineage = Lineage.read(home, self.keys)
        self.files = added_files(home)
        papers = papers_of(self.files).items()
        self.finished = {p: file.source for p, file in papers if self.lineage.is_finished(p)}
        self.folder = home.store / "tables" / key_of(self.keys, TABLES_FORMAT)
        self.shards = covering_shards(self.folder, set(self.finished), PAPER_TABLES)


def plan_tables(home: Home) -> list[TableShard]:
    state = _State(home)
    kept = list(state.shards.values())
    large = [papers for papers in kept if len(papers) >= PAPERS_IN_A_SHARD // 2]
    covered = set().union(*(large if len(kept) - len(large) > MOST_SMALL_SHARDS else kept))
    pending = [paper for paper in state.finished if paper not in covered]
    batches = [
        pending[i : i + PAPERS_IN_A_SHARD] for i in range(0, len(pending), PAPERS_IN_A_SHARD)
    ]
    reader = read_manifest(home).readers.get(state.keys["regions"]) or reader_name(home.settings)
    return [
        TableShard(
            state.folder / key_of(batch),
            state.keys["figures"],
            reader,
            {paper: state.finished[paper] for paper in batch},
            state.lineage.sources(batch),
        )
        for batch in batches
    ]


def work_tables(home: Home, shard: TableShard, done: Callable[[str], None]) -> int:
    rows: Rows = {table: [] for table in PAPER_TABLES}
    for paper, outputs in shard.outputs.outputs(shard.names):
        found = Findings.of_outputs(outputs)
        own = paper_rows(found, shard.names[paper], paper, shard.reader, shard.figures_key)
        for table in PAPER_TABLES:
            rows[table] += own[table]
        done(shard.names[paper])
    write_table_shard(shard.folder, rows)
    return len(shard.names)


def finish_tables(home: Home) -> list[Path]:
    """Writes `files` and `failures`, makes all the shards the current ones, and gives them."""
    state = _State(home)
    # A bad file that was replaced, as by downloading it again, is no failure any more.
    latest = [file for file in state.files if not file.replaced]
    rows = {
        "files": [file.model_dump() for file in state.files],
        "failures": [row for file in latest if (row := _failure(file, state.lineage))],
    }
    listing = home.store / "tables" / "files" / key_of(rows, TABLES_FORMAT)
    write_table_shard(listing, rows)
    shards = [*sorted(state.shards), listing]
    with editing_manifest(home) as manifest:
        manifest.tables[PAPERS_ASSET] = [
            shard.relative_to(home.store).as_posix() for shard in shards
        ]
    return shards


def _failure(file: AddedFile, lineage: Lineage) -> Row | None:
    if file.paper_id is None:
        return file.model_dump() | {"stage": "papers"}
    if failure := lineage.failure(file.paper_id):
        stage, outcome = failure
        return file.model_dump() | {
            "stage": stage,
            "cause": outcome.cause,
            "message": outcome.message,
        }
    return None

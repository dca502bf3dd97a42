"""Running one stage on the papers of a home that lack it, shard by shard."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import NamedTuple

from figtrace.documents.errors import BadInput
from figtrace.documents.isolation import Heartbeat, run_isolated
from figtrace.papers.findings import NO_READER, Findings
from figtrace.papers.intake import AddedFile, added_files, papers_of
from figtrace.papers.lineage import Keys, Lineage, Sources, keys_for
from figtrace.papers.paper import Paper
from figtrace.papers.paper_rows import crop_path, paper_rows
from figtrace.papers.stages import Stage, run_stages, stage_named
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home
from figtrace.store.keys import key_of
from figtrace.store.manifest import editing_manifest
from figtrace.store.outputs import Outcome, index_outcomes, outputs_folder, write_outcomes

# A crash loses one shard, and each shard costs a Dagster step and a file.
FEWEST_PAPERS, MOST_PAPERS, SHARDS_AIMED_AT = 16, 256, 32
# These may be the machine's fault (a full disk, a missing model), so every run tries again.
PASSING_CAUSES = ("crash", "error", "unreadable", "model")


class StageShard(NamedTuple):
    stage: str
    keys: Keys
    papers: dict[str, AddedFile]
    upstream: Sources


class _Task(NamedTuple):
    home: Home
    stage: str
    figures_key: str
    paper_id: str
    path: Path
    upstream: dict[str, str]


def plan_stage(stage: Stage, home: Home) -> list[StageShard]:
    keys = keys_for(home, stage)
    upstream = Lineage.read(home, {name: keys[name] for name in keys if name != stage.name})
    stored = index_outcomes(outputs_folder(home, stage.name, keys[stage.name]))
    limits = _limits_key(home)
    settled = {p for p, (_, was) in stored.items() if not was.cause or was.limits == limits}
    papers = papers_of(added_files(home))
    pending = [p for p in papers if p not in settled and upstream.is_finished(p)]
    fewest = max(FEWEST_PAPERS, 4 * home.settings.workers.processes)  # keeps every core busy
    size = min(MOST_PAPERS, max(fewest, ceil(len(pending) / SHARDS_AIMED_AT)))
    batches = [pending[start : start + size] for start in range(0, len(pending), size)]
    return [
        StageShard(stage.name, keys, {p: papers[p] for p in batch}, upstream.sources(batch))
        for batch in batches
    ]


def work_stage(home: Home, shard: StageShard, done: Callable[[str], None]) -> int:
    """Stores the outcome for each of the shard's papers, and gives their number."""
    # The largest first, so that no core is left alone with a long one at the end.
    order = sorted(shard.papers, key=lambda paper: -shard.papers[paper].bytes)
    tasks = (
        _Task(home, shard.stage, shard.keys["figures"], p, shard.papers[p].original(home), outputs)
        for p, outputs in shard.upstream.outputs(order)
    )
    outcomes = []
    for task, result in run_isolated(_run_stage, tasks, home.settings.workers):
        source = shard.papers[task.paper_id].source
        if isinstance(result, BadInput):
            limits = None if result.cause in PASSING_CAUSES else _limits_key(home)
            outcomes.append(Outcome(task.paper_id, 0, result.cause, result.message, limits))
            done(f"{source} failed: {result.message}")
        else:
            outcomes.append(result)
            done(source)
    write_outcomes(outputs_folder(home, shard.stage, shard.keys[shard.stage]), outcomes)
    return len(outcomes)


def finish_stage(stage: Stage, home: Home) -> Keys:
    """Makes the stage's outputs the current ones."""
    keys = keys_for(home, stage)
    with editing_manifest(home) as manifest:
        manifest.stages[stage.name] = keys
    return keys


def _limits_key(home: Home) -> str:
    """Limits decide only whether a file fails, so changing one retries failures and no more."""
    workers = home.settings.workers
    return key_of(home.settings.limits, workers.max_seconds, workers.max_memory_mb)


def _run_stage(task: _Task, heartbeat: Heartbeat) -> Outcome:
    stage = stage_named(task.stage)
    paper = Paper(task.path, task.home.settings, Findings.of_outputs(task.upstream))
    run_stages(paper, [stage], heartbeat)
    if stage.name == "figures":
        for index, figure_id in enumerate(paper.found.figure_ids(task.paper_id)):
            target = task.home.path / crop_path(task.figures_key, figure_id)
            write_atomically(target, paper.crop(index))
            heartbeat()
    rows = paper_rows(paper.found, "", task.paper_id, NO_READER, task.figures_key)
    return Outcome(task.paper_id, len(rows[stage.table]), output=paper.found.output(stage.name))

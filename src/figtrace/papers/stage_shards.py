"""Running one stage on the papers of a home that lack it, shard by shard."""

from collections.abc import Callable
from contextlib import closing
from math import ceil
from typing import NamedTuple

from figtrace.documents.errors import DISK_FULL, BadInput
from figtrace.documents.isolation import Heartbeat, run_isolated
from figtrace.papers.crops import PAPER_PREFIX, count_whole_crops, crop_path
from figtrace.papers.file_list import AddedFile, added_files, papers_of
from figtrace.papers.findings import NO_READER, Findings
from figtrace.papers.lineage import Keys, Lineage, Sources, keys_for
from figtrace.papers.paper import Paper
from figtrace.papers.paper_rows import paper_rows
from figtrace.papers.readers import reader_name
from figtrace.papers.retrying import PASSING_CAUSES, attempt_key
from figtrace.papers.stages import Stage, run_stages, stage_named
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home
from figtrace.store.manifest import editing_manifest
from figtrace.store.outputs import Outcome, index_outcomes, outputs_folder, write_outcomes

# A crash loses one shard, and each shard costs a Dagster step and a file.
FEWEST_PAPERS, MOST_PAPERS, SHARDS_AIMED_AT = 16, 256, 32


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
    file: AddedFile
    upstream: dict[str, str]


def plan_stage(stage: Stage, home: Home) -> list[StageShard]:
    keys = keys_for(home, stage)
    upstream = Lineage.read(home, {name: keys[name] for name in keys if name != stage.name})
    stored = index_outcomes(outputs_folder(home, stage.name, keys[stage.name]))
    attempt = attempt_key(home)
    settled = {p for p, (_, was) in stored.items() if not was.cause or was.limits == attempt}
    if stage.name == "figures":
        whole = count_whole_crops(home, keys[stage.name])
        settled = {p for p in settled if whole[p[:PAPER_PREFIX]] >= stored[p].outcome.rows}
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
        _Task(home, shard.stage, shard.keys["figures"], p, shard.papers[p], outputs)
        for p, outputs in shard.upstream.outputs(order)
    )
    folder = outputs_folder(home, shard.stage, shard.keys[shard.stage])
    outcomes, attempt = [], attempt_key(home)
    with closing(run_isolated(_run_stage, tasks, home.settings.workers)) as results:
        for task, result in results:
            if not isinstance(result, BadInput):
                outcomes.append(result)
                done(task.file.source)
            elif result.cause == DISK_FULL:  # no fault of the paper's, and the next would fail too
                raise OSError(f"{home.path}: {result.message}")
            else:
                stands = None if result.cause in PASSING_CAUSES else attempt
                outcomes.append(Outcome(task.paper_id, 0, result.cause, result.message, stands))
                done(f"{task.file.source} failed: {result.message}")
    write_outcomes(folder, outcomes)
    return len(outcomes)


def finish_stage(stage: Stage, home: Home) -> Keys:
    """Makes the stage's outputs the current ones."""
    keys = keys_for(home, stage)
    with editing_manifest(home) as manifest:
        manifest.stages[stage.name] = keys
        if stage.name == "regions":
            manifest.readers[keys[stage.name]] = reader_name(home.settings)
    return keys


def _run_stage(task: _Task, heartbeat: Heartbeat) -> Outcome:
    stage = stage_named(task.stage)
    if not task.file.is_kept_whole(task.home):
        raise BadInput("unreadable", "the home's copy is lost or cut short: add the file again")
    found = Findings.of_outputs(task.upstream)
    paper = Paper(task.file.original(task.home), task.home.settings, found)
    run_stages(paper, [stage], heartbeat)
    if stage.name == "figures":
        for index, figure_id in enumerate(paper.found.figure_ids(task.paper_id)):
            target = task.home.path / crop_path(task.figures_key, figure_id)
            write_atomically(target, paper.crop(index))
            heartbeat()
    rows = paper_rows(paper.found, "", task.paper_id, NO_READER, task.figures_key)
    return Outcome(task.paper_id, len(rows[stage.table]), output=paper.found.output(stage.name))

"""The group `papers`, from files to the scene graph: one asset for each stage."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from assets.metadata import column_schema, rows_preview
from assets.stage_previews import stage_columns, stage_metadata
from figtrace.papers.file_list import added_files, papers_of
from figtrace.papers.intake import take_in
from figtrace.papers.retrying import retry_failures
from figtrace.papers.stage_shards import finish_stage, plan_stage, work_stage
from figtrace.papers.stages import STAGES, Stage
from figtrace.store.home import Home
from ops.fan_out import sharded_asset
from orchestration.tags import USES_EVERY_CORE


class Inputs(dg.Config):
    inputs: list[str] = Field([], description="PDFs, images and folders to add, as absolute paths.")
    retry_failed: bool = Field(False, description="Parse the files in `failures` again.")
    quiet_seconds: float = Field(0, description="Leave inbox files that changed more recently.")


@dg.asset(
    group_name="papers",
    kinds={"python"},
    metadata={"dagster/column_schema": column_schema("files")},
)
def papers(config: Inputs, home: dg.ResourceParam[Home]) -> dg.MaterializeResult:
    """One row is a PDF or an image that was added; files with the same content are one paper.

    It takes the inputs in its config and the files in the home's `inbox/`. A home that never had
    a paper gets the bundled samples.
    """
    known = len(papers_of(added_files(home)))
    if config.retry_failed:
        retry_failures(home)
    take_in(home, [Path(path) for path in config.inputs], config.quiet_seconds)
    files = added_files(home)
    newest = [file.model_dump() for file in reversed(files)]
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": len(files),
            "papers": len(papers_of(files)),
            "papers added": len(papers_of(files)) - known,
            "files by origin": dict(Counter(file.origin for file in files)),
            "inbox": dg.MetadataValue.path(home.inbox),
            "preview": rows_preview(newest, ["source", "origin", "bytes", "paper_id"]),
        }
    )


def _stage_asset(stage: Stage, upstream: str) -> dg.AssetsDefinition:
    def collect(home: Home, worked: list[int]) -> dict[str, Any]:
        keys = finish_stage(stage, home)
        return {"papers worked": sum(worked)} | stage_metadata(home, stage, keys)

    return sharded_asset(
        name=stage.name,
        group="papers",
        description=stage.description,
        deps=[upstream],
        plan=partial(plan_stage, stage),
        work=work_stage,
        collect=collect,
        items=lambda shard: len(shard.papers),
        work_tags=USES_EVERY_CORE,
        kinds={"parquet"},
        metadata={
            "dagster/table_name": stage.table,
            "dagster/column_schema": column_schema(stage.table, stage_columns(stage)),
        },
    )


_UPSTREAM = ["papers", *(stage.name for stage in STAGES)]
stage_assets = [_stage_asset(stage, name) for stage, name in zip(STAGES, _UPSTREAM, strict=False)]

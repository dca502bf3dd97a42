"""Each saved search as an asset with a partition a day, the job that fills it, and its schedule.

The asset is external, and only its job reports it. So "Materialize all" contacts no service.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

import dagster as dg
from pydantic import Field

from assets.metadata import column_schema, rows_preview
from figtrace.settings.harvest import SavedSearch
from figtrace.sources.collector import Outcome
from figtrace.sources.saved_searches import harvest_days
from figtrace.store.home import Home
from orchestration.dead_runs import show_alive

GROUP = "harvest"


class Window(dg.Config):
    days: int = Field(1, ge=1, description="How many days to harvest, up to the partition's.")


def search_definitions(name: str, saved: SavedSearch, timezone: str) -> dg.Definitions:
    key, op_name = _key(name), f"harvest_{name}_days"
    days = dg.DailyPartitionsDefinition(start_date=saved.since.isoformat())
    asset = dg.AssetSpec(
        key,
        group_name=GROUP,
        partitions_def=days,
        description=f"One row is a paper of one day (UTC) that the saved search `{name}` found. "
        f"To backfill, open the job `harvest_{name}` and its tab Partitions.",
        metadata={"dagster/column_schema": column_schema("paper_sources")}
        | saved.model_dump(mode="json", include={"source", "query", "filter"}, exclude_none=True),
    )

    @dg.op(name=op_name, out={})
    def harvest(
        context: dg.OpExecutionContext, config: Window, home: dg.ResourceParam[Home]
    ) -> Iterator[dg.AssetMaterialization]:
        show_alive(context.instance, home, context.run.run_id)
        last = date.fromisoformat(context.partition_key)
        for day, outcomes in harvest_days(home, name, last, config.days, context.log.info):
            for fate, record in outcomes:
                if fate == "failed":
                    context.log.warning(f"failed: {record.name}: {record.message}")
            yield dg.AssetMaterialization(key, partition=str(day), metadata=_metadata(outcomes))

    # In its own process and outside the home's run lock: it mostly waits, for up to hours.
    @dg.job(
        name=f"harvest_{name}",
        description=f"Downloads one day of the saved search `{name}` into the home's inbox.",
        partitions_def=days,
        executor_def=dg.in_process_executor,
    )
    def job() -> None:
        harvest()

    @dg.schedule(
        name=f"harvest_{name}_schedule",
        description=f"Harvests the last {saved.lookback_days} days, since papers are listed late.",
        cron_schedule=saved.cron,
        execution_timezone=timezone,
        job=job,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def schedule(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        now = context.scheduled_execution_time or datetime.now(UTC)
        yesterday = now.astimezone(UTC).date() - timedelta(1)
        if yesterday < saved.since:
            return dg.SkipReason(f"The search's first day, {saved.since}, is not over.")
        config = {"ops": {op_name: {"config": {"days": saved.lookback_days}}}}
        return dg.RunRequest(partition_key=str(yesterday), run_config=config)

    return dg.Definitions(assets=[asset], jobs=[job], schedules=[schedule])


def fed_by_searches(assets: Sequence[Any], names: Collection[str]) -> Sequence[Any]:
    """Draws the searches into the lineage. They feed the inbox, whose sensor reads the papers."""
    searches = list(map(_key, names))
    return [
        asset.map_asset_specs(lambda spec: spec.merge_attributes(deps=searches))
        if searches and dg.AssetKey("papers") in getattr(asset, "keys", ())
        else asset
        for asset in assets
    ]


def _key(name: str) -> dg.AssetKey:
    return dg.AssetKey(f"search_{name}")


def _metadata(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    fates = Counter(outcome.fate for outcome in outcomes)
    rows = [record.model_dump() | {"outcome": record.reason or fate} for fate, record in outcomes]
    return {
        "dagster/row_count": len(outcomes),
        **{f"papers {fate}": fates[fate] for fate in ("added", "held", "skipped", "failed")},
        "preview": rows_preview(rows, ["source_id", "title", "licence", "outcome"]),
    }

"""The end of the group `papers`: tables, their checks, the database and the report."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from assets.metadata import column_schema, rows_preview
from figtrace.papers.stages import STAGES
from figtrace.papers.tabling import finish_tables, plan_tables, work_tables
from figtrace.report.of_home import write_home_report
from figtrace.settings import Settings
from figtrace.store.checks import check_tables
from figtrace.store.database import open_database
from figtrace.store.documents import select
from figtrace.store.home import Home
from figtrace.store.invariants import invariants
from figtrace.store.manifest import PAPERS_ASSET
from figtrace.store.publish import publish
from figtrace.store.table_shards import count_rows, current_shards
from figtrace.store.tables import declared_tables
from ops.fan_out import sharded_asset


def _collect_tables(home: Home, worked: list[int]) -> dict[str, Any]:
    counts = count_rows(finish_tables(home))
    lines = [
        f"| `{name}` | {count:,} | {declared_tables()[name].description} |"
        for name, count in counts.items()
    ]
    listing = "\n".join(["| Table | Rows | One row is |", "|---|--:|---|", *lines])
    return {
        "dagster/row_count": counts.get("papers", 0),
        "papers worked": sum(worked),
        "preview": dg.MetadataValue.md(listing),
    }


tables = sharded_asset(
    name=PAPERS_ASSET,
    group="papers",
    description="One row is a parsed paper. Each Parquet shard holds every table's rows for its "
    "papers, and the files that could not be parsed are in `failures`.",
    deps=[STAGES[-1].name],
    plan=plan_tables,
    work=work_tables,
    collect=_collect_tables,
    items=lambda shard: len(shard.names),
    kinds={"parquet"},
    metadata={"dagster/column_schema": column_schema("papers")},
)


@dg.multi_asset_check(
    specs=[
        dg.AssetCheckSpec(
            rule.name, asset=PAPERS_ASSET, description=rule.description, blocking=True
        )
        for rule in invariants(Settings())
    ],
    can_subset=True,
)
def checks(
    context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]
) -> Iterator[dg.AssetCheckResult]:
    wanted = {key.name for key in context.selected_asset_check_keys}
    for result in check_tables(home):
        if result.suite in wanted:
            yield dg.AssetCheckResult(
                check_name=result.suite,
                passed=result.passed,
                description="\n".join(map(str, result.breaches)) or None,
                metadata={
                    "rows checked": result.rows,
                    "rows at fault": sum(breach.count for breach in result.breaches),
                    "Data Docs": dg.MetadataValue.path(home.data_docs / "index.html"),
                },
            )


@dg.asset(
    group_name="papers",
    deps=[tables, "paper_sources"],
    kinds={"duckdb"},
    metadata={"dagster/column_schema": column_schema("evidence")},
)
def database(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]
) -> dg.MaterializeResult:
    """The published DuckDB file, replaced only by rows that pass every check.

    One row of `evidence` is a verbatim span behind a claim. The view `claims` gives each with its
    paper, page and box.
    """
    published = publish(home)
    for warning in published.warnings:
        context.log.warning(warning)
    shown = ["paper", "page", "figure", "claim", "span", "source"]
    with open_database(home) as connection:
        claims = select(connection, "FROM claims WHERE claim_kind = 'relation' LIMIT 8")
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": count_rows(current_shards(home, PAPERS_ASSET)).get("evidence", 0),
            "path": dg.MetadataValue.path(home.database),
            "rebuilt": published.rebuilt,
            "preview": rows_preview(claims, shown),
        }
    )


@dg.asset(
    group_name="papers",
    deps=[database],
    kinds={"html"},
    metadata={"dagster/column_schema": column_schema("figures")},
)
def report(home: dg.ResourceParam[Home]) -> dg.MaterializeResult:
    """A static page that works offline. One row is a figure in its searchable gallery."""
    page = write_home_report(home)
    shown = ["paper", "page", "figure", "nodes", "links", "entities", "relations"]
    with open_database(home) as connection:
        (figures,) = select(connection, "SELECT count(*) AS count FROM figures")
        diagrams = select(connection, "FROM diagrams ORDER BY relations DESC, figure_id LIMIT 8")
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": figures["count"],
            "path": dg.MetadataValue.path(page),
            "preview": rows_preview(diagrams, shown),
        }
    )

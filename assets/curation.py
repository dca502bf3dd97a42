"""The start of the group `annotation`: which diagrams the benchmark is made of."""

from collections import Counter

import dagster as dg

from assets.metadata import column_schema, rows_preview
from figtrace.store.home import Home


@dg.asset(
    group_name="annotation",
    deps=["database"],
    kinds={"duckdb"},
    metadata={"dagster/table_name": "curation", "dagster/column_schema": column_schema("curation")},
)
def curated_figures(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]
) -> dg.MaterializeResult:
    """One row is a candidate diagram, with its verdict and the reason.

    The best are kept, by genre and language and without near-duplicates. What was kept stays as
    the home grows, and so does each paper's split.
    """
    from figtrace.benchmark.curation import curate
    from figtrace.report.curation import curation_section
    from figtrace.report.of_home import keep_section, write_home_report

    curation = curate(home)
    for warning in curation.published.warnings:
        context.log.warning(warning)
    keep_section(home, curation_section(curation))
    shown = ["figure_id", "genre", "language", "score", "verdict", "reason", "split"]
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": len(curation.rows),
            "kept": len(curation.kept),
            "newly kept": curation.added,
            "places": sum(curation.places.values()),
            "verdicts": dict(Counter(row["verdict"] for row in curation.rows)),
            "funnel": dg.MetadataValue.path(write_home_report(home)),
            "preview": rows_preview(curation.rows, shown),
        }
    )

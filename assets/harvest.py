"""Where the home's papers came from. The saved searches are in `orchestration/searches.py`."""

from collections import Counter

import dagster as dg

from assets.metadata import column_schema, rows_preview
from figtrace.sources.catalogue import Catalogue
from figtrace.store.home import Home
from figtrace.store.kept_tables import keep_tables

TABLE = "paper_sources"


@dg.asset(
    group_name="papers",
    deps=["papers"],
    kinds={"parquet"},
    metadata={"dagster/table_name": TABLE, "dagster/column_schema": column_schema(TABLE)},
)
def paper_sources(home: dg.ResourceParam[Home]) -> dg.MaterializeResult:
    """One row is a paper that a harvest met: its source, version and licence, or why it was left.

    It reads what earlier harvests recorded, and contacts nothing.
    """
    rows = [record.model_dump() for record in Catalogue(home).records()]
    keep_tables(home, TABLE, {TABLE: rows})
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": len(rows),
            "by outcome": dict(Counter(row["reason"] or row["status"] for row in rows)),
            "preview": rows_preview(rows, ["source", "source_id", "title", "licence", "status"]),
        }
    )

"""The end of the group `annotation`: the benchmark, for others to load."""

import dagster as dg

from assets.metadata import rows_preview
from figtrace.export.benchmark import cut_release
from figtrace.export.benchmark.columns import DIAGRAMS
from figtrace.store.home import Home
from orchestration.tags import ON_DEMAND

_COLUMNS = [dg.TableColumn(name, str(kind), meaning) for name, (kind, meaning) in DIAGRAMS.items()]


@dg.asset(
    group_name="annotation",
    deps=["curated_figures", "gold"],
    tags=ON_DEMAND,
    kinds={"parquet", "huggingface"},
    metadata={"dagster/column_schema": dg.TableSchema(_COLUMNS)},
)
def benchmark_release(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]
) -> dg.MaterializeResult:
    """One row is a diagram of the newest version in the home's `releases/`.

    A version is cut only when something has changed, and is never overwritten. Pictures and the
    paper's text go in only where its licence allows.
    """
    release = cut_release(home)
    for note in release.contents.notes:
        context.log.warning(note)
    rows, stamp = release.contents.rows, release.stamp
    shown = ["figure_id", "labels", "genre", "language", "licence", "withheld", "paper_file"]
    return dg.MaterializeResult(
        data_version=dg.DataVersion(stamp.fingerprint),
        metadata={
            "dagster/row_count": len(rows),
            "path": dg.MetadataValue.path(release.folder),
            "newly cut": release.is_new,
            "preview": rows_preview(rows, shown),
            **stamp.model_dump(include={"version", "labels", "diagrams", "questions", "withheld"}),
        },
    )

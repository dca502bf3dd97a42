"""The middle of the group `annotation`: tasks, annotations, agreement, the queue and gold."""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from assets.metadata import column_schema, rows_preview
from figtrace.settings.annotation import PAPERS_AGREEMENT
from figtrace.store.home import Home
from figtrace.store.tables import Row

# The library is imported inside each asset, so that other groups' steps do not load it.
GROUP = "annotation"


def _table(name: str) -> dict[str, Any]:
    return {"dagster/table_name": name, "dagster/column_schema": column_schema(name)}


def _shown(rows: Sequence[Row], columns: Sequence[str], simulated: bool) -> dict[str, Any]:
    preview = rows_preview(rows, columns)
    return {"dagster/row_count": len(rows), "simulated": simulated, "preview": preview}


_TASK_COLUMNS = {
    "figure_id": "The figure.",
    "title": "Its paper, page and number.",
    "stage": "prefilled, or blind where it comes without the reader's suggestions.",
}


@dg.asset(
    group_name=GROUP,
    deps=["curated_figures"],
    kinds={"json"},
    metadata={
        "dagster/column_schema": dg.TableSchema(
            [dg.TableColumn(name, "VARCHAR", meaning) for name, meaning in _TASK_COLUMNS.items()]
        )
    },
)
def annotation_tasks(home: dg.ResourceParam[Home]) -> dg.MaterializeResult:
    """One row is a curated diagram as a Label Studio task, in the home's `annotations/tasks/`."""
    from figtrace.benchmark.annotation.archive import Archive
    from figtrace.benchmark.annotation.cards import figures_to_annotate
    from figtrace.benchmark.label_studio.tasks import TaskFolder

    archive = Archive.real(home)
    archive.inbox.mkdir(parents=True, exist_ok=True)
    folder = TaskFolder(archive.tasks, archive, home.settings.semantics)
    tasks = folder.write_annotation(
        figures_to_annotate(home, archive), home.settings.annotation.blind
    )
    shown = _shown([task["data"] for task in tasks], list(_TASK_COLUMNS), simulated=False)
    return dg.MaterializeResult(metadata=shown | {"path": dg.MetadataValue.path(archive.tasks)})


@dg.asset(group_name=GROUP, deps=[annotation_tasks], kinds={"json"}, metadata=_table("annotations"))
def annotations(context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]) -> dg.Output[Any]:
    """One row is an annotator's latest work on a figure, checked. It imports `annotations/inbox/`.

    A home with only the samples, and nothing imported, gets simulated annotations.
    """
    from figtrace.benchmark.annotation.inbox import current_ledger
    from figtrace.benchmark.annotation.rows import annotation_rows

    ledger, warnings = current_ledger(home)
    for warning in warnings:
        context.log.warning(warning)
    columns = ["figure_id", "annotator", "labels", "role", "regions", "relations", "sound"]
    shown = _shown(annotation_rows(ledger), columns, ledger.archive.simulated)
    return dg.Output(ledger, metadata=shown | {"faults": len(ledger.findings)})


@dg.asset(
    group_name=GROUP,
    metadata=_table("agreement"),
    check_specs=[
        dg.AssetCheckSpec(
            name,
            asset="agreement",
            description=f"At least `annotation.thresholds.{name}`. SciVSG reports {reported}.",
        )
        for name, reported in PAPERS_AGREEMENT.items()
    ],
)
def agreement(
    home: dg.ResourceParam[Home], annotations: Any
) -> Iterator[dg.Output[Any] | dg.AssetCheckResult]:
    """One row is the annotators' agreement: overall, or for one pair, genre or language."""
    from figtrace.benchmark.agreement.measures import measure
    from figtrace.benchmark.annotation.rows import agreement_rows

    measured = measure(annotations.submissions, home.settings.annotation)
    simulated = annotations.archive.simulated
    columns = ["grouped_by", "name", *PAPERS_AGREEMENT, "diagrams"]
    yield dg.Output(
        measured, metadata=_shown(agreement_rows(measured, simulated), columns, simulated)
    )
    for name, least in measured.thresholds.items():
        value = getattr(measured, name)
        said = "Nothing to compare yet." if value is None else f"{value:.3f}, against {least}."
        yield dg.AssetCheckResult(
            check_name=name,
            passed=name not in measured.below_threshold,
            severity=dg.AssetCheckSeverity.WARN,
            description=said + " The annotators are simulated." * simulated,
            metadata={"value": value, "threshold": least, "SciVSG": PAPERS_AGREEMENT[name]},
        )


@dg.asset(group_name=GROUP, kinds={"json"}, metadata=_table("disagreements"))
def disagreements(home: dg.ResourceParam[Home], annotations: Any) -> dg.Output[Any]:
    """One row is a point on which annotators differ. The open ones become the senior's tasks."""
    from figtrace.benchmark.adjudication.outcomes import settle
    from figtrace.benchmark.annotation.rows import disagreement_rows
    from figtrace.benchmark.label_studio.tasks import TaskFolder

    archive, outcomes = annotations.archive, settle(annotations, home.settings)
    tasks = TaskFolder(archive.tasks, archive, home.settings.semantics).write_adjudication(outcomes)
    rows = sorted(disagreement_rows(outcomes, archive.simulated), key=lambda row: row["decided"])
    shown = _shown(rows, ["figure_id", "kind", "subject", "views", "decided"], archive.simulated)
    shown |= {"diagrams in the queue": len(tasks), "path": dg.MetadataValue.path(archive.tasks)}
    return dg.Output(outcomes, metadata=shown)


@dg.asset(group_name=GROUP, kinds={"json"}, metadata=_table("gold"))
def gold(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    annotations: Any,
    disagreements: Any,
) -> dg.MaterializeResult:
    """One row is a diagram that its annotators agree on or the senior one has settled."""
    from figtrace.benchmark.annotation.rows import gold_rows
    from figtrace.benchmark.gold import write_gold

    archive = annotations.archive
    for warning in write_gold(home, archive, [each.gold for each in disagreements if each.gold]):
        context.log.warning(warning)
    columns = ["figure_id", "labels", "method", "annotators", "adjudicator", "nodes", "questions"]
    shown = _shown(gold_rows(disagreements), columns, archive.simulated)
    return dg.MaterializeResult(metadata=shown | {"path": dg.MetadataValue.path(archive.gold)})


@dg.asset(
    group_name=GROUP, deps=[gold], kinds={"duckdb", "html"}, metadata=_table("annotation_faults")
)
def annotation_report(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    annotations: Any,
    agreement: Any,
    disagreements: Any,
) -> dg.MaterializeResult:
    """The group's tables in the database and pages in the report. One row is a fault to mend."""
    from figtrace.benchmark.annotation.rows import fault_rows
    from figtrace.benchmark.annotation.standing import Standing
    from figtrace.report.annotation_pages import publish_annotation

    standing = Standing(annotations, agreement, disagreements)
    page, warnings = publish_annotation(home, standing)
    for warning in warnings:
        context.log.warning(warning)
    columns = ["source", "figure_id", "annotator", "message"]
    shown = _shown(fault_rows(standing.findings), columns, standing.simulated)
    return dg.MaterializeResult(metadata=shown | {"path": dg.MetadataValue.path(page)})

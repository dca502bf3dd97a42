"""The group `evaluation`: gold, what the readers make of it, and SciVSG's two tables."""

from collections.abc import Callable
from typing import Any

import dagster as dg

from assets.metadata import column_schema, rows_preview
from figtrace.store.home import Home
from ops.fan_out import ITEM_DONE
from orchestration.tags import USES_EVERY_CORE

# The library is imported inside each asset, so that other groups' steps do not load the metrics.
GROUP = "evaluation"


def _logging(context: dg.AssetExecutionContext) -> Callable[[str], None]:
    return lambda case: context.log.info(ITEM_DONE + case)


@dg.asset(group_name=GROUP, deps=["gold"], kinds={"json"}, op_tags=USES_EVERY_CORE)
def evaluation_gold(home: dg.ResourceParam[Home]) -> dg.Output[Any]:
    """One row is a diagram with its reference graph and questions.

    It is the folder `evaluation.gold`, the home's `gold/`, the gold of its annotations, or else
    the model-labelled samples. Simulated gold is never taken by default.
    """
    from figtrace.evaluation.gold import gold_of_home

    gold = gold_of_home(home)
    rows = [vars(case) | {"questions": len(case.questions)} for case in gold.cases]
    return dg.Output(
        gold,
        metadata={
            "dagster/row_count": len(rows),
            "gold": gold.name,
            "labels": gold.labels,
            "fingerprint": gold.fingerprint,
            "preview": rows_preview(rows, ["id", "labels", "language", "genre", "questions"]),
        },
    )


@dg.asset(group_name=GROUP, kinds={"json"}, op_tags=USES_EVERY_CORE)
def evaluation_readings(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], evaluation_gold: Any
) -> dg.Output[Any]:
    """One row is a gold diagram as one reader read it. Finished readings are kept."""
    from figtrace.evaluation.results import read_in

    readings = read_in(home, evaluation_gold, _logging(context))
    rows = [
        {"reader": each.version, "diagram": case, "not read": read.reason} | dict(read.usage)
        for each in readings
        for case, read in each.by_case.items()
    ]
    shown = ["reader", "diagram", "not read", "requests", "dropped_claims"]
    preview = rows_preview(rows, shown)
    return dg.Output(readings, metadata={"dagster/row_count": len(rows), "preview": preview})


@dg.asset(group_name=GROUP, metadata={"dagster/column_schema": column_schema("reader_scores")})
def reader_scores(
    home: dg.ResourceParam[Home], evaluation_gold: Any, evaluation_readings: Any
) -> dg.Output[Any]:
    """SciVSG's Table 1. One row is a reader's mean on one metric, with its interval."""
    from figtrace.evaluation import rows
    from figtrace.evaluation.reader_table import score_readers

    results = score_readers(evaluation_gold, evaluation_readings, home.settings.evaluation)
    table = [row for result in results for row in rows.reader_scores(result)]
    first = {name: score.value for name, score in results[0].scores.items() if score.items}
    preview = rows_preview(table, ["reader", "metric", "value", "low", "high"])
    return dg.Output(
        results, metadata={"dagster/row_count": len(table), "preview": preview, **first}
    )


@dg.asset(group_name=GROUP, metadata={"dagster/column_schema": column_schema("answer_scores")})
def answer_scores(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    evaluation_gold: Any,
    evaluation_readings: Any,
) -> dg.Output[Any]:
    """SciVSG's Table 2. One row is a setting's mean on one metric and category of question."""
    from figtrace.evaluation import rows
    from figtrace.evaluation.results import answer_in

    ablation = answer_in(home, evaluation_gold, evaluation_readings, _logging(context))
    table = rows.answer_scores(ablation)
    means = [row for row in table if (row["metric"], row["category"]) == ("exact_match", "AVG")]
    return dg.Output(
        ablation,
        metadata={
            "dagster/row_count": len(table),
            "answerer": ablation.answerer,
            "settings run": sum(result.ran for result in ablation.settings),
            "model usage": dict(ablation.usage),
            "preview": rows_preview(means, ["setting", "status", "metric", "value", "low", "high"]),
        },
    )


# It publishes the papers' tables with its own, so in one run it waits until those are current.
@dg.asset(group_name=GROUP, deps=["database"], kinds={"duckdb", "mlflow", "html"})
def evaluation_report(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    evaluation_gold: Any,
    reader_scores: Any,
    answer_scores: Any,
) -> dg.MaterializeResult:
    """Both tables, recorded in MLflow, published to the database, and as a page of the report."""
    from figtrace.evaluation.recording import record
    from figtrace.evaluation.results import results_of
    from figtrace.report.evaluation import evaluation_section
    from figtrace.report.of_home import keep_section, write_home_report
    from figtrace.settings.passwords import without_passwords
    from figtrace.store.tracking import tracking_uri

    results = results_of(home, evaluation_gold, reader_scores, answer_scores)
    keep_section(home, evaluation_section(results))
    for warning in record(home, evaluation_gold, results).warnings:
        context.log.warning(warning)
    page = dg.MetadataValue.path(write_home_report(home))
    tracked_in = without_passwords(tracking_uri(home))
    return dg.MaterializeResult(metadata={"path": page, "MLflow": tracked_in})

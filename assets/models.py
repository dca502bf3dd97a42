"""The group `models`: the three baselines, the reader, their results, and the reader's network."""

import dagster as dg

from assets.metadata import column_schema, png_preview, rows_preview
from figtrace.flowcharts.of_home import data_set_path
from figtrace.models.outcome import ModelName
from figtrace.report.of_home import keep_section, write_home_report
from figtrace.report.section import Plot, ReportSection, Table
from figtrace.store.home import Home
from orchestration.tags import EXTRA, ON_DEMAND, ON_GPU_QUEUE, USES_EVERY_CORE

_MODELS: dict[ModelName, str] = {
    "text": "BERT over the question with each choice. It never sees the chart.",
    "image": "BERT that attends to a vision transformer's patches of the chart.",
    "graph": "BERT that attends to a vector for each node of the chart's graph.",
    "reader": "figtrace's reader and solver, scored on the charts' pixels. It needs no torch.",
}


def _model_asset(name: ModelName, about: str) -> dg.AssetsDefinition:
    trained = name != "reader"

    @dg.asset(
        name=f"{name}_model",
        group_name="models",
        description=f"A version of figtrace-{name} in MLflow's registry: {about}",
        deps=["flowchart_questions"],
        kinds={"pytorch" if trained else "onnx", "mlflow"},
        tags={EXTRA: "train"} if trained else {},
        op_tags=USES_EVERY_CORE | (ON_GPU_QUEUE if trained else {}),
    )
    def model(
        context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]
    ) -> dg.MaterializeResult:
        from figtrace.models.comparison import table_2
        from figtrace.models.recording import make_model

        made = make_model(home, name, data_set_path(home), context.log.info, context.run.run_id)
        overall = made.outcome.test["overall"]
        return dg.MaterializeResult(
            data_version=dg.DataVersion(made.run_id),
            metadata={
                "model": made.uri,
                "champion": made.champion,
                "challenge": made.verdict,
                "mlflow run": dg.MetadataValue.url(made.run_url),
                "test accuracy": overall.accuracy,
                "chance": overall.chance,
                "data fingerprint": made.outcome.fingerprint,
                "Table 2": dg.MetadataValue.md(table_2([made.outcome]).markdown()),
            },
        )

    return model


model_assets = [_model_asset(name, about) for name, about in _MODELS.items()]


@dg.asset(
    group_name="models",
    deps=model_assets,
    kinds={"duckdb", "html"},
    metadata={
        "dagster/table_name": "model_scores",
        "dagster/column_schema": column_schema("model_scores"),
    },
)
def model_scores(home: dg.ResourceParam[Home]) -> dg.MaterializeResult:
    """One row is a model's accuracy on a group of questions. They are a page of the report too."""
    from figtrace.models.comparison import table_2, template_plots
    from figtrace.models.examples import fingerprint
    from figtrace.models.registry import newest_on
    from figtrace.models.tabling import publish_scores

    models = newest_on(home, fingerprint(data_set_path(home)))
    rows = publish_scores(home, models)
    if not models:
        return dg.MaterializeResult(metadata={"dagster/row_count": 0})
    outcomes = [model.outcome for model in models]
    table, plots = table_2(outcomes), template_plots(outcomes)
    blocks = (
        Table(title="Table 2: per cent right, with 95% intervals", **table._asdict()),
        Table(
            title="In the registry",
            columns=("Model", "Champion", "When it was registered"),
            rows=tuple((one.uri, "yes" if one.champion else "no", one.verdict) for one in models),
        ),
        *(Plot(title=f"{name.title()} questions", png=png) for name, png in plots.items()),
    )
    text = f"On the test split of the flowcharts, at the profile {home.settings.profile}."
    if home.settings.profile == "demo":
        text += " At this size the three baselines only guess."
    keep_section(home, ReportSection(name="models", title="Models", text=text, blocks=blocks))
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": len(rows),
            "report": dg.MetadataValue.path(write_home_report(home)),
            "preview": rows_preview(rows, ["model", "split", "subset", "questions", "accuracy"]),
            "Table 2": dg.MetadataValue.md(table.markdown()),
            **{f"{name} questions": png_preview(png) for name, png in plots.items()},
        }
    )


@dg.asset(
    group_name="models",
    kinds={"pytorch", "mlflow"},
    tags=ON_DEMAND | {EXTRA: "train"},
    op_tags=USES_EVERY_CORE | ON_GPU_QUEUE,
)
def marks_network(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]
) -> dg.MaterializeResult:
    """The reader's network as ONNX, trained on generated diagrams alone.

    The profile `paper` is the recipe of the network that ships. Training never replaces that one.
    """
    from figtrace.models.marks.recording import train_and_record

    trained = train_and_record(home, {"dagster_run": context.run.run_id}, context.log.info)
    return dg.MaterializeResult(
        metadata={
            "path": dg.MetadataValue.path(trained.path),
            "bytes": trained.path.stat().st_size,
            "mlflow run": trained.run_id,
            **trained.scores,
        }
    )

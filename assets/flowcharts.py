"""The group `flowcharts`: generated charts, their balanced questions, and a page of the report."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import islice
from math import ceil
from typing import Any

import dagster as dg
import pyarrow as pa
from PIL import Image

from assets.metadata import PREVIEW_ROWS, picture_preview, png_preview, rows_preview
from figtrace.flowcharts import read_charts, read_questions, tables
from figtrace.flowcharts.checks import CHECKS
from figtrace.flowcharts.errors import ChecksFailed
from figtrace.flowcharts.files import CHARTS, QUESTIONS
from figtrace.flowcharts.folder import DataSetFolder
from figtrace.flowcharts.of_home import data_set_path
from figtrace.flowcharts.shards import GROUP_CHARTS, Shard
from figtrace.report.of_home import keep_section, write_home_report
from figtrace.store.home import Home
from figtrace.store.suites import CheckResult
from ops.fan_out import sharded_asset


def _folder(home: Home) -> DataSetFolder:
    return DataSetFolder(data_set_path(home), home.settings.flowcharts.sized(home.settings.profile))


def _columns(schema: pa.Schema) -> dg.TableSchema:
    return dg.TableSchema([dg.TableColumn(field.name, str(field.type)) for field in schema])


def _draw(home: Home, shard: Shard, done: Callable[[str], None]) -> int:
    _folder(home).write(shard, lambda charts: done(f"{charts} charts of {shard.file}"))
    return len(shard.indices)


def _collect(home: Home, drawn: list[int]) -> dict[str, Any]:
    first = next(read_charts(data_set_path(home), "train", ["image"]))
    return {
        "dagster/row_count": home.settings.flowcharts.sized(home.settings.profile).charts,
        "charts drawn": sum(drawn),
        "path": dg.MetadataValue.path(data_set_path(home) / CHARTS),
        "preview": picture_preview(Image.open(BytesIO(first["image"]["bytes"]))),
    }


flowchart_charts = sharded_asset(
    name="flowchart_charts",
    group="flowcharts",
    description="One row is a random flowchart: its picture, and the boxes, outlines, masks and "
    "labels of its nodes and edges.",
    plan=lambda home: _folder(home).prepare(overwrite=True),
    work=_draw,
    collect=_collect,
    items=lambda shard: ceil(len(shard.indices) / GROUP_CHARTS),
    kinds={"parquet"},
    metadata={"dagster/column_schema": _columns(tables.CHARTS)},
)


@dg.asset(
    group_name="flowcharts",
    deps=[flowchart_charts],
    kinds={"duckdb", "parquet"},
    metadata={"dagster/column_schema": _columns(tables.QUESTIONS)},
    check_specs=[
        dg.AssetCheckSpec(name, asset="flowchart_questions", description=text, blocking=True)
        for name, text in CHECKS.items()
    ],
)
def flowchart_questions(
    home: dg.ResourceParam[Home],
) -> Iterator[dg.MaterializeResult | dg.AssetCheckResult]:
    """One row is a multiple-choice question on a chart. They are balanced, then checked."""
    from figtrace.report.flowcharts import balance_plots

    try:
        summary = _folder(home).publish(home.data_docs)
    except ChecksFailed as error:
        yield from _check_results(error.results)
        raise
    first = list(islice(read_questions(data_set_path(home), "train"), PREVIEW_ROWS))
    plots = balance_plots(summary.splits["train"])
    yield dg.MaterializeResult(
        data_version=dg.DataVersion(summary.fingerprint),
        check_results=_check_results(summary.checks),
        metadata={
            "dagster/row_count": summary.questions,
            "candidates": sum(split.candidates for split in summary.splits.values()),
            "templates": {name: len(split.templates) for name, split in summary.splits.items()},
            "path": dg.MetadataValue.path(data_set_path(home) / QUESTIONS),
            "preview": rows_preview(first, ["chart_id", "question", "choices", "answer"]),
            **{plot.title: png_preview(plot.png) for plot in plots},
        },
    )


def _check_results(results: Sequence[CheckResult]) -> list[dg.AssetCheckResult]:
    return [
        dg.AssetCheckResult(
            check_name=name,
            passed=result.passed,
            description="\n".join(map(str, result.breaches)) or None,
        )
        for name, result in zip(CHECKS, results, strict=True)
    ]


@dg.asset(group_name="flowcharts", deps=[flowchart_questions], kinds={"html"})
def flowchart_report(home: dg.ResourceParam[Home]) -> dg.MaterializeResult:
    """The report's page on the flowcharts, with distributions before and after balancing."""
    from figtrace.report.flowcharts import flowcharts_section

    keep_section(home, flowcharts_section(data_set_path(home)))
    return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(write_home_report(home))})

"""The files of a data set, and reading them a few rows at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from figtrace.flowcharts.chart import Chart
from figtrace.flowcharts.errors import FlowchartError
from figtrace.flowcharts.summary import Summary

SUMMARY, CARD = "flowcharts.json", "README.md"
CHARTS, QUESTIONS, CANDIDATES = "charts", "questions", ".candidates"
ROWS_AT_ONCE = 100


def read_summary(folder: Path) -> Summary:
    try:
        return Summary.model_validate_json((folder / SUMMARY).read_bytes())
    except (FileNotFoundError, NotADirectoryError) as error:
        raise FlowchartError(f"{folder}: is no flowchart data set: it has no {SUMMARY}") from error
    except ValidationError as error:
        raise FlowchartError(f"{folder / SUMMARY}: is damaged, or of a later format") from error


def read_charts(folder: Path, split: str, columns: Sequence[str] | None = None) -> Iterator[Chart]:
    """In order of `chart_id`."""
    return _rows(folder / CHARTS, split, columns)


def read_questions(folder: Path, split: str) -> Iterator[dict[str, Any]]:
    """In order of `chart_id`. A file's questions are about the chart file of the same name."""
    return _rows(folder / QUESTIONS, split, None)


def _rows(table: Path, split: str, columns: Sequence[str] | None) -> Iterator[dict[str, Any]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    for path in sorted(table.glob(f"{split}-*.parquet")):
        try:
            with pq.ParquetFile(path) as file:
                for batch in file.iter_batches(ROWS_AT_ONCE, columns=columns):
                    yield from batch.to_pylist()
        except pa.ArrowInvalid as error:
            raise FlowchartError(f"{path}: is damaged; generate the data set again") from error

"""Questions with their charts, streamed from a data set's Parquet shards one shard at a time."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from figtrace.settings import UsageError

# A row of the table `charts`, or as much of one as a model needs.
Chart = dict[str, Any]
IMAGE_COLUMNS = ("image",)
GRAPH_COLUMNS = (
    "directed",
    *(f"nodes.list.element.{name}" for name in ("id", "label", "box")),
    *(f"edges.list.element.{name}" for name in ("source", "target", "label")),
)
# What each model is shown of a chart.
COLUMNS = {"text": (), "image": IMAGE_COLUMNS, "graph": GRAPH_COLUMNS, "reader": IMAGE_COLUMNS}


class Example(NamedTuple):
    chart: Chart  # the same object in all examples about one chart
    question: str
    choices: Sequence[str]
    answer: str | None = None
    category: str = ""
    template: str = ""


class Split:
    def __init__(self, folder: Path, name: str, columns: Sequence[str] = ()) -> None:
        self.folder, self.columns = folder, ["chart_id", *columns]
        self.files = sorted((folder / "questions").glob(f"{name}-*.parquet"))
        self.sizes = {file: _opened(file).metadata.num_rows for file in self.files}
        if not len(self):
            raise UsageError(
                f"{folder}: has no {name} questions; `figtrace flowcharts` writes a data set"
            )

    def __len__(self) -> int:
        return sum(self.sizes.values())

    def __iter__(self) -> Iterator[Example]:
        for file in self.files:
            for examples in self._by_chart(file):
                yield from examples

    def shuffled(self, seed: str, start: int = 0) -> Iterator[Example]:
        """From the question at `start` on. A chart's questions stay together, to share its cost."""
        for file in random.Random(seed).sample(self.files, len(self.files)):
            if start < self.sizes[file]:
                charts = self._by_chart(file)
                random.Random(f"{seed} {file.name}").shuffle(charts)
                yield from [example for examples in charts for example in examples][start:]
            start = max(0, start - self.sizes[file])

    def sample(self, share: float, seed: int) -> Iterator[Example]:
        """The questions on a random share of the charts, the same ones each time."""
        for file in self.files:
            charts = self._by_chart(file)
            kept = max(1, round(share * len(charts))) if charts else 0
            for examples in random.Random(f"{seed} {file.name}").sample(charts, kept):
                yield from examples

    def first(self, charts: int) -> Iterator[Example]:
        for file in self.files:
            for examples in self._by_chart(file):
                if (charts := charts - 1) < 0:
                    return
                yield from examples

    def _by_chart(self, file: Path) -> list[list[Example]]:
        rows = _opened(self.folder / "charts" / file.name).read(self.columns).to_pylist()
        charts = {row["chart_id"]: row for row in rows}
        examples = defaultdict(list)
        for row in _opened(file).read().to_pylist():
            fields = (row[name] for name in Example._fields[1:])
            examples[row["chart_id"]].append(Example(charts[row["chart_id"]], *fields))
        return list(examples.values())


def fingerprint(folder: Path) -> str:
    """Equal fingerprints mean equal charts and questions."""
    summary = folder / "flowcharts.json"
    try:
        return str(json.loads(summary.read_bytes())["fingerprint"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UsageError(
            f"{summary}: is missing or damaged; `figtrace flowcharts` writes a data set"
        ) from error


def _opened(file: Path) -> pq.ParquetFile:
    try:
        return pq.ParquetFile(file)
    except (OSError, pa.ArrowInvalid) as error:
        raise UsageError(f"{file}: is missing or damaged; generate the data set again") from error

"""The dataframe that every registered model takes, as examples."""

import base64
import binascii
import json
import tempfile
from collections.abc import Iterable
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any, Self

import pandas as pd
from PIL import Image
from pydantic import BaseModel, FiniteFloat, ValidationError, model_validator

from figtrace.documents.errors import BadInput
from figtrace.documents.images import load_image
from figtrace.models.examples import Chart, Example
from figtrace.models.outcome import ModelName
from figtrace.settings.limits import Limits

SHORTEST_BASE64 = 64  # no picture is smaller, and a short name of a missing file may look like it


class _Node(BaseModel):
    id: int | str
    label: str
    box: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]


class _Edge(BaseModel):
    source: int | str
    target: int | str
    label: str | None = None


class _Graph(BaseModel):
    directed: bool
    nodes: list[_Node]
    edges: list[_Edge]

    @model_validator(mode="after")
    def _joins_its_nodes(self) -> Self:
        ids = {node.id for node in self.nodes}
        if len(ids) < len(self.nodes):
            raise ValueError("two nodes have one id")
        if loose := {end for edge in self.edges for end in (edge.source, edge.target)} - ids:
            raise ValueError(f"an edge ends at {loose.pop()!r}, which is no node's id")
        return self


def examples_of(frame: pd.DataFrame, name: ModelName) -> list[Example]:
    """Rows with one picture or graph share one chart, which holds only what this model uses."""
    charts: dict[object, Chart] = {}
    examples = []
    for index, row in zip(frame.index, frame.to_dict("records"), strict=True):
        choices = [] if _is_missing(row["choices"]) else [str(one) for one in row["choices"]]
        try:
            if not isinstance(row["question"], str):
                raise BadInput("empty", "it has no question")
            if not choices and name != "reader":
                raise BadInput("empty", "it has no choices")
            chart = _chart(row, name, charts)
        except BadInput as error:
            raise BadInput(error.cause, f"row {index}: {error.message}") from None
        chart.setdefault("chart_id", f"row {index}")
        examples.append(Example(chart, row["question"], choices))
    return examples


def frame_of(examples: Iterable[Example]) -> pd.DataFrame:
    """The other way: a data set's examples as a model's input."""
    rows = []
    for chart, question, choices, *_ in examples:
        rows.append({"question": question, "choices": list(choices)})
        if "image" in chart:
            rows[-1]["image"] = chart["image"]["bytes"]
        if "nodes" in chart:
            rows[-1]["graph"] = json.dumps({name: chart[name] for name in _Graph.model_fields})
    return pd.DataFrame(rows)


def _chart(row: dict[Any, Any], name: ModelName, charts: dict[object, Chart]) -> Chart:
    if name == "text":
        return charts.setdefault(None, {})
    if name == "graph" and not _is_missing(graph := row.get("graph")):
        # A dataframe from Parquet holds arrays where JSON has lists.
        text = graph if isinstance(graph, str) else json.dumps(graph, default=_plain)
        return charts.get(text) or charts.setdefault(text, _graph(text))
    image = row.get("image")
    if isinstance(image, dict):  # as in a data set's table
        image = image.get("bytes") or image.get("path")
    if _is_missing(image):
        raise BadInput("empty", "it has no image" + " and no graph" * (name == "graph"))
    if not isinstance(image, str | bytes | bytearray | PathLike):
        raise BadInput("not_image", f"image must be a path or bytes, not {type(image).__name__}")
    key = bytes(image) if isinstance(image, bytearray) else image
    return charts.get(key) or charts.setdefault(key, {"image": {"bytes": _clean_png(key)}})


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _is_missing(value: Any) -> bool:
    return bool(pd.api.types.is_scalar(value) and pd.isna(value))


def _graph(text: str) -> Chart:
    try:
        return _Graph.model_validate_json(text).model_dump()
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("graph", *first["loc"])))
        raise BadInput("damaged", f"{place}: {first['msg']}") from None


def _clean_png(image: "str | bytes | PathLike[str]") -> bytes:
    """Upright and opaque, however it was saved."""
    content = image if isinstance(image, bytes) else _decoded(image)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "image") if content is not None else Path(str(image)).expanduser()
        if content is not None:
            file.write_bytes(content)
        try:
            picture = load_image(file, Limits())
        except BadInput as error:
            where = "image" if content is not None else str(file)[:200]
            raise BadInput(error.cause, f"{where}: {error.message}") from None
    Image.fromarray(picture).save(png := BytesIO(), "PNG", compress_level=1)
    return png.getvalue()


def _decoded(image: "str | PathLike[str]") -> bytes | None:
    """Over HTTP, bytes come as base64. A path gives None: its dot is not in that alphabet."""
    if not isinstance(image, str) or len(image) < SHORTEST_BASE64:
        return None
    try:
        return base64.b64decode("".join(image.split()), validate=True)
    except (binascii.Error, ValueError):
        return None

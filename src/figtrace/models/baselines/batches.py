"""Examples as tensors. Each chart is in a batch once, however many questions it has."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from tokenizers import Tokenizer
from torch import Tensor

from figtrace.models.examples import Chart, Example
from figtrace.settings.training import Kind

IMAGE_SIDE = 224
LONGEST_TEXT = 128  # tokens


class Texts(NamedTuple):
    """Pairs of texts, padded to one length."""

    ids: Tensor
    segments: Tensor  # 0 in the first text and 1 in the second
    lengths: Tensor


class Nodes(NamedTuple):
    texts: Texts
    boxes: Tensor  # centre x, centre y, width and height, as shares of the chart's extent
    present: Tensor  # [chart, place]; its true places are the rows of `texts` and `boxes`


class Batch(NamedTuple):
    texts: Texts  # a row for each choice of each question
    charts: Tensor  # for each row, the index of its chart
    offered: Tensor  # [question, choice]; its true places are the rows of `texts`
    answers: Tensor  # the right choice's index, or -1 where it is unknown
    context: Tensor | Nodes | None  # the pictures or the graphs


def as_batch(examples: Sequence[Example], kind: Kind, tokenizer: Tokenizer) -> Batch:
    charts = {id(example.chart): example.chart for example in examples}
    places = {key: place for place, key in enumerate(charts)}
    context: Tensor | Nodes | None = None
    if kind == "image":
        context = torch.stack([_pixels(chart["image"]["bytes"]) for chart in charts.values()])
    elif kind == "graph":
        context = _nodes(list(charts.values()), tokenizer)
    return Batch(
        _texts([(e.question, choice) for e in examples for choice in e.choices], tokenizer),
        torch.tensor([places[id(e.chart)] for e in examples for _ in e.choices]),
        _mask([len(e.choices) for e in examples]),
        torch.tensor([-1 if e.answer is None else e.choices.index(e.answer) for e in examples]),
        context,
    )


def describe_nodes(chart: Chart) -> list[tuple[str, str]]:
    """Each node's label, and where its edges lead: `> label : edge label`, or `-` with no arrow."""
    labels = {node["id"]: node["label"] for node in chart["nodes"]}
    reached: dict[object, list[str]] = {key: [] for key in labels}
    for edge in chart["edges"]:
        directed = edge.get("directed", chart["directed"])
        ends = {(edge["source"], edge["target"])}
        if not directed:
            ends.add((edge["target"], edge["source"]))
        said = f" : {edge['label']}" if edge["label"] else ""
        for start, end in ends:
            reached[start].append(f"{'>' if directed else '-'} {labels[end]}{said}")
    # Sorted, so that the order in which a reader finds edges makes no difference.
    return [(label, " ".join(sorted(reached[key]))) for key, label in labels.items()]


def _texts(pairs: list[tuple[str, str]], tokenizer: Tokenizer) -> Texts:
    tokenizer.enable_truncation(LONGEST_TEXT)
    tokenizer.enable_padding()
    encoded = tokenizer.encode_batch_fast(pairs)
    return Texts(
        torch.from_numpy(np.array([row.ids for row in encoded], np.int64)),
        torch.from_numpy(np.array([row.type_ids for row in encoded], np.int64)),
        torch.tensor([sum(row.attention_mask) for row in encoded], dtype=torch.long),
    )


def _mask(counts: list[int]) -> Tensor:
    return torch.arange(max(counts)) < torch.tensor(counts)[:, None]


def _pixels(file: bytes) -> Tensor:
    with Image.open(BytesIO(file)) as image:
        small = image.convert("RGB").resize((IMAGE_SIDE, IMAGE_SIDE), Image.Resampling.BILINEAR)
    return torch.from_numpy(np.array(small)).permute(2, 0, 1)


def _nodes(charts: list[Chart], tokenizer: Tokenizer) -> Nodes:
    return Nodes(
        _texts([pair for chart in charts for pair in describe_nodes(chart)], tokenizer),
        torch.cat([_boxes(chart) for chart in charts]),
        _mask([len(chart["nodes"]) for chart in charts]),
    )


def _boxes(chart: Chart) -> Tensor:
    corners = torch.tensor([node["box"] for node in chart["nodes"]], dtype=torch.float32)
    if not len(corners):
        return corners.reshape(0, 4)
    low, high = corners[:, :2], corners[:, 2:]
    origin = low.amin(0)
    extent = (high.amax(0) - origin).clamp(min=1e-6)
    return torch.cat([((low + high) / 2 - origin) / extent, (high - low) / extent], dim=1)

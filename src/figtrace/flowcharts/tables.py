"""The Parquet tables of a data set."""

import json

import pyarrow as pa

FORMAT = 1

_NUMBERS = pa.list_(pa.float32())  # a box is left, top, right, bottom; a line is x, y, x, y, ...
_STRINGS = pa.list_(pa.string())
_STAMP = {"figtrace.format": str(FORMAT)}
# What makes the `datasets` library decode the column as a picture.
_FEATURES = {"huggingface": json.dumps({"info": {"features": {"image": {"_type": "Image"}}}})}

_NODE = pa.struct(
    {
        "id": pa.int32(),
        "label": pa.string(),
        "box": _NUMBERS,
        "shape": pa.string(),
        "style": pa.string(),
        "polygon": _NUMBERS,
        "label_box": _NUMBERS,
    }
)
_EDGE = pa.struct(
    {
        "source": pa.int32(),
        "target": pa.int32(),
        "label": pa.string(),
        "box": _NUMBERS,
        "style": pa.string(),
        "polyline": _NUMBERS,
        "polygon": _NUMBERS,
        "mask": pa.list_(pa.int32()),
        "label_box": _NUMBERS,
    }
)
CHARTS = pa.schema(
    {
        "chart_id": pa.string(),
        "image": pa.struct({"bytes": pa.binary(), "path": pa.string()}),
        "width": pa.int32(),
        "height": pa.int32(),
        "directed": pa.bool_(),
        "edge_labels": pa.string(),
        "node_styling": pa.string(),
        "edge_styling": pa.string(),
        "nodes": pa.list_(_NODE),
        "edges": pa.list_(_EDGE),
        "adjacency": pa.list_(pa.list_(pa.int8())),
    },
    metadata=_STAMP | _FEATURES,
)
CANDIDATES = pa.schema(
    {
        "chart_id": pa.string(),
        "template": pa.string(),
        "arguments": _STRINGS,
        "answer": pa.string(),
        "answer_class": pa.string(),  # the answer, but empty for every node label
        "other_labels": _STRINGS,  # where the answer is a label, its negative choices
        "lot": pa.int64(),
    },
    metadata=_STAMP,
)
QUESTIONS = pa.schema(
    {
        "chart_id": pa.string(),
        "category": pa.string(),
        "template": pa.string(),
        "arguments": _STRINGS,
        "question": pa.string(),
        "answer": pa.string(),
        "choices": _STRINGS,
    },
    metadata=_STAMP,
)

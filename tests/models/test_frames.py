import base64
from io import BytesIO

import pandas as pd
import pyarrow.parquet as pq
import pytest
from PIL import Image

from figtrace import BadInput
from figtrace.models.frames import examples_of

ASKED = {"question": "Is it?", "choices": ["yes", "no"]}
NODE = {"id": 0, "label": "a", "box": [0, 0, 1, 1]}


def test_a_picture_may_be_a_path_bytes_or_base64_and_is_laid_on_white(tmp_path):
    Image.new("RGBA", (30, 20)).save(file := tmp_path / "图 1.png")
    forms = [file, str(file), file.read_bytes(), base64.b64encode(file.read_bytes()).decode()]
    examples = examples_of(pd.DataFrame([ASKED | {"image": form} for form in forms]), "image")
    (png,) = {example.chart["image"]["bytes"] for example in examples}
    assert Image.open(BytesIO(png)).getpixel((0, 0)) == (255, 255, 255)


def test_a_data_sets_own_rows_serve_as_graphs(data):
    charts = pq.read_table(next((data / "charts").glob("test-*"))).to_pandas()
    graph = charts[["directed", "nodes", "edges"]].iloc[0].to_dict()
    first, second = examples_of(pd.DataFrame([ASKED | {"graph": graph}] * 2), "graph")
    assert first.chart is second.chart
    assert [node["label"] for node in first.chart["nodes"]] == [n["label"] for n in graph["nodes"]]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "no image and no graph"),
        ({"image": "nowhere.png"}, r"nowhere\.png"),
        ({"image": b"not a picture"}, "image: the file is not a PNG"),
        ({"image": 7}, "path or bytes"),
        ({"choices": []}, "no choices"),
        ({"graph": "{"}, "graph: Invalid JSON"),
        ({"graph": {"directed": True, "nodes": [NODE, NODE], "edges": []}}, "one id"),
        (
            {"graph": {"directed": True, "nodes": [NODE], "edges": [{"source": 0, "target": 3}]}},
            "ends at 3",
        ),
    ],
)
def test_a_bad_row_is_named_with_its_cause(change, cause):
    with pytest.raises(BadInput, match=f"row first: .*{cause}"):
        examples_of(pd.DataFrame([ASKED | change], index=["first"]), "graph")

"""The release as COCO instances: every node by its type."""

import json
import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import get_args

from figtrace.diagram import Box, NodeType
from figtrace.export.benchmark.contents import Contents
from figtrace.store.tables import Row

CATEGORIES = {name: number for number, name in enumerate(get_args(NodeType), start=1)}
_OF_AN_IMAGE = ("width", "height", "figure_id", "labels", "withheld", "image_sha256", "paper_url")


def write_instances(contents: Contents, info: Row, folder: Path) -> None:
    """A withheld picture is listed under the name that it would have, and has no file."""
    held = dict.fromkeys((row["licence"], row["licence_url"]) for row in contents.rows)
    licences = {licence: number for number, licence in enumerate(held, start=1)}
    head = {
        "info": info,
        "licenses": [{"id": n, "name": k[0], "url": k[1] or ""} for k, n in licences.items()],
        "categories": [
            {"id": n, "name": k, "supercategory": "node"} for k, n in CATEGORIES.items()
        ],
    }
    for split, rows in contents.splits.items():
        (folder / split).mkdir(parents=True)
        images, annotations, ids = [], [], count(1)
        for number, row in enumerate(rows, start=1):
            name = f"{split}-{number:05d}.png"
            if picture := contents.pictures.get(row["figure_id"]):
                name = Path(name).with_suffix(picture.suffix).name
                shutil.copyfile(picture, folder / split / name)
            licence = licences[row["licence"], row["licence_url"]]
            own = {key: row[key] for key in _OF_AN_IMAGE}
            images.append({"id": number, "file_name": name, "license": licence, **own})
            annotations += [{"image_id": number, **each} for each in _instances(row, ids)]
        text = json.dumps(head | {"images": images, "annotations": annotations})
        (folder / f"instances_{split}.json").write_text(text + "\n", "ascii")


def _instances(row: Row, ids: Iterator[int]) -> Iterator[Row]:
    # The root only frames the picture: a detector would find it for free.
    nodes = [node for node in row["nodes"] if node["parent"] or node["type"] != "Branch"]
    numbers = {node["id"]: next(ids) for node in nodes}
    for node in nodes:
        left, top, right, bottom = box = Box(*node["box"])
        yield {
            "id": numbers[node["id"]],
            "category_id": CATEGORIES[node["type"]],
            "bbox": [left, top, round(box.width, 2), round(box.height, 2)],
            "area": round(box.area, 1),
            "iscrowd": 0,
            "segmentation": [[left, top, right, top, right, bottom, left, bottom]],
            "text": node["text"],
            "parent": numbers.get(node["parent"]),
            "links": [
                {end: numbers.get(link[end]) for end in ("source", "target")}
                | {"directed": link["directed"], "label": link["label"]}
                for link in node["links"]
            ],
        }

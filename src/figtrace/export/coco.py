"""A flowchart data set as COCO instances: nodes by shape, edges with their masks, and labels."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, TextIO, get_args

from shapely import Polygon

from figtrace.diagram import Box
from figtrace.flowcharts import Chart, FlowchartError, read_charts, read_summary
from figtrace.settings.flowcharts import Shape
from figtrace.store.atomic import atomic_path

# Whatever a data set holds, a category has one id. New ones go at the end.
CATEGORIES = {name: n for n, name in enumerate(("edge", "label", *get_args(Shape)), start=1)}
_PICTURE = ("chart_id", "image", "width", "height", "directed")
_TRUTH = ("width", "height", "nodes", "edges")


def write_coco(
    source: Path,
    out: Path,
    splits: Sequence[str] = (),
    progress: Callable[[int], None] = lambda charts: None,
) -> list[Path]:
    """Writes `<split>/*.png` and `annotations/instances_<split>.json`, and gives the latter.

    With no `splits`, all are written. Memory does not grow with the data set.
    """
    summary, written = read_summary(source), []
    if not summary.splits:
        raise FlowchartError(f"{source}: is not finished; run figtrace flowcharts again")
    if unknown := [split for split in splits if split not in summary.splits]:
        raise FlowchartError(f"{source}: has {', '.join(summary.splits)}, but no {unknown[0]}")
    head = {
        "info": {"description": f"FlowchartQA {summary.fingerprint}", "version": "1"},
        "licenses": [],
        "categories": [
            {"id": n, "name": name, "supercategory": "node" if name in get_args(Shape) else name}
            for name, n in CATEGORIES.items()
        ],
    }
    for split in splits or summary.splits:
        target = out / "annotations" / f"instances_{split}.json"
        with atomic_path(target) as draft, draft.open("w", encoding="ascii") as file:
            file.write(json.dumps(head).removesuffix("}"))
            images = _images(read_charts(source, split, _PICTURE), out / split)
            if _write_list(file, "images", images) != summary.splits[split].charts:
                raise FlowchartError(f"{source}: lacks some charts; run figtrace flowcharts again")
            annotations = _annotations(read_charts(source, split, _TRUTH), progress)
            _write_list(file, "annotations", annotations)
            file.write("}\n")
        written.append(target)
    return written


def _write_list(file: TextIO, key: str, items: Iterable[dict[str, Any]]) -> int:
    file.write(f',\n"{key}": [')
    written = 0
    for item in items:
        file.write((",\n" if written else "\n") + json.dumps(item, separators=(",", ":")))
        written += 1
    file.write("]")
    return written


def _images(charts: Iterable[Chart], folder: Path) -> Iterator[dict[str, Any]]:
    folder.mkdir(parents=True, exist_ok=True)
    for image_id, chart in enumerate(charts, start=1):
        name = f"{folder.name}-{image_id - 1:07d}.png"
        (folder / name).write_bytes(chart.pop("image")["bytes"])
        yield {"id": image_id, "file_name": name, **chart}


def _annotations(
    charts: Iterable[Chart], progress: Callable[[int], None]
) -> Iterator[dict[str, Any]]:
    ids = count(1)
    for image_id, chart in enumerate(charts, start=1):
        node_ids = [next(ids) for _ in chart["nodes"]]
        found = [_node(node, node_ids[node["id"]]) for node in chart["nodes"]]
        found += [_edge(edge, next(ids), node_ids, chart) for edge in chart["edges"]]
        for part, owner in zip(chart["nodes"] + chart["edges"], list(found), strict=True):
            if part["label"]:
                found.append(_label(part, next(ids), owner["id"]))
        for annotation in found:
            yield {"image_id": image_id, "iscrowd": 0, **annotation}
        progress(1)


def _instance(number: int, category: str, box: Sequence[float], text: str) -> dict[str, Any]:
    left, top, right, bottom = box
    bbox = [left, top, right - left, bottom - top]
    return {"id": number, "category_id": CATEGORIES[category], "bbox": bbox, "text": text}


def _node(node: dict[str, Any], number: int) -> dict[str, Any]:
    outline = node["polygon"]
    return _instance(number, node["shape"], node["box"], node["label"]) | {
        "segmentation": [outline],
        "area": round(Polygon(zip(outline[::2], outline[1::2], strict=True)).area, 1),
        "style": node["style"],
    }


def _edge(edge: dict[str, Any], number: int, node_ids: list[int], chart: Chart) -> dict[str, Any]:
    return _instance(number, "edge", edge["box"], edge["label"]) | {
        "segmentation": {"size": [chart["height"], chart["width"]], "counts": edge["mask"]},
        "area": sum(edge["mask"][1::2]),
        "style": edge["style"],
        "source": node_ids[edge["source"]],
        "target": node_ids[edge["target"]],
    }


def _label(part: dict[str, Any], number: int, owner: int) -> dict[str, Any]:
    left, top, right, bottom = box = Box(*part["label_box"])
    return _instance(number, "label", box, part["label"]) | {
        "segmentation": [[left, top, right, top, right, bottom, left, bottom]],
        "area": round(box.area, 1),
        "owner": owner,
    }

"""From a seed to a chart with its ground truth."""

from itertools import chain, pairwise
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from figtrace.flowcharts.chart import Chart
from figtrace.flowcharts.curves import Line, band_around, boxes_around, joined
from figtrace.flowcharts.errors import FlowchartError
from figtrace.flowcharts.fonts import choose_font
from figtrace.flowcharts.graphviz_renderer import lend_font, render_with_graphviz
from figtrace.flowcharts.layout import Layout, LayoutFailed, lay_out
from figtrace.flowcharts.lettering import Lettering
from figtrace.flowcharts.masks import encode_masks
from figtrace.flowcharts.painter import paint, paint_edges, pen_width
from figtrace.flowcharts.png import encode_ink
from figtrace.flowcharts.sketch import Sketch, random_sketch, variants
from figtrace.flowcharts.vocabulary import split_vocabulary
from figtrace.settings.flowcharts import FlowchartSettings

# In pixels from an edge's line: half the width of a bold arrowhead, with its anti-aliasing.
POLYGON_REACH = 7.5
# Geometry is stored in steps of this part of a pixel, which compress well and show no error.
PIXEL_PARTS = 16
LAYOUT_TRIES = 20


class ChartMaker:
    """Chart number `index` of a split depends on the settings and on nothing else."""

    def __init__(self, settings: FlowchartSettings) -> None:
        self.settings = settings
        self.words = split_vocabulary(settings)
        self.lettering = Lettering(choose_font(chain(*self.words.values()), settings.font))
        self._variants = variants(settings)
        if settings.renderer == "graphviz":
            lend_font(self.lettering, sample=" ".join(self.words["train"][:20]))

    def chart(self, split: str, index: int) -> Chart:
        variant = self._variants[index % len(self._variants)]
        rng = Random(f"{self.settings.seed} {split} {index}")
        for _ in range(LAYOUT_TRIES):
            sketch = random_sketch(rng, variant, self.words[split], self.settings)
            try:
                chart = self.draw(sketch, f"{split}-{index:07d}")
            except LayoutFailed:
                continue
            return chart | {key: getattr(variant, key) for key in variant._fields[1:]}
        raise FlowchartError("Graphviz cannot lay these graphs out: ask for fewer nodes or edges")

    def draw(self, sketch: Sketch, chart_id: str) -> Chart:
        layout = lay_out(sketch, self.lettering)
        strokes = paint_edges(sketch, layout)
        masks = encode_masks(strokes, len(sketch.edges), layout.width, layout.height)
        if self.settings.renderer == "graphviz":
            png = render_with_graphviz(sketch, self.lettering)
        else:
            png = encode_ink(paint(sketch, layout, strokes, self.lettering))
        return {
            "chart_id": chart_id,
            "image": {"bytes": png, "path": f"{chart_id}.png"},
            "width": layout.width,
            "height": layout.height,
            "directed": sketch.directed,
            "nodes": _node_truth(sketch, layout),
            "edges": _edge_truth(sketch, layout, masks),
            "adjacency": _adjacency(sketch),
        }


def _node_truth(sketch: Sketch, layout: Layout) -> list[dict[str, Any]]:
    outlines = [placed.lines[0][:-1] for placed in layout.nodes]
    boxes = _boxes(outlines, [pen_width(node.style) / 2 for node in sketch.nodes])
    label_boxes, polygons = _boxes([placed.label_box for placed in layout.nodes]), _lines(outlines)
    return [
        {
            "id": index,
            "label": node.label,
            "box": boxes[index],
            "shape": node.shape,
            "style": node.style,
            "polygon": polygons[index],
            "label_box": label_boxes[index],
        }
        for index, node in enumerate(sketch.nodes)
    ]


def _edge_truth(
    sketch: Sketch, layout: Layout, masks: list[NDArray[np.int32]]
) -> list[dict[str, Any]]:
    routes = [placed.lines[0] + placed.arrowhead[1:2] for placed in layout.edges]  # on to the tip
    boxes = _boxes(
        [placed.lines[0] + placed.arrowhead for placed in layout.edges],
        [pen_width(edge.style) / 2 for edge in sketch.edges],
    )
    label_boxes = _boxes([placed.label_box or [0j] for placed in layout.edges])
    polylines = _lines(routes)
    polygons = _lines([band_around(route, POLYGON_REACH) for route in routes])
    return [
        {
            "source": edge.source,
            "target": edge.target,
            "label": edge.label,
            "box": boxes[index],
            "style": edge.style,
            "polyline": polylines[index],
            "polygon": polygons[index],
            "mask": masks[index],
            "label_box": label_boxes[index] if edge.label else None,
        }
        for index, edge in enumerate(sketch.edges)
    ]


def _adjacency(sketch: Sketch) -> list[list[int]]:
    matrix = [[0] * len(sketch.nodes) for _ in sketch.nodes]
    for edge in sketch.edges:
        matrix[edge.source][edge.target] = 1
        if not sketch.directed:
            matrix[edge.target][edge.source] = 1
    return matrix


def _boxes(lines: list[Line], margins: list[float] | float = 0.0) -> list[list[float]]:
    return _rounded(boxes_around(lines, margins)).tolist()


def _lines(lines: list[Line]) -> list[NDArray[np.floating]]:
    """Each as x, y, x, y, ..."""
    points, starts = joined(lines)
    numbers = _rounded(points).astype(np.float32).ravel()
    return [numbers[2 * start : 2 * stop] for start, stop in pairwise(starts)]


def _rounded(values: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.rint(values * PIXEL_PARTS) / PIXEL_PARTS

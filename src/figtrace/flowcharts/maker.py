"""From a seed to a chart with its ground truth."""

from itertools import chain
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from figtrace.flowcharts.chart import Chart
from figtrace.flowcharts.curves import Line, band_around, bounds
from figtrace.flowcharts.errors import FlowchartError
from figtrace.flowcharts.fonts import choose_font
from figtrace.flowcharts.graphviz_renderer import lend_font, render_with_graphviz
from figtrace.flowcharts.layout import LayoutFailed, Placed, lay_out
from figtrace.flowcharts.lettering import Lettering
from figtrace.flowcharts.masks import encode_masks
from figtrace.flowcharts.painter import paint, paint_edges, pen_width
from figtrace.flowcharts.png import encode_ink
from figtrace.flowcharts.sketch import Sketch, SketchEdge, SketchNode, random_sketch, variants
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
        nodes = enumerate(zip(sketch.nodes, layout.nodes, strict=True))
        return {
            "chart_id": chart_id,
            "image": {"bytes": png, "path": f"{chart_id}.png"},
            "width": layout.width,
            "height": layout.height,
            "directed": sketch.directed,
            "nodes": [_node_truth(index, node, placed) for index, (node, placed) in nodes],
            "edges": list(map(_edge_truth, sketch.edges, layout.edges, masks)),
            "adjacency": _adjacency(sketch),
        }


def _node_truth(index: int, node: SketchNode, placed: Placed) -> dict[str, Any]:
    outline = placed.lines[0]
    return {
        "id": index,
        "label": node.label,
        "box": _box(outline, pen_width(node.style) / 2),
        "shape": node.shape,
        "style": node.style,
        "polygon": _stored(outline[:-1]),
        "label_box": _box(placed.label_box),
    }


def _edge_truth(edge: SketchEdge, placed: Placed, mask: NDArray[np.int32]) -> dict[str, Any]:
    route = placed.lines[0] + placed.arrowhead[1:2]  # on to the arrow's tip
    return {
        "source": edge.source,
        "target": edge.target,
        "label": edge.label,
        "box": _box(route + placed.arrowhead, pen_width(edge.style) / 2),
        "style": edge.style,
        "polyline": _stored(route),
        "polygon": _stored(band_around(route, POLYGON_REACH)),
        "mask": mask,
        "label_box": _box(placed.label_box) if edge.label else None,
    }


def _adjacency(sketch: Sketch) -> list[list[int]]:
    matrix = [[0] * len(sketch.nodes) for _ in sketch.nodes]
    for edge in sketch.edges:
        matrix[edge.source][edge.target] = 1
        if not sketch.directed:
            matrix[edge.target][edge.source] = 1
    return matrix


def _box(points: Line, margin: float = 0.0) -> list[float]:
    return [round(side * PIXEL_PARTS) / PIXEL_PARTS for side in bounds(points, margin)]


def _stored(line: Line) -> NDArray[np.floating]:
    """x, y, x, y, ..."""
    return np.rint(np.array(line, np.complex64).view(np.float32) * PIXEL_PARTS) / PIXEL_PARTS

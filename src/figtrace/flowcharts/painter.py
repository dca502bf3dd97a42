"""Painting a layout as Graphviz's Cairo renderer does, but in grey and far faster."""

from functools import cache
from typing import NamedTuple

import aggdraw
import numpy as np
from numpy.typing import NDArray

from figtrace.flowcharts.curves import Line, boxes_around, coordinates, dashes
from figtrace.flowcharts.layout import Layout
from figtrace.flowcharts.lettering import PIXELS_PER_POINT, Lettering
from figtrace.flowcharts.sketch import Sketch

# Ink and gap, in points.
DASHES = {"dashed": (6, 6), "dotted": (2, 6)}
# In pixels, past an edge's points: the mitred tip of a bold arrowhead reaches furthest.
INK_REACH = 6
FULL_INK = 255


class Strokes(NamedTuple):
    """The pixels that edges ink: edge by edge, and column by column within each."""

    edges: NDArray[np.intp]
    columns: NDArray[np.intp]
    rows: NDArray[np.intp]
    ink: NDArray[np.uint8]


def pen_width(style: str) -> float:
    """In pixels."""
    return PIXELS_PER_POINT * (2 if style == "bold" else 1)


def paint_edges(sketch: Sketch, layout: Layout) -> Strokes:
    """Each edge by itself, so that its mask is whole where others cross it."""
    boxes = boxes_around([edge.lines[0] + edge.arrowhead for edge in layout.edges], INK_REACH)
    windows = boxes.astype(np.intp).clip(0, (layout.width, layout.height) * 2)
    windows[:, 2:] -= windows[:, :2]
    places, inks = [], []
    for edge, placed, window in zip(sketch.edges, layout.edges, windows.tolist(), strict=True):
        column, row, width, height = window
        # Drawn on its side, the pixels come out in the order of COCO's run lengths.
        canvas = aggdraw.Draw("L", (height, width), 0)
        canvas.settransform((0, 1, -row, 1, 0, -column))
        _draw_line(canvas, placed.lines[0], edge.style)
        if placed.arrowhead:
            canvas.polygon(coordinates(placed.arrowhead[:-1]), _pen(edge.style), _brush())
        pixels = np.frombuffer(canvas.tobytes(), np.uint8)
        (inked,) = (pixels > 0).nonzero()
        places.append(inked)
        inks.append(pixels[inked])
    sizes = list(map(len, places))
    lefts, tops, heights = (windows[:, side].repeat(sizes) for side in (0, 1, 3))
    columns, rows = np.divmod(np.concatenate(places), heights)
    edges = np.arange(len(sizes)).repeat(sizes)
    return Strokes(edges, columns + lefts, rows + tops, np.concatenate(inks))


def paint(
    sketch: Sketch, layout: Layout, strokes: Strokes, lettering: Lettering
) -> NDArray[np.uint8]:
    """The whole picture, as ink: 0 is bare paper."""
    canvas = aggdraw.Draw("L", (layout.width, layout.height), 0)
    for node, placed in zip(sketch.nodes, layout.nodes, strict=True):
        for line in placed.lines:
            _draw_line(canvas, line, node.style)
    pixels = np.frombuffer(canvas.tobytes(), np.uint8).copy()
    np.maximum.at(pixels, strokes.rows * layout.width + strokes.columns, strokes.ink)
    ink = pixels.reshape(layout.height, layout.width)
    labels = [node.label for node in sketch.nodes] + [edge.label for edge in sketch.edges]
    for label, placed in zip(labels, layout.nodes + layout.edges, strict=True):
        if label:
            lettering.write(ink, label, placed.label_centre)
    return ink


def _draw_line(canvas: aggdraw.Draw, line: Line, style: str) -> None:
    if style in DASHES:
        on, off = DASHES[style]
        path = aggdraw.Path()
        for first, *rest in dashes(line, on * PIXELS_PER_POINT, off * PIXELS_PER_POINT):
            path.moveto(first.real, first.imag)
            for point in rest:
                path.lineto(point.real, point.imag)
        canvas.path(path, _pen(style))
    elif line[0] == line[-1]:
        canvas.polygon(coordinates(line[:-1]), _pen(style))
    else:
        canvas.line(coordinates(line), _pen(style))


@cache
def _pen(style: str) -> aggdraw.Pen:
    return aggdraw.Pen(FULL_INK, pen_width(style))


@cache
def _brush() -> aggdraw.Brush:
    return aggdraw.Brush(FULL_INK)

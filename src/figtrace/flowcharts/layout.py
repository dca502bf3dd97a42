"""Graphviz's `dot` layout of a sketch, in this process, as outlines in pixels.

Graphviz sees each label only as an empty box of the right size. So the layout needs no system
font, is the same for both renderers, and no character of a label means anything to it.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from pygraphviz import graphviz as gv

from figtrace.flowcharts.curves import Line, flatten_ellipse, flatten_spline
from figtrace.flowcharts.lettering import LINE_POINTS, PIXELS_PER_POINT, Lettering
from figtrace.flowcharts.sketch import Sketch

GRAPHVIZ_SHAPES = {"rectangle": "box", "rounded rectangle": "box", "trapezoid": "trapezium"}
# Its clear fill draws nothing, but puts the box in the SVG, as the one mark with no stroke.
LABEL_BOX = (
    b'<<TABLE BORDER="0" CELLPADDING="0" CELLSPACING="0" BGCOLOR="#00000000" FIXEDSIZE="TRUE" '
    b'WIDTH="%d" HEIGHT="%d"><TR><TD></TD></TR></TABLE>>'
)
PAGE = re.compile(r'<polygon fill="white"[^>]* points="([^"]*)"')
MARK = re.compile(
    r'<g id="(\w+)"|<(polygon|path) fill="(\w+)" stroke="(\w+)"[^>]* (?:points|d)="([^"]*)"'
    r'|<ellipse[^>]* cx="([^"]*)" cy="([^"]*)" rx="([^"]*)" ry="([^"]*)"'
)
SEPARATORS = str.maketrans("MC,", "   ")


class LayoutFailed(Exception):
    """Graphviz could not route every edge, as happens to a few graphs."""


class Placed:
    """Where one node or edge is drawn."""

    __slots__ = ("arrowhead", "label_box", "lines")

    def __init__(self) -> None:
        self.lines: list[Line] = []  # the outline or route first, then a cylinder's rim
        self.arrowhead: Line = []
        self.label_box: Line = []

    @property
    def label_centre(self) -> complex:
        return (self.label_box[0] + self.label_box[2]) / 2


class Layout(NamedTuple):
    width: int
    height: int
    nodes: list[Placed]
    edges: list[Placed]


class Handles(NamedTuple):
    """A graph inside Graphviz, with its nodes and edges in the sketch's order."""

    graph: Any
    nodes: list[Any]
    edges: list[Any]


def lay_out(sketch: Sketch, lettering: Lettering) -> Layout:
    with graphviz_graph(sketch, lettering) as handles:
        svg = render(handles.graph, b"dot", b"svg").decode()
    page = PAGE.search(svg)
    assert page is not None
    _, corner, _, opposite, _ = _points(page[1], 0j)
    placed = _read_marks(svg[page.end() :], corner)
    nodes = [placed.get(f"n{index}", Placed()) for index in range(len(sketch.nodes))]
    edges = [placed.get(f"e{index}", Placed()) for index in range(len(sketch.edges))]
    for edge, drawn in zip(sketch.edges, edges, strict=True):
        whole = len(drawn.lines) == 1 and len(drawn.lines[0]) > 1
        if not whole or bool(edge.label) != bool(drawn.label_box):
            raise LayoutFailed
    size = opposite - corner
    return Layout(round(size.real), round(size.imag), nodes, edges)


@contextmanager
def graphviz_graph(sketch: Sketch, lettering: Lettering) -> Iterator[Handles]:
    graph = gv.agraphnew(b"chart", False, sketch.directed)

    def describe(handle: Any, name: bytes, label: str, style: str) -> None:
        gv.agsafeset(handle, b"id", name, b"")
        if style != "solid":
            gv.agsafeset(handle, b"style", style.encode(), b"")
        if label:
            box = LABEL_BOX % (lettering.points(label), LINE_POINTS)
            gv.agsafeset_label(graph, handle, b"label", box, b"")

    try:
        nodes, edges = [], []
        for index, (label, shape, style) in enumerate(sketch.nodes):
            nodes.append(gv.agnode(graph, b"n%d" % index, 1))
            gv.agsafeset(nodes[-1], b"shape", GRAPHVIZ_SHAPES.get(shape, shape).encode(), b"")
            rounding = ",rounded" if shape == "rounded rectangle" else ""
            describe(nodes[-1], b"n%d" % index, label, style + rounding)
        for index, (source, target, label, style) in enumerate(sketch.edges):
            edges.append(gv.agedge(graph, nodes[source], nodes[target], None, 1))
            describe(edges[-1], b"e%d" % index, label, style)
        yield Handles(graph, nodes, edges)
    finally:
        gv.agclose(graph)


def render(graph: Any, engine: bytes, output: bytes) -> bytes:
    """Lays a graph out and writes it in one of Graphviz's formats."""
    if gv.gvLayout(_context(), graph, engine):
        raise LayoutFailed
    try:
        failed, data = gv.gvRenderData(_context(), graph, output)
    finally:
        gv.gvFreeLayout(_context(), graph)
    if failed:
        raise LayoutFailed
    return data


@cache
def _context() -> Any:
    return gv.gvContextWithBuiltins()


def _read_marks(svg: str, corner: complex) -> dict[str, Placed]:
    placed: dict[str, Placed] = {}
    for name, element, fill, stroke, data, x, y, across, down in MARK.findall(svg):
        if name:
            current = placed[name] = Placed()
        elif not element:
            centre, radii = _points(f"{x} {y} {across} {down}", 0j)
            current.lines.append(flatten_ellipse(centre - corner, radii.real, radii.imag))
        elif element == "path":
            current.lines.append(flatten_spline(_points(data, corner)))
        elif stroke == "none":
            current.label_box = _points(data, corner)
        elif fill == "black":
            current.arrowhead = _points(data, corner)
        else:
            current.lines.append(_points(data, corner))
    return placed


def _points(data: str, corner: complex) -> Line:
    numbers = map(float, data.translate(SEPARATORS).split())
    return [point * PIXELS_PER_POINT - corner for point in map(complex, numbers, numbers)]

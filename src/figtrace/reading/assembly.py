"""From marks to a graph: units, modules with their titles, and connections with their labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.linking import Connection, attach_labels, connect, label_cost
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape, Stroke
from figtrace.reading.roles import holds

TITLE_DEPTH = 1.8 * EM  # how far inside its module's border a title may stand
TITLE_STANDOFF = 0.7 * EM  # and how far outside


@dataclass
class Graph:
    shapes: list[Shape]
    connections: list[Connection]


def assemble(shapes: Sequence[Shape], strokes: Sequence[Stroke], maps: Maps) -> Graph:
    graph = Graph(list(shapes), connect(strokes, shapes))
    _fill_bare_frames(graph)
    _title_frames(graph)
    for block in attach_labels(graph.connections, loose_text(graph)):
        graph.shapes.remove(block)
    return graph


def loose_text(graph: Graph) -> list[Shape]:
    linked = {end for c in graph.connections for end in (c.source, c.target)}
    return [shape for shape in graph.shapes if shape.kind == "text" and shape not in linked]


def _fill_bare_frames(graph: Graph) -> None:
    """A frame round nothing but text is a unit, and one round nothing at all is dropped."""
    for frame in sorted((s for s in graph.shapes if s.kind == "frame"), key=lambda s: s.box.area):
        inside = [shape for shape in graph.shapes if holds(frame, shape)]
        loose = loose_text(graph)
        if all(shape in loose for shape in inside):
            frame.kind, frame.lines = "unit", [line for shape in inside for line in shape.lines]
            graph.shapes = [shape for shape in graph.shapes if shape not in inside]
            if not inside and not any(frame in (c.source, c.target) for c in graph.connections):
                graph.shapes.remove(frame)


def _title_frames(graph: Graph) -> None:
    frames = [shape for shape in graph.shapes if shape.kind == "frame"]
    offers = []
    for block in loose_text(graph):
        as_label = min((label_cost(block, c) for c in graph.connections), default=TITLE_DEPTH)
        around = [frame for frame in frames if frame.box.holds(block.box.centre)]
        innermost = min(around, key=lambda frame: frame.box.area, default=None)
        for frame in frames:
            gap = frame.outline.exterior.distance(block.outline)
            low = block.box.centre[1] > frame.box.centre[1]
            cost = 0.4 * gap + 0.4 * EM * low + 0.5 * EM * (frame is not innermost)
            beside = frame not in around and frame.box.left < block.box.centre[0] < frame.box.right
            near = gap < TITLE_DEPTH if frame is innermost else beside and gap < TITLE_STANDOFF
            if near and cost < as_label + 0.5 * EM:
                offers.append((cost, frame, block))
    for _, frame, block in sorted(offers, key=lambda offer: offer[0]):
        if not frame.lines and block in graph.shapes:
            frame.lines = block.lines
            graph.shapes.remove(block)

"""What each stroke joins, and the text that labels it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.optimize import linear_sum_assignment
from shapely import LineString, Point

from figtrace.documents.text_line import TextLine
from figtrace.reading.ends import end_strength
from figtrace.reading.geometry import Route, degrees_between, heading, resampled
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape, Stroke

REACH = 1.3 * EM  # from a stroke's end to what it joins
AHEAD_DISCOUNT = 0.4  # what lies straight ahead counts as this much of its distance
# Lines pass borders and text on their way, so at equal distance a drawn unit is likelier.
HANDICAP = {"unit": 0.0, "picture": 0.1 * EM, "text": 0.3 * EM, "frame": 0.45 * EM}
LEAST_LENGTH = 0.4 * EM
LEAST_BARE_LENGTH = 0.8 * EM  # with no head, a shorter line is a speck between two neighbours
LEAST_LOOP = 2 * EM
LABEL_REACH = 1.1 * EM


@dataclass(eq=False)
class Connection:
    stroke: Stroke
    source: Shape
    target: Shape
    confidence: float
    lines: list[TextLine] = field(default_factory=list)

    @cached_property
    def path(self) -> LineString:
        return LineString(self.stroke.route).simplify(1.0)


def connect(strokes: Sequence[Stroke], shapes: Sequence[Shape], maps: Maps) -> list[Connection]:
    connections = []
    for stroke in strokes:
        length = len(stroke.route)
        if length < (LEAST_LENGTH if stroke.heads else LEAST_BARE_LENGTH):
            continue
        starts, ends = (_candidates(stroke.route[::order], shapes, maps) for order in (-1, 1))
        pairs = [
            (first + second, source, target)
            for first, source in starts
            for second, target in ends
            if source is not target or _is_loop(stroke, source)
        ]
        if pairs:
            cost, source, target = min(pairs, key=lambda pair: pair[0])
            confidence = stroke.confidence * (1 - 0.5 * (cost / (2 * REACH)) ** 2)
            connections.append(Connection(stroke, source, target, confidence))
    return _rejoined(connections)


def _rejoined(connections: list[Connection]) -> list[Connection]:
    """Text in a gap of one line is its label. Text that an arrow points at is a unit."""
    texts = [end for c in connections for end in (c.source, c.target) if end.kind == "text"]
    for text in dict.fromkeys(texts):
        halves = [c for c in connections if text in (c.source, c.target)]
        if len(halves) != 2 or any(c.source is c.target for c in halves):
            continue
        if any(c.stroke.heads > (c.source is text) for c in halves):
            continue
        first, second = sorted(halves, key=lambda c: c.stroke.heads)
        (inward, source), (outward, target) = (
            (c.stroke.route, c.target) if c.source is text else (c.stroke.route[::-1], c.source)
            for c in (first, second)
        )
        bend = degrees_between(heading(inward[::-1]), -heading(outward[::-1]))
        is_loop = source is target and len(inward) + len(outward) < 6 * EM
        if is_loop or (bend < 50 and not first.stroke.heads):
            route = resampled(np.vstack([inward[::-1], outward]))
            stroke = replace(
                second.stroke, route=route, heads=first.stroke.heads + second.stroke.heads
            )
            whole = Connection(stroke, source, target, min(first.confidence, second.confidence))
            connections = [*(c for c in connections if c not in halves), whole]
    return connections


def _candidates(route: Route, shapes: Sequence[Shape], maps: Maps) -> list[tuple[float, Shape]]:
    """What the end of a route may join, each with a cost in pixels."""
    tip, way = route[-1], heading(route)
    point, ray = Point(tip), LineString([tip, tip + way * REACH / AHEAD_DISCOUNT])
    # A line that merely fades out near text or a border does not point at it.
    doubt = REACH * max(0.0, 1 - end_strength(maps, route) / 0.3)
    found = []
    for shape in shapes:
        if not shape.box.grown(REACH / AHEAD_DISCOUNT).holds(tip):
            continue
        edge = shape.outline
        if shape.kind == "frame":
            edge = shape.outline.exterior
            if shape.outline.contains(Point(route[len(route) // 2])):
                continue  # a line inside a module does not point at it
        cost = edge.distance(point)
        if ray.intersects(edge):
            cost = AHEAD_DISCOUNT * ray.intersection(edge).distance(point)
        elif shape.kind == "text":
            cost *= 1.5  # beside the line, it is more likely a label
        runs_into_it = shape.kind == "text" and shape.box.grown(2).holds(tip)
        cost += HANDICAP[shape.kind] + doubt * (
            shape.kind in ("text", "frame") and not runs_into_it
        )
        if cost < REACH:
            found.append((cost, shape))
    return found


def _is_loop(stroke: Stroke, shape: Shape) -> bool:
    if len(stroke.route) < LEAST_LOOP or shape.kind == "frame":
        return False
    return bool(shape.outline.distance(Point(stroke.route[len(stroke.route) // 2])) > 0.5 * EM)


def label_cost(block: Shape, connection: Connection) -> float:
    """How badly a block of text fits a connection as its label, in pixels."""
    centre = Point(block.box.centre)
    gap = connection.path.distance(block.outline)
    share = connection.path.project(centre, normalized=True)
    off_the_end = 0.5 * EM * (not 0.02 < share < 0.98)
    return float(
        gap + 0.12 * connection.path.distance(centre) + 0.2 * EM * abs(share - 0.5) + off_the_end
    )


def attach_labels(connections: Sequence[Connection], blocks: Sequence[Shape]) -> list[Shape]:
    """Gives each block to the connection that it fits best. Returns those that were taken."""
    if not connections or not blocks:
        return []
    costs = np.array([[label_cost(block, c) for c in connections] for block in blocks])
    # One label each comes first; a second on one connection, or none, costs more.
    fallback = np.minimum(costs.min(axis=1) + 0.5 * EM, 1.3 * LABEL_REACH)
    spare = np.where(np.eye(len(blocks), dtype=bool), fallback, np.inf)
    taken = []
    for row, column in zip(*linear_sum_assignment(np.hstack([costs, spare])), strict=True):
        column = column if column < len(connections) else costs[row].argmin()
        if costs[row, column] < 1.3 * LABEL_REACH:
            connections[column].lines += blocks[row].lines
            taken.append(blocks[row])
    return taken

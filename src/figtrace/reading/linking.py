"""What each stroke joins."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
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
LEAST_CONFIDENCE = 0.2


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
            seen = min(end_strength(maps, stroke.route[::order]) for order in (-1, 1))
            confidence = (
                stroke.confidence * (1 - 0.3 * cost / REACH) * (0.4 + 0.6 * min(1, seen / 0.6))
            )
            connections.append(Connection(stroke, source, target, confidence))
    return [c for c in _rejoined(connections) if c.confidence >= LEAST_CONFIDENCE]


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
    tip, middle = route[-1], Point(route[len(route) // 2])
    point, ray = Point(tip), LineString([tip, tip + heading(route) * REACH / AHEAD_DISCOUNT])
    edges = {
        shape: shape.outline.exterior if shape.kind == "frame" else shape.outline
        for shape in shapes
        if shape.box.grown(REACH / AHEAD_DISCOUNT).holds(tip) and not _is_ellipsis(shape)
        # A line inside a module does not point at it.
        if shape.kind != "frame" or not shape.outline.contains(middle)
    }
    ahead = {s: ray.intersection(e).distance(point) for s, e in edges.items() if ray.intersects(e)}
    # A line that merely fades out near text or a border does not point at it.
    doubt = REACH * max(0.0, 1 - end_strength(maps, route) / 0.3)
    found = []
    for shape, edge in edges.items():
        cost = edge.distance(point)
        if shape in ahead and ahead[shape] < min(ahead.values()) + 0.3 * EM:
            cost = AHEAD_DISCOUNT * ahead[shape]
        elif shape.kind == "text":
            cost *= 1.5  # beside the line, it is more likely a label
        runs_into_it = shape.kind == "text" and shape.box.grown(2).holds(tip)
        if shape.kind in ("text", "frame") and not runs_into_it:
            cost += doubt
        if cost + HANDICAP[shape.kind] < REACH:
            found.append((cost + HANDICAP[shape.kind], shape))
    return found


def _is_ellipsis(shape: Shape) -> bool:
    return shape.kind == "text" and set("".join(line.text for line in shape.lines)) <= set(". …·⋮⋯")


def _is_loop(stroke: Stroke, shape: Shape) -> bool:
    if len(stroke.route) < LEAST_LOOP or shape.kind == "frame":
        return False
    return bool(shape.outline.distance(Point(stroke.route[len(stroke.route) // 2])) > 0.5 * EM)

"""Exact marks from a PDF's own paths. The paths propose, and the network says what each one is."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from scipy.spatial.distance import cdist
from shapely import LineString, Point, Polygon

from figtrace.diagram import Box
from figtrace.documents.drawing import Path
from figtrace.reading.ends import head_strength
from figtrace.reading.geometry import Route, heading, length_of, resampled, values_at
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape, Stroke
from figtrace.reading.wiring import PORT_REACH

LEAST_SIDE = 0.9 * EM  # smaller closed paths are arrowheads, bullets and glyphs
LEAST_SOLIDITY = 0.85  # block arrows and outlined strokes fill less of their hull
SEEN = 0.85  # share of a path that must show: the rest are covered, or have no ink
SAME_SHAPE = 0.7  # overlap from which a path is a shape that the pixels gave too
HEAD_LENGTH = round(1.3 * EM)  # a path may stop this far short, at the base of its arrowhead


def with_exact_shapes(shapes: Sequence[Shape], paths: Sequence[Path], maps: Maps) -> list[Shape]:
    """Adds the closed paths that can be seen, in place of the same shapes as read from pixels."""
    exact: list[Shape] = []
    for outline in sorted(_closed_outlines(paths), key=lambda outline: -outline.area):
        shape = Shape(outline, "unit", 1.0)
        border = resampled(np.array(outline.exterior.coords), 2)
        rim, frame = (maps.along(layer, border) for layer in (Layer.RIM, Layer.FRAME))
        line = maps.near_line(border)
        is_picture = maps.mean_in(Layer.PICTURE, shape.box) > 0.5
        if is_picture or (rim + frame + line > 0.3).mean() < SEEN:
            continue
        if not any(shape.box.iou(other.box) > 0.85 for other in exact):
            shape.kind = "unit" if rim.mean() > max(frame.mean(), line.mean()) else "frame"
            exact.append(shape)
    # A unit that only the pixels give whole, such as a stack or a cylinder, keeps that outline.
    wholes = [s for s in shapes if s.kind == "unit" and not any(_same(s, e) for e in exact)]
    exact = [e for e in exact if not any(_is_face_of(e, whole) for whole in wholes)]
    return exact + [shape for shape in shapes if not any(_same(shape, e) for e in exact)]


def _same(read: Shape, exact: Shape) -> bool:
    return read.box.iou(exact.box) > SAME_SHAPE


def _is_face_of(part: Shape, whole: Shape) -> bool:
    touches = part.outline.exterior.intersection(whole.outline.exterior.buffer(3)).length
    return whole.box.contains(part.box, 3) and bool(touches > 0.3 * part.outline.length)


def _is_closed(path: Path) -> bool:
    return path.filled or bool(np.hypot(*(path.points[0] - path.points[-1])) < 1)


def _closed_outlines(paths: Sequence[Path]) -> Iterator[Polygon]:
    for path in paths:
        if len(path.points) < 4 or not _is_closed(path):
            continue
        bounds = Box.of_points(path.points)
        if min(bounds.width, bounds.height) > LEAST_SIDE:
            outline = Polygon(path.points).buffer(0)
            if (
                isinstance(outline, Polygon)
                and outline.area > LEAST_SOLIDITY * outline.convex_hull.area
            ):
                yield outline


def with_exact_strokes(
    strokes: Sequence[Stroke], paths: Sequence[Path], shapes: Sequence[Shape], maps: Maps
) -> list[Stroke]:
    """Adds each path that is one whole connector, in place of what was traced along it."""
    solids = shapely.union_all([s.outline for s in shapes if s.kind in ("unit", "picture")])
    routes = [
        route
        for path in paths
        if path.stroked and not _is_closed(path) and length_of(path.points) > EM
        if (route := _visible_part(resampled(path.points), solids, maps)) is not None
    ]
    exact: list[Stroke] = []
    for route in routes:
        ends = [_end_of(route[::order], solids, maps) for order in (-1, 1)]
        if ends[0] and ends[1]:
            (before, first), (after, last) = ends[0], ends[1]
            whole = np.vstack([before[::-1], route, after])
            stroke = Stroke.between(whole, first, last, 1.0, network=-1 - len(exact))
            if stroke.heads == 1 or not _is_cross_bar(route, routes):
                exact.append(stroke)
    covered = shapely.union_all([LineString(s.route).simplify(1).buffer(4) for s in exact])
    shapely.prepare(covered)

    def is_replaced(stroke: Stroke) -> bool:
        on_a_path = shapely.contains_xy(covered, stroke.route)
        return bool(on_a_path.mean() > SEEN and on_a_path[:6].any() and on_a_path[-6:].any())

    return exact + [stroke for stroke in strokes if not is_replaced(stroke)]


def _is_cross_bar(route: Route, routes: Sequence[Route]) -> bool:
    """Whether another path ends on it. Then its own two ends are the arms of a fork."""
    tips = np.array([other[end] for other in routes if other is not route for end in (0, -1)])
    inner = route[round(EM / 2) : -round(EM / 2)]
    return bool(len(tips) and len(inner) and cdist(tips, inner).min() < 2)


def _visible_part(route: Route, solids: shapely.Geometry, maps: Maps) -> Route | None:
    outside = np.flatnonzero(~shapely.contains_xy(solids, route))
    if len(outside) < EM / 2:
        return None
    route = route[outside[0] : outside[-1] + 1]
    return route if (maps.near_line(route) > 0.3).mean() > 0.7 else None


def _end_of(route: Route, solids: shapely.Geometry, maps: Maps) -> tuple[Route, float] | None:
    """What the head adds to the route, and its strength; None where the line goes on."""
    ahead = route[-1] + np.arange(1, HEAD_LENGTH)[:, None] * heading(route, 5)
    stops = (values_at(maps.lines, ahead) < 0.3) | shapely.contains_xy(solids, ahead)
    extended = np.vstack([route, ahead[: stops.argmax() if stops.any() else 0]])
    strength = head_strength(maps, extended)
    arrived = solids.dwithin(Point(extended[-1]), PORT_REACH)
    if arrived or strength > 0.5 or maps.along(Layer.TAIL, extended[-4:]).max() > 0.5:
        return extended[len(route) :], strength
    return None

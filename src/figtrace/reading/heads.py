"""Second thoughts on arrowheads, from the rest of the figure."""

from collections.abc import Sequence

import numpy as np
from shapely import MultiPoint

from figtrace.diagram import Box
from figtrace.documents.drawing import Path
from figtrace.reading.ends import head_strength
from figtrace.reading.geometry import Route, degrees_between, heading, resampled, unit_vector
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Stroke

FAINT_HEAD = 0.1  # enough among arrows, where a bare line is the exception
LARGEST_HEAD = 1.3 * EM
HEAD_REACH = 0.6 * EM


def with_faint_heads(strokes: Sequence[Stroke], paths: Sequence[Path], maps: Maps) -> list[Stroke]:
    """Gives a bare line the head that the drawing has there, or that is likely among arrows."""
    triangles = [found for path in paths if (found := _triangle(path)) is not None]
    strengths = [[head_strength(maps, s.route[::order]) for order in (-1, 1)] for s in strokes]
    mostly_arrows = sum(stroke.heads > 0 for stroke in strokes) > len(strokes) / 3
    mended = []
    for stroke, (first, last) in zip(strokes, strengths, strict=True):
        if not stroke.heads:
            drawn = [
                any(_points_out(t, stroke.route[::order]) for t in triangles) for order in (-1, 1)
            ]
            if any(drawn):
                first, last = map(float, drawn)
            elif mostly_arrows and max(first, last) > max(FAINT_HEAD, 3 * min(first, last)):
                first, last = 0.6 * (first > last), 0.6 * (last > first)
            if max(first, last) > 0.5:
                stroke = Stroke.between(
                    stroke.route, first, last, stroke.confidence, stroke.network
                )
        elif len(stroke.route) < EM:  # no room for two heads, and little to tell its way by
            forward = float(_points_forward(stroke.route, maps))
            stroke = Stroke.between(
                stroke.route, 1 - forward, forward, stroke.confidence, stroke.network
            )
        mended.append(stroke)
    return mended


def _points_forward(route: Route, maps: Maps) -> bool:
    way = heading(route)
    longer = resampled(np.array([route[0] - 4 * way, route[-1] + 4 * way]))
    heads, tails = (maps.along(layer, longer) for layer in (Layer.HEAD, Layer.TAIL))
    if tails.max() > 0.3:
        steps = np.arange(len(longer))
        return bool(np.average(steps, weights=heads + 1e-6) > np.average(steps, weights=tails))
    return bool(heads @ maps.flow(longer) @ way > 0)


def _triangle(path: Path) -> Route | None:
    if not 3 <= len(path.points) <= 6:
        return None
    bounds = Box.of_points(path.points)
    hull = MultiPoint(path.points).convex_hull
    if max(bounds.width, bounds.height) > LARGEST_HEAD or hull.area < 1:
        return None
    corners = np.array(hull.simplify(0.1).exterior.coords)[:-1]
    return corners if len(corners) == 3 else None


def _points_out(corners: Route, route: Route) -> bool:
    middle = corners.mean(axis=0)
    if np.hypot(*(middle - route[-1])) > HEAD_REACH:
        return False
    return any(degrees_between(unit_vector(c - middle), heading(route)) < 25 for c in corners)

"""The outlines of modules.

Far from its corners a plain border looks like a connector, and a long connector like a border, so
the network is unsure of both. Geometry settles it: a border closes, nearly always as a rectangle.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import cv2
import numpy as np
from shapely import Polygon, box, contains_xy, union_all

from figtrace.diagram import Box
from figtrace.diagram.outlines import OUTLINES, arc
from figtrace.documents.pixels import window
from figtrace.reading.geometry import Plane, Route, resampled, values_at
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape
from figtrace.reading.shapes import WALL, blobs

LEAST_SIDE = 1.5 * EM
LARGEST_RADIUS = 3.5 * EM  # of a rounded corner
RADII = (0, 3, 5, 8, 12, 17, 22, 28)  # tried for the corners, in pixels of the half-size maps
SEEN = 0.8  # share of each side on which something must be drawn
SURE_VOTE = 0.55  # of the network, on every side: such frames are taken first
LEAST_VOTE = 0.2  # all the way round; a loop of connectors gets less
TWIN = 0.6 * EM  # an outline this near to another all round is its shadow or second border
WIDEST_GAP = 0.7 * EM
MOST_RULES = 36  # each way, the longest; more make a table or a texture


class _Rule(NamedTuple):
    """A level or an upright run of border, in pixels of the half-size maps."""

    at: int
    start: int
    end: int


def find_frames(maps: Maps, known: Sequence[Shape]) -> list[Shape]:
    """Those that are not among the `known` shapes."""
    thick = np.ones((3, 3), np.uint8)
    frame = np.asarray(cv2.dilate(maps.halves[Layer.FRAME], thick), np.float32)
    lines = cv2.resize(cv2.dilate(maps.lines, np.ones((5, 5), np.uint8)), frame.shape[::-1])
    # A title may interrupt a border.
    others = cv2.dilate(maps.halves[Layer.RIM], thick) + cv2.dilate(maps.halves[Layer.TEXT], thick)
    drawn = np.asarray(frame + lines + others > WALL, np.float32)
    explained = np.zeros(frame.shape, np.uint8)
    units = [shape for shape in known if shape.kind == "unit"]
    for shape in [shape for shape in known if shape.kind != "picture"]:
        _mark(explained, shape.outline)
    cores = union_all([unit.outline for unit in units]).buffer(-3)
    frames: list[Shape] = []
    candidates = sorted(
        _rectangles(frame, drawn), key=lambda c: (c[0] < SURE_VOTE, c[0] < WALL, c[1].area)
    )
    for weakest, outline in [*candidates, *_other_outlines(maps, frame)]:
        border = resampled(np.array(outline.exterior.coords), 2) / 2
        fresh = (values_at(explained, border) == 0) & (values_at(drawn, border) > 0)
        vote = float(values_at(frame, border)[fresh].mean()) if fresh.any() else 0.0
        # Lanes share most of their borders; a doubtful frame must bring its own.
        enough = 2 * fresh.sum() > 2 * LEAST_SIDE if weakest > SURE_VOTE else fresh.mean() > 0.5
        bounds = Box(*outline.bounds)
        is_twin = any(_is_twin(bounds, other.box) for other in [*known, *frames])
        in_a_unit = any(unit.box.grown(4).contains(bounds) for unit in units)
        cuts_units = contains_xy(cores, 2 * border).mean() > 0.1
        if enough and vote > LEAST_VOTE and not (is_twin or in_a_unit or cuts_units):
            _mark(explained, outline)
            frames.append(Shape(outline, "frame", min(1.0, vote) ** 0.5))
    ruled = (frame + lines > WALL) & (explained == 0)
    return [lane for whole in frames for lane in _lanes(whole, ruled)]


def _lanes(whole: Shape, ruled: np.ndarray) -> list[Shape]:
    """The frame, or its parts where lines run from side to side and no further."""
    inner = whole.box.grown(-0.5 * EM)
    for axis in (0, 1):
        across = np.flatnonzero(ruled[window(inner.scaled(0.5))].mean(axis=axis) > 0.98)
        runs = np.split(across, np.flatnonzero(np.diff(across) > 1) + 1)
        beyond = whole.box.grown(0.5 * EM)[1 - axis :: 2]
        cuts = [
            at
            for at in [inner[axis] + 2 * run.mean() for run in runs if len(run)]
            if not values_at(
                ruled, np.array([(at, end) for end in beyond])[:, :: -1 if axis else 1] / 2
            ).any()
        ]
        stops = [whole.box[axis], *cuts, whole.box[axis + 2]]
        if cuts and np.diff(stops).min() > LEAST_SIDE:
            left, top, right, bottom = whole.box
            parts = [
                (left, a, right, b) if axis else (a, top, b, bottom) for a, b in pairwise(stops)
            ]
            return [Shape(box(*part), "frame", whole.confidence) for part in parts]
    return [whole]


def _mark(plane: np.ndarray, outline: Polygon) -> None:
    cv2.polylines(plane, [(np.array(outline.exterior.coords) / 2).astype(np.int32)], True, (1,), 3)


def _is_twin(first: Box, second: Box) -> bool:
    return first.contains(second, TWIN) and second.contains(first, TWIN)


def _rules(frame: Plane, drawn: Plane) -> list[_Rule]:
    """The level ones. Each reaches as far as anything is drawn along it."""
    run = np.ones((1, round(LEAST_SIDE / 3)), np.uint8)
    straight = cv2.morphologyEx((frame > LEAST_VOTE / 2).astype(np.uint8), cv2.MORPH_OPEN, run)
    strength = cv2.blur(frame * straight, run.shape[::-1])
    smooth = cv2.blur(strength, (1, 3))
    ridge = (strength > LEAST_VOTE) & (smooth >= cv2.dilate(smooth, np.ones((5, 1), np.uint8)))
    unbroken = cv2.morphologyEx(drawn, cv2.MORPH_CLOSE, np.ones((1, round(EM)), np.uint8)) > 0
    votes: dict[_Rule, float] = {}
    for row in np.flatnonzero(ridge.sum(axis=1) > 2).tolist():
        edges = np.flatnonzero(np.diff(unbroken[row], prepend=False, append=False))
        for start, end in edges.reshape(-1, 2).tolist():
            if end - start > LEAST_SIDE / 2 and ridge[row, start:end].sum() > 2:
                votes[_Rule(row, start, end)] = float(smooth[row, start:end].sum())
    kept: list[_Rule] = []
    for rule in sorted(votes, key=lambda rule: -votes[rule]):
        if not any(
            abs(rule.at - k.at) < 3 and rule.start < k.end and k.start < rule.end for k in kept
        ):
            kept.append(rule)
    return sorted(kept[:MOST_RULES])


def _rectangles(frame: Plane, drawn: Plane) -> Iterator[tuple[float, Polygon]]:
    """Each with the network's vote for its weakest side."""
    level, upright = _rules(frame, drawn), _rules(frame.T.copy(), drawn.T.copy())
    reach = LARGEST_RADIUS / 2
    for top, bottom in combinations(level, 2):
        sides = [
            rule
            for rule in upright
            if rule.start < top.at + reach and rule.end > bottom.at - reach
            if max(top.start, bottom.start) - reach < rule.at < min(top.end, bottom.end) + reach
        ]
        for left, right in combinations(sides, 2):
            shorter = min(bottom.at - top.at, right.at - left.at)
            if shorter < LEAST_SIDE / 2:
                continue
            radius = round(min(reach, shorter / 4))
            across, down = (
                slice(left.at + radius, right.at - radius),
                slice(top.at + radius, bottom.at - radius),
            )
            edges: list[tuple[int | slice, int | slice]] = [
                (top.at, across),
                (bottom.at, across),
                (down, left.at),
                (down, right.at),
            ]
            bounds = Box(left.at, top.at, right.at, bottom.at).moved(0.5, 0.5)
            if not all(_is_drawn(drawn[edge]) for edge in edges) or _is_crossing(bounds, drawn):
                continue
            seen, outline = _with_corners(bounds, radius, drawn)
            if seen > SEEN:
                vote = min(float(frame[edge].mean()) for edge in edges)
                yield (vote if seen > 0.99 else min(vote, WALL)), outline


def _is_drawn(side: Plane) -> bool:
    """Two frames side by side have their tops in line, but with a gap between."""
    if side.mean() < SEEN:
        return False
    return bool(np.diff(np.flatnonzero(side), prepend=-1, append=len(side)).max() < WIDEST_GAP / 2)


def _with_corners(bounds: Box, most_radius: int, drawn: Plane) -> tuple[float, Polygon]:
    """The rectangle with the corners that fit best, and how much of its worst one shows."""
    fits = []
    for radius in [r for r in RADII if r <= most_radius + 2]:
        bend = arc(radius, radius, radius, radius, 180, 270)
        corner = resampled(np.array([(0, most_radius + 2), *bend, (most_radius + 2, 0)]))
        shown = [values_at(drawn, at + corner * inward).mean() for at, inward in _corners(bounds)]
        fits.append((float(min(shown)), -radius))
    seen, radius = max(fits)
    outline = OUTLINES["rounded rectangle"](bounds.width, bounds.height, -radius)
    return seen, Polygon(2 * (np.array(outline) + bounds[:2])).simplify(0.1)


def _corners(bounds: Box) -> list[tuple[Route, Route]]:
    """Each with the signs that lead inwards from it."""
    xs, ys = ((bounds.left, 1), (bounds.right, -1)), ((bounds.top, 1), (bounds.bottom, -1))
    return [(np.array([x, y]), np.array([dx, dy])) for x, dx in xs for y, dy in ys]


def _is_crossing(bounds: Box, drawn: Plane) -> bool:
    """Where two frames overlap, the borders of their shared part go on past its corners."""
    beyond = np.array([(4, 0), (6, 0), (0, 4), (0, 6)])
    going_on = [values_at(drawn, at - beyond * inward).all() for at, inward in _corners(bounds)]
    return bool(np.sum(going_on) > 1)


def _other_outlines(maps: Maps, frame: Plane) -> Iterator[tuple[float, Polygon]]:
    """Ellipses and the like, where the network saw them whole."""
    whole = Box(0, 0, *maps.lines.shape[::-1])
    for cell, _, _ in blobs(frame < WALL, LEAST_SIDE**2):
        outline = cell.convex_hull.buffer(4)  # to the middle of the thickened wall
        if whole.contains(Box(*outline.bounds)) and cell.area > 0.85 * cell.convex_hull.area:
            yield 0.0, outline

"""Units, frames and pictures, from the network's maps."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray
from shapely import Polygon, box

from figtrace.diagram import Box
from figtrace.reading.geometry import resampled, values_at
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape

Mask = NDArray[np.bool_]

WALL = 0.4  # a little under even odds, since a gap in an outline costs more than a stray bit
HALF_WALL = 2.0  # pixels from the inside of a wall to its middle
LEAST_AREA = 0.2 * EM**2
LEAST_PICTURE_AREA = 1.2 * EM**2
LEAST_FRAME_SIDE = 1.5 * EM
LEAST_SOLIDITY = 0.6  # share of its convex hull that a unit fills
FRAME_SUPPORT = 0.65  # share of a broken frame's rectangle that must have been seen


def find_shapes(maps: Maps) -> list[Shape]:
    units = list(_units(maps))
    return [*units, *_frames(maps, units), *_pictures(maps, units)]


def blobs(mask: Mask, least_area: float) -> Iterator[tuple[Polygon, tuple[slice, slice], Mask]]:
    """Each connected part of a half-size mask: its outline at full size, its window, its pixels."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=4)
    for label, (left, top, width, height, area) in enumerate(stats[1:].tolist(), start=1):
        if 4 * area < least_area:
            continue
        place = np.s_[top : top + height, left : left + width]
        own = labels[place] == label
        # Doubled first, so that the contour runs along the pixels' edges.
        doubled = own.astype(np.uint8).repeat(2, axis=0).repeat(2, axis=1)
        contours, _ = cv2.findContours(doubled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        points = max(contours, key=len)[:, 0] + (2 * left + 0.5, 2 * top + 0.5)
        outline = Polygon(points).simplify(1.2).buffer(0.5, join_style="mitre")
        yield (outline if isinstance(outline, Polygon) else outline.convex_hull), place, own


def _units(maps: Maps) -> Iterator[Shape]:
    inside, rim = maps.halves[Layer.UNIT], maps.halves[Layer.RIM]
    open_ground = rim + maps.halves[Layer.FRAME] < WALL
    # A walled cell is judged as a whole, which mends the doubtful middle of a large unit.
    core = open_ground & (inside > 0.5)
    for _, place, own in blobs(open_ground, LEAST_AREA):
        if inside[place][own].mean() > 0.4:
            core[place] |= own
    for outline, place, own in blobs(core, LEAST_AREA):
        grown = outline.buffer(HALF_WALL, join_style="mitre", mitre_limit=2)
        border = resampled(np.array(grown.exterior.coords), 2)
        walled = (maps.along(Layer.RIM, border) + maps.along(Layer.FRAME, border) > WALL).mean()
        if walled > 0.5 and outline.area > LEAST_SOLIDITY * outline.convex_hull.area:
            confidence = float(inside[place][own].mean() * walled) ** 0.5
            yield Shape(Polygon(grown.exterior), "unit", confidence)


def _frames(maps: Maps, units: list[Shape]) -> Iterator[Shape]:
    frame, rim = maps.halves[Layer.FRAME], maps.halves[Layer.RIM]
    wall = cv2.dilate(frame + rim, np.ones((3, 3), np.uint8))
    whole = Box(0, 0, *maps.lines.shape[::-1])
    cells = [outline for outline, _, _ in blobs(frame + rim < WALL, LEAST_FRAME_SIDE**2)]
    candidates = [cell.convex_hull.buffer(HALF_WALL, join_style="mitre") for cell in cells]
    broken = blobs(cv2.dilate(frame, np.ones((5, 5), np.uint8)) > WALL, LEAST_FRAME_SIDE**2)
    candidates += [box(*Box(*outline.bounds).grown(-4 - HALF_WALL)) for outline, _, _ in broken]
    taken = [unit.box for unit in units]
    for outline in candidates:
        bounds = Box(*outline.bounds)
        if min(bounds.width, bounds.height) < LEAST_FRAME_SIDE or not whole.contains(bounds):
            continue
        border = resampled(np.array(outline.exterior.coords), 2)
        support = float((values_at(wall, border / 2) > WALL).mean())
        if support > FRAME_SUPPORT and not any(bounds.iou(other) > 0.85 for other in taken):
            taken.append(bounds)
            yield Shape(outline, "frame", support)


def _pictures(maps: Maps, units: list[Shape]) -> Iterator[Shape]:
    picture = maps.halves[Layer.PICTURE]
    closed = cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    for outline, place, own in blobs(closed > 0.5, LEAST_PICTURE_AREA):
        hull = outline.convex_hull
        if not any(unit.outline.intersection(hull).area > hull.area / 2 for unit in units):
            yield Shape(hull, "picture", float(picture[place][own].mean()))

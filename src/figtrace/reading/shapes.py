"""Units and pictures, from the network's maps."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_opening, label
from shapely import Polygon, box
from skimage.segmentation import watershed

from figtrace.diagram import Box
from figtrace.reading.geometry import Plane, resampled, values_at
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape

Mask = NDArray[np.bool_]

WALL = 0.4  # a little under even odds, since a gap in an outline costs more than a stray bit
FAINT_WALL = 0.12
RECTANGULAR = 0.975  # share of its box that a cell with square corners fills
HALF_WALL = 1.5  # pixels from the inside of a wall to its middle
LEAST_AREA = 0.2 * EM**2
LEAST_PICTURE_AREA = 1.2 * EM**2
LEAST_SOLIDITY = 0.6  # share of its convex hull that a unit fills


def find_shapes(maps: Maps) -> list[Shape]:
    units = list(_units(maps))
    return [*units, *_pictures(maps, units)]


def blobs(mask: Mask, least_area: float) -> Iterator[tuple[Polygon, tuple[slice, slice], Mask]]:
    """Each connected part of a half-size mask: its outline at full size, its window, its pixels."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=4)
    for number, (left, top, width, height, area) in enumerate(stats[1:].tolist(), start=1):
        if 4 * area < least_area:
            continue
        place = np.s_[top : top + height, left : left + width]
        own = labels[place] == number
        # Doubled first, so that the contour runs along the pixels' edges.
        doubled = own.astype(np.uint8).repeat(2, axis=0).repeat(2, axis=1)
        contours, _ = cv2.findContours(doubled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        points = max(contours, key=len)[:, 0] + (2 * left + 0.5, 2 * top + 0.5)
        outline = Polygon(points).simplify(1.2).buffer(0.5, join_style="mitre")
        yield (outline if isinstance(outline, Polygon) else outline.convex_hull), place, own


def _units(maps: Maps) -> Iterator[Shape]:
    inside = maps.halves[Layer.UNIT]
    walls = maps.halves[Layer.RIM] + maps.halves[Layer.FRAME]
    # A walled cell is judged as a whole, which mends the doubtful middle of a large unit.
    core = (walls < WALL) & (inside > 0.5)
    for _, place, own in blobs(walls < WALL, LEAST_AREA):
        if inside[place][own].mean() > 0.4:
            core[place] |= own
    for outline, place, own in blobs(_parted(_opened(core), walls, maps), LEAST_AREA):
        bounds = Box(*outline.bounds)
        if outline.area > RECTANGULAR * bounds.area:
            outline = box(*bounds)
        grown = outline.buffer(HALF_WALL, join_style="mitre", mitre_limit=1.5)
        walled = (
            values_at(walls, resampled(np.array(grown.exterior.coords), 2) / 2) > FAINT_WALL
        ).mean()
        if walled > 0.5 and outline.area > LEAST_SOLIDITY * outline.convex_hull.area:
            confidence = float(inside[place][own].mean() * walled) ** 0.5
            yield Shape(Polygon(grown.exterior), "unit", confidence)


def _opened(mask: Mask) -> Mask:
    """Without slivers, and without the leaks through pinholes in a wall."""
    return np.asarray(binary_opening(mask, np.ones((2, 2), bool)))


def _parted(core: Mask, walls: Plane, maps: Maps) -> Mask:
    """Splits a cell where a faint wall runs right across it, with text on both sides."""
    for _, place, own in blobs(core, 2 * EM**2):
        parts, count = label(
            binary_opening(own & (walls[place] < FAINT_WALL), np.ones((3, 3), bool))
        )
        worded = np.bincount(parts[maps.halves[Layer.TEXT][place] > 0.6], minlength=count + 1) > 3
        if worded[1:].sum() > 1:
            cells = watershed(walls[place], parts * worded[parts], mask=own, watershed_line=True)
            core[place] &= ~own | (cells > 0)
    return core


def _pictures(maps: Maps, units: list[Shape]) -> Iterator[Shape]:
    picture = maps.halves[Layer.PICTURE]
    closed = cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    for outline, place, own in blobs(closed > 0.5, LEAST_PICTURE_AREA):
        hull = outline.convex_hull
        if not any(unit.outline.intersection(hull).area > hull.area / 2 for unit in units):
            yield Shape(hull, "picture", float(picture[place][own].mean()))

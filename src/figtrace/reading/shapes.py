"""Units and pictures, from the network's maps."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_opening, find_objects, label
from shapely import Point, Polygon, box
from skimage.segmentation import watershed

from figtrace.reading.geometry import Plane, resampled, values_at
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape

Mask = NDArray[np.bool_]
Window = tuple[slice, slice]

WALL = 0.4  # a little under even odds, since a gap in an outline costs more than a stray bit
FAINT_WALL = 0.12
LEAST_AREA = 0.2 * EM**2
LEAST_PICTURE_AREA = 1.2 * EM**2
LEAST_SOLIDITY = 0.6  # share of its convex hull that a unit fills


def find_shapes(maps: Maps) -> list[Shape]:
    units = list(_units(maps))
    return [*units, *_pictures(maps, units)]


def blobs(mask: Mask, least_area: float) -> Iterator[tuple[Polygon, Window, Mask]]:
    """Each connected part of a half-size mask: its outline at full size, its window, its pixels."""
    return _outlined(label(mask)[0], least_area)


def _outlined(
    labels: NDArray[np.int32], least_area: float
) -> Iterator[tuple[Polygon, Window, Mask]]:
    for number, place in enumerate(find_objects(labels), start=1):
        if place is None or 4 * (own := labels[place] == number).sum() < least_area:
            continue
        # Doubled first, so that the contour runs along the pixels' edges.
        doubled = own.astype(np.uint8).repeat(2, axis=0).repeat(2, axis=1)
        contours, _ = cv2.findContours(doubled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        points = max(contours, key=len)[:, 0] + (2 * place[1].start + 0.5, 2 * place[0].start + 0.5)
        outline = Polygon(points).simplify(1.2).buffer(0.5, join_style="mitre")
        yield (outline if isinstance(outline, Polygon) else outline.convex_hull), place, own


def _units(maps: Maps) -> Iterator[Shape]:
    inside = maps.halves[Layer.UNIT]
    walls = maps.halves[Layer.RIM] + maps.halves[Layer.FRAME]
    # A walled cell is judged as a whole, which mends the doubtful middle of a large unit.
    core = (walls < WALL) & (inside > 0.5)
    for _, place, own in blobs(_opened(walls < WALL), LEAST_AREA):
        if inside[place][own].mean() > 0.4:
            core[place] |= own
    cores = label(_parted(_opened(core), walls, maps))[0]
    cores[4 * np.bincount(cores.ravel())[cores] < LEAST_AREA] = 0
    thick_walls = cv2.dilate(walls, np.ones((3, 3), np.uint8))
    # Each grows back to the middle of its wall, and into sharp corners that are all wall.
    for outline, place, own in _outlined(
        watershed(walls, cores, mask=core | (inside > 0.5)), LEAST_AREA
    ):
        border = resampled(np.array(outline.exterior.coords), 2)
        walled = (values_at(thick_walls, border / 2) > WALL).mean()
        confidence = float(inside[place][own].mean() * walled) ** 0.5
        solidity = outline.area / outline.convex_hull.area
        if min(walled, confidence) > 0.5 and solidity > LEAST_SOLIDITY:
            yield Shape(_squared(outline, place, own), "unit", confidence)


def _squared(outline: Polygon, place: Window, own: Mask) -> Polygon:
    """The true rectangle, for an outline that is one but for stray pixels."""
    rows, columns = (np.flatnonzero(own.mean(axis=axis) > 0.5) for axis in (1, 0))
    if len(rows) and len(columns):
        corner = np.array([place[1].start, place[0].start] * 2)
        square = box(*2 * (corner + np.array([columns[0], rows[0], columns[-1] + 1, rows[-1] + 1])))
        has_corners = all(outline.dwithin(Point(at), 1.5) for at in square.exterior.coords)
        if has_corners and square.symmetric_difference(outline).area < 0.7 * square.length:
            return square
    return Polygon(outline.exterior)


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

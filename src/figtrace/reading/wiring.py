"""From the network's line map to a skeleton with its ports opened and its gaps mended."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.ndimage import binary_opening
from skimage.morphology import remove_small_holes

from figtrace.reading.geometry import Route, degrees_between, heading, resampled, unit_vector
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape
from figtrace.reading.skeleton import Skeleton, Stretch

FAINT, CLEAR = 0.25, 0.6  # a faint line counts only as part of one that is clear somewhere
PORT_REACH = 0.45 * EM  # from a unit, within which a line has arrived
PINHOLE = 12  # pixels
GAP = 2.5 * EM  # the widest that is mended, besides any text in it
GAP_ANGLE = 35
JOIN_REACH = 0.9 * EM  # from a loose end ahead to the line that it joins
HEAD_REACH = round(0.9 * EM)  # back from a line's end, within which its head lies


def wire_up(maps: Maps, shapes: Sequence[Shape]) -> Skeleton:
    _, labels = cv2.connectedComponents((maps.lines > FAINT).astype(np.uint8))
    clear = np.zeros(labels.max() + 1, bool)
    clear[labels[maps.lines > CLEAR]] = True
    solids = [shape.outline for shape in shapes if shape.kind in ("unit", "picture")]
    mask = clear[labels] & ~_ports(maps, solids) & ~_borders(maps, shapes)
    skeleton = Skeleton(remove_small_holes(mask, max_size=PINHOLE))
    all_solids = shapely.union_all(solids)
    _open_fans(skeleton, maps, all_solids)
    _bridge_gaps(skeleton, maps, all_solids)
    _join_lines(skeleton, maps, all_solids)
    skeleton.tidy()
    return skeleton


def head_strength(maps: Maps, route: Route) -> float:
    """How sure the network is of an arrowhead that points out of the end of this route."""
    last = route[-min(2 * HEAD_REACH, max(2, round(0.7 * len(route)))) :]
    outward = heading(route)
    points = np.vstack([last, route[-1] + np.arange(1, 4)[:, None] * outward])
    heads = maps.along(Layer.HEAD, points) * (maps.flow(points) @ outward > 0.15)
    # Only a large head lies far from the end, and then the end is no tail.
    if maps.along(Layer.TAIL, points[-8:]).max() > 0.5:
        heads = heads[-HEAD_REACH:]
    return float(heads.max())


def end_strength(maps: Maps, route: Route) -> float:
    """How sure the network is that a connector really ends where this route does."""
    points = np.vstack([route[-6:], route[-1] + np.arange(1, 5)[:, None] * heading(route)])
    return max(head_strength(maps, route), float(maps.along(Layer.TAIL, points).max()))


def _ports(maps: Maps, solids: Sequence[shapely.Polygon]) -> NDArray[np.bool_]:
    """Where lines touch units. Two that meet only there are two connectors, not one with a kink."""
    covered = np.zeros(maps.lines.shape, np.uint8)
    for solid in solids:
        cv2.fillPoly(covered, [np.array(solid.exterior.coords).astype(np.int32)], (1,))
    covered = cv2.dilate(covered, np.ones((3, 3), np.uint8))
    spots = np.maximum(maps.halves[Layer.HEAD], maps.halves[Layer.TAIL])
    near_spot = cv2.resize(cv2.dilate(spots, np.ones((5, 5), np.uint8)), None, fx=2, fy=2)
    return np.asarray((covered > 0) & (near_spot > 0.3))


def _borders(maps: Maps, shapes: Sequence[Shape]) -> NDArray[np.bool_]:
    """Stretches of known outlines that the network took for connectors."""
    mistaken = np.zeros(maps.lines.shape, np.uint8)
    for shape in [shape for shape in shapes if shape.kind in ("unit", "frame")]:
        border = resampled(np.array(shape.outline.exterior.coords))
        # A line that only crosses the outline is on it for a few pixels.
        along = binary_opening(maps.near_line(border) > FAINT, np.ones(round(0.8 * EM)))
        mistaken[
            tuple(np.clip(border[along, ::-1].astype(int), 0, np.array(mistaken.shape) - 1).T)
        ] = 1
    return np.asarray(cv2.dilate(mistaken, np.ones((5, 5), np.uint8)) > 0)


def _open_fans(skeleton: Skeleton, maps: Maps, solids: shapely.Geometry) -> None:
    """Lines that meet right at a unit each end there."""
    for node, leaving in list(skeleton.leaving.items()):
        if len(leaving) > 2 and solids.dwithin(
            shapely.Point(at := leaving[0].route[0]), PORT_REACH
        ):
            if maps.along(Layer.TAIL, at[None])[0] > 0.4:
                skeleton.detach(node)


def _adrift(skeleton: Skeleton, maps: Maps, solids: shapely.Geometry) -> list[Stretch]:
    """The loose ends that have not arrived at a unit. One that grazes a unit has not."""

    def has_arrived(route: Route) -> bool:
        if not solids.dwithin(shapely.Point(route[-1]), PORT_REACH):
            return False
        return end_strength(maps, route) > 0.4 or not _grazes(route)

    def _grazes(route: Route) -> bool:
        return not cores.intersects(
            shapely.LineString([route[-1], route[-1] + heading(route) * EM])
        )

    cores = solids.buffer(-4)
    return [end for end in skeleton.loose_ends if not has_arrived(end.route)]


def _bridge_gaps(skeleton: Skeleton, maps: Maps, solids: shapely.Geometry) -> None:
    """Joins loose ends that face each other, across a label or a stretch that was missed."""
    ends = [end for end in _adrift(skeleton, maps, solids) if head_strength(maps, end.route) < 0.5]
    bridges, cores = [], solids.buffer(-4)
    for first, second in combinations(ends, 2):
        span = second.route[-1] - first.route[-1]
        if first.back is second or np.hypot(*span) > 6 * GAP:
            continue
        way = unit_vector(span)
        bends = (
            degrees_between(heading(first.route), way),
            degrees_between(heading(second.route), -way),
        )
        if max(bends) > (GAP_ANGLE if np.hypot(*span) > 0.6 * EM else 100):
            continue
        bridge = resampled(np.array([first.route[-1], second.route[-1]]))
        blank = float((maps.along(Layer.TEXT, bridge) < 0.3).sum())
        if blank < GAP and not cores.intersects(shapely.LineString(bridge[[0, -1]])):
            bridges.append((blank + sum(bends) / 2, first.end, second.end, bridge))
    for _, start, end, bridge in sorted(bridges, key=lambda bridge: bridge[0]):
        if len(skeleton.leaving[start]) == len(skeleton.leaving[end]) == 1:
            skeleton.add(start, end, bridge)


def _join_lines(skeleton: Skeleton, maps: Maps, solids: shapely.Geometry) -> None:
    """Joins a loose end to the line just ahead of it, as where an arrow points into a trunk."""
    for node in [end.end for end in _adrift(skeleton, maps, solids)]:
        if len(skeleton.leaving[node]) != 1:
            continue
        own = skeleton.leaving[node][0].back
        tip, way = own.route[-1], heading(own.route)
        others = [s for s in skeleton.stretches if s not in (own, own.back) and len(s.route) > 4]
        if not others or maps.along(Layer.TAIL, own.route[-4:]).max() > 0.6:
            continue
        ahead = tip + way * JOIN_REACH / 2
        distances = [np.hypot(*(stretch.route - ahead).T) for stretch in others]
        nearest = int(np.argmin([distance.min() for distance in distances]))
        if distances[nearest].min() < JOIN_REACH / 2:
            index = int(distances[nearest].argmin())
            point = others[nearest].route[index]
            skeleton.add(
                node, skeleton.split(others[nearest], index), resampled(np.array([tip, point]))
            )

"""From the network's line map to a skeleton with its ports opened and its gaps mended."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.ndimage import binary_opening
from skimage.morphology import remove_small_holes

from figtrace.reading.ends import end_strength, head_strength, spots
from figtrace.reading.geometry import Route, degrees_between, heading, resampled, unit_vector
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape
from figtrace.reading.skeleton import Skeleton, Stretch

FAINT, CLEAR = 0.3, 0.6  # a faint line counts only as part of one that is clear somewhere
PORT_REACH = 0.45 * EM  # from a unit, within which a line has arrived
PINHOLE = 12  # pixels
GAP = 2.5 * EM  # the widest that is mended, besides any text in it
GAP_ANGLE = 35
JOIN_REACH = 0.9 * EM  # from a loose end ahead to the line that it joins


def wire_up(maps: Maps, shapes: Sequence[Shape]) -> Skeleton:
    # What looked like a border but closed round nothing is part of a connector.
    stray = (maps.whole(Layer.FRAME) > 0.3) & ~_near_frames(maps, shapes)
    labels = np.asarray(
        cv2.connectedComponents(((maps.lines > FAINT) | stray).astype(np.uint8))[1], int
    )
    clear = np.zeros(labels.max() + 1, bool)
    clear[labels[maps.lines > CLEAR]] = True
    solids = [shape.outline for shape in shapes if shape.kind in ("unit", "picture")]
    mask = clear[labels] & ~_ports(maps, solids) & ~_borders(maps, shapes)
    skeleton = Skeleton(remove_small_holes(mask, max_size=PINHOLE))
    all_solids = shapely.union_all(solids)
    _prune_whiskers(skeleton, maps, all_solids)
    _bridge_gaps(skeleton, maps, all_solids)
    _join_lines(skeleton, maps, all_solids)
    skeleton.tidy()
    _add_missing_ends(skeleton, maps, all_solids)
    return skeleton


def _ports(maps: Maps, solids: Sequence[shapely.Polygon]) -> NDArray[np.bool_]:
    """Where lines touch units. Two that meet only there are two connectors, not one with a kink."""
    covered = np.zeros(maps.lines.shape, np.uint8)
    for solid in solids:
        cv2.fillPoly(covered, [np.array(solid.exterior.coords).astype(np.int32)], (1,))
    touching = cv2.dilate(covered, np.ones((3, 3), np.uint8))
    ends = np.maximum(maps.halves[Layer.HEAD], maps.halves[Layer.TAIL])
    near_spot = cv2.resize(cv2.dilate(ends, np.ones((5, 5), np.uint8)), None, fx=2, fy=2)
    return np.asarray((touching > 0) & (near_spot > 0.3))


def _near_frames(maps: Maps, shapes: Sequence[Shape]) -> NDArray[np.bool_]:
    """Wide enough to take in their shadows."""
    near = np.zeros(maps.lines.shape, np.uint8)
    rings = [np.array(s.outline.exterior.coords) for s in shapes if s.kind in ("frame", "unit")]
    cv2.polylines(near, [ring.astype(np.int32) for ring in rings], True, (1,), round(1.3 * EM))
    return np.asarray(near > 0)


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


def _add_missing_ends(skeleton: Skeleton, maps: Maps, solids: shapely.Geometry) -> None:
    """Every head and tail at a unit is an end, even where other lines meet or pass there."""
    for layer, reach in ((Layer.HEAD, EM), (Layer.TAIL, PORT_REACH)):
        for spot in spots(maps, layer):
            if not solids.dwithin(shapely.Point(spot), reach):
                continue
            way = unit_vector(
                np.array(shapely.shortest_line(solids, shapely.Point(spot)).coords[0]) - spot
            )
            if layer == Layer.HEAD:
                way = unit_vector(maps.flow(spot[None])[0].astype(float))
            has_end = any(
                np.hypot(*(end.route[-1] - spot)) < 0.7 * reach + 2 for end in skeleton.loose_ends
            )
            if (
                not has_end
                and (node := skeleton.node_near(spot, 4 if layer == Layer.HEAD else 8)) is not None
            ):
                skeleton.add_stub(node, way * (6 if layer == Layer.HEAD else 2))


def _prune_whiskers(skeleton: Skeleton, maps: Maps, solids: shapely.Geometry) -> None:
    """Drops short twigs that end nowhere: thinning makes them of letters and of broad arrows."""
    for end in _adrift(skeleton, maps, solids):
        is_twig = len(skeleton.leaving[end.start]) > 2 and len(end.route) < 0.8 * EM
        if is_twig and end_strength(maps, end.route) < 0.3:
            skeleton.remove(end)
    skeleton.tidy()


def _adrift(skeleton: Skeleton, maps: Maps, solids: shapely.Geometry) -> list[Stretch]:
    """The loose ends that have not arrived at a unit. One that grazes a unit has not."""

    def has_arrived(route: Route) -> bool:
        if not solids.dwithin(shapely.Point(route[-1]), PORT_REACH):
            return False
        ahead = shapely.LineString([route[-1], route[-1] + heading(route) * EM])
        return end_strength(maps, route) > (0.1 if cores.intersects(ahead) else 0.4)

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
        if (
            blank < GAP
            and maps.along(Layer.UNIT, bridge).mean() < 0.7
            and not cores.intersects(shapely.LineString(bridge[[0, -1]]))
        ):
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
        if maps.along(Layer.TAIL, own.route[-4:]).max() > 0.6:
            continue
        joint = skeleton.node_near(tip + way * JOIN_REACH / 2, JOIN_REACH / 2, besides=own)
        if joint is not None:
            skeleton.add(
                node, joint, resampled(np.array([tip, skeleton.leaving[joint][0].route[0]]))
            )

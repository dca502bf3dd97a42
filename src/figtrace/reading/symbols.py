"""Block arrows and braces, which geometry knows better than the network does.

Each one that is found is written into the maps, so the rest of the reader treats it as seen.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from shapely import LinearRing

from figtrace.diagram import Box
from figtrace.documents.pixels import window
from figtrace.reading.geometry import Route, resampled, unit_vector
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.shapes import blobs

EDGE = 14  # of 255, between neighbouring pixels; a gradient fill changes by less
LEAST_ARROW_AREA = 0.8 * EM**2  # the network is sure of smaller ones
LEAST_BRACE = 2.5 * EM


def with_symbols(maps: Maps) -> Maps:
    mended = Maps(maps.picture, maps.lines.copy(), maps.halves.copy())
    for outline in _flat_regions(maps):
        if heads := _arrowheads(outline):
            _mark_arrow(mended, outline, heads)
    _mark_braces(mended)
    return mended


def _flat_regions(maps: Maps) -> Iterator[Route]:
    """The corners of each area of even colour that is dented, as an arrow is."""
    change = cv2.morphologyEx(maps.picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    flat = cv2.inRange(change, np.zeros(3), np.full(3, float(EDGE)))
    contours, tree = cv2.findContours(flat, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index, contour in enumerate(contours):
        area = cv2.contourArea(contour)
        if tree[0, index, 3] < 0 and LEAST_ARROW_AREA < area < 0.9 * cv2.contourArea(
            cv2.convexHull(contour)
        ):
            corners = cv2.approxPolyDP(contour, max(1.5, area**0.5 / 16), True)[:, 0]
            if 7 <= len(corners) <= 10:
                yield corners.astype(float)


def _arrowheads(corners: Route) -> list[tuple[Route, Route]]:
    """The neck and the tip of each head: a dent, three points and a dent, in mirror image."""
    into, out = corners - np.roll(corners, 1, axis=0), np.roll(corners, -1, axis=0) - corners
    turns = into[:, 0] * out[:, 1] - into[:, 1] * out[:, 0]
    dented = turns * cv2.contourArea(corners.astype(np.float32), oriented=True) < 0
    heads = []
    for start in range(len(corners)):
        five = np.arange(start, start + 5) % len(corners)
        if dented[five].tolist() != [True, False, False, False, True]:
            continue
        left_neck, left, tip, right, right_neck = corners[five]
        neck, span = (left_neck + right_neck) / 2, np.hypot(*(left - right))
        askew = abs(np.hypot(*(tip - left)) - np.hypot(*(tip - right))) / span
        off_centre = abs(unit_vector(left - right) @ (neck - tip)) / span
        if max(askew, off_centre) < 0.15 and span > 1.25 * np.hypot(*(left_neck - right_neck)):
            heads.append((neck, tip))
    return heads if dented.sum() <= 2 * len(heads) + 1 else []


def _mark_arrow(maps: Maps, corners: Route, heads: list[tuple[Route, Route]]) -> None:
    neck, tip = heads[0]
    way = unit_vector(tip - neck)
    tail = corners[np.argsort(corners @ way)[:2]].mean(axis=0) if len(heads) == 1 else heads[1][1]
    is_straight = abs(unit_vector(neck - tail) @ way) > 0.95
    # The paper between connectors that fan out can have an arrow's outline too.
    beside = resampled(np.array(LinearRing(corners).buffer(2).exterior.coords))
    is_paper = (maps.near_line(beside) + maps.along(Layer.HEAD, beside) > 0.5).mean() > 0.2
    if not is_straight or is_paper:
        return
    cleared = [
        plane for layer, plane in zip(Layer, maps.halves, strict=True) if layer != Layer.TEXT
    ]
    for plane, scale in [(maps.lines, 1.0), *((plane, 0.5) for plane in cleared)]:
        points = [np.round(corners * scale).astype(np.int32)]
        cv2.fillPoly(plane, points, (0,))
        cv2.polylines(plane, points, True, (0,), round(5 * scale))
    cv2.polylines(maps.lines, [np.round([tail, tip]).astype(np.int32)], False, (1,), 2)
    for end, outward, is_head in [(tip, way, True), (tail, -way, len(heads) > 1)]:
        x, y = ((end - 4 * outward) / 2).astype(int).tolist()
        values = {Layer.HEAD if is_head else Layer.TAIL: 1.0}
        values |= {Layer.FLOW_X: outward[0] * is_head, Layer.FLOW_Y: outward[1] * is_head}
        for layer, value in values.items():
            cv2.circle(maps.halves[layer], (x, y), 2, (float(value),), -1)


def _mark_braces(maps: Maps) -> None:
    lines = cv2.resize(cv2.dilate(maps.lines, np.ones((3, 3), np.uint8)), maps.halves.shape[:0:-1])
    drawn = lines + maps.halves[Layer.FRAME] + maps.halves[Layer.BRACE] > 0.4
    for outline, place, own in blobs(drawn, 3 * LEAST_BRACE):
        if _is_brace(own) and not _is_fork(maps.halves[:, *place] * own):
            maps.halves[Layer.BRACE][place][own], maps.halves[Layer.FRAME][place][own] = 1, 0
            maps.lines[window(Box(*outline.bounds).grown(1))] = 0


def _is_fork(halves: np.ndarray) -> bool:
    """A shallow fork has a brace's shape, but heads at its ends; a merge has tails there."""
    along = halves.max(axis=1 if halves.shape[2] > halves.shape[1] else 2)
    heads, tails = (
        [end.max() for end in (along[k, :5], along[k, -5:])] for k in (Layer.HEAD, Layer.TAIL)
    )
    return bool(max(heads) > 0.7 or (min(tails) > 0.7 and along[Layer.HEAD].max() > 0.7))


def _is_brace(pixels: np.ndarray) -> bool:
    """A thin run whose two ends turn one way, and whose middle points the other."""
    level = pixels if pixels.shape[1] > pixels.shape[0] else pixels.T
    depth, length = level.shape
    if 2 * length < LEAST_BRACE or not 0.35 * EM < 2 * depth < min(2.4 * EM, length):
        return False
    lows, highs = level.argmax(axis=0), depth - 1 - level[::-1].argmax(axis=0)
    middle = slice(round(0.35 * length), round(0.65 * length))
    # Between its ends and its point a brace runs level; a bowed connector does not.
    runs = [lows[round(a * length) : round(b * length)] for a, b in ((0.15, 0.35), (0.65, 0.85))]
    if np.ptp(np.concatenate(runs)) > 1:
        return False
    for near, far in ((lows, highs), (-highs, -lows)):
        arms = min(np.median(near) - near[end].min() for end in (np.s_[:3], np.s_[-3:]))
        if arms >= 1 and far[middle].max() - np.median(far) >= 1 and far[middle].max() == far.max():
            return True
    return False

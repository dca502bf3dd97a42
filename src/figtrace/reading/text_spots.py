"""Where the network sees lines of text.

It knows a label from the line that runs through it and from the next cell's label, and finds lone
characters, all of which general text detectors get wrong in diagrams.
"""

import cv2
import numpy as np

from figtrace.diagram import Box
from figtrace.reading.layers import WORKING_EM, Layer
from figtrace.reading.maps import Maps
from figtrace.reading.wording import clusters

SPOT_HEIGHT = 0.82  # ems: the network marks a line from its baseline to just over its capitals
LEAST_PEAK = 0.55
LEAST_SIDE = 0.25 * WORKING_EM


def text_spots(maps: Maps) -> list[Box]:
    text = maps.whole(Layer.TEXT)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(
        (text > 0.5).astype(np.uint8), connectivity=4
    )
    spots = []
    for label, (left, top, width, height, _) in enumerate(stats[1:].tolist(), start=1):
        place = np.s_[top : top + height, left : left + width]
        own = text[place] * (labels[place] == label)
        if min(width, height) >= LEAST_SIDE and own.max() > LEAST_PEAK:
            spots += [row.moved(left, top) for row in _rows(own)]
    return [Box.around(pieces) for pieces in clusters(spots, _are_one)]


def _are_one(first: Box, second: Box) -> bool:
    """A large character, or a turned line, may be seen in pieces."""
    if all(box.height > max(1.5 * box.width, 1.5 * WORKING_EM) for box in (first, second)):
        in_line = abs(first.centre[0] - second.centre[0]) < 0.3 * WORKING_EM
        return in_line and first.gap(second) < 0.7 * WORKING_EM
    narrow = max(first.width, second.width) < WORKING_EM
    return (
        first.gap(second) < (3 if narrow else 0)
        or max(first.share_inside(second), second.share_inside(first)) > 0.5
    )


def _rows(blob: np.ndarray) -> list[Box]:
    """Lines set close together run into one blob, which is parted where it is narrow."""
    if (
        len(blob) > 1.6 * blob.shape[1] and blob.shape[1] < 1.6 * WORKING_EM
    ):  # turned text, or a column of characters
        return [Box(0, 0, *blob.shape[::-1])]
    filled = (blob > 0.5).sum(axis=1)
    above, below = np.maximum.accumulate(filled), np.maximum.accumulate(filled[::-1])[::-1]
    solid = filled >= 0.5 * np.minimum(above, below)
    edges = np.flatnonzero(np.diff(np.concatenate([[0], solid, [0]]))).reshape(-1, 2)
    rows = []
    for top, bottom in edges.tolist():
        columns = np.flatnonzero((blob[top:bottom] > 0.5).any(axis=0))
        if bottom - top >= LEAST_SIDE:
            rows.append(Box(float(columns[0]), top, float(columns[-1] + 1), bottom))
    return rows

"""The signs of a plot in a small render: labelled axes, and bars."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from figtrace.documents.pixels import Picture

# All in pixels, at about 1.5 a point.
TICK_REACH = 16  # from a label to its axis or grid line
TICK_WIDTH = 48  # of the widest number
MIN_STEP = 9  # between labels
MIN_TICKS = 4

Stats = NDArray[np.int32]


def count_axes(words: Stats, across: Picture, down: Picture) -> int:
    """`across` and `down` are masks of the ruled lines in each direction."""
    left, top, width, height = _phrases(words, across.shape).T[:4]
    short = width <= TICK_WIDTH
    found = []
    for edge, places in _ladders((left + width)[short], (top + height // 2)[short]):
        beside = np.s_[places[0] : places[-1], edge : edge + TICK_REACH]
        grid = [across[max(0, y - 3) : y + 4, edge : edge + 3 * TICK_REACH].any() for y in places]
        found.append(down[beside].any(axis=1).mean() > 0.85 or np.mean(grid) > 0.7)
    for edge, places in _ladders(top, left + width // 2):
        above = np.s_[max(0, edge - TICK_REACH) : edge, places[0] : places[-1]]
        found.append(across[above].any(axis=0).sum() > 0.9 * (places[-1] - places[0]))
    return sum(map(bool, found))


def _phrases(words: Stats, shape: tuple[int, ...]) -> Stats:
    """Digits and words that stand close on a line, as one."""
    mask = np.zeros(shape, np.uint8)
    for left, top, width, height, _ in words.tolist():
        mask[top : top + height, left : left + width + 4] = 1
    stats = np.array([cv2.boundingRect(line) for line in _outlines(mask)], np.int32).reshape(-1, 4)
    stats[:, 2] -= 4
    return stats[(stats[:, 3] < 3 * MIN_STEP) & (stats[:, 2] > 0)]


def _outlines(mask: Picture) -> Sequence[Any]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _ladders(edges: Stats, places: Stats) -> list[tuple[int, list[int]]]:
    """Runs of labels that share an edge and are evenly spaced along it."""
    rungs = defaultdict(list)
    for edge, place in zip(edges.tolist(), places.tolist(), strict=True):
        rungs[edge].append(place)
    ladders: list[tuple[int, list[int]]] = []
    for edge in sorted(rungs):
        if ladders and edge - ladders[-1][0] <= 3:
            continue
        near = sorted(place for step in range(3) for place in rungs.get(edge + step, ()))
        run = near[:1]
        for place in [*near[1:], near[-1] + 10**6]:
            step = place - run[-1]
            if step >= MIN_STEP and (len(run) < 2 or abs(step - run[1] + run[0]) <= 2 + step / 25):
                run.append(place)
                continue
            if len(run) >= MIN_TICKS:
                ladders.append((edge, run))
            run = [run[-1], place] if step >= MIN_STEP else [place]
    return ladders


def count_bars(grey: Picture, edges: Picture) -> int:
    """The most different lengths among filled rectangles of one thickness on one baseline."""
    filled = ((edges == 0) & (grey < 235)).astype(np.uint8)
    shapes = [
        (*cv2.boundingRect(outline), area)
        for outline in _outlines(filled)
        if len(outline) >= 4 and (area := cv2.contourArea(outline)) > 12
    ]
    left, top, width, height, inside = np.array(shapes, np.int32).reshape(-1, 5).T
    solid = inside > 0.93 * (width - 1) * (height - 1)
    most = 0
    for base, thickness, length in ((top + height, width, height), (left, height, width)):
        rows = np.column_stack([base, thickness, length])[solid & (length > thickness)]
        for own_base, own_thickness in np.unique(rows[:, :2], axis=0)[:200].tolist():
            alike = (abs(rows[:, 0] - own_base) <= 1) & (abs(rows[:, 1] - own_thickness) <= 1)
            most = max(most, len(set((rows[alike, 2] // 3).tolist())))
    return most

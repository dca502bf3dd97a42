"""Gathering the lines of text that are in no shape into blocks."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from shapely import box

from figtrace.diagram import Box
from figtrace.documents.text_line import TextLine
from figtrace.reading.geometry import resampled, values_at
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape
from figtrace.reading.wording import clusters, continues, upright

LEADING_GAP = 0.7  # ems: the most white between two lines of one label
PARAGRAPH_GAP = 0.25  # ems more than a block's closest lines have, which starts a new one


def text_blocks(lines: Sequence[TextLine], maps: Maps) -> list[Shape]:
    groups = clusters(lines, lambda first, second: _belong_together(first, second, maps))
    return [
        Shape(box(*Box.around(line.box for line in paragraph)), "text", 1.0, paragraph)
        for group in groups
        for paragraph in _paragraphs(group)
    ]


def _belong_together(first: TextLine, second: TextLine, maps: Maps) -> bool:
    size = min(first.size, second.size)
    if first.angle != second.angle or first.box.gap(second.box) > LEADING_GAP * size:
        return False
    a, b = upright(first), upright(second)
    overlap = min(a.right, b.right) - max(a.left, b.left)
    stacked = overlap > 0.5 * min(a.width, b.width) and max(first.size, second.size) < 1.5 * size
    if not stacked and not continues(first, second):
        return False
    return not _ruled_apart(first.box, second.box, int(stacked == (first.angle % 180 == 0)), maps)


def _ruled_apart(first: Box, second: Box, axis: int, maps: Maps) -> bool:
    """Whether a line or a border runs between two boxes that follow each other along `axis`."""
    lows, highs = np.maximum(first[:2], second[:2]), np.minimum(first[2:], second[2:])
    middle = (lows[axis] + highs[axis]) / 2
    lows[axis] = highs[axis] = middle
    between, reach = resampled(np.array([lows, highs])), round(first.gap(second) / 2) + 3
    rows = [between + np.eye(2)[axis] * shift for shift in range(-reach, reach + 1)]
    ruled = [values_at(maps.lines, row) + maps.along(Layer.FRAME, row) > 0.5 for row in rows]
    return bool(np.any(ruled, axis=0).mean() > 0.7)


def _paragraphs(lines: list[TextLine]) -> list[list[TextLine]]:
    """Parts a block of four or more lines where they stand further apart."""
    if len(lines) < 4 or all(len(line.text) == 1 for line in lines):  # or a column of characters
        return [lines]
    lines = sorted(lines, key=lambda line: upright(line).centre[1])
    steps = [(upright(b).centre[1] - upright(a).centre[1]) / a.size for a, b in pairwise(lines)]
    closest = min((step for step in steps if step > 0.6), default=0.0)
    starts = [i + 1 for i, step in enumerate(steps) if step > max(closest, 1) + PARAGRAPH_GAP]
    return [lines[start:end] for start, end in pairwise([0, *starts, len(lines)])]

"""Telling which boxes and mentions of two readings of one picture are the same."""

import re
import unicodedata
from collections.abc import Sequence

from figtrace.diagram.box import Box

# A level line's box is a few pixels high, so one pixel would halve its IoU. A Connector's box is
# first widened to this share of the picture's longer side: about the size of an arrowhead.
CONNECTOR_THICKNESS = 0.02
SAME_PROPORTIONS = 0.02  # what rounding to whole pixels may change in a small picture
TIE_BREAK = 1e-6  # added for each likeness, so that among equal boxes like goes with like


def widened(box: Box, thickness: float) -> Box:
    across, down = (max(0.0, thickness - side) / 2 for side in (box.width, box.height))
    return Box(box.left - across, box.top - down, box.right + across, box.bottom + down)


def best_pairs(weights: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """Rows with columns, one to one, for the most weight in all. A weight of 0 makes no pair."""
    from scipy.optimize import linear_sum_assignment

    if not weights or not weights[0]:
        return []
    pairs = zip(*linear_sum_assignment(weights, maximize=True), strict=True)
    return [(int(row), int(column)) for row, column in pairs if weights[row][column]]


def normalised(mention: str) -> str:
    """The paper's rule and no more: case, punctuation and every other character stay."""
    return re.sub(" {2,}", " ", mention.strip())


def loosely(text: str) -> str:
    """Without case, spacing, or the difference between full-width and plain characters."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())

"""Quarter turns, for text and figures that lie on their side."""

import numpy as np

from figtrace.diagram import Box
from figtrace.documents.pixels import Picture

Size = tuple[float, float]


def turned_size(size: Size, angle: int) -> Size:
    return (size[1], size[0]) if angle % 180 else size


def turned(box: Box, angle: int, size: Size) -> Box:
    """Where a box lands when its page, of this size, is turned clockwise by `angle` degrees."""
    width, height = size
    left, top, right, bottom = box
    match angle % 360:
        case 90:
            return Box(height - bottom, left, height - top, right)
        case 180:
            return Box(width - right, height - bottom, width - left, height - top)
        case 270:
            return Box(top, width - right, bottom, width - left)
    return box


def turned_back(box: Box, angle: int, size: Size) -> Box:
    """Undoes `turned`, given the same angle and size."""
    return turned(box, -angle, turned_size(size, angle))


def turned_picture(picture: Picture, angle: int) -> Picture:
    return np.ascontiguousarray(np.rot90(picture, -angle // 90))

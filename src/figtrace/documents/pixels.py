"""The one form that pictures take."""

from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from figtrace.diagram import Box

Picture = NDArray[np.uint8]  # height x width x 3, RGB, opaque


def window(box: Box) -> tuple[slice, slice]:
    """The rows and columns that the box touches."""
    rows = slice(max(0, floor(box.top)), max(0, ceil(box.bottom)))
    return rows, slice(max(0, floor(box.left)), max(0, ceil(box.right)))


def cut_out(picture: Picture, box: Box) -> Picture:
    return picture[window(box)]


def resized(picture: Picture, scale: float) -> Picture:
    import cv2

    height, width = picture.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(np.ascontiguousarray(picture), size, interpolation=method))

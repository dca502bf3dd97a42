"""Edge masks as COCO's uncompressed run lengths: column by column, starting with a gap."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from figtrace.flowcharts.painter import Stroke

# A pixel is the edge's where a quarter of it is inked. At a half, thin slanting lines break up.
MASK_INK = 64


def encode_mask(stroke: Stroke, width: int, height: int) -> NDArray[np.int32]:
    inside = (stroke.columns * height + stroke.rows)[stroke.ink >= MASK_INK]
    (breaks,) = (inside[1:] - inside[:-1] > 1).nonzero()
    changes = np.empty(2 * len(breaks) + 4, np.int32)
    changes[0], changes[1] = 0, inside[0]
    changes[2:-2:2], changes[3:-2:2] = inside[breaks] + 1, inside[breaks + 1]
    changes[-2], changes[-1] = inside[-1] + 1, width * height
    return changes[1:] - changes[:-1]


def decode_mask(runs: Sequence[int], width: int, height: int) -> NDArray[np.bool_]:
    """An edge's `mask` as a picture of `height` rows, true on the edge."""
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(width, height).T

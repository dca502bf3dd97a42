"""Edge masks as COCO's uncompressed run lengths: column by column, starting with a gap."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from figtrace.flowcharts.painter import Strokes

# A pixel is the edge's where a quarter of it is inked. At a half, thin slanting lines break up.
MASK_INK = 64


def encode_masks(strokes: Strokes, count: int, width: int, height: int) -> list[NDArray[np.int32]]:
    """For `count` edges. Their pictures are laid end to end and encoded together, for speed."""
    inside = ((strokes.edges * width + strokes.columns) * height + strokes.rows)[
        strokes.ink >= MASK_INK
    ]
    (breaks,) = (np.diff(inside) > 1).nonzero()
    borders = np.arange(count + 1) * (width * height)
    starts, ends = (inside[:1], inside[breaks + 1]), (inside[breaks] + 1, inside[-1:] + 1)
    changes = np.sort(np.concatenate([borders, *starts, *ends]))
    runs = np.diff(changes).astype(np.int32)
    return [runs[start:stop] for start, stop in pairwise(changes.searchsorted(borders).tolist())]


def decode_mask(runs: Sequence[int], width: int, height: int) -> NDArray[np.bool_]:
    """An edge's `mask` as a picture of `height` rows, true on the edge."""
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(width, height).T

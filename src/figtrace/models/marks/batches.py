"""An endless stream of training crops from freshly generated diagrams."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor

from figtrace.flowcharts.styled.generate import styled_diagram
from figtrace.models.marks.targets import LINE, target_planes
from figtrace.reading.layers import Layer

# Seeds below this are never trained on: benchmarks and tests use them.
FIRST_TRAINING_SEED = 1_000_000
# Crops a batch, and their side: some large ones show whole modules.
BATCH_SHAPES = ((6, 256), (6, 256), (3, 384))
LEAST_SIDE = max(side for _, side in BATCH_SHAPES)
POOL = 300  # diagrams kept to crop from; a new one joins every third batch
MARGIN = 16

Example = tuple[np.ndarray, np.ndarray, np.ndarray]  # picture, lines, half-size planes


def make_example(seed: int, chinese_font: Path | None) -> Example:
    diagram = styled_diagram(seed, chinese_font)
    picture = diagram.bitmap(2 ** Random(f"scale {seed}").triangular(-0.55, 0.75, 0.1))
    height, width = picture.shape[:2]
    planes = target_planes(diagram.scene, width, height)
    padding = [
        (spare := max(MARGIN, (LEAST_SIDE - side + 1) // 2), spare + side % 2)
        for side in (height, width)
    ]
    paper = np.median(np.concatenate([picture[0], picture[-1]]), axis=0)
    padded = cv2.copyMakeBorder(
        picture, *padding[0], *padding[1], cv2.BORDER_CONSTANT, value=paper.tolist()
    )
    planes = np.pad(planes, [(0, 0), *padding])
    halves = [
        cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for plane in planes
    ]
    return padded, planes[LINE].copy(), np.dstack(halves)


def _crop(example: Example, crop: int, rng: Random) -> Example:
    picture, lines, halves = example
    corners = [[rng.randint(0, (side - crop) // 2) for side in lines.shape] for _ in range(2)]
    half = crop // 2
    top, left = max(
        corners, key=lambda c: halves[c[0] : c[0] + half, c[1] : c[1] + half, Layer.HEAD].sum()
    )
    whole = np.s_[2 * top : 2 * top + crop, 2 * left : 2 * left + crop]
    picture, lines = picture[whole], lines[whole]
    halves = halves[top : top + half, left : left + half].copy()
    # Graphviz only ever points down or right.
    for axis, flow in enumerate((Layer.FLOW_Y, Layer.FLOW_X)):
        if rng.random() < 0.3:
            picture, lines, halves = (np.flip(part, axis) for part in (picture, lines, halves))
            halves[..., flow] = 255 - halves[..., flow]
    picture = picture[..., rng.sample(range(3), 3)]
    return 255 - picture if rng.random() < 0.04 else picture, lines, halves


def batches(seed: int, chinese_font: Path | None) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Pictures in 0 to 255, and their targets in 0 to 1, channels first."""
    rng = Random(seed)
    pool: deque[Example] = deque(maxlen=POOL)
    while True:
        pool.append(make_example(rng.randrange(FIRST_TRAINING_SEED, 2**40), chinese_font))
        for _ in range(1 + 2 * len(pool) // POOL):
            areas = [lines.size**0.75 for _, lines, _ in pool]
            count, side = rng.choice(BATCH_SHAPES)
            yield as_tensors(
                [_crop(example, side, rng) for example in rng.choices(pool, areas, k=count)]
            )


def as_tensors(examples: list[Example]) -> tuple[Tensor, Tensor, Tensor]:
    pictures, lines, halves = (
        torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True)
    )
    return (
        pictures.permute(0, 3, 1, 2).float(),
        lines[:, None] / 255,
        halves.permute(0, 3, 1, 2) / 255,
    )

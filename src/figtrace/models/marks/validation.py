"""Scoring a saved network on generated diagrams that training never sees."""

from pathlib import Path

import numpy as np

from figtrace.models.marks.batches import make_example
from figtrace.reading.layers import SIDE_MULTIPLE, Layer
from figtrace.reading.maps import run_network

DIAGRAMS = 24
SCORED = [layer for layer in Layer if layer < Layer.DASHED]


def pixel_scores(weights: Path) -> dict[str, float]:
    """The F1 of each map, over pixels."""
    names = ["line", *(layer.name.lower() for layer in SCORED)]
    hits, claims = np.zeros(len(names)), np.zeros(len(names))
    for seed in range(DIAGRAMS):
        picture, lines, halves = make_example(seed, None)
        height, width = (side - side % SIDE_MULTIPLE for side in lines.shape)
        maps = run_network(picture[:height, :width], weights)
        pairs = [(maps.lines, lines), *((maps.halves[k], halves[..., k]) for k in SCORED)]
        for index, (said, truth) in enumerate(pairs):
            wanted = truth[: len(said), : said.shape[1]] > 127
            hits[index] += (wanted & (said > 0.5)).sum()
            claims[index] += wanted.sum() + (said > 0.5).sum()
    return {
        f"{name}_f1": round(float(2 * hit / total), 4)
        for name, hit, total in zip(names, hits, claims, strict=True)
        if total
    }

"""Means with percentile bootstrap intervals. Diagrams are resampled, each with all its values."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from figtrace.settings.evaluation import EvaluationSettings

PERCENTILES = (2.5, 97.5)

Values = Sequence[Sequence[float]]  # by diagram: one diagram's questions are not independent


class Estimate(NamedTuple):
    value: float | None = None
    low: float | None = None
    high: float | None = None
    items: int = 0


def estimate(categories: Sequence[Values], settings: EvaluationSettings) -> Estimate:
    """The mean over categories of each one's mean. One diagram alone gives no interval."""
    counts = np.array([[len(values) for values in each] for each in categories], float).T
    sums = np.array([[sum(values) for values in each] for each in categories], float).T
    if not counts.any():
        return Estimate()
    filled = np.ix_(counts.any(axis=1), counts.any(axis=0))
    sums, counts = sums[filled], counts[filled]
    diagrams = len(counts)
    (value,) = _macro_means(np.ones((1, diagrams)), sums, counts)
    if diagrams < 2:
        return Estimate(float(value), items=int(counts.sum()))
    random = np.random.default_rng(settings.seed)
    draws = random.multinomial(diagrams, np.full(diagrams, 1 / diagrams), settings.resamples)
    low, high = np.percentile(_macro_means(draws, sums, counts), PERCENTILES)
    return Estimate(float(value), float(low), float(high), int(counts.sum()))


def _macro_means(draws: NDArray, sums: NDArray, counts: NDArray) -> NDArray:
    """One for each row of `draws`, which says how often each diagram was drawn.

    A draw that misses a whole category would be the mean of something else, and is left out.
    """
    whole = draws[(draws @ counts).all(axis=1)]
    return np.asarray((whole @ sums / (whole @ counts)).mean(axis=1))

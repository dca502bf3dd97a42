"""Polylines, and reading maps along them."""

from math import acos, degrees

import numpy as np
from numpy.typing import NDArray

Route = NDArray[np.float64]  # points as (x, y), one a row
Plane = NDArray[np.float32]


def unit_vector(vector: Route) -> Route:
    return vector / max(float(np.hypot(vector[0], vector[1])), 1e-9)


def degrees_between(first: Route, second: Route) -> float:
    """Of two unit vectors."""
    cosine = float(first[0] * second[0] + first[1] * second[1])
    return degrees(acos(max(-1.0, min(1.0, cosine))))


def length_of(route: Route) -> float:
    return float(np.hypot(*np.diff(route, axis=0).T).sum())


def resampled(route: Route, step: float = 1.0) -> Route:
    along = np.concatenate([[0], np.hypot(*np.diff(route, axis=0).T).cumsum()])
    stops = np.linspace(0, along[-1], max(2, round(along[-1] / step) + 1))
    return np.column_stack([np.interp(stops, along, route[:, axis]) for axis in (0, 1)])


def values_at(plane: NDArray[np.generic], points: Route) -> Plane:
    """Points beyond the edge read the edge."""
    last = plane.shape[1] - 1, plane.shape[0] - 1
    columns, rows = np.minimum(np.maximum(points.astype(int), 0), last).T
    return np.asarray(plane[rows, columns], dtype=np.float32)


def heading(route: Route, reach: int = 10) -> Route:
    """The way that a route of one-pixel steps points at its end."""
    return unit_vector(route[-1] - route[max(0, len(route) - 1 - reach)])

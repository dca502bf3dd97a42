"""What the network says of the places where connectors end."""

from collections.abc import Iterator

import numpy as np
from scipy.ndimage import center_of_mass, label

from figtrace.reading.geometry import Route, heading
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps

HEAD_REACH = round(0.9 * EM)  # back from a line's end, within which its head lies


def spots(maps: Maps, layer: Layer) -> Iterator[Route]:
    """The middle of each clear head or tail."""
    plane = maps.halves[layer]
    labels, count = label(plane > 0.5)
    for row, column in center_of_mass(plane, labels, range(1, count + 1)):
        yield 2 * np.array([column, row]) + 1


def head_strength(maps: Maps, route: Route) -> float:
    """How sure the network is of an arrowhead that points out of the end of this route."""
    last = route[-min(2 * HEAD_REACH, max(2, round(0.7 * len(route)))) :]
    outward = heading(route)
    points = np.vstack([last, route[-1] + np.arange(1, 4)[:, None] * outward])
    heads = maps.along(Layer.HEAD, points) * (maps.flow(points) @ outward > 0.15)
    # Only a large head lies far from the end, and then the end is no tail.
    tail = maps.along(Layer.TAIL, points[-8:]).max()
    head = float(heads[-HEAD_REACH:].max() if tail > 0.5 else heads.max())
    # Lines that converge on a unit make a wedge, which looks a little like both.
    return head if head > tail else head**2


def end_strength(maps: Maps, route: Route) -> float:
    """How sure the network is that a connector really ends where this route does."""
    points = np.vstack([route[-6:], route[-1] + np.arange(1, 5)[:, None] * heading(route)])
    return max(head_strength(maps, route), float(maps.along(Layer.TAIL, points).max()))

"""The connector lines as a graph: stretches of line between ends and junctions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.morphology import skeletonize

from figtrace.reading.geometry import Route, resampled, unit_vector

SPUR = 5  # pixels: a shorter twig on a junction comes from thinning, not from the drawing
EYELET = 30  # pixels round a hole in an arrowhead or a letter
JUNCTION_BLUR = 3  # pixels beside a junction in which thinning bends a line
TANGENT_REACH = 12
_STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


@dataclass(eq=False)
class Stretch:
    """A stretch of line, walked one way. `back` is the same stretch walked the other."""

    start: int
    end: int
    route: Route
    back: "Stretch" = field(init=False, repr=False)

    @cached_property
    def setting_out(self) -> Route:
        skip = min(JUNCTION_BLUR, len(self.route) // 4)
        return unit_vector(
            self.route[min(skip + TANGENT_REACH, len(self.route) - 1)] - self.route[skip]
        )

    @cached_property
    def arriving(self) -> Route:
        return -self.back.setting_out


class Skeleton:
    def __init__(self, mask: NDArray[np.bool_]) -> None:
        self.leaving: dict[int, list[Stretch]] = defaultdict(list)
        self._new_nodes = count(-1, -1)
        for start, end, route in _chains(_thinned(mask)):
            self.add(start, end, route)
        self.tidy()

    @property
    def stretches(self) -> list[Stretch]:
        return [stretch for leaving in self.leaving.values() for stretch in leaving]

    @property
    def loose_ends(self) -> list[Stretch]:
        """Each stretch that runs out to an end, walked towards that end."""
        return [leaving[0].back for leaving in self.leaving.values() if len(leaving) == 1]

    def add(self, start: int, end: int, route: Route) -> Stretch:
        forth, back = Stretch(start, end, route), Stretch(end, start, route[::-1])
        forth.back, back.back = back, forth
        self.leaving[start].append(forth)
        self.leaving[end].append(back)
        return forth

    def remove(self, stretch: Stretch) -> None:
        self.leaving[stretch.start].remove(stretch)
        self.leaving[stretch.end].remove(stretch.back)

    def add_stub(self, node: int, step: Route) -> None:
        origin = self.leaving[node][0].route[0]
        self.add(node, next(self._new_nodes), resampled(np.array([origin, origin + step])))

    def node_near(self, point: Route, reach: float, besides: Stretch | None = None) -> int | None:
        """A node at the nearest point of any line within reach. It is made if there is none."""
        others = [s for s in self.stretches if besides not in (s, s.back)]
        distances = [np.hypot(*(stretch.route - point).T) for stretch in others]
        nearest = min(range(len(others)), key=lambda i: distances[i].min(), default=None)
        if nearest is None or distances[nearest].min() > reach:
            return None
        stretch, index = others[nearest], int(distances[nearest].argmin())
        if min(index, len(stretch.route) - 1 - index) < JUNCTION_BLUR:
            return stretch.start if index < len(stretch.route) / 2 else stretch.end
        node = next(self._new_nodes)
        self.remove(stretch)
        self.add(stretch.start, node, stretch.route[: index + 1])
        self.add(node, stretch.end, stretch.route[index:])
        return node

    def tidy(self) -> None:
        """Drops spurs and eyelets, then joins what is left across nodes that no longer branch."""
        for stretch in sorted(self.stretches, key=lambda stretch: len(stretch.route)):
            if stretch not in self.leaving[stretch.start]:
                continue
            spur = len(self.leaving[stretch.end]) == 1 and len(self.leaving[stretch.start]) > 2
            twins = [s for s in self.leaving[stretch.start] if s.end == stretch.end]
            if spur and len(stretch.route) <= SPUR:
                self.remove(stretch)
            elif len(twins) > 1 and max(len(twin.route) for twin in twins) < EYELET:
                self.remove(stretch)
                if stretch.start == stretch.end:  # the line ran on to the far side of the hole
                    self.add(stretch.start, next(self._new_nodes), _through(stretch.route))
        for node in list(self.leaving):
            if len(self.leaving[node]) == 2 and self.leaving[node][0].end != node:
                first, second = self.leaving[node]
                self.remove(first)
                self.remove(second)
                self.add(
                    first.end, second.end, resampled(np.vstack([first.back.route, second.route]))
                )


def _through(loop: Route) -> Route:
    return resampled(np.array([loop[0], loop[len(loop) // 2]]))


def _thinned(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    # The default method eats a diagonal line two pixels wide from its ends until nothing is left.
    return np.asarray(skeletonize(mask, method="lee"), dtype=bool)


def _chains(thin: NDArray[np.bool_]) -> Iterator[tuple[int, int, Route]]:
    pixels = thin.astype(np.uint8)
    around = cv2.boxFilter(pixels, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    _, nodes, _, centres = cv2.connectedComponentsWithStats((thin & (around != 3)).astype(np.uint8))
    rows, columns = np.nonzero(thin)
    places = zip(columns.tolist(), rows.tolist(), strict=True)
    node_at = dict(zip(places, nodes[rows, columns].tolist(), strict=True))
    walked: set[tuple[int, int]] = set()

    def neighbours(x: int, y: int) -> list[tuple[int, int]]:
        return [(x + dx, y + dy) for dx, dy in _STEPS if (x + dx, y + dy) in node_at]

    for origin, start in node_at.items():
        for step in neighbours(*origin) if start else ():
            if node_at[step] or step in walked:
                continue
            chain = [origin, step]
            while not node_at[chain[-1]]:
                walked.add(chain[-1])
                chain.append(next(p for p in neighbours(*chain[-1]) if p != chain[-2]))
            end = node_at[chain[-1]]
            yield (
                start,
                end,
                resampled(np.array([centres[start], *chain[1:-1], centres[end]]) + 0.5),
            )

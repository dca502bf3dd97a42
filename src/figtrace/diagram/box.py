"""Axis-aligned boxes."""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle with y growing downwards: points on a page, pixels in a figure's picture."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable[Sequence[float]]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @classmethod
    def of_points(cls, points: Iterable[Sequence[float]]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys)))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def intersection(self, other: "Box") -> "Box | None":
        left, right = max(self.left, other.left), min(self.right, other.right)
        top, bottom = max(self.top, other.top), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if left <= right and top <= bottom else None

    def iou(self, other: "Box") -> float:
        shared = self.intersection(other)
        if shared is None or not shared.area:
            return 0.0
        return shared.area / (self.area + other.area - shared.area)

    def share_inside(self, other: "Box") -> float:
        """The share of this box that `other` covers; a box with no area is measured by length."""
        shared = self.intersection(other)
        if shared is None:
            return 0.0
        across = shared.width / self.width if self.width else 1.0
        down = shared.height / self.height if self.height else 1.0
        return across * down

    def contains(self, other: "Box", slack: float = 0.0) -> bool:
        return (
            self.left - slack <= other.left
            and self.top - slack <= other.top
            and other.right <= self.right + slack
            and other.bottom <= self.bottom + slack
        )

    def holds(self, point: Sequence[float]) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def gap(self, other: "Box") -> float:
        """The shortest distance between the two boxes: 0 where they touch."""
        across = max(self.left - other.right, other.left - self.right, 0.0)
        down = max(self.top - other.bottom, other.top - self.bottom, 0.0)
        return hypot(across, down)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def scaled(self, factor: float) -> "Box":
        return Box(*(edge * factor for edge in self))

    def rounded(self, digits: int = 1) -> "Box":
        return Box(*(round(float(edge), digits) for edge in self))

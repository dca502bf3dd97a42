"""The outline of each named shape, for drawing units and for recognising them."""

from collections.abc import Callable
from math import cos, pi, radians, sin

from figtrace.diagram.box import Point


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> list[Point]:
    """Points on an ellipse about (x, y), between two angles in degrees, clockwise from east."""
    steps = max(2, round(abs(end - start) / 9))
    angles = [radians(start + (end - start) * step / steps) for step in range(steps + 1)]
    return [(x + rx * cos(angle), y + ry * sin(angle)) for angle in angles]


def _rounded(w: float, h: float, r: float) -> list[Point]:
    corners = [(w - r, h - r), (r, h - r), (r, r), (w - r, r)]
    return [p for i, (x, y) in enumerate(corners) for p in arc(x, y, r, r, 90 * i, 90 * i + 90)]


def _document(w: float, h: float, d: float) -> list[Point]:
    wave = [(w * (1 - i / 16), h - d / 2 - d / 2 * sin(pi * i / 8)) for i in range(17)]
    return [(0, 0), (w, 0), *wave]


def _cloud(w: float, h: float, d: float) -> list[Point]:
    turns = [(2 * pi * i / 64, 0.43 + 0.07 * abs(sin(pi * i / 8))) for i in range(64)]
    return [(w * (0.5 + r * cos(angle)), h * (0.5 + r * sin(angle))) for angle, r in turns]


def _octagon(w: float, h: float, d: float) -> list[Point]:
    top = [(0, d), (d, 0), (w - d, 0), (w, d)]
    return [*top, *((w - x, h - y) for x, y in top)]


# From a width, a height and the depth of the shape's corner, slant or cap.
OUTLINES: dict[str, Callable[[float, float, float], list[Point]]] = {
    "rectangle": lambda w, h, d: [(0, 0), (w, 0), (w, h), (0, h)],
    "rounded rectangle": _rounded,
    "stadium": lambda w, h, d: _rounded(w, h, min(w, h) / 2),
    "ellipse": lambda w, h, d: arc(w / 2, h / 2, w / 2, h / 2, 0, 351),
    "diamond": lambda w, h, d: [(w / 2, 0), (w, h / 2), (w / 2, h), (0, h / 2)],
    "parallelogram": lambda w, h, d: [(2 * d, 0), (w, 0), (w - 2 * d, h), (0, h)],
    "trapezoid": lambda w, h, d: [(1.5 * d, 0), (w - 1.5 * d, 0), (w, h), (0, h)],
    "hexagon": lambda w, h, d: [(d, 0), (w - d, 0), (w, h / 2), (w - d, h), (d, h), (0, h / 2)],
    "octagon": _octagon,
    "triangle": lambda w, h, d: [(w / 2, 0), (w, h), (0, h)],
    "house": lambda w, h, d: [(0, d), (w / 2, 0), (w, d), (w, h), (0, h)],
    "chevron": lambda w, h, d: [(0, 0), (w - d, 0), (w, h / 2), (w - d, h), (0, h), (d, h / 2)],
    "note": lambda w, h, d: [(0, 0), (w - d, 0), (w, d), (w, h), (0, h)],
    "cube": lambda w, h, d: [(0, d), (d, 0), (w, 0), (w, h - d), (w - d, h), (0, h)],
    "cylinder": lambda w, h, d: [
        *arc(w / 2, d, w / 2, d, 180, 360),
        *arc(w / 2, h - d, w / 2, d, 0, 180),
    ],
    "pipe": lambda w, h, d: [
        *arc(d, h / 2, d, h / 2, 90, 270),
        *arc(w - d, h / 2, d, h / 2, -90, 90),
    ],
    "document": _document,
    "cloud": _cloud,
}

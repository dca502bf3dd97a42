"""How a shape or a line looks: its named shape, its line style and its colour."""

from collections.abc import Iterator

import cv2
import numpy as np
from shapely import Polygon

from figtrace.diagram.outlines import OUTLINES
from figtrace.documents.pixels import cut_out
from figtrace.reading.geometry import Route, resampled, values_at
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape

# Rarer shapes must fit this much better, in pixels of mean error, to be preferred.
PLAIN_SHAPES = {
    "rectangle": 0.0,
    "ellipse": 0.05,
    "diamond": 0.05,
    "rounded rectangle": 0.03,
    "cylinder": 0.08,
}
RARE_SHAPE_HANDICAP = 0.2
DEPTHS = (0.11, 0.2, 0.32)  # of the shorter side
SLANTS = {"hexagon": 0.25, "parallelogram": 0.1, "trapezoid": 0.14}  # of the width, in wide ones
LEAST_RADIUS = 5.0  # pixels; thinning a wall rounds a square corner by less
PHOTO_TONES = 0.55  # share of a photograph's pixels outside its four commonest colours


def shape_name(shape: Shape) -> str:
    """The named outline that fits best, by the mean distance between the two."""
    width, height = shape.box.width, shape.box.height
    outline = shape.outline.simplify(0.3)
    middle, spread = _moments(np.array(outline.exterior.coords))
    area, length = outline.area, outline.length
    best, least = "rectangle", np.inf
    for name, depth, flip in _variants(width, height):
        handicap = PLAIN_SHAPES.get(name, RARE_SHAPE_HANDICAP)
        if handicap >= least:
            continue
        points = np.array(OUTLINES[name](width, height, depth)) * (1, flip)
        # Laid over each other by their moments, since one stray pixel moves a box's edge.
        own_middle, own_spread = _moments(points)
        model = Polygon((points - own_middle) * spread / own_spread + middle)
        if abs(model.area - area) / length + handicap < least:  # a bound that is cheap to know
            misfit = model.buffer(0).symmetric_difference(outline).area / length + handicap
            best, least = min((best, least), (name, misfit), key=lambda fit: fit[1])
    is_round = best in ("ellipse", "stadium") and 0.88 < width / height < 1.14
    return "circle" if is_round else best


def _variants(width: float, height: float) -> Iterator[tuple[str, float, int]]:
    """Each name with the depths of its corners, and which way up it stands."""
    usual = [share * min(width, height) for share in DEPTHS]
    for name in OUTLINES:
        depths = usual[:1] if name in ("rectangle", "ellipse", "diamond", "stadium") else usual
        if name == "rounded rectangle":
            depths = [max(depth, min(LEAST_RADIUS, usual[-1])) for depth in usual]
        if name in SLANTS:
            depths = [*usual, SLANTS[name] * width]
        for flip in (1, -1) if name in ("parallelogram", "trapezoid", "triangle") else (1,):
            yield from ((name, depth, flip) for depth in depths)


def _moments(points: Route) -> tuple[Route, Route]:
    """A polygon's centre of area, and its spread along each axis."""
    m = cv2.moments(points.astype(np.float32))
    return np.array([m["m10"], m["m01"]]) / m["m00"], (
        np.array([m["mu20"], m["mu02"]]) / m["m00"]
    ) ** 0.5


def line_style(maps: Maps, route: Route) -> str:
    return "dashed" if maps.along(Layer.DASHED, resampled(route, 2)).mean() > 0.5 else "solid"


def fill_colour(maps: Maps, shape: Shape) -> str:
    """Taken just inside the border, clear of the text and of whatever the shape holds."""
    inner = shape.outline.buffer(-min(5, shape.box.width / 4, shape.box.height / 4)).convex_hull
    ring = np.array(inner.exterior.coords if isinstance(inner, Polygon) else [shape.box.centre] * 2)
    return _hex(np.median(values_at(maps.picture, resampled(ring, 3)), axis=0))


def line_colour(maps: Maps, route: Route) -> str:
    """The colour along the route that is least like what lies beside it."""
    on = values_at(maps.picture, route)
    beside = np.median(values_at(maps.picture, route + 5), axis=0)
    contrast = np.abs(on - beside).sum(axis=1)
    return _hex(np.median(on[contrast >= np.quantile(contrast, 0.8)], axis=0))


def is_photograph(maps: Maps, shape: Shape) -> bool:
    pixels = cut_out(maps.picture, shape.box).reshape(-1, 3) // 16
    counts = np.sort(np.unique(pixels @ np.array([256, 16, 1]), return_counts=True)[1])
    return bool(counts[:-4].sum() > PHOTO_TONES * counts.sum())


def _hex(colour: np.ndarray) -> str:
    return "#" + bytes(colour.astype(np.uint8)).hex()

"""How a shape or a line looks: its named shape, its line style and its colour."""

import numpy as np
from shapely import Polygon

from figtrace.diagram.outlines import OUTLINES
from figtrace.documents.pixels import cut_out
from figtrace.reading.geometry import Route, resampled, values_at
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape

# Rarer shapes must fit this much better, in pixels of mean error, to be preferred.
PLAIN_SHAPES = {"rectangle": 0.0, "ellipse": 0.05, "diamond": 0.05, "rounded rectangle": 0.12}
RARE_SHAPE_HANDICAP = 0.45
DEPTHS = (0.12, 0.2, 0.32)  # of the shorter side
PHOTO_TONES = 0.55  # share of a photograph's pixels outside its four commonest colours


def shape_name(shape: Shape) -> str:
    width, height = shape.box.width, shape.box.height
    outline = shape.outline

    def misfit(name: str, depth: float, flip: int) -> float:
        points = np.array(OUTLINES[name](width, height, depth * min(width, height)))
        model = Polygon((points - (width / 2, height / 2)) * (1, flip) + shape.box.centre)
        error = model.buffer(0).symmetric_difference(outline).area / outline.length
        return float(error) + PLAIN_SHAPES.get(name, RARE_SHAPE_HANDICAP)

    fits = {"rectangle": misfit("rectangle", 0, 1)}
    if fits["rectangle"] > PLAIN_SHAPES["rounded rectangle"]:
        for name in list(OUTLINES)[1:]:
            flips = (1, -1) if name in ("parallelogram", "trapezoid", "triangle", "house") else (1,)
            depths = DEPTHS[:1] if name in ("ellipse", "diamond", "stadium", "triangle") else DEPTHS
            fits[name] = min(misfit(name, depth, flip) for depth in depths for flip in flips)
    name = min(fits, key=lambda name: fits[name])
    is_round = name in ("ellipse", "stadium") and 0.88 < width / height < 1.14
    return "circle" if is_round else name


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

"""Which text is in which shape, and which shapes are units and which are modules."""

from collections.abc import Sequence

import numpy as np
from shapely import Point

from figtrace.diagram import Box
from figtrace.documents.pixels import window
from figtrace.documents.text_line import TextLine
from figtrace.reading.blocks import text_blocks
from figtrace.reading.ends import spots
from figtrace.reading.geometry import resampled
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape
from figtrace.reading.wording import label_of

OPERATORS = frozenset("+×⊕⊗十")  # alone in a shape, they are its icon and not its name
CAPTION_REACH = 1.4 * EM  # between a picture and its label
ABUTTING = 2.5  # pixels
STRIP = 1.6 * EM  # an empty cell no thicker, on a labelled unit, is that unit's trim


def holds(outer: Shape, inner: Shape) -> bool:
    if outer is inner or inner.box.area >= outer.box.area or not outer.box.holds(inner.box.centre):
        return False
    return bool(
        outer.outline.convex_hull.intersection(inner.outline).area > 0.8 * inner.outline.area
    )


def settle(shapes: Sequence[Shape], lines: Sequence[TextLine], maps: Maps) -> list[Shape]:
    """The shapes with their text, and a shape of kind `text` for each block that is in none."""
    heads = [tuple(spot) for spot in spots(maps, Layer.HEAD)]
    for shape in shapes:
        inner = [other for other in shapes if other.kind != "picture" and holds(shape, other)]
        worded = [other for other in inner if any(other.box.holds(x.box.centre) for x in lines)]
        has_arrows = len(inner) > 1 and any(shape.box.grown(-EM).holds(head) for head in heads)
        if shape.kind == "unit" and (
            has_arrows or (worded and not _has_inset(shape, worded, maps))
        ):
            shape.kind = "frame"
    units = sorted((s for s in shapes if s.kind == "unit"), key=lambda shape: -shape.box.area)
    trim = {inner for outer in units for inner in shapes if holds(outer, inner)}
    units = [u for u in units if u not in trim and not _is_illusion(u, lines, maps)]
    free: list[TextLine] = []
    for line in lines:
        centre = Point(line.box.centre)
        hosts = [u for u in units if u.box.holds(line.box.centre) and u.outline.contains(centre)]
        is_pictogram = maps.mean_in(Layer.PICTURE, line.box) > 0.25 and not any(
            map(str.isalnum, line.text)
        )
        if not is_pictogram:
            (hosts[-1].lines if hosts else free).append(line)
    for unit in units:
        if label_of(unit.lines) in OPERATORS and unit.box.width < 2 * unit.box.height:
            unit.lines = []
    blocks = text_blocks(free, maps)
    pictures = [shape for shape in shapes if shape.kind == "picture" and shape not in trim]
    frames = [shape for shape in shapes if shape.kind == "frame" and shape not in trim]
    return [*frames, *_without_trim(units), *_captioned(pictures, blocks)]


def _has_inset(unit: Shape, inner: Sequence[Shape], maps: Maps) -> bool:
    """A plate behind a second line of the label, which no connector reaches, makes no module."""
    ring = resampled(np.array(inner[0].outline.buffer(4).exterior.coords), 2)
    ends = maps.along(Layer.HEAD, ring) + maps.along(Layer.TAIL, ring)
    is_small = inner[0].box.area < unit.box.area / 3
    return bool(
        len(inner) == 1
        and is_small
        and maps.along(Layer.UNIT, ring).mean() > 0.7
        and ends.max() < 0.4
    )


def _is_illusion(unit: Shape, lines: Sequence[TextLine], maps: Maps) -> bool:
    """The bowl of a letter, the room between parallel connectors, or a part of a broad arrow."""
    if any(line.box.grown(2).contains(unit.box) for line in lines):
        return True
    border = resampled(np.array(unit.outline.exterior.coords), 2)
    if maps.near_line(border).mean() > max(0.3, maps.along(Layer.RIM, border).mean()):
        return True
    is_small = unit.box.area < 3 * EM**2 and not any(unit.box.holds(x.box.centre) for x in lines)
    return is_small and bool(
        (maps.lines[window(unit.box.grown(-2))] > 0.5).sum() > unit.box.area / 8
    )


def _without_trim(units: list[Shape]) -> list[Shape]:
    """Takes caps, side bars, empty compartments and stacked copies into their unit."""
    kept = [unit for unit in units if unit.lines]
    empty = [unit for unit in units if not unit.lines]
    while pairs := [(u, host) for u in empty for host in kept if _is_trim(u, host)]:
        part, host = max(
            pairs, key=lambda pair: pair[0].outline.buffer(4).intersection(pair[1].outline).area
        )
        empty.remove(part)
        host.reshape(host.outline.union(part.outline).convex_hull)
    return kept + empty


def _is_trim(part: Shape, host: Shape) -> bool:
    if part.box.gap(host.box) > ABUTTING or not part.outline.dwithin(host.outline, ABUTTING):
        return False
    touching = part.outline.exterior.intersection(host.outline.buffer(ABUTTING + 1)).length
    is_twin = part.box.area > 0.8 * host.box.area and host.box.area > 0.8 * part.box.area
    return bool(
        touching > 0.28 * part.outline.length
        and part.outline.area / touching < 2 * STRIP
        and not is_twin
    )


def _captioned(pictures: list[Shape], blocks: list[Shape]) -> list[Shape]:
    """Each picture takes the text in it, or else the block that is centred next to it."""
    offers = [
        (cost, index, block)
        for index, picture in enumerate(pictures)
        for block in blocks
        if (cost := caption_cost(picture.box, block.box)) < CAPTION_REACH
    ]
    free, pictures = list(blocks), list(pictures)
    for _, index, block in sorted(offers, key=lambda offer: offer[:2]):
        picture = pictures[index]
        if block in free and (not picture.lines or picture.box.contains(block.box, 2)):
            free.remove(block)
            whole = picture.outline.union(block.outline).convex_hull
            pictures[index] = Shape(
                whole, "picture", picture.confidence, picture.lines + block.lines
            )
    return pictures + free


def caption_cost(picture: Box, text: Box) -> float:
    (x, y), (text_x, text_y) = picture.centre, text.centre
    if picture.holds(text.centre):
        return 0.5 * EM
    if abs(text_x - x) < max(0.3 * picture.width, 0.2 * text.width):
        return picture.gap(text) + (0 if text_y > y else 0.3 * EM)
    return picture.gap(text) + 0.5 * EM if abs(text_y - y) < 0.3 * picture.height else CAPTION_REACH

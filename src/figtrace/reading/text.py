"""A figure's lines of text: the PDF's own where it is sound and can be seen, else OCR."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figtrace.diagram import Box
from figtrace.documents.artwork import Artwork
from figtrace.documents.ocr import OcrEngine, ocr_engine
from figtrace.documents.pixels import Picture, cut_out, resized
from figtrace.documents.text_line import TextLine
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps, see
from figtrace.reading.text_crops import crop_to_read, parted_by_lines
from figtrace.reading.text_spots import SPOT_HEIGHT, text_spots
from figtrace.reading.view import View, usual_size
from figtrace.reading.wording import clusters, continues, joined
from figtrace.settings.reading import ReadingSettings

LEAST_CONTRAST = 24  # of 255; text with less is covered, or drawn in the colour behind it
ENOUGH_OWN_LINES = 3  # to take the text size from; fewer may be panel tags on a bitmap
SURVEY_PIXELS = 450_000  # for a squarish picture; enough to find most of its lines
SURVEY_LEAST_SIDE = 480
SAME_SIZE = 1.25
SURVEY_SAMPLE = 4  # lines that are read to learn which way up the figure lies


def read_text(artwork: Artwork, settings: ReadingSettings) -> list[TextLine]:
    """Lines in the pixels of the artwork's picture."""
    picture, drawing = artwork.picture, artwork.drawing
    own = _own_lines(picture, drawing.spans) if drawing else []
    detected: list[Box] = []
    gauge = own
    if len(own) < ENOUGH_OWN_LINES * (3 if artwork.is_bitmap else 1):
        detected = _survey(picture, ocr_engine(settings))
        gauge = _as_gauge(picture, detected, ocr_engine(settings))
    view = View.for_text(picture, gauge)
    maps = see(view.picture, twice=artwork.is_bitmap)
    if not own and (finer := _gauge_by_spots(view, maps, gauge)):
        gauge, view = finer, View.for_text(picture, finer)
        maps = see(view.picture, twice=artwork.is_bitmap)
    known = [view.box_in(line.box) for line in own]
    spots = [spot for spot in text_spots(maps) if not _is_covered(spot, known)]
    missed = [view.box_in(box) for box in detected]
    missed = [box for box in missed if not any(map(box.intersection, known + spots))]
    if not spots and not missed:
        return own
    recognised = _recognised(view, maps, spots, missed, ocr_engine(settings))
    return own + recognised if own else _sized_like(recognised, gauge)


def _gauge_by_spots(view: View, maps: Maps, gauge: Sequence[TextLine]) -> list[TextLine]:
    """The gauge put right, where it is far off: a detector makes tiny text seem larger."""
    heights = [spot.height for spot in text_spots(maps) if spot.width > 2 * spot.height]
    if not heights or not gauge:
        return []
    factor = float(np.median(heights)) / SPOT_HEIGHT / view.scale / usual_size(gauge)
    if 1 / SAME_SIZE < factor < SAME_SIZE:
        return []
    return [replace(line, size=line.size * factor) for line in gauge]


def _sized_like(lines: list[TextLine], gauge: Sequence[TextLine]) -> list[TextLine]:
    """Where two estimates of the text size nearly agree, the first stands, and so does its view."""
    factor = usual_size(gauge) / usual_size(lines) if lines and gauge else 1.0
    if not 1 / SAME_SIZE < factor < SAME_SIZE:
        return lines
    return [replace(line, size=line.size * factor) for line in lines]


def _own_lines(picture: Picture, spans: Sequence[TextLine]) -> list[TextLine]:
    kept: list[TextLine] = []
    for span in reversed(spans):  # of two in one place, the later is on top
        pixels = cut_out(picture, span.box).reshape(-1, 3)
        hidden = not pixels.size or np.ptp(pixels, axis=0).max() < LEAST_CONTRAST
        if not hidden and not any(span.box.iou(other.box) > 0.6 for other in kept):
            kept.append(span)
    return [joined(pieces) for pieces in clusters(kept[::-1], continues)]


def _survey(picture: Picture, engine: OcrEngine) -> list[Box]:
    """The lines that the engine finds in a copy of modest size."""
    short, long = sorted(picture.shape[:2])
    budget = SURVEY_PIXELS * max(1.0, long / short / 2)
    scale = min((budget / short / long) ** 0.5, max(1.0, SURVEY_LEAST_SIDE / long))
    return [box.scaled(1 / scale) for box in engine.detect(resized(picture, scale))]


def _as_gauge(picture: Picture, boxes: Sequence[Box], engine: OcrEngine) -> list[TextLine]:
    tall = [box for box in boxes if box.height > 1.5 * box.width]
    wide = [box for box in boxes if box.width > 1.5 * box.height]
    angle = 0
    if len(tall) > 3 * len(wide):
        sample = sorted(tall, key=lambda box: -box.height)[:SURVEY_SAMPLE]
        angles = [line.angle for line in engine.read_boxes(picture, sample)]
        angle = max((0, 90, 270), key=angles.count)
    # Only the lines' sizes matter here, so stand-in text of about their length will do.
    lines = []
    for box in boxes:
        length, thickness = (box.height, box.width) if angle else (box.width, box.height)
        size = 0.8 * (min(length, thickness) if thickness > 2 * length else thickness)
        lines.append(TextLine("x" * max(1, round(2 * length / thickness)), box, size, "ocr", angle))
    return lines


def _is_covered(spot: Box, known: Sequence[Box]) -> bool:
    return sum(spot.share_inside(box.grown(2)) for box in known) > 0.5


def _recognised(
    view: View, maps: Maps, spots: Sequence[Box], missed: Sequence[Box], engine: OcrEngine
) -> list[TextLine]:
    """Reads from the original picture, which may be much sharper than the view."""
    picture = np.rot90(view.original, -view.angle // 90)
    level = View(picture, view.scale, 0)
    lines = []
    for spot in [part for whole in spots for part in parted_by_lines(whole, maps)]:
        crop = crop_to_read(spot, level, maps)
        for line in engine.read_boxes(crop, [Box(0, 0, crop.shape[1], crop.shape[0])]):
            thickness = spot.width if line.angle else min(spot.height, 2.5 * spot.width)
            size = thickness / SPOT_HEIGHT
            extent = spot.grown(0.08 * size)
            lines.append(replace(line, box=view.box_out(extent), size=size / view.scale))
    for box in missed:
        if max(maps.mean_in(Layer.PICTURE, box), maps.mean_in(Layer.HEAD, box) * 4) < 0.5:
            found = engine.read_boxes(picture, [level.box_out(box)])
            hinted = maps.mean_in(Layer.TEXT, box) > 0.1
            lines += [
                replace(line, box=view.box_out(box))
                for line in found
                if len(line.text) > 1 or hinted
            ]
    # A character much larger than the rest may be seen, and read, in two halves.
    whole = [
        same[0]
        for same in clusters(lines, lambda a, b: a.text == b.text and a.box.iou(b.box) > 0.1)
    ]
    return [replace(line, angle=(line.angle + view.angle) % 360) for line in whole]

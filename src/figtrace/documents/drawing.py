"""The text, paths and bitmaps of one figure of a PDF, in the pixels of its picture."""

from collections.abc import Iterator, Sequence
from ctypes import c_float, c_int
from dataclasses import dataclass

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray
from shapely import Polygon, contains_xy

from figtrace.diagram import Box
from figtrace.documents.garbled import UNREADABLE, mend_or_mark
from figtrace.documents.pdf import Matrix, PageFrame
from figtrace.documents.pdf_objects import PlacedObject, placed_objects
from figtrace.documents.pdf_spans import SOFT_HYPHEN, read_spans
from figtrace.documents.text_line import TextLine
from figtrace.documents.turns import turned, turned_size
from figtrace.settings.limits import Limits

# Beyond this, paths are a plot or an illustration, and their pixels are read instead.
MOST_SEGMENTS = 20_000
_STEPS = np.linspace(0, 1, 9)[1:, None]
_BEZIER = np.hstack([n * _STEPS**k * (1 - _STEPS) ** (3 - k) for k, n in enumerate((1, 3, 3, 1))])


@dataclass(frozen=True)
class Path:
    points: NDArray[np.float64]  # one unbroken run, with its curves flattened
    stroked: bool
    filled: bool


@dataclass(frozen=True)
class Drawing:
    spans: tuple[TextLine, ...]  # the sound text; each is all or part of a line
    paths: tuple[Path, ...]
    bitmaps: tuple[Box, ...]


def read_drawing(page: pdfium.PdfPage, box: Box, scale: float, limits: Limits | None) -> Drawing:
    objects = placed_objects(page, limits)
    to_pixels = Matrix(scale, 0, 0, scale, -box.left * scale, -box.top * scale)
    inside = [placed for placed in objects if placed.bounds.share_inside(box) > 0.5]
    paths = [placed for placed in inside if placed.kind == "path"]
    if sum(raw.FPDFPath_CountSegments(placed.handle) for placed in paths) > MOST_SEGMENTS:
        paths = []
    drawn = {placed.address: list(_paths(placed, to_pixels)) for placed in paths}
    covered = _covered_text(inside, drawn, to_pixels)
    shown = [placed for placed in objects if placed.address not in covered]
    return Drawing(
        spans=tuple(_sound_spans(page, shown, box, to_pixels)),
        paths=tuple(path for runs in drawn.values() for path in runs),
        bitmaps=tuple(to_pixels.box(*p.bounds) for p in inside if p.kind == "image"),
    )


def _covered_text(
    objects: Sequence[PlacedObject], drawn: dict[int, list[Path]], to_pixels: Matrix
) -> set[int]:
    """The addresses of the texts that an opaque shape is painted over, as in a stack of copies."""
    covers: list[tuple[Box, Polygon]] = []
    covered = set()
    for placed in reversed(objects):
        runs = drawn.get(placed.address, [])
        if placed.kind == "text":
            centre = placed.bounds.centre
            at = to_pixels.point(*centre)
            if any(box.holds(centre) and contains_xy(shape, *at) for box, shape in covers):
                covered.add(placed.address)
        is_plate = len(runs) == 1 and runs[0].filled and len(runs[0].points) > 3
        if is_plate and not raw.FPDFPageObj_HasTransparency(placed.handle):
            covers.append((placed.bounds, Polygon(runs[0].points)))
    return covered


def _sound_spans(
    page: pdfium.PdfPage, objects: Sequence[PlacedObject], box: Box, to_pixels: Matrix
) -> Iterator[TextLine]:
    frame = PageFrame(page)
    spans = read_spans(page, objects)
    mend_or_mark(spans)
    for span in spans:
        text = span.text.replace(SOFT_HYPHEN, "-")
        if span.garbled or span.invisible or UNREADABLE.search(text) or text.isspace():
            continue
        shown = turned(span.box, -span.angle, turned_size((frame.width, frame.height), span.angle))
        if box.holds(shown.centre):
            size = span.size * to_pixels.scale
            yield TextLine(text, to_pixels.box(*shown), size, "pdf", span.angle)


def _paths(placed: PlacedObject, to_pixels: Matrix) -> Iterator[Path]:
    fill, stroke = c_int(), c_int()
    raw.FPDFPath_GetDrawMode(placed.handle, fill, stroke)
    a, b, c, d, e, f = placed.matrix.then(to_pixels)
    for run in _runs(placed):
        if len(run) > 1 and (fill.value or stroke.value):
            yield Path(np.array(run) @ [[a, b], [c, d]] + (e, f), bool(stroke), bool(fill))


def _runs(placed: PlacedObject) -> list[list[Sequence[float]]]:
    runs: list[list[Sequence[float]]] = [[]]
    controls = []
    x, y = c_float(), c_float()
    for index in range(raw.FPDFPath_CountSegments(placed.handle)):
        segment = raw.FPDFPath_GetPathSegment(placed.handle, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not runs[-1]:
            runs.append([(x.value, y.value)])
        elif kind == raw.FPDF_SEGMENT_LINETO:
            runs[-1].append((x.value, y.value))
        else:
            controls.append((x.value, y.value))
            if len(controls) == 3:
                runs[-1].extend(_BEZIER @ np.array([runs[-1][-1], *controls]))
                controls.clear()
        if raw.FPDFPathSegment_GetClose(segment):
            runs[-1].append(runs[-1][0])
    return runs

"""What one pass over a page keeps: its text, and where its graphics lie."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from figtrace.diagram import Box
from figtrace.documents.garbled import mend_or_mark
from figtrace.documents.pdf import load_page, render
from figtrace.documents.pdf_objects import PlacedObject, placed_objects
from figtrace.documents.pdf_spans import Span, read_spans
from figtrace.documents.pixels import Picture
from figtrace.documents.turns import Size
from figtrace.papers.figures.lines import Line, join_lines
from figtrace.settings.limits import Limits

SCAN_COVER = 0.8  # share of a page under bitmaps, from which it is a scan
KEPT_OBJECTS = 50_000  # on the pages that stay loaded, to spare parsing them twice
STAMP_LENGTH = 300  # characters: a scan's visible text is at most a library's stamp


@dataclass(frozen=True)
class Bitmap:
    box: Box
    dpi: float


@dataclass(eq=False)
class Page:
    """Boxes other than the lines' are on the page as displayed."""

    number: int
    size: Size
    paths: NDArray[np.float64]  # a row of left, top, right, bottom for each
    bitmaps: list[Bitmap]
    forms: dict[int, Box]  # round the graphics of each embedded drawing
    document: pdfium.PdfDocument
    loaded: pdfium.PdfPage | None = None  # kept from the first pass, where it may have a figure
    lines: list[Line] = field(default_factory=list)

    @contextmanager
    def opened(self) -> Iterator[pdfium.PdfPage]:
        page, self.loaded = self.loaded or load_page(self.document, self.number - 1), None
        try:
            yield page
        finally:
            page.close()

    def render(self, scale: float) -> Picture:
        with self.opened() as page:
            return render(page, Box(0, 0, *self.size), scale)

    @cached_property
    def scanned(self) -> bool:
        return self.cover(Box(0, 0, *self.size)) > SCAN_COVER

    @property
    def has_text_layer(self) -> bool:
        """Whether its text was put there by OCR, which draws it without ink and so with no font."""
        return self.scanned and sum(not line.family for line in self.lines) > len(self.lines) / 2

    def cover(self, box: Box) -> float:
        """The share of a box under bitmaps, counting their overlaps once."""
        cells = 32
        covered = np.zeros((cells, cells), dtype=bool)
        xs = box.left + (np.arange(cells) + 0.5) * box.width / cells
        ys = box.top + (np.arange(cells) + 0.5) * box.height / cells
        for bitmap in self.bitmaps:
            left, right = xs.searchsorted((bitmap.box.left, bitmap.box.right))
            top, bottom = ys.searchsorted((bitmap.box.top, bitmap.box.bottom))
            covered[top:bottom, left:right] = True
        return float(covered.mean())

    def paths_around(self, box: Box) -> NDArray[np.float64]:
        outside = (self.paths[:, :2] <= box[:2]) & (self.paths[:, 2:] >= box[2:])
        return self.paths[outside.all(axis=1)]

    def paths_within(self, box: Box) -> NDArray[np.float64]:
        inside = (self.paths[:, :2] >= box[:2]) & (self.paths[:, 2:] <= box[2:])
        return self.paths[inside.all(axis=1)]


def read_pages(document: pdfium.PdfDocument, limits: Limits) -> list[Page]:
    pages, texts, kept = [], [], 0
    for index in range(len(document)):
        opened = load_page(document, index)
        objects = placed_objects(opened, limits)
        page = _page(document, index + 1, opened.get_size(), objects)
        pages.append(page)
        texts.append(_without_hidden(read_spans(opened, objects), page))
        if (page.bitmaps or len(page.paths)) and (kept := kept + len(objects)) < KEPT_OBJECTS:
            page.loaded = opened
        else:
            opened.close()
    mend_or_mark(span for spans in texts for span in spans)  # a font is judged on the whole paper
    for page, spans in zip(pages, texts, strict=True):
        page.lines = join_lines(spans)
    return pages


def _page(
    document: pdfium.PdfDocument, number: int, size: Size, objects: Sequence[PlacedObject]
) -> Page:
    paths, bitmaps = [], []
    members: dict[int, list[Box]] = {}
    for placed in objects:
        if placed.kind == "text":
            continue
        if placed.kind == "image":
            width, height = placed.pixel_size
            dpi = 72 * (width * height) ** 0.5 / max(placed.matrix.scale, 1e-3)
            bitmaps.append(Bitmap(placed.bounds, dpi))
        else:
            paths.append(placed.bounds)
        if placed.form:
            members.setdefault(placed.form, []).append(placed.bounds)
    forms = {form: Box.around(boxes) for form, boxes in members.items()}
    return Page(
        number, size, np.array(paths, dtype=np.float64).reshape(-1, 4), bitmaps, forms, document
    )


def _without_hidden(spans: list[Span], page: Page) -> list[Span]:
    """Invisible text counts only as the text layer of a scan."""
    visible = [span for span in spans if not span.invisible]
    if len(visible) == len(spans) or sum(len(span.text) for span in visible) > STAMP_LENGTH:
        return visible
    return spans if page.bitmaps else visible

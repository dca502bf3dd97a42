"""Opening a PDF, the frame of a page as it is displayed, and rendering part of one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from figtrace.diagram import Box, Point
from figtrace.documents.errors import BadInput, file_ends, over_limit
from figtrace.documents.pixels import Picture
from figtrace.settings.limits import Limits


class Matrix(NamedTuple):
    """A PDF transformation: (x, y) goes to (a x + c y + e, b x + d y + f)."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def then(self, outer: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        oa, ob, oc, od, oe, of = outer
        return Matrix(
            a * oa + b * oc,
            a * ob + b * od,
            c * oa + d * oc,
            c * ob + d * od,
            e * oa + f * oc + oe,
            e * ob + f * od + of,
        )

    def point(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        """The box round the image of the rectangle with these opposite corners."""
        a, b, c, d, e, f = self
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        across, down = abs(x1 - x0) / 2, abs(y1 - y0) / 2
        x, y = a * x + c * y + e, b * x + d * y + f
        across, down = abs(a) * across + abs(c) * down, abs(b) * across + abs(d) * down
        return Box(x - across, y - down, x + across, y + down)

    @property
    def scale(self) -> float:
        """The factor by which lengths grow, on average."""
        return float(abs(self.a * self.d - self.b * self.c) ** 0.5)


class PageFrame:
    """Maps PDF user space to points from the top left of the page as displayed."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        left, bottom, right, top = page.get_bbox()  # the CropBox, within the MediaBox
        self.width, self.height = page.get_size()
        self.bounds = Box(0.0, 0.0, self.width, self.height)
        self.matrix = {
            0: Matrix(1, 0, 0, -1, -left, top),
            90: Matrix(0, 1, 1, 0, -bottom, -left),
            180: Matrix(-1, 0, 0, 1, right, -bottom),
            270: Matrix(0, -1, -1, 0, top, right),
        }[page.get_rotation()]

    def point(self, x: float, y: float) -> Point:
        return self.matrix.point(x, y)

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        return self.matrix.box(left, bottom, right, top)


def is_pdf(path: Path, limits: Limits) -> bool:
    return b"%PDF-" in file_ends(path, limits)[0]


@contextmanager
def open_pdf(path: Path, limits: Limits) -> Iterator[pdfium.PdfDocument]:
    head, tail = file_ends(Path(path), limits)
    if b"%PDF-" not in head:
        web_page = b"<html" in head.lower() or b"<!doctype" in head.lower()
        hint = ": it is a web page, perhaps from a failed download" if web_page else ""
        raise BadInput("not_pdf", f"the file is not a PDF{hint}")
    try:
        document = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        raise _why_unopened(error, tail) from error
    try:
        if len(document) > limits.max_pages:
            raise over_limit(f"the PDF has {len(document):,} pages", "max_pages", limits.max_pages)
        # PDFium salvages what it can of a cut file, which would lose figures without a word.
        if b"%%EOF" not in tail and not raw.FPDF_DocumentHasValidCrossReferenceTable(document):
            raise _cut_short()
        yield document
    except pdfium.PdfiumError as error:
        raise BadInput("damaged", f"the PDF is damaged: {error}") from error
    finally:
        document.close()


def _why_unopened(error: pdfium.PdfiumError, tail: bytes) -> BadInput:
    if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
        return BadInput("encrypted", "the PDF is encrypted: save a copy without its password")
    if b"%%EOF" not in tail:
        return _cut_short()
    return BadInput("damaged", "the PDF is damaged, or has no pages")


def _cut_short() -> BadInput:
    return BadInput("truncated", "the PDF is cut short: download it again")


def load_page(document: pdfium.PdfDocument, index: int) -> pdfium.PdfPage:
    """A CropBox that leaves nothing of the page is passed over."""
    page = document[index]
    if min(page.get_size()) <= 0:
        page.set_cropbox(*page.get_mediabox())
    return page


def render(page: pdfium.PdfPage, box: Box, scale: float) -> Picture:
    """What the page shows inside `box`, at `scale` pixels a point."""
    width, height = max(1, round(box.width * scale)), max(1, round(box.height * scale))
    return render_to_size(page, box, width, height)


def render_to_size(page: pdfium.PdfPage, box: Box, width: int, height: int) -> Picture:
    """What the page shows inside `box`, without readers' annotations and link borders."""
    bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    across, down = width / max(box.width, 1e-3), height / max(box.height, 1e-3)
    matrix = raw.FS_MATRIX(across, 0, 0, down, -box.left * across, -box.top * down)
    window = raw.FS_RECTF(0, 0, width, height)
    raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, window, raw.FPDF_REVERSE_BYTE_ORDER)
    picture = np.array(bitmap.to_numpy(), dtype=np.uint8)
    bitmap.close()
    return picture

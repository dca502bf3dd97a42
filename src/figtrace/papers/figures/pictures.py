"""A figure's picture: how large it is, and its pixels."""

from pathlib import Path
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from figtrace.diagram import Box
from figtrace.documents.images import load_image
from figtrace.documents.pdf import load_page, open_pdf, render_to_size
from figtrace.documents.pixels import Picture
from figtrace.documents.turns import turned
from figtrace.papers.figures.records import ExtractedFigure
from figtrace.settings.limits import Limits

if TYPE_CHECKING:
    from figtrace.documents.artwork import Artwork


def figure_picture(path: Path, figure: ExtractedFigure, limits: Limits) -> Picture:
    """Exactly `width` by `height` pixels, covering `box`, and upright."""
    if figure.number is None:
        return load_image(path, limits)
    with open_pdf(path, limits) as document:
        return render_to_size(*_upright(document, figure), figure.width, figure.height)


def figure_artwork(path: Path, figure: ExtractedFigure, limits: Limits) -> "Artwork":
    """The same picture, with the drawing behind it where there is one."""
    from figtrace.documents.artwork import Artwork, capture

    if figure.number is None:
        return Artwork(load_image(path, limits))
    with open_pdf(path, limits) as document:
        page, box = _upright(document, figure)
        return capture(page, box, render_to_size(page, box, figure.width, figure.height), limits)


def _upright(document: pdfium.PdfDocument, figure: ExtractedFigure) -> tuple[pdfium.PdfPage, Box]:
    """The figure's page and box, turned in memory until the figure is upright."""
    page = load_page(document, figure.page - 1)
    box = turned(figure.box, figure.turn, page.get_size())
    page.set_rotation((page.get_rotation() + figure.turn) % 360)
    return page, box

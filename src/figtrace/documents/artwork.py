"""All that a figure shows: its picture, and for a figure of a PDF, how that is drawn."""

from dataclasses import dataclass

import pypdfium2 as pdfium

from figtrace.diagram import Box
from figtrace.documents.drawing import Drawing, read_drawing
from figtrace.documents.pixels import Picture
from figtrace.settings.limits import Limits


@dataclass(frozen=True, eq=False)
class Artwork:
    picture: Picture
    drawing: Drawing | None = None

    @property
    def is_bitmap(self) -> bool:
        """Wholly or for the most part."""
        height, width = self.picture.shape[:2]
        return not self.drawing or sum(b.area for b in self.drawing.bitmaps) > height * width / 2


def capture(
    page: pdfium.PdfPage, box: Box, picture: Picture, limits: Limits | None = None
) -> Artwork:
    """The artwork inside `box`, in the pixels of `picture`, which covers it."""
    return Artwork(picture, read_drawing(page, box, picture.shape[1] / box.width, limits))

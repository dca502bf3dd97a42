"""What extraction hands on."""

from typing import Literal

from figtrace.diagram import Box, Record, Snippet, TextOrigin
from figtrace.papers.figures.appearance import Appearance
from figtrace.papers.figures.labels import Series


class PageText(Record):
    """What the offsets of a page's snippets point into. U+FFFD marks text that was left out."""

    page: int
    text: str
    origin: TextOrigin  # `ocr` where any of it is
    by_ocr: tuple[tuple[int, int], ...] = ()  # start and end of each paragraph read by OCR


class ExtractedFigure(Record):
    page: int
    series: Series = "figure"  # Figure 1 and Scheme 1 may share a page
    number: str | None = None  # None for an image input
    caption: str = ""
    caption_parts: tuple[Snippet, ...] = ()
    citations: tuple[Snippet, ...] = ()
    box: Box  # points on the page as displayed; pixels for an image input
    turn: int = 0  # degrees by which the picture is turned clockwise, to stand upright
    width: int
    height: int
    vector: bool
    dpi: int | None = None  # a raster figure's own resolution on its page
    appearance: Appearance


class Extraction(Record):
    format: Literal[1] = 1
    pages: int
    page_texts: tuple[PageText, ...] = ()
    paragraphs: tuple[Snippet, ...] = ()  # the body in reading order, without the references
    figures: tuple[ExtractedFigure, ...] = ()
    reason: str | None = None  # why there are no figures

"""From a file to its figures."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2 as pdfium

from figtrace.diagram import Box, Snippet
from figtrace.documents.images import IMAGE_SUFFIXES, load_image
from figtrace.documents.pdf import is_pdf, open_pdf
from figtrace.documents.turns import turned_size
from figtrace.papers.figures.appearance import measure
from figtrace.papers.figures.blocks import Block
from figtrace.papers.figures.labels import cited
from figtrace.papers.figures.locating import Located, Locator
from figtrace.papers.figures.pages import Page, read_pages
from figtrace.papers.figures.paper_text import PaperText, without_garbled
from figtrace.papers.figures.records import ExtractedFigure, Extraction
from figtrace.papers.figures.roles import read_blocks
from figtrace.papers.figures.scans import Transcriber
from figtrace.papers.figures.style import find_style
from figtrace.settings.figures import FigureSettings
from figtrace.settings.limits import Limits
from figtrace.settings.reading import ReadingSettings

BITMAP_COVER = 0.5  # share of a figure under bitmaps, from which it is a raster figure
DRAWN_OVER = 8  # paths: with these and some text on top, bitmaps are only shadows or icons


def extract_figures(
    path: Path, limits: Limits, settings: FigureSettings, reading: ReadingSettings
) -> Extraction:
    """Raises `BadInput` for a file that cannot be read."""
    path = Path(path)
    if path.suffix.lower() in IMAGE_SUFFIXES and not is_pdf(path, limits):
        return _from_image(path, limits)
    with open_pdf(path, limits) as document, _collector_paused():
        return _from_pdf(document, limits, settings, reading)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Spans and boxes are made by the hundred thousand and hold no cycles to look for."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _from_image(path: Path, limits: Limits) -> Extraction:
    picture = load_image(path, limits)
    height, width = picture.shape[:2]
    box = Box(0, 0, width, height)
    figure = ExtractedFigure(
        page=1, box=box, width=width, height=height, vector=False, appearance=measure(picture, [])
    )
    return Extraction(pages=1, figures=(figure,))


def _from_pdf(
    document: pdfium.PdfDocument, limits: Limits, settings: FigureSettings, reading: ReadingSettings
) -> Extraction:
    pages = read_pages(document, limits)
    transcriber = Transcriber(reading)
    unread = transcriber.find_lines(pages)
    style = find_style(pages)
    for page in pages:
        if page in unread:
            transcriber.read_captions(page, style)
        elif page.has_text_layer:
            transcriber.mend_captions(page, style)
    blocks = {page.number: read_blocks(page, style) for page in pages}
    locator = Locator(pages, blocks, style)
    found = sorted(locator.figures(), key=lambda figure: (figure.page.number, _rank(figure)))
    _settle_roles(blocks, found)
    for figure in found:
        if figure.page in unread:
            transcriber.read_body_near(figure, blocks[figure.page.number], settings.ocr_body_lines)
    text = PaperText(blocks, [block for figure in found for block in figure.caption.blocks])
    keys = {figure.caption.label.key for figure in found}
    mentions = [(paragraph, cited(paragraph.text, keys)) for paragraph in text.paragraphs]
    figures = [
        _record(
            figure, text, [p for p, own in mentions if figure.caption.label.key in own], settings
        )
        for figure in found
    ]
    return Extraction(
        pages=len(pages),
        page_texts=text.pages(),
        paragraphs=tuple(text.paragraphs),
        figures=tuple(figures),
        reason=None if figures else _why_none(pages, any(locator.captions.values())),
    )


def _rank(figure: Located) -> tuple[int, str, str]:
    label = figure.caption.label
    return len(label.number), label.number, label.series


def _settle_roles(blocks: dict[int, list[Block]], found: list[Located]) -> None:
    """Text inside a figure is no paragraph, and a caption with no figure is one."""
    captions = {block for figure in found for block in figure.caption.blocks}
    for own in blocks.values():
        for block in own:
            if block.role == "caption" and block not in captions:
                block.role = "body"
    for figure in found:
        for block in figure.labels:
            block.role = "loose"


def _record(
    figure: Located, text: PaperText, citations: list[Snippet], settings: FigureSettings
) -> ExtractedFigure:
    bitmap_dpi = _bitmap_dpi(figure)
    dpi: float = settings.vector_dpi
    if bitmap_dpi is not None:
        dpi = min(max(bitmap_dpi, settings.min_bitmap_dpi), settings.max_bitmap_dpi)
    width, height = turned_size((figure.box.width, figure.box.height), figure.angle)
    scale = min(dpi / 72, settings.max_side / max(width, height))
    caption = figure.caption
    return ExtractedFigure(
        page=figure.page.number,
        series=caption.label.series,
        number=caption.label.number,
        caption=without_garbled(caption.text),
        caption_parts=tuple(part for block in caption.blocks for part in text.captions[block]),
        citations=tuple(citations),
        box=figure.box,
        turn=figure.angle,
        width=max(1, round(width * scale)),
        height=max(1, round(height * scale)),
        vector=bitmap_dpi is None,
        dpi=bitmap_dpi,
        appearance=figure.appearance,
    )


def _bitmap_dpi(figure: Located) -> int | None:
    """The resolution of most of a raster figure; None for vector art."""
    page, box = figure.page, figure.box
    drawn_over = len(figure.labels) > 2 and len(page.paths_within(box.grown(2))) >= DRAWN_OVER
    if drawn_over or page.cover(box) < BITMAP_COVER:
        return None
    areas = Counter[int]()
    for bitmap in page.bitmaps:
        areas[round(bitmap.dpi)] += round(bitmap.box.area * bitmap.box.share_inside(box))
    return areas.most_common(1)[0][0]


def _why_none(pages: list[Page], has_captions: bool) -> str:
    if has_captions:
        return "it has lines that start like captions, but no graphic beside any of them"
    if any(page.scanned for page in pages):
        return "it is a scan, and no figure caption could be read in it"
    if not any(page.lines for page in pages):
        return "it has no text, and so no captions"
    return "it has no caption such as 'Figure 1' or '图 1'"

"""OCR for scans and garbled fonts, of those lines alone that a figure needs."""

from collections.abc import Sequence
from dataclasses import replace

from figtrace.diagram import Box
from figtrace.documents.pdf import render
from figtrace.documents.turns import turned, turned_back, turned_picture
from figtrace.papers.figures.blocks import Block
from figtrace.papers.figures.captions import gather_captions
from figtrace.papers.figures.labels import caption_label
from figtrace.papers.figures.lines import UNREAD, Line
from figtrace.papers.figures.locating import Located
from figtrace.papers.figures.pages import STAMP_LENGTH, Page
from figtrace.papers.figures.roles import read_blocks
from figtrace.papers.figures.sheet import SCAN_CONTRAST, Sheet, components, edge_mask, page_scale
from figtrace.papers.figures.style import LONG_LINE, Style
from figtrace.settings.reading import ReadingSettings

GARBLED_SHARE = 0.04  # of a paper's characters: less is only symbols and figures' labels
LINE_PIXELS = 40  # the height at which a line is rendered for recognition
SURE = 0.6  # the confidence below which a reading is thrown away
CAPTION_REACH = 7  # ems from a graphic within which a block may be its caption
OUTLINED_PATHS = 200  # on a page with no text, these may be its letters
DETECTION_SIDE = 1600  # pixels along a page: enough to find lines of 7-point type
GRAPHIC_SIDE = 22.0  # points: ink this tall and this wide is no word


class Transcriber:
    def __init__(self, settings: ReadingSettings) -> None:
        self.settings = settings
        self.tried: set[Line] = set()

    def find_lines(self, pages: Sequence[Page]) -> list[Page]:
        """Gives lines, still unread, to the pages that have no text. Returns all that need OCR."""
        lengths = [sum(len(line.text) for line in page.lines) for page in pages]
        unread = sum(line.text.count(UNREAD) for page in pages for line in page.lines)
        garbled = unread > GARBLED_SHARE * sum(lengths)
        textless = max(lengths) < STAMP_LENGTH  # all its text may be drawn as outlines
        mostly_scanned = sum(page.scanned for page in pages) >= len(pages) / 2
        needy = []
        for page, length in zip(pages, lengths, strict=True):
            # Among pages with text, one bitmap that fills its page is only a large figure.
            scanned = page.scanned and (mostly_scanned or not length)
            pictured = scanned or (textless and (len(page.paths) > OUTLINED_PATHS or not length))
            captioned = any(caption_label(line.text) for line in page.lines[:50])
            if length < STAMP_LENGTH and pictured and not captioned and self._detect(page):
                needy.append(page)
            elif garbled and (page.bitmaps or len(page.paths)):
                needy += [page] if any(line.garbled for line in page.lines) else []
        return needy

    def read_captions(self, page: Page, style: Style) -> None:
        blocks = read_blocks(page, style)
        sheet = self._sheet(page, blocks, style)
        graphics = [mark.box for mark in sheet.marks if mark.solid and not mark.block]
        openings = []
        for block in blocks:
            line = block.lines[0]
            box = sheet.box_of(line.box, line.angle)
            near = any(box.gap(graphic) < CAPTION_REACH * style.size for graphic in graphics)
            if near and line.box.width > 2 * line.size and line.size > 0.55 * style.size:
                openings += [line] if UNREAD in line.text[:12] else []
        self._read(page, openings)
        for _ in range(2):  # a caption's second language shows only once it has been read
            captions = gather_captions(page, read_blocks(page, style), style)
            parts = [block for caption in captions for block in caption.blocks]
            under = [b for b in blocks for c in captions if 0 <= b.box.top - c.box.bottom < b.size]
            lines = [line for block in parts for line in block.lines]
            self._read(page, lines + [block.lines[0] for block in under])

    def mend_captions(self, page: Page, style: Style) -> None:
        """Rereads the line under each uncaptioned graphic: a text layer often botches a label."""
        blocks = read_blocks(page, style)
        sheet = self._sheet(page, blocks, style)
        titles = [block.box for block in blocks if block.role in ("caption", "table")]
        reach = CAPTION_REACH * style.size
        for graphic in sheet.graphics:
            under = Box(
                graphic.left, graphic.bottom - style.size, graphic.right, graphic.bottom + reach
            )
            if min(graphic.width, graphic.height) < 2 * GRAPHIC_SIDE or any(
                map(under.intersection, titles)
            ):
                continue
            prose = [
                b.lines[0]
                for b in blocks
                if under.intersection(b.box) and len(b.lines[0].text) > 20
            ]
            if line := min(prose, key=lambda line: line.box.top, default=None):
                left = min(line.box.left, *(b.box.left for b in blocks if line in b.lines))
                whole = replace(line, box=line.box._replace(left=left))
                [(text, confidence)] = self._recognise(page, [whole])
                if confidence >= SURE and caption_label(text):
                    line.text, line.box, line.origin = text.strip(), whole.box, "ocr"

    def read_body_near(self, figure: Located, blocks: list[Block], budget: int) -> None:
        """Whole paragraphs, nearest first: those are the ones that cite a figure."""
        size = figure.page.size
        lines: list[Line] = []
        for block in sorted(
            blocks, key=lambda b: turned_back(b.box, b.angle, size).gap(figure.box)
        ):
            unread = [line for line in block.lines if line.garbled and line not in self.tried]
            if block.role == "body" and len(lines) + len(unread) <= budget:
                lines += unread
        self._read(figure.page, lines)

    def _sheet(self, page: Page, blocks: list[Block], style: Style) -> Sheet:
        return Sheet(page, blocks, style, page.render(page_scale(page)), 0)

    def _detect(self, page: Page) -> bool:
        """Text is looked for only on a page with a graphic."""
        from figtrace.documents.ocr import ocr_engine

        scale = page_scale(page)
        ink = edge_mask(page.render(scale), SCAN_CONTRAST)
        if not any(min(b.width, b.height) > GRAPHIC_SIDE for b in components(ink, scale, [])):
            return False
        scale = DETECTION_SIDE / max(page.size)
        picture = page.render(scale)
        boxes = [box.scaled(1 / scale) for box in ocr_engine(self.settings).detect(picture)]
        page.lines = []
        upward = self._reading_angle(page, [box for box in boxes if box.height > 4 * box.width])
        for box in boxes:
            angle = upward if box.height > 2 * box.width else 0
            box = turned(box, angle, page.size)
            box = box.grown(-0.1 * box.height)  # the detector leaves a margin
            text = UNREAD * max(1, round(2 * box.width / box.height))
            page.lines.append(Line(text, box, box.height, angle, 0, origin="ocr", garbled=True))
        _order_by_column(page)
        return True

    def _reading_angle(self, page: Page, tall: list[Box]) -> int:
        """Whether upright lines read upwards, as is usual, or downwards."""
        longest = max(tall, key=lambda box: box.height, default=None)
        if longest is None or longest.height < LONG_LINE * longest.width / 2:
            return 90
        trials = [
            Line("", turned(longest, angle, page.size), longest.width, angle, 0)
            for angle in (90, 270)
        ]
        up, down = self._recognise(page, trials)
        return 90 if up[1] >= down[1] else 270

    def _read(self, page: Page, lines: list[Line]) -> None:
        lines = [line for line in dict.fromkeys(lines) if line.garbled and line not in self.tried]
        self.tried.update(lines)
        for line, (text, confidence) in zip(lines, self._recognise(page, lines), strict=True):
            if confidence >= SURE and text.strip():
                line.text, line.origin, line.garbled = text.strip(), "ocr", False

    def _recognise(self, page: Page, lines: list[Line]) -> list[tuple[str, float]]:
        if not lines:
            return []
        from figtrace.documents.ocr import ocr_engine

        crops = []
        with page.opened() as opened:
            for line in lines:
                box = turned_back(line.box.grown(0.15 * line.size), line.angle, page.size)
                crop = render(opened, box, LINE_PIXELS / line.size)
                crops.append(turned_picture(crop, line.angle))
        return ocr_engine(self.settings).recognise(crops)


def _order_by_column(page: Page) -> None:
    middle = page.size[0] / 2
    ordered = sorted(page.lines, key=lambda line: (line.box.left > 0.95 * middle, line.box.top))
    for order, line in enumerate(ordered):
        line.order = order

"""Which blocks are captions, which are body text, and which may belong to a figure."""

import re

from figtrace.documents.turns import turned_back
from figtrace.papers.figures.blocks import Block, Role, join_blocks
from figtrace.papers.figures.labels import names_other_float, plain
from figtrace.papers.figures.lines import UNREAD
from figtrace.papers.figures.pages import Page
from figtrace.papers.figures.style import Style

FULL_LINE = 0.72  # share of a column's width
SMALLEST_PROSE = 0.68  # share of the body size: footnotes are no smaller
SMALLEST_CAPTION = 0.55  # anything smaller is part of a page shown inside a figure
NOTE_LINES = 3  # small prose this short may be a figure's key
LETTER_SHARE = 0.55  # below it, a line is a formula or a row of numbers
_PANEL_TITLE = re.compile(r"\(?[a-h]\)")
_HEADING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]+\.|[A-H]\.)\s*[A-Z\u4e00-\u9fff]\D{2}")


def read_blocks(page: Page, style: Style) -> list[Block]:
    blocks = join_blocks(page, style)
    drawings = _drawings(page, blocks, style)
    for block in blocks:
        block.role = _role(block, page, style, block.lines[0].form in drawings)
    return blocks


def _drawings(page: Page, blocks: list[Block], style: Style) -> set[int]:
    """The forms that are embedded drawings, and not a whole page or a float with its caption."""
    wrappers = {
        block.lines[0].form
        for block in blocks
        if block.size > (SMALLEST_PROSE + 0.1) * style.size
        and (block.label or _is_plainly_body(block, page, style))
        and (not block.label or block.lines[0].family in style.families or _is_alone(block, blocks))
    }
    return set(page.forms) - wrappers


def _is_alone(block: Block, blocks: list[Block]) -> bool:
    """Whether the page has no caption outside this block's form."""
    return all(other.lines[0].form == block.lines[0].form for other in blocks if other.label)


def _role(block: Block, page: Page, style: Style, in_drawing: bool) -> Role:
    first = block.lines[0]
    if in_drawing or block.size < SMALLEST_CAPTION * style.size:
        return "loose"
    if _reads_as_caption(block, page, style):
        return "caption"
    if names_other_float(first.text):
        return "table"
    if style.is_running_head(first, page):
        return "running head"
    if _is_plainly_body(block, page, style):
        return "body"
    if _PANEL_TITLE.match(plain(first.text[:4])) or _is_framed(block, page):
        return "loose"
    large = block.size > 0.95 * style.size
    if _is_prose(block, style) and (large or len(block.lines) > NOTE_LINES):
        if first.family in style.families or (large and len(block.lines) > 2):
            return "body"
        return "aside" if large else "loose"
    if large and style.starts_column(first, page):
        return "body" if _HEADING.match(plain(first.text)) else "aside"
    return "aside" if large and (_HEADING.match(first.text) or first.text.isupper()) else "loose"


def _reads_as_caption(block: Block, page: Page, style: Style) -> bool:
    if not block.label or not block.label.in_sentence:
        return block.label is not None
    # "Figure 3 shows the parts", set apart in the captions' small type, is a caption after all.
    return block.size < 0.93 * style.size and len(block.lines) <= 2 and not page.scanned


def _is_prose(block: Block, style: Style) -> bool:
    if block.size < SMALLEST_PROSE * style.size:
        return False
    narrow_column = len(block.lines) > NOTE_LINES and block.box.width > 10 * block.size
    if block.box.width < FULL_LINE * style.width and not (
        narrow_column and block.size > 0.95 * style.size and block.lines[0].family in style.families
    ):
        return False
    text = "".join(line.text for line in block.lines[:3])
    return sum(map(str.isalpha, text)) + text.count(UNREAD) > LETTER_SHARE * len(text)


def _is_plainly_body(block: Block, page: Page, style: Style) -> bool:
    line = block.lines[min(1, len(block.lines) - 1)]
    return (
        style.is_body_size(line.size, page)
        and line.family in style.families
        and style.starts_column(line, page)
        and _is_prose(block, style)
        and not (len(block.lines) == 1 and _PANEL_TITLE.match(line.text))
    )


def _is_framed(block: Block, page: Page) -> bool:
    """Whether the block stands inside a shape or on a picture, other than the page's backdrop."""
    if page.scanned:
        return False
    box = turned_back(block.box, block.angle, page.size).grown(-0.2 * block.size)
    around = page.paths_around(box)
    areas = (around[:, 2] - around[:, 0]) * (around[:, 3] - around[:, 1])
    return bool((areas < 0.5 * page.size[0] * page.size[1]).any()) or any(
        bitmap.box.contains(box) for bitmap in page.bitmaps
    )

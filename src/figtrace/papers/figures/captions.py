"""Whole captions: over several paragraphs, two languages or two columns."""

from dataclasses import dataclass

from figtrace.diagram import Box
from figtrace.papers.figures.blocks import ENDS_SENTENCE, Block, join_text
from figtrace.papers.figures.labels import Label, is_bare_label
from figtrace.papers.figures.pages import Page
from figtrace.papers.figures.style import Style, size_tolerance

# Both in ems, from the bottom of one block to the top of the next.
PARAGRAPH_GAP = 0.75
TRANSLATION_GAP = 2.0


@dataclass(eq=False)
class Caption:
    label: Label
    blocks: list[Block]
    box: Box  # round the blocks that stand together, on the page turned by their angle

    @property
    def text(self) -> str:
        text = self.blocks[0].text
        for block in self.blocks[1:]:
            text = f"{text} {block.text}" if block.label else join_text([text, block.text])
        return text

    def add(self, block: Block) -> None:
        block.role = "caption"
        self.blocks.append(block)
        self.box = Box.around([self.box, block.box])


def gather_captions(page: Page, blocks: list[Block], style: Style) -> list[Caption]:
    """The page's captions. The blocks that they take in get their role."""
    captions: list[Caption] = []
    downwards = sorted(blocks, key=lambda block: block.box.top)
    taken: set[Block] = set()
    for first in downwards:
        if first.role != "caption" or not first.label or first in taken:
            continue
        caption = Caption(first.label, [first], first.box)
        level = [block for block in downwards if block.angle == first.angle]
        while (block := _next_below(caption, level)) and _goes_on(caption, block, page, style):
            caption.add(block)
        if block := _second_column(caption, level, page, style):
            caption.add(block)
        taken.update(caption.blocks)
        captions.append(caption)
    return captions


def _next_below(caption: Caption, downwards: list[Block]) -> Block | None:
    box, size = caption.box, caption.blocks[-1].size
    for block in downwards:
        below = block.box.top > box.bottom - size / 2
        if below and block.box.left < box.right and box.left < block.box.right:
            return block
    return None


def _goes_on(caption: Caption, block: Block, page: Page, style: Style) -> bool:
    last = caption.blocks[-1]
    gap = (block.box.top - caption.box.bottom) / last.size
    if block.label and block.role == "caption":
        return block.label.number == caption.label.number and gap < TRANSLATION_GAP
    if block.role in ("table", "running head") or block.lines[0].form != last.lines[0].form:
        return False
    centred = abs(block.box.centre[0] - caption.box.centre[0]) < last.size / 2
    flush = abs(block.box.left - caption.box.left) < last.size / 2
    if is_bare_label(caption.text):  # the title stands under its label
        return (flush or centred) and gap < max(1.0, style.pitch - 0.7) and len(block.lines) < 9
    if gap > PARAGRAPH_GAP or not (flush or centred) or page.scanned:
        return False
    if style.is_body_size(block.size, page):
        return block.role != "body" and centred and not flush and block.size == last.size
    return 0.8 < block.size / last.size < 1.05


def _second_column(caption: Caption, blocks: list[Block], page: Page, style: Style) -> Block | None:
    """A wide figure's caption may be set in two columns, which start level."""
    first, last = caption.blocks[0], caption.blocks[-1]
    if style.is_body_size(last.size, page) or caption.box.width < 0.7 * style.width:
        return None
    unfinished = not ENDS_SENTENCE.search(last.lines[-1].text)
    for block in blocks:
        if (
            block.role in ("body", "loose")
            and 0 < block.box.left - caption.box.right < 5 * last.size
            and abs(block.box.top - first.box.top) < last.size / 2
            and block.box.bottom < caption.box.bottom + 1.5 * last.size
            and abs(block.size / last.size - 1) < size_tolerance(page)
            and (unfinished or block.box.width > 0.7 * caption.box.width)
            and sum(len(part.lines) for part in caption.blocks) > 1
        ):
            return block
    return None

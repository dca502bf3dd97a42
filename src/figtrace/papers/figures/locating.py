"""Pairing the captions of a whole paper with their graphics."""

import re
from dataclasses import dataclass

from figtrace.diagram import Box
from figtrace.documents.turns import turned_back
from figtrace.papers.figures.appearance import Appearance, measure
from figtrace.papers.figures.blocks import Block
from figtrace.papers.figures.captions import Caption, gather_captions
from figtrace.papers.figures.labels import is_bare_label
from figtrace.papers.figures.pages import Page
from figtrace.papers.figures.placement import Placement
from figtrace.papers.figures.sheet import Sheet, page_scale
from figtrace.papers.figures.style import Style

PADDING = 1.0  # points round the ink, so that no stroke is shaved
# What stands by a figure whose caption is overleaf.
_POINTER = re.compile(r"\((?:see )?(?:legend|caption|figure) (?:on|continued on) \w+ page", re.I)


@dataclass(eq=False)
class Located:
    caption: Caption
    page: Page
    angle: int
    box: Box  # on the page as displayed
    labels: list[Block]  # the text inside it
    appearance: Appearance


class Locator:
    def __init__(self, pages: list[Page], blocks: dict[int, list[Block]], style: Style) -> None:
        self.pages, self.blocks, self.style = pages, blocks, style
        self.captions = {p.number: gather_captions(p, blocks[p.number], style) for p in pages}
        self.placements: dict[tuple[int, int], Placement] = {}

    def figures(self) -> list[Located]:
        found: list[Located] = []
        unplaced: list[Caption] = []
        for number, captions in self.captions.items():
            # A caption may be a page away from its graphic, and no farther.
            self.placements = {k: v for k, v in self.placements.items() if k[0] >= number - 1}
            for caption in captions:
                if figure := self._place(caption, found):
                    found.append(figure)
                else:
                    unplaced.append(caption)
        for caption in unplaced:
            _complete(found, caption)
        return _without_imitations(found)

    def _place(self, caption: Caption, found: list[Located]) -> Located | None:
        first = caption.blocks[0]
        placement = self._placement(first.page, first.angle)
        if first not in placement.sheet.blocks:
            return None
        if box := placement.boxes.get(caption):
            return _locate(caption, placement.sheet, box)
        known = any(figure.caption.label.key == caption.label.key for figure in found)
        if known or caption.label.in_sentence or caption.label.continued:
            return None
        if caption.label.delimited or not self.style.is_body_size(first.size, placement.sheet.page):
            for number in (first.page - 1, first.page + 1, first.page):
                if 1 <= number <= len(self.pages):
                    other = self._placement(number, first.angle)
                    if box := other.orphan():
                        return _locate(caption, other.sheet, box)
        if box := self._prose_above(caption, placement.sheet):
            return _locate(caption, placement.sheet, box)
        return None

    def _prose_above(self, caption: Caption, sheet: Sheet) -> Box | None:
        """A figure may be a passage set like the body, if its caption is beyond doubt."""
        first, em = caption.blocks[0], self.style.size
        apart = not self.style.is_body_size(first.size, sheet.page) or ":" in first.text[:14]
        above = [
            block.box
            for block in sheet.blocks
            if block.role == "body"
            and block.angle == first.angle
            and em / 3 < first.box.top - block.box.bottom < 3 * em
            and block.box.left < first.box.centre[0] < block.box.right
        ]
        alone = sum(c.label.delimited for c in self.captions[first.page]) < 3  # no list of legends
        return above[-1] if above and apart and alone and caption.label.delimited else None

    def _placement(self, number: int, angle: int) -> Placement:
        if (number, angle) not in self.placements:
            page = self.pages[number - 1]
            picture = page.render(page_scale(page))
            sheet = Sheet(page, self.blocks[number], self.style, picture, angle)
            captions = [
                caption
                for caption in self.captions[number]
                if caption.blocks[0].angle == angle and caption.blocks[0] in sheet.blocks
            ]
            self.placements[number, angle] = Placement(sheet, captions)
        return self.placements[number, angle]


def _locate(caption: Caption, sheet: Sheet, box: Box) -> Located:
    box = sheet.trimmed(box).grown(PADDING)
    box = box.intersection(Box(0, 0, *sheet.size)) or box
    labels = [
        block
        for block in sheet.blocks
        if block.role != "caption" and box.holds(sheet.box_of(block.box, block.angle).centre)
    ]
    texts = [line.text for block in labels for line in block.lines]
    appearance = measure(sheet.picture[sheet.window(box)], texts)
    shown = turned_back(box, sheet.angle, sheet.page.size).rounded()
    return Located(caption, sheet.page, sheet.angle, shown, labels, appearance)


def _complete(found: list[Located], caption: Caption) -> None:
    """Gives a caption with no graphic to the figure whose caption it continues, or spells out."""
    for figure in found:
        own = figure.caption
        if own.label.key != caption.label.key:
            continue
        if is_bare_label(own.text) or _POINTER.search(own.text):
            if caption.label.delimited or _POINTER.search(own.text):
                figure.caption = caption
                return
        elif caption.label.continued and caption.blocks[0].page == own.blocks[-1].page + 1:
            own.blocks += caption.blocks
            return


def _without_imitations(found: list[Located]) -> list[Located]:
    """Of the figures with one number, those whose captions are set as the paper's others are."""

    def manner(figure: Located) -> tuple[bool, bool, int]:
        label = figure.caption.label
        return label.delimited, label.in_sentence, round(figure.caption.blocks[0].size)

    def standing(figure: Located) -> tuple[int, bool, float]:
        alike = sum(manner(other) == manner(figure) for other in found)
        return alike, figure.caption.label.delimited, figure.box.area

    kept = []
    for figure in found:
        label = figure.caption.label
        best = max((f for f in found if f.caption.label.key == label.key), key=standing)
        elsewhere = figure.page is not best.page
        if figure is best or (elsewhere and (label.continued or manner(figure) == manner(best))):
            kept.append(figure)
    return kept

"""A page as it looks: its ink sorted into marks that figures are made of, and barriers."""

from dataclasses import dataclass
from math import ceil

import cv2
import numpy as np

from figtrace.diagram import Box
from figtrace.documents.pixels import Picture
from figtrace.documents.turns import turned, turned_back, turned_picture, turned_size
from figtrace.papers.figures.blocks import Block
from figtrace.papers.figures.lines import has_chinese
from figtrace.papers.figures.pages import Page
from figtrace.papers.figures.style import Style

SCALE = 1.5  # pixels a point: hairlines still show, and a page renders in milliseconds
CELL = 3  # pixels: ink is grouped on a grid of 2 points
CONTRAST = 9  # grey levels at an edge; edges, not darkness, so that tinted paper is blank
SCAN_CONTRAST = 48  # above paper grain and show-through
SOLID_SIDES = (7.0, 18.0)  # points: a mark this large is a graphic, not a rule, dot or bracket
FRAME_BAND = 3  # cells along a frame's edge, which hold its line and round corners


@dataclass(frozen=True, eq=False)
class Mark:
    box: Box
    solid: bool = False  # a graphic, or part of an embedded drawing or bitmap
    block: Block | None = None  # where it is text


def edge_mask(picture: Picture, contrast: int) -> Picture:
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    gradient = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return np.asarray(cv2.threshold(gradient, contrast, 255, cv2.THRESH_BINARY)[1], np.uint8)


def page_scale(page: Page) -> float:
    """Posters are rendered no larger than twice an ordinary page."""
    return min(SCALE, 2500 / max(page.size))


class Sheet:
    """A page turned clockwise by `angle`, so that the captions at that angle are level."""

    def __init__(
        self, page: Page, blocks: list[Block], style: Style, picture: Picture, angle: int
    ) -> None:
        self.page, self.style, self.angle = page, style, angle
        self.size = turned_size(page.size, angle)
        self.scale = page_scale(page)
        self.picture = turned_picture(picture, angle)
        self.ink = edge_mask(self.picture, SCAN_CONTRAST if page.scanned else CONTRAST)
        # Text that is white, or painted over, is not there.
        self.blocks = [block for block in blocks if self._shows(block)]
        for block in set(blocks) - set(self.blocks):
            block.role = "loose"
        self.captions = [self.box_of(b.box, b.angle) for b in self.blocks if b.role == "caption"]
        self.graphics = components(self._graphic_ink(), self.scale, self.captions)
        for block in self.blocks:
            if block.role in ("body", "aside") and self._is_amid_graphic(block):
                block.role = "loose"
        self.barriers = [
            self.box_of(line.box, line.angle)
            for block in self.blocks
            if block.role in ("body", "running head")
            for line in block.lines
        ]
        self.marks = self._marks()

    def box_of(self, box: Box, angle: int) -> Box:
        """A box from the page turned by another angle."""
        if angle == self.angle:
            return box
        return turned(turned_back(box, angle, self.page.size), self.angle, self.page.size)

    def window(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0.0, edge * self.scale) for edge in box)
        return slice(int(top), ceil(bottom)), slice(int(left), ceil(right))

    def trimmed(self, box: Box) -> Box:
        rows, columns = self.window(box)
        left, top, width, height = cv2.boundingRect(self.ink[rows, columns])
        if not width:
            return box
        found = Box(left, top, left + width, top + height).moved(columns.start, rows.start)
        return found.scaled(1 / self.scale)

    def _shows(self, block: Block) -> bool:
        if has_chinese(block.lines[0].text):
            return True  # its font may be neither in the file nor on this machine
        return bool(self.ink[self.window(self.box_of(block.box, block.angle))].any())

    def _is_amid_graphic(self, block: Block) -> bool:
        """A row of labels can pass for a line of prose, until the shapes round it are seen."""
        if len(block.lines) > 3:
            return False
        box, largest = self.box_of(block.box, block.angle), self.size[0] * self.size[1] / 2
        return any(other.contains(box) and other.area < largest for other in self.graphics)

    def _marks(self) -> list[Mark]:
        embedded = [] if self.page.scanned else self._embedded()

        ornaments = [self.box_of(ornament, 0) for ornament in self.style.ornaments]

        def is_embedded(box: Box) -> bool:
            return any(holder.contains(box, slack=3) for holder in embedded)

        marks = [
            Mark(box, is_solid(box) or is_embedded(box))
            for box in self.graphics
            if not _is_made_of(ornaments, box)
        ]
        for block in self.blocks:
            if block.role in ("loose", "aside"):
                box = self.box_of(block.box, block.angle)
                drawn = self.page.forms.get(block.lines[0].form)
                in_drawing = drawn is not None and self.box_of(drawn, 0) in embedded
                marks.append(Mark(box, in_drawing, block))
        return marks

    def _embedded(self) -> list[Box]:
        boxes = [*self.page.forms.values(), *(bitmap.box for bitmap in self.page.bitmaps)]
        holders = [self.box_of(box, 0) for box in boxes if is_solid(box)]
        texts = self.captions + self.barriers
        return [box for box in holders if not any(box.contains(text) for text in texts)]

    def _graphic_ink(self) -> Picture:
        ink = self.ink.copy()
        for block in self.blocks:
            # In ems, for accents and tails. OCR places its lines less exactly.
            reach = 0.05 if block.role == "loose" else 0.35 if self.page.scanned else 0.2
            for line in block.lines:
                box = self.box_of(line.box, line.angle).grown(reach * line.size + 0.5)
                ink[self.window(box)] = 0
        for rule in self._frame_rules():
            ink[self.window(rule.grown(1.5))] = 0
        return ink

    def _frame_rules(self) -> list[Box]:
        """The edges of frames that are drawn round a figure together with its caption."""
        edges = []
        for caption in self.captions:
            inner = turned_back(caption, self.angle, self.page.size).grown(-2)
            for frame in self.page.paths_around(inner).tolist():
                left, top, right, bottom = self.box_of(Box(*frame), 0)
                edges += [Box(left, y, right, y) for y in (top, bottom)]
                edges += [Box(x, top, x, bottom) for x in (left, right)]
        return edges


def is_solid(box: Box) -> bool:
    shorter, longer = sorted((box.width, box.height))
    return shorter >= SOLID_SIDES[0] and longer >= SOLID_SIDES[1]


def _is_made_of(ornaments: list[Box], box: Box) -> bool:
    touching = [ornament for ornament in ornaments if ornament.gap(box) < 3]
    return bool(touching) and Box.around(touching).contains(box, slack=4)


def _frames(box: Box, caption: Box) -> bool:
    return box.contains(caption.grown(-min(caption.height, 8) / 2), slack=1)


def components(ink: Picture, scale: float, captions: list[Box]) -> list[Box]:
    """Boxes of connected ink. A frame round a figure and its caption is part of neither."""
    pooled = cv2.dilate(ink, np.ones((CELL, CELL), np.uint8), anchor=(0, 0))
    cells = np.ascontiguousarray(pooled[::CELL, ::CELL])
    for _ in range(3):  # frames may be nested
        _, labels, stats, _ = cv2.connectedComponentsWithStats(cells, connectivity=8)
        spans = [Box(x, y, x + w, y + h) for x, y, w, h, _ in stats[1:].tolist()]
        boxes = [span.scaled(CELL / scale) for span in spans]
        frames = [i for i, box in enumerate(boxes) if any(_frames(box, c) for c in captions)]
        for index in frames:
            left, top, right, bottom = map(int, spans[index])
            band = labels[top:bottom, left:right] == index + 1
            band[FRAME_BAND:-FRAME_BAND, FRAME_BAND:-FRAME_BAND] = False
            cells[top:bottom, left:right][band] = 0
        if not frames:
            break
    return boxes

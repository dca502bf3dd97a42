"""A page as it looks: its ink sorted into marks that figures are made of, and barriers."""

from dataclasses import dataclass
from math import ceil

import cv2
import numpy as np

from figtrace.diagram import Box
from figtrace.documents.pixels import Picture
from figtrace.documents.turns import turned, turned_back, turned_picture, turned_size
from figtrace.papers.figures.blocks import Block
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
        return bool(self.ink[self.window(self.box_of(block.box, block.angle))].any())

    def _marks(self) -> list[Mark]:
        captions = [self.box_of(b.box, b.angle) for b in self.blocks if b.role == "caption"]
        embedded = [] if self.page.scanned else self._embedded(captions)

        def is_embedded(box: Box) -> bool:
            return any(holder.contains(box, slack=3) for holder in embedded)

        marks = [
            Mark(box, is_solid(box) or is_embedded(box))
            for box in components(self._graphic_ink(), self.scale, captions)
        ]
        for block in self.blocks:
            if block.role in ("loose", "aside"):
                box = self.box_of(block.box, block.angle)
                drawn = self.page.forms.get(block.lines[0].form)
                in_drawing = drawn is not None and self.box_of(drawn, 0) in embedded
                marks.append(Mark(box, in_drawing, block))
        return marks

    def _embedded(self, captions: list[Box]) -> list[Box]:
        boxes = [*self.page.forms.values(), *(bitmap.box for bitmap in self.page.bitmaps)]
        holders = [self.box_of(box, 0) for box in boxes if is_solid(box)]
        texts = captions + self.barriers
        return [box for box in holders if not any(box.contains(text) for text in texts)]

    def _graphic_ink(self) -> Picture:
        ink = self.ink.copy()
        for block in self.blocks:
            reach = 0.05 if block.role == "loose" else 0.2  # ems, for accents and tails
            for line in block.lines:
                box = self.box_of(line.box, line.angle).grown(reach * line.size + 0.5)
                ink[self.window(box)] = 0
        for ornament in self.style.ornaments:
            ink[self.window(self.box_of(ornament, 0).grown(1.5))] = 0
        return ink


def is_solid(box: Box) -> bool:
    shorter, longer = sorted((box.width, box.height))
    return shorter >= SOLID_SIDES[0] and longer >= SOLID_SIDES[1]


def components(ink: Picture, scale: float, captions: list[Box]) -> list[Box]:
    """Boxes of connected ink. A frame round a figure and its caption is part of neither."""
    pooled = cv2.dilate(ink, np.ones((CELL, CELL), np.uint8), anchor=(0, 0))
    cells = np.ascontiguousarray(pooled[::CELL, ::CELL])
    for _ in range(3):  # frames may be nested
        _, labels, stats, _ = cv2.connectedComponentsWithStats(cells, connectivity=8)
        spans = [Box(x, y, x + w, y + h) for x, y, w, h, _ in stats[1:].tolist()]
        boxes = [span.scaled(CELL / scale) for span in spans]
        frames = [i for i, box in enumerate(boxes) if any(box.contains(c, 2) for c in captions)]
        for index in frames:
            left, top, right, bottom = map(int, spans[index])
            band = labels[top:bottom, left:right] == index + 1
            band[FRAME_BAND:-FRAME_BAND, FRAME_BAND:-FRAME_BAND] = False
            cells[top:bottom, left:right][band] = 0
        if not frames:
            break
    return boxes

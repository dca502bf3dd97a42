"""Deciding which graphic on a sheet belongs to which caption."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from figtrace.diagram import Box
from figtrace.documents.turns import turned, turned_back
from figtrace.papers.figures import growth
from figtrace.papers.figures.captions import Caption
from figtrace.papers.figures.growth import Corridor, Piece
from figtrace.papers.figures.sheet import Mark, Sheet

# Where the graphic lies from its caption, as the turn that brings it above.
ABOVE, LEFT, BELOW, RIGHT = 0, 90, 180, 270
# Costs, in ems of gap. Most captions stand under their figures.
DIRECTION_COST = {ABOVE: 0.0, BELOW: 3.0, LEFT: 5.0, RIGHT: 5.0}
TEXT_ONLY_COST = 6.0
NO_OPTION_COST = 30.0
SMALLEST_FIGURE = 12.0  # square ems
ORPHAN_SHARE = 0.04  # of a page: a graphic this large may have its caption on another

Run = Callable[[Sequence[Piece], Corridor], list[Piece]]


@dataclass
class Option:
    direction: int
    corridor: Corridor
    run: list[Piece]
    cost: float

    @property
    def marks(self) -> set[Mark]:
        return {mark for _, mark in self.run}

    @property
    def box(self) -> Box:
        return Box.around(mark.box for _, mark in self.run)


class Placement:
    """The boxes of one sheet's figures, found on construction."""

    def __init__(self, sheet: Sheet, captions: list[Caption]) -> None:
        self.sheet, self.em = sheet, sheet.style.size
        self.free = list(sheet.marks)
        self.titles = [
            sheet.box_of(block.box, block.angle)
            for block in sheet.blocks
            if block.role in ("caption", "table")
        ]
        self.barriers = sheet.barriers + self.titles
        self._set_tables_aside(captions)
        chosen = self._choose(captions)
        self.boxes = {caption: self._finish(caption, chosen) for caption in chosen}

    def orphan(self) -> Box | None:
        """Takes the largest graphic that no caption of this sheet has claimed."""
        solid = [mark for mark in self.free if mark.solid]
        if not solid:
            return None
        seed = max(solid, key=lambda mark: mark.box.area)
        page = Corridor(0, self.sheet.size[0], self.sheet.size[1], self.em)
        pieces = [(mark.box, mark) for mark in self.free]
        barriers = self.barriers + list(self.boxes.values())
        below = Corridor(seed.box.left, seed.box.right, page.floor, self.em)
        column = [p for p in pieces if p[1].solid and self._in_clear_view(seed.box, p[0], barriers)]
        run = growth.spread([(seed.box, seed), *column], pieces, barriers, below)
        option = Option(ABOVE, page, run, 0.0)
        if option.box.area < ORPHAN_SHARE * page.right * page.floor:
            return None
        self._claim(option)
        return option.box

    @staticmethod
    def _in_clear_view(seed: Box, box: Box, barriers: list[Box]) -> bool:
        both = Box.around([seed, box]).grown(-2)
        return not any(both.intersection(barrier) for barrier in barriers)

    def _set_tables_aside(self, captions: list[Caption]) -> None:
        """Tables take their rows first, unless that leaves a figure's caption with nothing."""
        for block in self.sheet.blocks:
            if block.role != "table" or block.angle != self.sheet.angle:
                continue
            options = [self._option(block.box, way, growth.table_run) for way in (BELOW, ABOVE)]
            found = [option for option in options if option]
            if not found:
                continue
            table = min(found, key=lambda option: option.cost - DIRECTION_COST[option.direction])
            near = [c for c in captions if c.box.gap(table.box) < 3 * self.em and self._options(c)]
            before = self.free
            self._claim(table)
            if all(self._options(caption) for caption in near):
                self.barriers.append(table.box)
            else:
                self.free = before

    def _choose(self, captions: list[Caption]) -> dict[Caption, Option]:
        """The caption with most to lose by not getting its best option chooses first."""
        chosen: dict[Caption, Option] = {}
        offers = {caption: self._options(caption) for caption in captions}
        while offers := {caption: options for caption, options in offers.items() if options}:
            caption = max(offers, key=lambda caption: _regret(offers[caption]))
            best = chosen[caption] = offers.pop(caption)[0]
            self._claim(best)
            for other, options in offers.items():
                if any(option.marks & best.marks for option in options):
                    offers[other] = self._options(other)
        return chosen

    def _options(self, caption: Caption) -> list[Option]:
        """Cheapest first."""
        options = {
            direction: option
            for direction in DIRECTION_COST
            if (option := self._option(caption.box, direction, growth.graphic_run))
        }
        for side in (LEFT, RIGHT):
            if side in options and self._stands_beside(options[side], options):
                options[side].cost -= DIRECTION_COST[side] + 2
        for direction in (ABOVE, BELOW) if caption.label.delimited or not options else ():
            if direction not in options and (
                option := self._option(caption.box, direction, growth.text_run)
            ):
                option.cost += TEXT_ONLY_COST
                options[direction] = option
        doubt = (0 if caption.label.delimited else 1) + (4 if caption.label.in_sentence else 0)
        for option in options.values():
            option.cost += doubt + (6 if self._is_set_as_body(caption) else 0)
        return sorted(options.values(), key=lambda option: option.cost)

    def _is_set_as_body(self, caption: Caption) -> bool:
        first = caption.blocks[0]
        return (
            not caption.label.delimited
            and self.sheet.style.is_body_size(first.size, self.sheet.page)
            and self.sheet.style.starts_column(first.lines[0], self.sheet.page)
            and len(first.lines) > 1
        )

    def _stands_beside(self, side: Option, options: dict[int, Option]) -> bool:
        """Whether what lies above or below the caption is only a corner of what lies beside it."""
        upright = [options[way] for way in (ABOVE, BELOW) if way in options]
        whole = Option(side.direction, side.corridor, self._spread(side, self.barriers), 0.0)
        return any(option.box.share_inside(whole.box) > 0.8 for option in upright)

    def _option(self, anchor: Box, direction: int, run_of: Run) -> Option | None:
        size = self.sheet.size
        strip = self._column(anchor) if direction in (ABOVE, BELOW) else anchor
        strip = turned(strip, direction, size)
        corridor = Corridor(strip.left, strip.right, strip.top, self.em)
        barriers = [turned(box, direction, size) for box in self.barriers]
        run = run_of(corridor.pieces(self._pieces(direction), barriers), corridor)
        if not run:
            return None
        gap = (corridor.floor - max(box.bottom for box, _ in run)) / self.em
        option = Option(direction, corridor, run, max(gap, 0) + DIRECTION_COST[direction])
        whole = option.box
        if direction in (LEFT, RIGHT):
            whole = Box.around(box for box, _ in self._spread(option, self.barriers))
        large = whole.area > SMALLEST_FIGURE * self.em**2 and whole.height > 1.3 * self.em
        return option if large else None

    def _column(self, caption: Box) -> Box:
        """The caption, widened to the columns that it stands in, or up to its neighbours."""
        style, em = self.sheet.style, self.em
        left, right = 0.0, self.sheet.size[0]
        level = not any(b.role == "body" and b.angle != self.sheet.angle for b in self.sheet.blocks)
        starts = style.lefts[self.sheet.page.number % 2] if level else ()
        for start in starts:
            if any(other + 0.9 * style.width < start for other in starts):  # after a gutter
                if start < caption.left + em:
                    left = max(left, start - em / 2)
                elif start > caption.right:
                    right = min(right, start - em)
        for other in self.barriers:
            reach = 2 * em if other in self.titles else 0
            if other.top - reach < caption.bottom and caption.top < other.bottom + reach:
                if other.left >= caption.right:
                    right = min(right, (other.left + caption.right) / 2 if reach else other.left)
                elif other.right <= caption.left:
                    left = max(left, (other.right + caption.left) / 2 if reach else other.right)
        return Box(left, caption.top, right, caption.bottom)

    def _pieces(self, direction: int) -> list[Piece]:
        return [(turned(mark.box, direction, self.sheet.size), mark) for mark in self.free]

    def _spread(self, option: Option, barriers: list[Box]) -> list[Piece]:
        turned_barriers = [turned(box, option.direction, self.sheet.size) for box in barriers]
        pieces = self._pieces(option.direction)
        return growth.spread(option.run, pieces, turned_barriers, option.corridor)

    def _claim(self, option: Option) -> None:
        marks = option.marks
        self.free = [mark for mark in self.free if mark not in marks]

    def _finish(self, caption: Caption, chosen: dict[Caption, Option]) -> Box:
        option = chosen[caption]
        others = [other.box for other in chosen.values() if other is not option]
        option.run = self._spread(option, self.barriers + others)
        self._claim(option)
        extent = Box.around(box for box, _ in option.run).grown(1)
        extent = extent._replace(bottom=min(extent.bottom, option.corridor.floor))
        return turned_back(extent, option.direction, self.sheet.size)


def _regret(options: list[Option]) -> float:
    return (options[1].cost if len(options) > 1 else NO_OPTION_COST) - options[0].cost

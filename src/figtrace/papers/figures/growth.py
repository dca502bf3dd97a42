"""Growing a graphic from its caption, in one direction.

Everything here looks upwards: the caller turns the boxes so that the direction is up.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from figtrace.diagram import Box
from figtrace.papers.figures.sheet import Mark

# All in ems of the body text.
FIRST_GAP = 12.0  # from a caption to its graphic, which may have wide blank margins
PANEL_GAP = 6.0  # between the parts of one figure
LABEL_GAP = 1.2  # from a graphic to a label at its edge
ROW_GAP = 2.4  # between the rows of a table, or of a figure made only of text
SIDEWAYS_GAP = 9.0  # between panels that stand side by side
OVERLAP = 1.0  # by which a barrier must reach into a corridor or a figure to count

Piece = tuple[Box, Mark]  # a mark with its turned box


@dataclass(frozen=True)
class Corridor:
    """The strip above a caption in which its graphic is looked for."""

    left: float
    right: float
    floor: float
    em: float

    def pieces(self, marks: Sequence[Piece], barriers: Sequence[Box]) -> list[Piece]:
        """What lies in it before the first barrier, nearest first."""
        ceiling = max(
            (
                box.bottom
                for box in barriers
                if box.centre[1] < self.floor and self._shared(box) > OVERLAP * self.em
            ),
            default=0.0,
        )
        inside = [
            (box, mark)
            for box, mark in marks
            if ceiling < box.centre[1] < self.floor
            and box.bottom < self.floor + self.em
            and self._shared(box) > 0.45 * min(box.width, self.right - self.left)
        ]
        return sorted(inside, key=lambda piece: -piece[0].bottom)

    def _shared(self, box: Box) -> float:
        return min(box.right, self.right) - max(box.left, self.left)


def graphic_run(pieces: Sequence[Piece], corridor: Corridor) -> list[Piece]:
    """Everything up to the farthest solid mark that can be reached, and the labels beyond it."""
    reach, end = corridor.floor, 0
    solid_reach = reach
    for index, (box, mark) in enumerate(pieces):
        if reach - box.bottom > (PANEL_GAP if end else FIRST_GAP) * corridor.em:
            break
        if mark.solid:
            between = [other for _, other in pieces[end:index] if _is_aside(other)]
            if end and between and solid_reach - box.bottom > PANEL_GAP * corridor.em:
                break
            end, solid_reach = index + 1, min(solid_reach, box.top)
        reach = min(reach, box.top)
    if not end:
        return []
    core = Box.around(box for box, mark in pieces[:end] if mark.solid or mark.block)
    run = [(box, mark) for box, mark in pieces[:end] if not _is_stray(core, box, corridor.em)]
    extent = Box.around(box for box, _ in run)
    for box, mark in pieces[end:]:
        if _is_label_of(extent, box, mark, corridor.em):
            run.append((box, mark))
            extent = Box.around([extent, box])
    return run


def text_run(pieces: Sequence[Piece], corridor: Corridor) -> list[Piece]:
    """Rows that follow closely on one another, as in a listing or a table."""
    run: list[Piece] = []
    reach = corridor.floor - corridor.em
    for box, mark in pieces:
        if reach - box.bottom > ROW_GAP * corridor.em:
            break
        run.append((box, mark))
        reach = min(reach, box.top)
    return run


def table_run(pieces: Sequence[Piece], corridor: Corridor) -> list[Piece]:
    """A table ends at the last rule that is as long as its first."""
    run = text_run(pieces, corridor)
    rules = [box for box, mark in run if not mark.block and box.width > 5 * corridor.em]
    if not rules:
        return run
    alike = [box for box in rules if abs(box.width - rules[0].width) < corridor.em / 2]
    if rules[0].height > 2 * corridor.em:  # a whole grid, or a picture of one
        alike = rules[:1]
    top = min(box.top for box in alike)
    return [(box, mark) for box, mark in run if box.bottom > top]


def spread(
    run: list[Piece], marks: Sequence[Piece], barriers: Sequence[Box], corridor: Corridor
) -> list[Piece]:
    """The run, and what stands beside it out of the corridor, as far as no barrier is enclosed."""
    em, run = corridor.em, list(run)
    extent = Box.around(box for box, _ in run)
    taken = {mark for _, mark in run}
    rest = [(b, mark) for b, mark in marks if mark not in taken and b.centre[1] < corridor.floor]
    clear = [box for box in barriers if not _encloses(extent, box, em)]
    while True:
        left_over = []
        for box, mark in sorted(rest, key=lambda piece: extent.gap(piece[0])):
            beside = box.top < extent.bottom and extent.top < box.bottom
            near = extent.gap(box) < (SIDEWAYS_GAP if beside else LABEL_GAP) * em
            if (mark.solid and near) or _is_label_of(extent, box, mark, em):
                wider = Box.around([extent, box])
                if wider == extent or not any(_encloses(wider, other, em) for other in clear):
                    run.append((box, mark))
                    extent = wider
                    continue
            left_over.append((box, mark))
        if len(left_over) == len(rest):
            return run
        rest = left_over


def _encloses(extent: Box, barrier: Box, em: float) -> bool:
    return (
        min(extent.right, barrier.right) - max(extent.left, barrier.left) > em / 3
        and min(extent.bottom, barrier.bottom) - max(extent.top, barrier.top) > em / 3
    )


def _is_stray(core: Box, box: Box, em: float) -> bool:
    """A speck, or a rule of the page's design, that reaches well out from the figure's sides."""
    return max(core.left - box.left, box.right - core.right) > 2 * em and (
        box.width > core.width or core.gap(box) > 2 * em
    )


def _is_aside(mark: Mark) -> bool:
    return mark.block is not None and mark.block.role == "aside"


def _is_label_of(extent: Box, box: Box, mark: Mark, em: float) -> bool:
    if extent.top < box.centre[1] < extent.bottom:
        return extent.gap(box) < (2 if mark.block else 1) * LABEL_GAP * em
    overhang = max(extent.left - box.left, box.right - extent.right)
    if _is_aside(mark) or overhang > max(2 * em, box.width / 4 if mark.block else 0):
        return False  # the end of a paragraph, an author's address, or a rule across the page
    return extent.gap(box) < LABEL_GAP * em

"""Which boxes of several annotators are the same region."""

from collections.abc import Callable, Sequence
from statistics import fmean

from figtrace.benchmark.annotation.markup import Mark, Markup
from figtrace.diagram.matching import TIE_BREAK, best_pairs

Group = dict[int, Mark]  # one region, by the place of each annotator who drew it


def iou(first: Mark, second: Mark) -> float:
    """Of the rectangles as drawn, rotated or not."""
    upright = first.place.iou(second.place)
    if not upright or not (first.corners or second.corners):
        return upright
    from shapely import Polygon, box

    one, other = (Polygon(m.corners) if m.corners else box(*m.place) for m in (first, second))
    shared = one.intersection(other).area if one.area and other.area else 0.0
    return min(1.0, shared / (one.area + other.area - shared)) if shared else 0.0


def group_marks(
    markups: Sequence[Markup], above: float, overlap: Callable[[Mark, Mark], float] = iou
) -> list[Group]:
    """For two annotators, the matching with the most IoU in all. Each further one is matched so
    to the groups that the earlier ones have made."""
    groups: list[Group] = []
    for place, markup in enumerate(markups):
        marks = markup.boxed
        weights = [[_weight(group, mark, above, overlap) for mark in marks] for group in groups]
        pairs = best_pairs(weights)
        for row, column in pairs:
            groups[row][place] = marks[column]
        matched = {column for _, column in pairs}
        groups += [{place: mark} for column, mark in enumerate(marks) if column not in matched]
    return groups


def _weight(
    group: Group, mark: Mark, above: float, overlap: Callable[[Mark, Mark], float]
) -> float:
    shared = fmean([overlap(other, mark) for other in group.values()])
    if shared <= max(above, TIE_BREAK):  # boxes that only touch may overlap by a rounding error
        return 0.0
    alike = sum((other.type == mark.type) + (other.text == mark.text) for other in group.values())
    return shared + TIE_BREAK * alike

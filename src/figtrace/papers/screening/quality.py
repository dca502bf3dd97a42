"""SciVSG's four criteria as scores from 0 to 1: first from the look, then from the diagram."""

from itertools import combinations
from statistics import fmean

from figtrace.diagram import Diagram, Quality
from figtrace.papers.figures import ExtractedFigure

UNKNOWN = 0.5
LEGIBLE_PIXELS = (6, 16)  # a word's height: OCR fails below the first, and is sure from the second
FULL_CAPTION = 120  # characters; a Chinese one counts for three
FULL_CITATIONS = 2
CLEAR_SHAPES = 4


def first_quality(figure: ExtractedFigure) -> Quality:
    look = figure.appearance
    shapes = min(1.0, (look.boxes + look.cells) / CLEAR_SHAPES)
    length = len(figure.caption.encode())
    context = (min(1, length / FULL_CAPTION) + min(1, len(figure.citations) / FULL_CITATIONS)) / 2
    return Quality(
        resolution=round(_resolution(figure), 2),
        boundaries=round((1 - look.continuous_tone) * (UNKNOWN + shapes / 2), 2),
        order=UNKNOWN,
        context=round(context, 2),
    )


def read_quality(first: Quality, diagram: Diagram) -> Quality:
    units = diagram.units
    if not units:
        return first.model_copy(update={"boundaries": 0.0, "order": 0.0})
    cited = min(1.0, 2 * fmean(bool(unit.snippets) for unit in units))
    return Quality(
        resolution=first.resolution,
        boundaries=round(_boundaries(diagram), 2),
        order=round(_order(diagram), 2),
        context=round((first.context + cited) / 2, 2),
    )


def _resolution(figure: ExtractedFigure) -> float:
    if figure.vector:
        return 1.0
    side = max(figure.box.width, figure.box.height)
    pixels = side * figure.dpi / 72 if figure.dpi else side
    if not figure.appearance.words:
        return min(1.0, pixels / 1000)
    poor, good = LEGIBLE_PIXELS
    return min(1.0, max(0.0, (figure.appearance.word_height * pixels - poor) / (good - poor)))


def _boundaries(diagram: Diagram) -> float:
    """Half for units that have an outline, half for parts that keep clear of their siblings."""
    parts = [node for node in diagram.nodes if node.type != "Connector"]
    clashing = {
        node.id
        for pair in combinations(parts, 2)
        if pair[0].parent == pair[1].parent and pair[0].box.iou(pair[1].box) > 0.05
        for node in pair
    }
    return (fmean(bool(unit.shape) for unit in diagram.units) + 1 - len(clashing) / len(parts)) / 2


def _order(diagram: Diagram) -> float:
    """Half for units that a link or a module places, half for arrows that run the same way."""
    by_id = {node.id: node for node in diagram.nodes}
    linked = {end for link in diagram.links for end in (link.source, link.target)}
    placed = fmean(
        unit.id in linked or (unit.parent is not None and by_id[unit.parent].parent is not None)
        for unit in diagram.units
    )
    steps = [
        (by_id[link.source].box.centre, by_id[link.target].box.centre)
        for link in diagram.links
        if link.directed
    ]
    if not steps:
        return (placed + UNKNOWN) / 2
    onward = max(
        fmean(sign * (end[axis] - start[axis]) > 0 for start, end in steps)
        for axis in (0, 1)
        for sign in (1, -1)
    )
    return (placed + onward) / 2

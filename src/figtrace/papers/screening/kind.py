"""Diagram, chart, photo or other: the kind with the weightiest clues, and those clues."""

from collections.abc import Iterator
from typing import get_args

from figtrace.diagram import FigureKind
from figtrace.papers.figures import Appearance, ExtractedFigure
from figtrace.papers.screening.wording import Clue, caption_clues

# A diagram that is called something else loses its whole graph, so doubt goes its way.
DIAGRAM_PRIOR = 1.5


def judge_kind(figure: ExtractedFigure) -> tuple[FigureKind, str]:
    if figure.number is None:
        return "diagram", "an image input is always read as a diagram"
    clues = [*caption_clues(figure.caption), *_visual_clues(figure.appearance)]
    if figure.series == "scheme":
        clues.append(Clue("diagram", 3.0, "it is numbered as a scheme"))

    def support(kind: FigureKind) -> float:
        prior = DIAGRAM_PRIOR if kind == "diagram" else 0.0
        return prior + sum(clue.weight for clue in clues if clue.kind == kind)

    kind: FigureKind = max(get_args(FigureKind), key=support)
    own = sorted((clue for clue in clues if clue.kind == kind), key=lambda clue: -clue.weight)
    reasons = [clue.reason for clue in own if clue.weight > 0]
    return kind, "; ".join(reasons) or "it is a drawing, with no sign of axes, photographs or prose"


def _visual_clues(look: Appearance) -> Iterator[Clue]:
    """Weights are on the scale of the caption's: 3 for what all but settles it."""
    if look.axes:
        yield Clue("chart", 1.5 if look.axes == 1 else 3.5, "it has axes with evenly spaced labels")
    if look.bars >= 4:
        yield Clue("chart", 1.5 if look.bars == 4 else 3.0, "it has bars on a common baseline")
    if look.number_share > 0.3:
        yield Clue("chart", 2.0, f"{look.number_share:.0%} of its text is numbers")
    if look.continuous_tone > 0.15:
        weight = min(5.0, 8 * look.continuous_tone)
        yield Clue("photo", weight, f"{look.continuous_tone:.0%} of it is continuous tone")
    if look.boxes >= 3 and look.continuous_tone < 0.15:
        yield Clue(
            "diagram", 1.0 if look.boxes < 5 else 2.0, f"it has {look.boxes} labelled shapes"
        )
    if look.words > 180 and look.text_share > 0.75:
        yield Clue("photo", 2.5, "it is crowded with small text, as a screenshot is")
    if not look.words:
        yield Clue("photo", 2.0, "it has no labels")
    if look.grid_cover > 0.55 and look.cells >= 4 and look.boxes < look.cells / 2:
        yield Clue("other", 3.0, "it is a grid of cells, like a table")
    elif look.text_share > 0.93 and look.words >= 12 and look.boxes < 3:
        yield Clue("other", 2.5, "it is nearly all text")

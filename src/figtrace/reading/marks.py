"""What is drawn in a figure, before anything is made of it. Lengths are pixels of the `View`."""

from dataclasses import dataclass, field
from functools import cached_property

from shapely import Polygon

from figtrace.diagram import Box
from figtrace.documents.text_line import TextLine
from figtrace.reading.geometry import Route


@dataclass(eq=False)
class Shape:
    """A closed outline, an icon or a photograph, or a block of free text."""

    outline: Polygon
    kind: str  # unit, frame, picture or text
    confidence: float
    lines: list[TextLine] = field(default_factory=list)
    drawn: bool = True  # false for a module that only white space or a brace marks

    @cached_property
    def box(self) -> Box:
        return Box(*self.outline.bounds)

    def reshape(self, outline: Polygon) -> None:
        self.outline, self.box = outline, Box(*outline.bounds)


@dataclass(eq=False)
class Stroke:
    """One way through the connector lines, in one-pixel steps. A single head is at its end."""

    route: Route
    heads: int
    confidence: float
    network: int  # shared by the strokes of one fork or merge

    @classmethod
    def between(
        cls, route: Route, first: float, last: float, sure: float, network: int
    ) -> "Stroke":
        """From the strength of a head at each end, and how sure the route itself is."""
        decided = min(max(strength, 1 - strength) for strength in (first, last))
        heads = (first > 0.5) + (last > 0.5)
        return cls(route[::-1] if first > last else route, heads, sure * decided**0.5, network)

"""What a styled diagram is made of. Lengths are points, for text of about `EM` points."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from reportlab.pdfbase.pdfmetrics import stringWidth
from shapely import Polygon, affinity, union_all

from figtrace.diagram import Box, Point
from figtrace.diagram.outlines import OUTLINES

EM = 14.0
Colour = tuple[float, float, float]
Cell = tuple[int, int]  # column, row
Route = NDArray[np.float64]  # points, one a row


@dataclass(frozen=True)
class Pen:
    colour: Colour
    width: float
    dash: tuple[float, ...] = ()


@dataclass
class Text:
    lines: list[str]  # in a line, what follows "_" is a subscript
    font: str
    size: float
    colour: Colour
    centre: Point = (0.0, 0.0)
    turned: bool = False
    leading: float = 1.2
    flush_left: bool = False
    backdrop: Colour | None = None

    def width_of(self, line: str) -> float:
        base, _, subscript = line.partition("_")
        return float(stringWidth(base, self.font, self.size)) + float(
            stringWidth(subscript, self.font, 0.7 * self.size)
        )

    @property
    def plain(self) -> str:
        return " ".join(self.lines).replace("_", "")

    @property
    def extent(self) -> Point:
        along = max(map(self.width_of, self.lines))
        across = self.size * (1 + self.leading * (len(self.lines) - 1))
        return (across, along) if self.turned else (along, across)

    @property
    def box(self) -> Box:
        return centred(self.centre, self.extent)

    @property
    def line_boxes(self) -> list[Box]:
        """From baseline to capital height, more or less."""
        (x, y), boxes = self.centre, []
        longest = max(map(self.width_of, self.lines))
        for row, line in enumerate(self.lines):
            across = (row - (len(self.lines) - 1) / 2) * self.leading * self.size
            width, height = self.width_of(line), 0.7 * self.size
            along = (width - longest) / 2 if self.flush_left else 0.0
            boxes.append(
                centred((x + across, y - along), (height, width))
                if self.turned
                else centred((x + along, y + across), (width, height))
            )
        return boxes


def centred(centre: Point, size: Point) -> Box:
    (x, y), (width, height) = centre, size
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


@dataclass(eq=False)
class Unit:
    shape: str  # a name in OUTLINES, or "text", "icon" or "photo"
    size: Point
    text: Text | None
    fill: Colour | None
    pen: Pen | None
    depth: float = 4.0
    ornament: str = ""
    copies: tuple[Point, ...] = ()  # the offsets of stacked copies behind it
    text_offset: Point = (0.0, 0.0)
    upside_down: bool = False
    centre: Point = (0.0, 0.0)

    @property
    def box(self) -> Box:
        return centred(self.centre, self.size)

    @property
    def reach(self) -> Point:
        """The size of the room that it needs about its centre, label and copies included."""
        (width, height), (dx, dy) = self.size, self.copies[-1] if self.copies else (0, 0)
        text_width, text_height = self.text.extent if self.text else (0, 0)
        return (
            max(width + 2 * abs(dx), text_width + 2 * abs(self.text_offset[0])),
            max(height + 2 * abs(dy), text_height + 2 * abs(self.text_offset[1])),
        )

    def place(self, x: float, y: float) -> None:
        self.centre = x, y
        if self.text:
            self.text.centre = x + self.text_offset[0], y + self.text_offset[1]

    @cached_property
    def face(self) -> Polygon:
        """The front copy's outline. Valid once the unit has been placed."""
        points = np.array(OUTLINES.get(self.shape, OUTLINES["rectangle"])(*self.size, self.depth))
        if self.upside_down:
            points[:, 1] = self.size[1] - points[:, 1]
        return Polygon(points + self.box[:2]).buffer(0)

    @cached_property
    def body(self) -> Polygon:
        copies = [affinity.translate(self.face, *offset) for offset in self.copies]
        whole = union_all([self.face, *copies])
        return whole if isinstance(whole, Polygon) else whole.convex_hull


@dataclass(eq=False)
class Module:
    box: Box
    fill: Colour | None
    pen: Pen | None
    radius: float = 0.0
    title: Text | None = None
    header: bool = False  # a rule under the title, as lanes have
    brace: Route | None = None  # drawn in place of an outline

    @cached_property
    def body(self) -> Polygon:
        outline = OUTLINES["rounded rectangle"](self.box.width, self.box.height, self.radius)
        return Polygon(np.array(outline) + self.box[:2]).buffer(0)


@dataclass(frozen=True)
class Arrow:
    pen: Pen
    head: str  # filled, hollow, open, stealth, dot, diamond or block
    length: float
    breadth: float
    fill: Colour | None = None  # of a block arrow
    shaft: float = 0.0  # likewise


@dataclass(eq=False)
class Connector:
    source: Unit | Module
    target: Unit | Module
    route: Route
    arrow: Arrow
    heads: int  # 0, 1 at the target, or 2
    label: Text | None = None


@dataclass
class Scene:
    paper: Colour
    units: list[Unit] = field(default_factory=list)
    modules: list[Module] = field(default_factory=list)  # outermost first
    connectors: list[Connector] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    rules: list[tuple[Route, Pen]] = field(default_factory=list)  # dividers that join nothing
    shadow: Point | None = None
    gradient: bool = False
    margin: float = 4.0

    @property
    def texts(self) -> list[Text]:
        owned = [
            *(unit.text for unit in self.units),
            *(module.title for module in self.modules),
            *(connector.label for connector in self.connectors),
        ]
        return [text for text in owned if text] + self.notes

    @cached_property
    def frame(self) -> Box:
        boxes = [Box(*part.body.bounds) for part in [*self.units, *self.modules]]  # type: ignore[attr-defined]
        boxes += [text.box for text in self.texts]
        boxes += [Box.of_points(c.route).grown(c.arrow.breadth / 2) for c in self.connectors]
        boxes += [Box.of_points(m.brace) for m in self.modules if m.brace is not None]
        return Box.around(boxes).grown(self.margin)

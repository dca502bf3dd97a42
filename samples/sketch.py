"""Boxes, modules and arrows on a reportlab drawing, in points from the top left."""

from itertools import pairwise
from math import dist
from typing import Literal, NamedTuple

from fonts import BOLD, SANS
from reportlab.graphics.shapes import Drawing, Ellipse, Path, Polygon, PolyLine, Rect, String
from reportlab.lib.colors import HexColor

Point = tuple[float, float]
Shape = Literal["box", "pill", "diamond", "cylinder"]

INK = HexColor("#1f2937")
LINE = HexColor("#475569")
HEAD_LENGTH, HEAD_HALF_WIDTH = 6.0, 2.6
CYLINDER_RIM = 4.5


class Tone(NamedTuple):
    outline: str
    fill: str
    tint: str


BLUE = Tone("#2f6db5", "#d6e6f8", "#f3f8fd")
GREEN = Tone("#2f855a", "#d5eedf", "#f2faf5")
AMBER = Tone("#b7791f", "#fce9c3", "#fffaf0")
PURPLE = Tone("#6b52ae", "#e3dcf6", "#f8f6fd")
ROSE = Tone("#b83b5e", "#fadbe3", "#fef5f7")
SLATE = Tone("#64748b", "#e8edf3", "#f8fafc")


class Unit(NamedTuple):
    """A drawn unit's centre and size, with the middles of its sides for arrows to end on."""

    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> Point:
        return self.x - self.width / 2, self.y

    @property
    def right(self) -> Point:
        return self.x + self.width / 2, self.y

    @property
    def top(self) -> Point:
        return self.x, self.y - self.height / 2

    @property
    def bottom(self) -> Point:
        return self.x, self.y + self.height / 2


class Sketch:
    def __init__(self, width: float, height: float, font: str = SANS, bold: str = BOLD) -> None:
        self.drawing = Drawing(width, height, hAlign="CENTER", initialFontName=font)
        self._height, self._font, self._bold = height, font, bold

    def module(self, box: tuple[float, ...], title: str, tone: Tone, dashed: bool = False) -> None:
        left, top, right, bottom = box
        frame = Rect(left, self._height - bottom, right - left, bottom - top, rx=7, ry=7)
        frame.fillColor = HexColor("#ffffff" if dashed else tone.tint)
        frame.strokeColor, frame.strokeWidth = HexColor(tone.outline), 0.7
        frame.strokeDashArray = [3, 2] if dashed else None
        self.drawing.add(frame)
        self.title((left + 8, top + 13), title, tone, size=8 if dashed else 9)

    def title(self, at: Point, text: str, tone: Tone, size: float = 9) -> None:
        font = {"fontName": self._bold, "fontSize": size, "fillColor": HexColor(tone.outline)}
        self.drawing.add(String(*self._flipped([at]), text, **font))

    def unit(
        self, text: str, at: Point, tone: Tone, shape: Shape = "box", size: Point = (92, 26)
    ) -> Unit:
        unit = Unit(*at, *size)
        paint = {
            "fillColor": HexColor(tone.fill),
            "strokeColor": HexColor(tone.outline),
            "strokeWidth": 0.9,
        }
        left, bottom = unit.left[0], self._height - unit.bottom[1]
        if shape == "diamond":
            corners = [unit.left, unit.top, unit.right, unit.bottom]
            self.drawing.add(Polygon(self._flipped(corners), **paint))
        elif shape == "cylinder":
            self._cylinder(left, bottom, size, paint)
        else:
            radius = unit.height / 2 if shape == "pill" else 3
            self.drawing.add(Rect(left, bottom, *size, rx=radius, ry=radius, **paint))
        self.label((unit.x, unit.y + CYLINDER_RIM * 0.7 * (shape == "cylinder")), text, size=8.5)
        return unit

    def label(self, at: Point, text: str, size: float = 7.5) -> None:
        lines = text.split("\n")
        font = {"fontName": self._font, "fontSize": size, "fillColor": INK, "textAnchor": "middle"}
        for number, line in enumerate(lines):
            baseline = at[1] + (number - (len(lines) - 1) / 2) * size * 1.2 + size * 0.35
            self.drawing.add(String(at[0], self._height - baseline, line, **font))

    def arrow(self, *route: Point, label: str = "", dashed: bool = False) -> None:
        """An arrow along `route`, with its label beside the longest leg."""
        (x0, y0), (x1, y1) = route[-2:]
        length = dist(*route[-2:])
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        x, y = x1 - dx * HEAD_LENGTH, y1 - dy * HEAD_LENGTH
        shaft = PolyLine(self._flipped([*route[:-1], (x, y)]), strokeColor=LINE, strokeWidth=0.9)
        shaft.strokeDashArray = [3, 2] if dashed else None
        barbs = [(x - dy * side, y + dx * side) for side in (HEAD_HALF_WIDTH, -HEAD_HALF_WIDTH)]
        self.drawing.add(shaft)
        self.drawing.add(
            Polygon(self._flipped([*barbs, (x1, y1)]), fillColor=LINE, strokeColor=None)
        )
        if label:
            (x0, y0), (x1, y1) = max(pairwise(route), key=lambda leg: dist(*leg))
            beside = String(0, 0, label, fontName=self._font, fontSize=7.5).getEast() / 2 + 4
            shift = (beside, -1) if x0 == x1 else (-1, -7)
            self.label(((x0 + x1) / 2 + shift[0], (y0 + y1) / 2 + shift[1]), label)

    def _cylinder(self, left: float, bottom: float, size: Point, paint: dict[str, object]) -> None:
        right, low, high = left + size[0], bottom + CYLINDER_RIM, bottom + size[1] - CYLINDER_RIM
        bulge = CYLINDER_RIM * 4 / 3  # a cubic curve reaches three quarters of the way
        body = Path(**paint)
        body.moveTo(left, high)
        body.lineTo(left, low)
        body.curveTo(left, low - bulge, right, low - bulge, right, low)
        body.lineTo(right, high)
        body.closePath()
        self.drawing.add(body)
        self.drawing.add(Ellipse((left + right) / 2, high, size[0] / 2, CYLINDER_RIM, **paint))

    def _flipped(self, points: list[Point]) -> list[float]:
        return [value for x, y in points for value in (x, self._height - y)]

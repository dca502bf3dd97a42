"""One diagram's random style, and the parts made in it."""

from colorsys import hsv_to_rgb
from dataclasses import replace
from random import Random

from figtrace.diagram import Box
from figtrace.diagram.outlines import OUTLINES
from figtrace.flowcharts.styled import wording
from figtrace.flowcharts.styled.scene import EM, Arrow, Colour, Module, Pen, Text, Unit

WHITE, BLACK = (1.0, 1.0, 1.0), (0.0, 0.0, 0.0)
SHAPE_WEIGHTS = dict.fromkeys(OUTLINES, 0.7) | {
    "rectangle": 14,
    "rounded rectangle": 10,
    "ellipse": 6,
    "diamond": 3,
    "cylinder": 2,
    "stadium": 1.5,
    "parallelogram": 1.5,
    "text": 4,
    "icon": 3,
    "photo": 1.2,
}
# How much larger than its text a shape must be to hold it.
ROOM = {"ellipse": 1.3, "diamond": 1.75, "triangle": 2.0, "cloud": 1.45}
PLAIN_SHAPES = [*list(OUTLINES)[:8], "rectangle", "rectangle", "cylinder"]
ORNAMENTS = ("double", "bars", "compartments", "badge", "sketch", "hatch")


def lightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


class Theme:
    def __init__(self, rng: Random, chinese_font: str | None = None) -> None:
        self.rng = rng
        self.chinese = chinese_font is not None and self.chance(0.2)
        self.font = chinese_font if chinese_font and self.chinese else self._latin_font()
        self.grey = self.chance(0.2)
        self.paper = rng.choices([WHITE, self.pastel(0.1), self.hue(0.6, 0.1, 0.5)], [16, 2, 1.5])[
            0
        ]
        self.ink = BLACK if lightness(self.paper) > 0.5 else WHITE
        self.fills = rng.choice(["none", "none", "pastel", "pastel", "strong", "mixed"])
        self.palette = [self._fill() for _ in range(rng.randint(1, 5))]
        self.outline = rng.choices(["ink", "shade", "colour", "none"], [5, 3, 1, 2])[0]
        self.line_width = rng.choice([0.5, 0.7, 1, 1, 1, 1.3, 1.6, 2.2])
        self.dashed_share = rng.choice([0, 0, 0.1, 0.4])
        self.padding = rng.choice([1.5, 4, 8, 12, 20]), rng.choice([1.5, 4, 7, 10, 16])
        self.least_size = rng.choice([(0, 0), (0, 0), (40, 30), (54, 36), (110, 45), (140, 70)])
        self.terse = self.chance(0.25)  # symbols in place of phrases
        self.wordy = self.chance(0.2)
        self.shapes = rng.choices([*SHAPE_WEIGHTS], [*SHAPE_WEIGHTS.values()], k=rng.randint(1, 5))
        self.ornament = rng.choice(ORNAMENTS) if self.chance(0.3) else ""
        self.arrows = [self._arrow() for _ in range(rng.choice([1, 1, 2, 3]))]
        self.head_weights = rng.choices([(0, 1, 0), (1, 8, 1), (1, 0, 0)], [5, 4, 1])[0]
        self.label_share = rng.choice([0, 0, 0.25, 0.5, 1])
        self.labels_across = self.chance(0.55)
        self.label_gap = rng.choice([-1.0, 0.5, 2, 4, 7])
        self.bold_modules = self.chance(0.15)

    def make_plain(self) -> None:
        """Black on white, as layout programs draw by default."""
        rng = self.rng
        self.paper, self.ink, self.palette, self.outline = WHITE, BLACK, [WHITE], "ink"
        self.line_width, self.ornament = rng.uniform(0.75, 1.1), ""
        self.font = self.font if self.chinese else rng.choice(["STIXGeneral", self.font])
        self.padding, self.least_size = (8, 4), (54, 36)
        self.terse = self.wordy = self.labels_across = False
        self.shapes = rng.choices(PLAIN_SHAPES, k=rng.randint(1, 3))
        widths = [self.line_width] * 3 + [2 * self.line_width]
        self.arrows = [Arrow(Pen(BLACK, w), "filled", 11, 8) for w in rng.choices(widths, k=2)]
        self.head_weights = rng.choice([(0, 1, 0), (1, 0, 0)])
        self.dashed_share, self.label_share = rng.choice([0, 0.5]), rng.choice([0, 1, 1])
        self.label_gap = 0.0

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def hue(self, saturation: float, darkest: float, brightest: float) -> Colour:
        saturation = 0 if self.grey else saturation * self.rng.uniform(0.4, 1)
        return hsv_to_rgb(self.rng.random(), saturation, self.rng.uniform(darkest, brightest))

    def pastel(self, saturation: float = 0.3) -> Colour:
        return self.hue(saturation, 0.78, 0.95) if self.grey else self.hue(saturation, 0.88, 1)

    def _latin_font(self) -> str:
        return self.rng.choice(wording.latin_fonts())

    def _fill(self) -> Colour:
        kind = (
            self.fills if self.fills != "mixed" else self.rng.choice(["none", "pastel", "strong"])
        )
        return {"none": self.paper, "pastel": self.pastel(), "strong": self.hue(1, 0.25, 0.95)}[
            kind
        ]

    def dash(self, width: float) -> tuple[float, ...]:
        on, off = self.rng.choice(
            [(1, 1.5), (1, 3), (1, 5), (2, 2), (3, 3), (4, 3), (5, 2), (8, 5)]
        )
        unit = max(1.0, width) ** 0.7
        return (on * unit, off * unit, unit, off * unit)[: 4 if self.chance(0.12) else 2]

    def _arrow(self) -> Arrow:
        rng = self.rng
        faint = mixed(self.ink, self.paper, rng.uniform(0.2, 0.65))
        colour = rng.choices([self.ink, faint, self.hue(1, 0.5, 0.9)], [5, 2, 3])[0]
        width = rng.choices(
            [self.line_width, rng.uniform(0.35, 2), rng.uniform(2, 6)], [5, 3, 1.2]
        )[0]
        kinds = {
            "filled": 10,
            "stealth": 4,
            "open": 3,
            "hollow": 1.2,
            "bar": 0.3,
            "dot": 0.2,
            "diamond": 0.2,
        }
        head = rng.choices([*kinds], [*kinds.values()])[0]
        length = rng.uniform(1, 9) + width * rng.uniform(1.2, 2.2) + 3 * (head == "hollow")
        breadth = max(length * rng.uniform(0.55, 1.15), 2 * width + 1.5)
        return Arrow(Pen(colour, width), head, length, breadth)

    def arrow(self) -> Arrow:
        arrow = self.rng.choice(self.arrows)
        if self.chance(self.dashed_share):
            return replace(arrow, pen=replace(arrow.pen, dash=self.dash(arrow.pen.width)))
        return arrow

    def block_arrow(self, length: float) -> Arrow:
        rng = self.rng
        breadth = rng.triangular(8, 60, 16)
        fill = rng.choice([self.paper, self.pastel(0.5), self.hue(1, 0.2, 0.9), *self.palette])
        edge = mixed(fill, self.ink, 0.8 if fill == self.paper else rng.choice([0.15, 0.4, 1]))
        head = min(breadth * rng.uniform(0.4, 0.9), length * rng.uniform(0.35, 0.6))
        shaft = breadth * rng.uniform(0.3, 0.65)
        if length < 20 and self.chance(0.3):  # a triangle alone
            head, shaft = length, 0.1
        return Arrow(Pen(edge, rng.uniform(0.6, 1.5)), "block", head, breadth, fill, shaft)

    def text(self, lines: list[str], on: Colour, scale: float = 1.0) -> Text:
        colour = BLACK if lightness(on) > 0.55 else WHITE
        if self.chance(0.15):
            colour = mixed(colour, hsv_to_rgb(self.rng.random(), 1, 0.9), self.rng.uniform(0.4, 1))
        if self.chance(0.03):
            lines = [f"{self.rng.choice('-*')} {line}" for line in lines]
        font = self._latin_font() if self.chance(0.1) and not self.chinese else self.font
        return Text(lines, font, EM * scale, colour, leading=self.rng.uniform(1.05, 1.35))

    def phrase(self, most_words: int) -> str:
        return wording.phrase(self.rng, self.rng.randint(1, most_words), self.chinese)

    def link_label(self) -> Text:
        rng = self.rng
        line = rng.choice(
            [rng.choice(["Yes", "No", "Y", "N"]), wording.symbol(rng), self.phrase(2)]
        )
        line = rng.choices(
            [line, str(rng.randint(0, rng.choice([9, 99]))), self.phrase(3)], [6, 3, 2]
        )[0]
        lines = [line, self.phrase(2)] if self.chance(0.12) else [line]
        return self.text(lines, self.paper, min(1, rng.uniform(0.75, 1.2)))

    def unit(self, shape: str | None = None) -> Unit:
        rng = self.rng
        shape = shape or rng.choice(self.shapes)
        rows = rng.choice([1, 1, 2, 3, 5] if self.wordy else [1, 1, 1, 2])
        lines = [self.phrase(4 if self.wordy else 2) for _ in range(rows)]
        if self.chance(0.85 if self.terse else 0.08):
            lines = [wording.symbol(rng)]
        if shape in ("text", "icon", "photo"):
            return self._unboxed(shape, self.text(lines[:2], self.paper))
        fill = rng.choice(self.palette)
        text = self.text(
            lines, fill, rng.choice([1, 1, 1, 1, 1, 0.8, 0.8, 1.3, 1.8 if self.terse else 1])
        )
        if shape.endswith("rectangle") and rows == 1 and self.chance(0.07):
            text.turned = not self.chinese
            text.lines = list(lines[0]) if self.chinese else lines  # Chinese runs down in a column
        text.flush_left = rows > 2 and self.chance(0.5)
        width, height = (
            side * ROOM.get(shape, 1) + 2 * pad
            for side, pad in zip(text.extent, self.padding, strict=True)
        )
        if not text.turned and len(text.lines) == len(lines):
            width, height = max(width, self.least_size[0]), max(height, self.least_size[1])
        if shape in ("ellipse", "diamond") and self.chance(0.8 if width < 60 else 0.35):
            width = height = max(height, 0.8 * width, text.extent[0] + 8)
        depth = min(width, height) * rng.uniform(0.1, 0.3)
        if shape not in ROOM and not shape.endswith("rectangle"):
            width, height = width + 3 * depth, height + depth * (2.5 if shape == "cylinder" else 1)
        unit = Unit(shape, (width, height), text, fill, self._outline_pen(fill), depth)
        return self._adorned(unit)

    def _unboxed(self, shape: str, text: Text) -> Unit:
        if shape == "text":
            return Unit(shape, (text.extent[0] + 6, text.extent[1] + 6), text, None, None)
        side = self.rng.uniform(24, 64 if shape == "icon" else 110)
        size = side * self.rng.uniform(0.85, 1.25), side
        below = (side + text.extent[1]) / 2 + self.rng.uniform(2, 7)
        offset = 0.0, below * self.rng.choice([1, 1, 1, -1])
        label = text if self.chance(0.85) else None
        return Unit(shape, size, label, self.hue(1, 0.3, 0.9), Pen(self.ink, 1), text_offset=offset)

    def _adorned(self, unit: Unit) -> Unit:
        rng = self.rng
        unit.upside_down = unit.shape in ("trapezoid", "parallelogram", "house") and self.chance(
            0.3
        )
        if self.chance(0.06):
            dx, dy = (
                rng.uniform(3, 8) * rng.choice([-1, 1]),
                rng.uniform(3, 8) * rng.choice([-1, 1]),
            )
            unit.copies = tuple((dx * n, dy * n) for n in range(1, rng.randint(2, 4)))
        if self.chance(0.07):
            unit.text = None
            if unit.shape.endswith("rectangle") and self.chance(0.6):  # a vector or a tensor
                unit.ornament = rng.choice(["cells", "beads"])
                long, short = min(unit.size[0], 90), rng.uniform(12, 22)
                unit.size = rng.choice([(long, short), (short, long)])
                unit.depth = 3
                return unit
        boxy = unit.shape.endswith("rectangle")
        if self.chance(0.5) and (boxy or self.ornament in ("double", "sketch", "hatch")):
            unit.ornament = self.ornament
            more = {"bars": (20, 0), "compartments": (0, 16), "badge": (24, 6), "double": (6, 6)}
            dx, dy = more.get(unit.ornament, (0, 0))
            unit.size = unit.size[0] + dx, unit.size[1] + dy
            unit.text_offset = dx / 2 * (unit.ornament == "badge"), -8.0 * (dy == 16)
        return unit

    def operator(self) -> Unit:
        """A small circle with a cross in it, or with nothing."""
        side, fill = self.rng.uniform(12, 24), self.rng.choice(self.palette)
        ornament = self.rng.choice(["plus", "times", ""])
        return Unit("ellipse", (side, side), None, fill, Pen(self.ink, 1), ornament=ornament)

    def _outline_pen(self, fill: Colour) -> Pen | None:
        blends_in = max(abs(a - b) for a, b in zip(fill, self.paper, strict=True)) < 0.07
        if self.outline == "none" and not blends_in:
            return None
        colours = {"shade": mixed(fill, self.ink, 0.35), "colour": self.hue(1, 0.5, 0.9)}
        width = self.line_width * self.rng.choice([1, 1, 1, 1, 1.8])
        dash = self.dash(width) if self.chance(self.dashed_share / 1.5) else ()
        return Pen(colours.get(self.outline, self.ink), width, dash)

    def module(self, box: Box, headroom: float) -> Module:
        rng = self.rng
        tint = mixed(self.paper, self.hue(1, 0.3, 0.9), rng.uniform(0.08, 0.3))
        tint = self.hue(1, 0.4, 0.9) if self.bold_modules else tint
        fill = tint if self.chance(0.6) else None
        width = rng.choice([self.line_width, rng.uniform(0.6, 2.2)])
        colour = rng.choice([self.ink, mixed(tint, self.ink, 0.4), self.hue(1, 0.4, 0.9)])
        pen = Pen(colour, width, self.dash(width) if self.chance(0.45) else ())
        radius = min(rng.choice([0, 0, 5, 12, 26]), box.height / 3, box.width / 3)
        module = Module(box, fill, None if fill and self.chance(0.35) else pen, radius)
        title = self.text([self.phrase(2)], fill or self.paper, rng.uniform(0.9, 1.2))
        spare = box.width - title.extent[0] - 16
        if spare > 0 and headroom > EM and self.chance(0.85):
            on_border = module.pen is not None and self.chance(0.15)
            x = box.centre[0] + rng.choice([0, 0, -spare / 2, spare / 2])
            title.centre = x, box.top + (0 if on_border else rng.choice([1, 1, 1, -1]) * 0.8 * EM)
            title.backdrop = (fill or self.paper) if on_border else None
            module.title = title
            module.header = title.centre[1] > box.top and not radius and self.chance(0.25)
        return module

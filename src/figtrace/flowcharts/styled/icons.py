"""Made-up icons and photographs."""

from itertools import product
from random import Random

import numpy as np
from PIL import Image

from figtrace.diagram import Box
from figtrace.diagram.outlines import OUTLINES, arc
from figtrace.flowcharts.styled.brush import Brush, corners
from figtrace.flowcharts.styled.scene import Colour, Pen, Text
from figtrace.flowcharts.styled.theme import WHITE, mixed

PICTOGRAMS = "☀☁☂☃☎☏☕☘☠☢☣☯☸☺☻♔♖♘♚♜♞♨♲♻♿⚐⚑⚒⚓⚔⚕⚖⚗⚘⚙⚛⚠✂✇✈✉✍✎❀❄❖⌨"


def paint_icon(brush: Brush, rng: Random, box: Box, colour: Colour, pen: Pen) -> None:
    painters = [_pictogram, _figure, _matrix, _plot, _jumble]
    rng.choices(painters, [5, 1, 1.5, 1.5, 3])[0](brush, rng, box, colour, pen)


def paint_photo(brush: Brush, rng: Random, box: Box) -> None:
    noise = np.random.default_rng(rng.getrandbits(32))
    total = np.zeros((64, 64, 3))
    for grain, weight in ((3, 0.5), (8, 0.3), (rng.choice([16, 48]), 0.2)):
        layer = Image.fromarray(noise.integers(0, 256, (grain, grain, 3), dtype=np.uint8))
        total += weight * np.asarray(layer.resize((64, 64), Image.Resampling.BICUBIC))
    grey = total.mean(axis=2, keepdims=True)
    pixels = (grey - 128) * rng.uniform(1, 5) + (total - grey) * rng.random() + rng.uniform(60, 170)
    brush.image(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), box)


def _pictogram(brush: Brush, rng: Random, box: Box, colour: Colour, pen: Pen) -> None:
    size = min(box.width, box.height)
    if rng.random() < 0.3:
        plate = OUTLINES[rng.choice(["ellipse", "rounded rectangle"])](box.width, box.height, 4)
        brush.polygon(np.array(plate) + box[:2], colour, None)
        colour, size = WHITE, 0.65 * size
    elif rng.random() < 0.5:
        colour = pen.colour
    brush.text(Text([rng.choice(PICTOGRAMS)], "DejaVuSans", 1.25 * size, colour, box.centre))


def _figure(brush: Brush, rng: Random, box: Box, colour: Colour, pen: Pen) -> None:
    (x, y), head = box.centre, box.height / 7
    if rng.random() < 0.5:
        brush.polygon(arc(x, box.top + 1.7 * head, 1.7 * head, 1.7 * head, 0, 360), colour, None)
        brush.polygon(arc(x, box.bottom, box.width / 2, box.height / 2, 180, 360), colour, None)
        return
    brush.polygon(arc(x, box.top + head, head, head, 0, 360), None, pen)
    brush.line([(x, box.top + 2 * head), (x, y + head), (x - 2 * head, box.bottom)], pen)
    brush.line([(x, y + head), (x + 2 * head, box.bottom)], pen)
    brush.line([(x - 2 * head, y - head), (x + 2 * head, y - head)], pen)


def _matrix(brush: Brush, rng: Random, box: Box, colour: Colour, pen: Pen) -> None:
    columns, rows, dots = rng.randint(3, 6), rng.randint(3, 6), rng.random() < 0.3
    width, height = box.width / columns, box.height / rows
    for column, row in product(range(columns), range(rows)):
        cell = Box(0, 0, width, height).moved(box.left + column * width, box.top + row * height)
        outline = arc(*cell.centre, width / 2.6, height / 2.6, 0, 360) if dots else corners(cell)
        brush.polygon(outline, mixed(colour, WHITE, rng.random()), Pen(pen.colour, 0.6))


def _plot(brush: Brush, rng: Random, box: Box, colour: Colour, pen: Pen) -> None:
    brush.line([(box.left, box.top), (box.left, box.bottom), (box.right, box.bottom)], pen)
    xs = np.linspace(box.left + 2, box.right, rng.randint(4, 24))
    points = [(x, rng.uniform(box.top, box.bottom)) for x in xs]
    if len(points) > 9:
        brush.line(points, Pen(colour, rng.uniform(0.7, 2)))
        return
    for (left, top), (right, _) in zip(points, points[1:], strict=False):  # noqa: RUF007
        brush.polygon(corners(Box(left, top, right - 2, box.bottom)), colour, None)


def _jumble(brush: Brush, rng: Random, box: Box, colour: Colour, pen: Pen) -> None:
    outline = pen if rng.random() < 0.6 else None
    for share in [0.95, *(rng.uniform(0.12, 0.6) for _ in range(rng.randint(4, 9)))]:
        width, height = box.width * share, box.height * rng.uniform(0.6 * share, share)
        corner = rng.uniform(box.left, box.right - width), rng.uniform(box.top, box.bottom - height)
        shape = OUTLINES[rng.choice(list(OUTLINES))](width, height, min(width, height) / 5)
        tint = mixed(colour, (rng.random(), rng.random(), rng.random()), rng.random())
        brush.polygon(np.array(shape) + corner, tint, outline)

"""The samples' figures that are not diagrams. Every number is made up."""

from math import exp

import numpy as np
from fonts import CHINESE, SANS
from PIL import Image
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.charts.lineplots import LinePlot
from reportlab.graphics.shapes import Drawing, Group, String
from reportlab.graphics.widgets.markers import makeMarker
from reportlab.lib.colors import HexColor
from scipy.ndimage import gaussian_filter
from sketch import AMBER, BLUE, INK

GRID = HexColor("#e2e8f0")


def species_curve() -> Drawing:
    plot = LinePlot()
    plot.data = [[(n, top * (1 - exp(-n / 3.5))) for n in range(13)] for top in (38, 22)]
    for line, tone in enumerate((BLUE, AMBER)):
        colour = HexColor(tone.outline)
        plot.lines[line].strokeColor, plot.lines[line].strokeWidth = colour, 1.2
        plot.lines[line].symbol = makeMarker("FilledCircle", size=3, strokeColor=colour)
    plot.xValueAxis.valueStep, plot.yValueAxis.valueMax = 2, 40
    axes = (plot.xValueAxis, plot.yValueAxis)
    drawing = _framed(plot, axes, ("Number of filters", "Species detected"), SANS)
    for y, name in ((121, "Downstream"), (76, "Upstream")):
        drawing.add(String(170, y, name, fontName=SANS, fontSize=8, fillColor=INK))
    return drawing


def crack_counts() -> Drawing:
    chart = VerticalBarChart()
    chart.data = [(46, 33, 19, 11, 6, 2)]
    chart.categoryAxis.categoryNames = ["0.1", "0.2", "0.3", "0.4", "0.5", "0.6"]
    chart.bars[0].fillColor, chart.bars.strokeColor = HexColor(BLUE.outline), None
    chart.valueAxis.valueMin, chart.valueAxis.valueMax = 0, 50
    return _framed(chart, (chart.categoryAxis, chart.valueAxis), ("宽度 / mm", "数量"), CHINESE)


def _framed(
    chart: LinePlot | VerticalBarChart, axes: tuple, titles: tuple[str, str], font: str
) -> Drawing:
    chart.x, chart.y, chart.width, chart.height = 34, 30, 186, 114
    for axis in axes:
        axis.labels.fontName, axis.labels.fontSize, axis.strokeWidth = font, 7.5, 0.6
    axes[1].visibleGrid, axes[1].gridStrokeColor, axes[1].valueStep = True, GRID, 10
    text = {"fontName": font, "fontSize": 8, "fillColor": INK, "textAnchor": "middle"}
    upright = Group(String(0, 0, titles[1], **text), transform=(0, 1, -1, 0, 10, 87))
    across = String(127, 4, titles[0], **text)
    return Drawing(228, 150, chart, across, upright, hAlign="CENTER", initialFontName=font)


def membrane() -> Image.Image:
    """Glowing cells on a mottled ground, as a fluorescence microscope would show them."""
    random, shape = np.random.default_rng(7), (400, 640)
    channels = np.zeros((*shape, 3))
    stains = [((0.2, 1, 0.45), 70, 7), ((0.25, 0.45, 1), 170, 3.5), ((1, 0.45, 0.2), 14, 11)]
    for colour, count, radius in stains:
        seeds = np.zeros(shape)
        seeds.flat[random.choice(seeds.size, count)] = random.uniform(0.4, 1, count)
        glow = np.tanh(gaussian_filter(seeds, radius) * radius**2 * 11)
        grain = 1 + 1.6 * gaussian_filter(random.normal(size=shape), 1.6)
        channels += 0.8 * (glow * grain)[..., None] * colour
    ground = 0.1 + 1.4 * gaussian_filter(random.normal(size=shape), 12)
    channels += ground[..., None] * (0.5, 0.9, 1) + random.normal(0, 0.015, channels.shape)
    return Image.fromarray((channels.clip(0, 1) * 255).astype(np.uint8))

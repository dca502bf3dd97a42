"""Small papers set with reportlab. Places are points from the top left, as figtrace gives them."""

import random
from contextlib import contextmanager

import numpy as np
import pypdfium2 as pdfium
from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from figtrace.diagram import Box
from figtrace.documents.pdf import render
from figtrace.papers.figures import extract_figures
from figtrace.settings.figures import FigureSettings
from figtrace.settings.limits import Limits
from figtrace.settings.reading import ReadingSettings

WIDTH, HEIGHT = 612, 792
PAGE, LEFT_COLUMN, RIGHT_COLUMN = (60, 552), (60, 296), (316, 552)
CHINESE = "STSong-Light"
WORDS = "the river carries fine silt into a shallow lake where sensors record its depth".split()  # noqa: SIM905
HANZI = "河流把细沙带入浅湖传感器每小时记录水深并且上传数据"
rl_config.useA85 = False  # it is written in Python, and takes seconds for a bitmap
pdfmetrics.registerFont(UnicodeCIDFont(CHINESE))


class Paper:
    def __init__(self, path, size=(WIDTH, HEIGHT), **options):
        self.path, self.height = path, size[1]
        self.canvas = Canvas(str(path), pagesize=size, invariant=True, **options)
        self.random = random.Random(1)

    def text(self, x, y, text, size=9, font=None, centred=False, mode=0):
        font = font or ("Times-Roman" if max(text) < "\u2500" else CHINESE)
        start = x - centred * pdfmetrics.stringWidth(text, font, size) / 2
        self.canvas.saveState()
        line = self.canvas.beginText(start, self.height - y)
        line.setFont(font, size)
        line.setTextRenderMode(mode)
        line.textOut(text)
        self.canvas.drawText(line)
        self.canvas.restoreState()

    def lines(self, x, y, lines, size=9, pitch=1.2):
        for index, line in enumerate(lines):
            self.text(x, y + index * pitch * size, line, size)

    def filler(self, width, opening="", size=10, chinese=False):
        font, line = CHINESE if chinese else "Times-Roman", opening
        while True:
            more = self.random.choice(HANZI) if chinese else f" {self.random.choice(WORDS)}"
            if pdfmetrics.stringWidth(line + more, font, size) > width:
                return line.strip()
            line += more

    def body(self, column, top, bottom, openings=(), chinese=False, pitch=12):
        """Fills part of a column. Each of `openings` starts one line."""
        left, right = column
        openings = list(openings)
        for y in range(top + 8, bottom, pitch):
            opening = openings.pop(0) if openings else ""
            self.text(left, y, self.filler(right - left, opening, chinese=chinese), 10)

    def rect(self, box, fill=None):
        left, top, right, bottom = box
        self.canvas.saveState()
        if fill is not None:
            self.canvas.setFillGray(fill)
        outline = fill is None
        size = right - left, bottom - top
        self.canvas.rect(left, self.height - bottom, *size, stroke=outline, fill=not outline)
        self.canvas.restoreState()

    def line(self, x0, y0, x1, y1):
        self.canvas.line(x0, self.height - y0, x1, self.height - y1)

    def diagram(self, *edges):
        """Two rows of three joined boxes, which fill these edges."""
        box = Box(*edges)
        width, height = box.width / 4, box.height / 3
        for row, names in enumerate((("Read", "Clean", "Sort"), ("Plan", "Test", "Save"))):
            top = box.top + 2 * row * height
            for column, name in enumerate(names):
                left = box.left + 1.5 * column * width
                self.rect((left, top, left + width, top + height))
                self.text(left + width / 2, top + height / 2 + 3, name, 8, "Helvetica", True)
                if column:
                    self.line(left - width / 2, top + height / 2, left, top + height / 2)
        self.line(box.centre[0], box.top + height, box.centre[0], box.bottom - height)
        return box

    def table(self, left, top, right, rows=4):
        for y in (top, top + 14, top + 12 * rows + 6):
            self.line(left, y, right, y)
        for row in range(rows):
            for column in range(3):
                x = left + 6 + column * (right - left) / 3
                self.text(x, top + 11 + 12.5 * row, f"{row}.{column}5", 8)

    def bitmap(self, picture, *edges):
        box = Box(*edges)
        image = ImageReader(Image.fromarray(np.asarray(picture)))
        self.canvas.drawImage(image, box.left, self.height - box.bottom, box.width, box.height)
        return box

    @contextmanager
    def sideways(self):
        """Draws as on a landscape page, turned so that its text reads upwards."""
        self.canvas.saveState()
        self.canvas.translate(WIDTH, 0)
        self.canvas.rotate(90)
        self.height = WIDTH
        yield
        self.height = HEIGHT
        self.canvas.restoreState()

    def next_page(self):
        self.canvas.showPage()

    def save(self):
        self.canvas.save()
        return self.path

    def extract(self):
        return extract(self.save())


def extract(path, **settings):
    return extract_figures(path, Limits(), FigureSettings(**settings), ReadingSettings())


def page_picture(path, scale, edges=(0, 0, WIDTH, HEIGHT)):
    with pdfium.PdfDocument(path) as document:
        return render(document[0], Box(*edges), scale)


def one_figure(path, caption=("Figure 1: Stages of the survey.",), **options):
    """A column of prose that cites a diagram, with the diagram and its caption amid it."""
    paper = Paper(path, **options)
    paper.body(PAGE, 60, 200, ["The stages appear in Figure 1, and"])
    box = paper.diagram(160, 220, 460, 340)
    paper.lines(160, 360, caption)
    paper.body(PAGE, 410, 730)
    return paper, box


def assert_figures(extraction, wanted, slack=3.0):
    """`wanted` gives each figure's box by its page and number."""
    found = {(figure.page, figure.number): figure.box for figure in extraction.figures}
    assert sorted(found) == sorted(wanted)
    assert len(extraction.figures) == len(wanted)
    for key, box in wanted.items():
        assert found[key].contains(box, 0.5), (key, found[key], box)
        assert box.contains(found[key], slack), (key, found[key], box)

"""Small diagrams drawn by hand, apart from the generator that the network is trained on."""

from io import BytesIO
from itertools import pairwise
from math import hypot

import pypdfium2 as pdfium
from reportlab.lib.colors import toColor
from reportlab.pdfgen.canvas import Canvas

from figtrace.diagram import Box, Diagram, Tree, build_hierarchy
from figtrace.documents.artwork import Artwork, capture
from figtrace.documents.pdf import render
from figtrace.reading import read_regions, read_text
from figtrace.settings.reading import ReadingSettings


class Sketch:
    """A PDF page in points from the top left, with 10-point text."""

    def __init__(self, width=360, height=220, paper="white", ink="black"):
        self.size, self.ink, self.paper = (width, height), ink, paper
        self.file = BytesIO()
        self.canvas = Canvas(self.file, pagesize=self.size)
        self.canvas.transform(1, 0, 0, -1, 0, height)
        self.canvas.setFillColor(paper)
        self.canvas.rect(0, 0, width, height, stroke=0, fill=1)

    def _take(self, fill=None, line=True, width=0.8, dash=()):
        self.canvas.setStrokeColor(toColor(self.ink if line in (True, False) else line))
        self.canvas.setFillColor(toColor(fill or self.ink))
        self.canvas.setLineWidth(width)
        self.canvas.setDash(list(dash))
        return {"stroke": bool(line), "fill": bool(fill)}

    def text(self, x, y, words, colour=None, size=10, angle=0, font="Helvetica", mode=0):
        lines = words.split("\n")
        self.canvas.saveState()
        self.canvas.transform(1, 0, 0, -1, x, y)
        self.canvas.rotate(angle)
        self._take(colour)
        self.canvas.setFont(font, size)
        for row, line in enumerate(lines):
            rise = ((len(lines) - 1) / 2 - row) * 1.2 * size - 0.35 * size
            self.canvas.drawCentredString(0, rise, line, mode=mode)
        self.canvas.restoreState()

    def box(self, x, y, words="", size=(72, 30), radius=0, colour=None, angle=0, **style):
        (width, height), paint = size, self._take(**style)
        if radius:
            self.canvas.roundRect(x - width / 2, y - height / 2, width, height, radius, **paint)
        else:
            self.canvas.rect(x - width / 2, y - height / 2, width, height, **paint)
        self.text(x, y, words, colour, angle=angle)

    def ellipse(self, x, y, words="", size=(72, 34), **style):
        rx, ry = size[0] / 2, size[1] / 2
        self.canvas.ellipse(x - rx, y - ry, x + rx, y + ry, **self._take(**style))
        self.text(x, y, words)

    def polygon(self, *points, close=True, **style):
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if close:
            path.close()
        self.canvas.drawPath(path, **self._take(**style))

    def line(self, *points, **style):
        self.polygon(*points, close=False, **style)

    def arrow(self, *points, heads=1, hollow=False, width=0.8, dash=()):
        points, length = list(points), 5 + 2 * width
        for _ in range(heads):
            (x0, y0), (x, y) = points[-2:]
            dx, dy = (length * d / hypot(x - x0, y - y0) for d in (x - x0, y - y0))
            barbs = [(x - dx + s * dy, y - dy - s * dx) for s in (0.45, -0.45)]
            if hollow:
                self.line(barbs[0], (x, y), barbs[1], width=width)
            else:
                self.polygon(barbs[0], (x, y), barbs[1], fill=self.ink, line=False)
                points[-1] = (x - 0.8 * dx, y - 0.8 * dy)
            points.reverse()
        self.line(*points, width=width, dash=dash)

    def chain(self, y, *names, left=55, step=120, **style):
        """Boxes in a row, each with an arrow to the next."""
        places = [left + step * index for index in range(len(names))]
        for x, name in zip(places, names, strict=True):
            self.box(x, y, name, **style)
        for start, end in pairwise(places):
            self.arrow((start + 36, y), (end - 36, y))
        return self

    def artwork(self, vector=True, scale=2.5):
        self.canvas.save()
        with pdfium.PdfDocument(self.file.getvalue()) as document:
            page, whole = document[0], Box(0, 0, *self.size)
            picture = render(page, whole, scale)
            return capture(page, whole, picture) if vector else Artwork(picture)


def read(artwork):
    reading = read_regions(artwork, read_text(artwork, ReadingSettings()))
    assert reading.reason is None
    height, width = artwork.picture.shape[:2]
    nodes = build_hierarchy(reading.regions, width, height)
    return Diagram(width=width, height=height, nodes=nodes)


def units(diagram):
    return sorted(unit.text for unit in diagram.units)


def links(diagram):
    """Such as `A > B`, `A - B` and `A > B: label`."""
    names = {node.id: node.text for node in diagram.nodes}
    found = set()
    for link in diagram.links:
        ends = [names[link.source], names[link.target]]
        joined = " > ".join(ends) if link.directed else " - ".join(sorted(ends))
        found.add(f"{joined}: {link.label}" if link.label else joined)
    return found


def modules(diagram):
    """Each module's title, with the texts directly in it."""
    tree = Tree(diagram.nodes)
    return {
        node.text: sorted(c.text for c in tree.children(node.id) if c.type != "Connector")
        for node in diagram.nodes[1:]
        if node.type == "Branch"
    }

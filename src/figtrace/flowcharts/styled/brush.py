"""Drawing on a PDF page whose y grows downwards."""

from collections.abc import Iterable, Sequence
from io import BytesIO

from PIL import Image
from reportlab.lib.colors import Color
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from figtrace.diagram import Box
from figtrace.flowcharts.styled.scene import Colour, Pen, Text

Points = Iterable[Sequence[float]]


def corners(box: Box) -> list[tuple[float, float]]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


class Brush:
    def __init__(self, frame: Box) -> None:
        self._file = BytesIO()
        self._canvas = Canvas(self._file, (frame.width, frame.height), 1, 0, invariant=True)
        self._canvas.transform(1, 0, 0, -1, -frame.left, frame.bottom)

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _path(self, points: Points, closed: bool) -> PDFPathObject:
        path = self._canvas.beginPath()
        for index, (x, y) in enumerate(points):
            (path.lineTo if index else path.moveTo)(float(x), float(y))
        if closed:
            path.close()
        return path

    def _take(self, pen: Pen) -> None:
        self._canvas.setStrokeColorRGB(*pen.colour)
        self._canvas.setLineWidth(pen.width)
        self._canvas.setDash(list(pen.dash))

    def line(self, points: Points, pen: Pen) -> None:
        self._take(pen)
        self._canvas.drawPath(self._path(points, closed=False), stroke=1, fill=0)

    def polygon(
        self, points: Points, fill: Colour | None, pen: Pen | None, alpha: float = 1
    ) -> None:
        if pen:
            self._take(pen)
        if fill:
            self._canvas.setFillColorRGB(*fill, alpha=alpha)
        self._canvas.drawPath(self._path(points, closed=True), stroke=bool(pen), fill=bool(fill))

    def gradient(self, points: Points, box: Box, top: Colour, bottom: Colour) -> None:
        self._canvas.saveState()
        self._canvas.clipPath(self._path(points, closed=True), stroke=0, fill=0)
        self._canvas.setFillAlpha(1)
        self._canvas.linearGradient(0, box.top, 0, box.bottom, (Color(*top), Color(*bottom)))
        self._canvas.restoreState()

    def image(self, image: Image.Image, box: Box) -> None:
        self._canvas.setFillAlpha(1)
        self._canvas.drawImage(ImageReader(image), box.left, box.top, box.width, box.height)

    def text(self, text: Text) -> None:
        canvas = self._canvas
        if text.backdrop:
            self.polygon(corners(text.box.grown(len(text.plain) % 3)), text.backdrop, None)
        canvas.setFillColorRGB(*text.colour, alpha=1)
        for line, box in zip(text.lines, text.line_boxes, strict=True):
            base, _, subscript = line.partition("_")
            canvas.saveState()
            if text.turned:
                canvas.transform(0, -1, -1, 0, box.right, box.bottom)
            else:
                canvas.transform(1, 0, 0, -1, box.left, box.bottom)
            canvas.setFont(text.font, text.size)
            canvas.drawString(0, 0, base)
            if subscript:
                canvas.setFont(text.font, 0.7 * text.size)
                canvas.drawString(text.width_of(base), -0.2 * text.size, subscript)
            canvas.restoreState()

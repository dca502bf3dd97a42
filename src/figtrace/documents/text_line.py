"""A line of text with its place, from a PDF or from OCR."""

from dataclasses import dataclass, replace

from figtrace.diagram import Box, TextOrigin


@dataclass(frozen=True)
class TextLine:
    text: str
    box: Box
    size: float  # about the font size, in the units of `box`
    origin: TextOrigin
    angle: int = 0  # anticlockwise, in degrees: 90 reads upwards, 270 downwards
    confidence: float = 1.0

    def scaled(self, factor: float) -> "TextLine":
        return replace(self, box=self.box.scaled(factor), size=self.size * factor)

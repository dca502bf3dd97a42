"""OCR engines behind one interface: find the lines, then recognise them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache

import numpy as np

from figtrace.diagram import Box
from figtrace.documents.pixels import Picture, cut_out
from figtrace.documents.text_line import TextLine
from figtrace.settings.reading import ReadingSettings

Recognition = tuple[str, float]

LEAST_CONFIDENCE = 0.5
# A box this much taller than wide may hold turned text, or a column of Chinese characters.
UPRIGHT_ASPECT = 1.5
# Detectors pad a line, so that its box is taller than its font size.
SIZE_PER_BOX_HEIGHT = 0.8


class OcrUnavailable(RuntimeError):
    """The chosen engine or its weights are not on this machine."""


class OcrEngine(ABC):
    @abstractmethod
    def detect(self, picture: Picture) -> list[Box]:
        """The boxes of the lines of text."""

    @abstractmethod
    def recognise(self, crops: Sequence[Picture]) -> list[Recognition]:
        """The text of each upright line, with a confidence."""

    def read(self, picture: Picture) -> list[TextLine]:
        return self.read_boxes(picture, self.detect(picture))

    def read_boxes(self, picture: Picture, boxes: Sequence[Box]) -> list[TextLine]:
        """The lines in these boxes, each read whichever way up reads best."""
        lines = [self._read_box(picture, box) for box in boxes if min(box.width, box.height) >= 2]
        return [line for line in lines if line.text and line.confidence >= LEAST_CONFIDENCE]

    def _read_box(self, picture: Picture, box: Box) -> TextLine:
        crop = cut_out(picture, box)
        angles = (0, 90, 270) if box.height > UPRIGHT_ASPECT * box.width else (0,)
        readings = self.recognise([np.rot90(crop, -angle // 90) for angle in angles])
        angle, (text, confidence) = max(zip(angles, readings, strict=True), key=_merit)
        size = SIZE_PER_BOX_HEIGHT * (box.width if angle else box.height)
        return TextLine(text.strip(), box, size, "ocr", angle, confidence)


def _merit(attempt: tuple[int, Recognition]) -> float:
    """A lone character is tall too, so a turned reading must be longer to win."""
    angle, (text, confidence) = attempt
    if len(text.strip()) < (2 if angle else 1):
        return -angle
    return confidence + 0.05 * min(len(text.strip()), 4)


@cache
def ocr_engine(settings: ReadingSettings) -> OcrEngine:
    if settings.ocr == "easyocr":
        from figtrace.documents.ocr_easy import EasyOcr

        return EasyOcr(settings.easyocr_languages, settings.easyocr_models)
    from figtrace.documents.ocr_rapid import RapidOcr

    return RapidOcr()

"""Labels as pixels. Each word is drawn once and kept."""

from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

PIXELS_PER_POINT = 96 / 72
FONT_POINTS = 14  # Graphviz's default
LINE_POINTS = 17  # the height that Graphviz gives a line of it
# Graphviz puts the baseline this share of the font's size below the top of the font's line.
BASELINE = 0.95
# About 2 kB each, and room for a dictionary.
KEPT_WORDS = 20_000


class Word(NamedTuple):
    ink: NDArray[np.uint8]  # 0 is bare paper
    left: int  # of the ink, from the pen
    top: int  # of the ink, from the baseline
    advance: int


class Lettering:
    def __init__(self, font: Path) -> None:
        self.font = font
        self._face = ImageFont.truetype(font, FONT_POINTS * PIXELS_PER_POINT)
        self._space = round(self._face.getlength(" "))
        self._drop = BASELINE * self._face.size - sum(self._face.getmetrics()) / 2
        self._word = lru_cache(KEPT_WORDS)(self._draw_word)

    @property
    def family(self) -> str:
        return self._face.getname()[0] or ""

    def width(self, label: str) -> int:
        """In pixels."""
        return sum(self._word(word).advance + self._space for word in label.split()) - self._space

    def points(self, label: str) -> int:
        """The width to leave for a label in a layout."""
        return max(1, ceil(self.width(label) / PIXELS_PER_POINT))

    def write(self, ink: NDArray[np.uint8], label: str, centre: complex) -> None:
        """Adds a label to a picture's ink."""
        pen, baseline = round(centre.real - self.width(label) / 2), round(centre.imag + self._drop)
        for text in label.split():
            word = self._word(text)
            left, top = pen + word.left, baseline + word.top
            # Only a flourish far outside its line can cross the picture's margin.
            glyphs = word.ink[max(0, -top) :, max(0, -left) :]
            under = ink[max(0, top) :, max(0, left) :][: glyphs.shape[0], : glyphs.shape[1]]
            np.maximum(under, glyphs[: under.shape[0], : under.shape[1]], out=under)
            pen += word.advance + self._space

    def _draw_word(self, text: str) -> Word:
        left, top, right, bottom = map(int, self._face.getbbox(text, anchor="ls"))
        image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
        ImageDraw.Draw(image).text((-left, -top), text, 255, self._face, anchor="ls")
        return Word(np.asarray(image), left, top, round(self._face.getlength(text)))

"""A picture as the reader works on it: upright, at a standard text size, with a margin."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log2

import cv2
import numpy as np

from figtrace.diagram import Box
from figtrace.documents.pixels import Picture, resized
from figtrace.documents.text_line import TextLine
from figtrace.documents.turns import turned, turned_picture, turned_size
from figtrace.reading.geometry import Route
from figtrace.reading.layers import SIDE_MULTIPLE, WORKING_EM

MARGIN = 16  # so that an outline on the picture's edge has paper outside it
MOST_PIXELS = 6_000_000  # bounds time and memory where the text is tiny
ROOMY_PIXELS = 250_000  # a smaller diagram is cheap to enlarge, and its details are fine
MOST_ZOOM = 1.25
WHITE_SHARE = 0.1
LEAST_SIDE = 200  # of the longer side, where the text is huge
SIDEWAYS_SHARE = 0.75  # of the characters; upright diagrams have turned labels too
SIDE_WITHOUT_TEXT = 640
# Few, so that like estimates of the text size share a view, and so a run of the network.
SCALES_AN_OCTAVE = 4


@dataclass(frozen=True, eq=False)
class View:
    original: Picture
    scale: float
    angle: int  # clockwise

    @classmethod
    def for_text(cls, picture: Picture, lines: Sequence[TextLine]) -> "View":
        height, width = picture.shape[:2]
        scale = WORKING_EM / usual_size(lines) if lines else SIDE_WITHOUT_TEXT / max(height, width)
        scale *= min(MOST_ZOOM, max(1.0, (ROOMY_PIXELS / height / width) ** 0.5 / scale))
        scale = max(scale, LEAST_SIDE / max(height, width))
        scale = 2 ** (round(log2(scale) * SCALES_AN_OCTAVE) / SCALES_AN_OCTAVE)
        total = sum(len(line.text) for line in lines)
        shares = {
            a: sum(len(line.text) for line in lines if line.angle == a) for a in (90, 180, 270)
        }
        angle = next((a for a, count in shares.items() if count > SIDEWAYS_SHARE * total), 0)
        return cls(picture, min(scale, (MOST_PIXELS / height / width) ** 0.5), angle)

    @cached_property
    def picture(self) -> Picture:
        small = turned_picture(resized(self.original, self.scale), self.angle)
        # A thin border is often a frame, so the paper's colour is taken a little way in as well.
        rims = [small[:6], small[-6:], small[:, :6], small[:, -6:]]
        colours = np.vstack([rim.reshape(-1, 3) for rim in rims])
        # Tinted modules may fill most of the edge of a tight crop; a tinted margin would join them.
        white = colours[colours.min(axis=1) > 250]
        paper = np.median(white if len(white) > WHITE_SHARE * len(colours) else colours, axis=0)
        below, right = (MARGIN + -(side + 2 * MARGIN) % SIDE_MULTIPLE for side in small.shape[:2])
        sides = (MARGIN, below, MARGIN, right)
        return np.asarray(
            cv2.copyMakeBorder(small, *sides, cv2.BORDER_CONSTANT, value=paper.tolist())
        )

    @property
    def _size(self) -> tuple[float, float]:
        return self.original.shape[1], self.original.shape[0]

    def box_in(self, box: Box) -> Box:
        return turned(box, self.angle, self._size).scaled(self.scale).moved(MARGIN, MARGIN)

    def box_out(self, box: Box) -> Box:
        """In the original picture. What reaches into the margin is cut off at the edge."""
        upright = box.moved(-MARGIN, -MARGIN).scaled(1 / self.scale)
        edges = turned(upright, -self.angle, turned_size(self._size, self.angle))
        return Box(*np.clip(edges, 0, self._size * 2).tolist())

    def line_in(self, line: TextLine) -> TextLine:
        size, angle = line.size * self.scale, (line.angle - self.angle) % 360
        return replace(line, box=self.box_in(line.box), size=size, angle=angle)

    def route_in(self, route: Route) -> Route:
        return np.asarray(route @ (self._axes[1:] - self._axes[0]) + self._axes[0])

    @cached_property
    def _axes(self) -> Route:
        return np.array(
            [self.box_in(Box(*point, *point))[:2] for point in ((0, 0), (1, 0), (0, 1))]
        )


def usual_size(lines: Sequence[TextLine]) -> float:
    """The median font size. A long remark counts for more than a symbol, but not for much more."""
    weights = [min(len(line.text), 8) or 1 for line in lines]
    return float(np.median(np.repeat([line.size for line in lines], weights)))

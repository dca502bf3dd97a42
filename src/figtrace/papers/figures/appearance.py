"""Measures of what a figure looks like, taken from a small render, for screening."""

import re
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from figtrace.diagram import Record
from figtrace.documents.pixels import Picture
from figtrace.papers.figures.plots import count_axes, count_bars

LONGEST_SIDE = 800  # pixels: a page-wide figure at 1.5 pixels a point is left as it is
EDGE_CONTRAST = 14  # grey levels
WORD_HEIGHTS = (4, 20)  # pixels: type from 4 to 14 points
TILE = 8  # pixels: wider than a stroke, so that a tile of text still shows flat paper
_NUMBER = re.compile(r"[-−+]?\d[\d.,]*(?:e[-+]?\d+)?[%kKM]?")

Stats = NDArray[np.int32]  # a row of left, top, width, height, area for each component


class Appearance(Record):
    continuous_tone: float  # share of the area that is textured as photographs are
    text_share: float  # share of the ink, other than ruled lines, that is in words
    words: int
    word_height: float  # share of the figure's longer side
    boxes: int  # closed shapes that hold a word and stand apart from one another
    cells: int  # and those that tile a grid
    grid_cover: float  # share of the area that those cells take
    axes: int  # lines with evenly spaced labels along them
    bars: int  # filled bars of one width that rise from one baseline
    number_share: float  # share of its own PDF text that is numbers, where there is enough


def measure(picture: Picture, texts: Sequence[str]) -> Appearance:
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    if (shrink := LONGEST_SIDE / max(grey.shape)) < 1:
        size = [max(1, round(side * shrink)) for side in grey.shape[::-1]]
        grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    gradient = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    edges = (gradient > EDGE_CONTRAST).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(edges, connectivity=8)
    width, height, area = stats[:, 2], stats[:, 3], stats[:, 4]
    is_word = (height >= WORD_HEIGHTS[0]) & (height <= WORD_HEIGHTS[1]) & (width >= 3)
    is_word &= area > 0.4 * width * height
    is_drawn = ~is_word & (np.maximum(width, height) > WORD_HEIGHTS[1])
    is_word[0] = is_drawn[0] = False
    words = np.asarray(stats[is_word], np.int32)
    drawn = is_drawn.astype(np.uint8).take(np.asarray(labels, np.int32))
    across, down = (_ruled(drawn, shape) for shape in ((1, 25), (25, 1)))
    unruled = np.count_nonzero(drawn > (across | down))
    shapes, held = _labelled_shapes(drawn, words)
    tiled = _tiled(shapes)
    tokens = [token for text in texts for token in text.split()]
    numbers = sum(bool(_NUMBER.fullmatch(token)) for token in tokens)
    return Appearance(
        continuous_tone=round(_continuous_tone(np.asarray(grey), np.asarray(gradient)), 3),
        text_share=round(float(words[:, 4].sum() / max(1, words[:, 4].sum() + unruled)), 3),
        words=len(words),
        word_height=round(float(np.median(words[:, 3])) / max(grey.shape), 4) if len(words) else 0,
        boxes=int((~tiled).sum()),
        cells=int(tiled.sum()),
        grid_cover=round(float((shapes[tiled, 2] * shapes[tiled, 3]).sum() / grey.size), 3),
        axes=count_axes(words[~held], across, down),
        bars=count_bars(np.asarray(grey), edges),
        number_share=round(numbers / len(tokens), 3) if numbers >= 6 else 0.0,
    )


def _ruled(drawn: Picture, shape: tuple[int, int]) -> Picture:
    return np.asarray(cv2.morphologyEx(drawn, cv2.MORPH_OPEN, np.ones(shape, np.uint8)), np.uint8)


def _continuous_tone(grey: Picture, gradient: Picture) -> float:
    rows, columns = grey.shape[0] // TILE, grey.shape[1] // TILE
    if not rows or not columns:
        return 0.0
    flat = ((gradient == 0) | (grey > 243)).astype(np.uint8) * 255
    tiles = cv2.resize(
        flat[: rows * TILE, : columns * TILE], (columns, rows), interpolation=cv2.INTER_AREA
    )
    textured = (tiles < 0.2 * 255).astype(np.uint8)
    # Small text is textured too, but not for three tiles in each direction.
    return float(cv2.morphologyEx(textured, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)).mean())


def _labelled_shapes(drawn: Picture, words: Stats) -> tuple[Stats, NDArray[np.bool_]]:
    """The compact enclosed areas that hold a word, and which words are in small ones."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(1 - drawn, connectivity=4)
    left, top, width, height, area = stats.T
    enclosed = (left > 0) & (top > 0)
    enclosed &= (left + width < drawn.shape[1]) & (top + height < drawn.shape[0])
    compact = enclosed & (area > 0.48 * width * height) & (area < 0.35 * drawn.size)
    compact[0] = False
    homes = labels[words[:, 1] + words[:, 3] // 2, words[:, 0] + words[:, 2] // 2]
    chosen = np.unique(homes[compact[homes]])
    return np.asarray(stats[chosen], np.int32), compact[homes] & (area[homes] < 0.05 * drawn.size)


def _tiled(shapes: Stats) -> NDArray[np.bool_]:
    """Which shapes are rectangles that share a whole side with another."""
    left, top, width, height, area = shapes.T[:, :, None]
    square = area > 0.85 * width * height

    def adjoins(start: Stats, length: Stats, side: Stats, extent: Stats) -> NDArray[np.bool_]:
        gap = start.T - (start + length)
        return (gap >= 0) & (gap <= 5) & (abs(side - side.T) <= 1) & (abs(extent - extent.T) <= 2)

    pairs = adjoins(left, width, top, height) | adjoins(top, height, left, width)
    pairs &= square & square.T
    return np.asarray(pairs.any(axis=0) | pairs.any(axis=1))

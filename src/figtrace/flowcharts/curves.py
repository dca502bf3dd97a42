"""Polylines, with points as complex numbers: x + y·i, in pixels."""

from cmath import rect
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from math import ceil, sqrt, tau
from operator import add, sub

import numpy as np
from numpy.typing import NDArray

Line = list[complex]

# How far a polyline may stray from the curve that it stands for, in pixels: too little to see.
FLATNESS = 0.15
# The length of the sum of two unit steps that meet at one.
RIGHT_ANGLE = sqrt(2)


def flatten_spline(controls: Sequence[complex]) -> Line:
    """Cubic Béziers, each starting where the last ended, in as few pieces as FLATNESS allows."""
    line = [controls[0]]
    for index in range(0, len(controls) - 3, 3):
        start, first, second, end = controls[index : index + 4]
        bend, later_bend = start - 2 * first + second, first - 2 * second + end
        chord = end - start
        off_chord = abs(((first - start) * chord.conjugate()).imag)
        off_chord += abs(((second - start) * chord.conjugate()).imag)
        if off_chord >= FLATNESS * abs(chord):
            pieces = ceil(sqrt(0.75 * max(abs(bend), abs(later_bend)) / FLATNESS))
            linear, square, cube = 3 * (first - start), 3 * bend, later_bend - bend
            for piece in range(1, pieces):
                t = piece / pieces
                line.append(start + t * (linear + t * (square + t * cube)))
        if end != line[-1]:
            line.append(end)
    return line


def flatten_ellipse(centre: complex, across: float, down: float) -> Line:
    # A multiple of four has the ellipse's own extremes among its corners.
    pieces = 4 * ceil(tau * sqrt(max(across, down) / (8 * FLATNESS)) / 4)
    turns = [rect(1, tau * piece / pieces) for piece in range(pieces)]
    line = [centre + complex(across * turn.real, down * turn.imag) for turn in turns]
    return [*line, line[0]]


def dashes(line: Line, on: float, off: float) -> Iterator[Line]:
    """The inked stretches of a dashed line, which starts with ink."""
    dash, inked, left = [line[0]], True, on
    for start, end in pairwise(line):
        length, travelled = abs(end - start), 0.0
        while length - travelled > left:
            travelled += left
            point = start + (end - start) * (travelled / length)
            if inked:
                yield [*dash, point]
            dash, inked = [point], not inked
            left = on if inked else off
        left -= length - travelled
        dash.append(end)
    if inked:
        yield dash


def band_around(line: Line, reach: float) -> Line:
    """A polygon that runs `reach` from the line on both sides, and as far past its ends."""
    points = [line[0], *(end for start, end in pairwise(line) if end != start)]
    steps = [(step := end - start) / abs(step) for start, end in pairwise(points)]
    points[0] -= reach * steps[0]
    points[-1] += reach * steps[-1]
    headings = map(add, [steps[0], *steps], [*steps, steps[-1]])
    # Mitres, cut short at turns of over a right angle.
    across = 2j * reach
    sides = [across / h.conjugate() if abs(h) > RIGHT_ANGLE else across * h / 2 for h in headings]
    return [*map(add, points, sides), *map(sub, points[::-1], sides[::-1])]


def joined(lines: Sequence[Line]) -> tuple[NDArray[np.float64], list[int]]:
    """All points as rows of x and y, and the row at which each line starts or the last ends.

    numpy takes as long over one short line as over all of a chart's.
    """
    points = np.fromiter(chain.from_iterable(lines), complex).view(float).reshape(-1, 2)
    return points, [0, *accumulate(map(len, lines))]


def boxes_around(lines: Sequence[Line], margins: Sequence[float] | float) -> NDArray[np.float64]:
    """A row of left, top, right and bottom for each line."""
    points, (*starts, _) = joined(lines)
    grow = np.reshape(margins, (-1, 1))
    least, most = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    return np.concatenate([least - grow, most + grow], axis=1)


def coordinates(line: Sequence[complex]) -> list[float]:
    """x, y, x, y, ..."""
    return [value for point in line for value in (point.real, point.imag)]

"""Cutting a line of text out for the recogniser, clean of the connectors that touch it."""

from itertools import pairwise

import cv2
import numpy as np

from figtrace.diagram import Box
from figtrace.documents.pixels import Picture, cut_out, window
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.view import View

INK = 60  # of 255, away from the colour behind the text
ON_A_LINE = 0.75  # share of a stroke of ink that lies on a connector, if it is no letter


def crop_to_read(spot: Box, view: View, maps: Maps) -> Picture:
    """From the view's original, which may be much sharper."""
    room = view.box_out(_room_to_read(spot))
    crop, place = cut_out(view.original, room).copy(), view.box_in(room)
    if not crop.size or min(place.width, place.height) < 2:
        return crop
    behind = np.median(crop, axis=(0, 1))
    size = crop.shape[1], crop.shape[0]
    rims = cv2.resize(maps.halves[Layer.RIM][window(place.scaled(0.5))], size)
    lines = cv2.resize(cv2.dilate(maps.lines[window(place)], np.ones((3, 3), np.uint8)), size)
    stray = lines + rims > 0.3
    # Connectors are marked right through their labels, so inside the spot only ink that comes
    # from outside is stray.
    strokes = _strokes(crop, behind)
    outer = np.unique(np.concatenate([strokes[0], strokes[-1], strokes[:, 0], strokes[:, -1]]))
    passing = [n for n in outer if n and stray[strokes == n].mean() > ON_A_LINE]
    stray[window(view.box_out(spot).moved(-room.left, -room.top))] = False
    halo = cv2.dilate(np.isin(strokes, passing).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    crop[stray | (halo & np.isin(strokes, [0, *passing]))] = behind
    return crop


def parted_by_lines(spot: Box, maps: Maps) -> list[Box]:
    """Labels side by side are seen as one, though a connector runs down between them."""
    room = spot.grown(0.5 * spot.height)
    crop, lines = cut_out(maps.picture, room), maps.lines[window(room)]
    if spot.width < 1.5 * EM or lines.max() < 0.5:
        return [spot]
    strokes = _strokes(crop, np.median(crop, axis=(0, 1)))
    on_line = cv2.dilate(lines, np.ones((3, 3), np.uint8)) > 0.3
    cuts = []
    for number in (set(strokes[0]) & set(strokes[-1])) - {0}:
        middle = np.flatnonzero((strokes[len(strokes) // 2] == number) & on_line[len(strokes) // 2])
        x = room.left + float(np.median(middle)) if len(middle) else spot.left
        # One that is drawn over a word takes its letters in, and is then mostly off the line.
        if (
            spot.left + 0.4 * EM < x < spot.right - 0.4 * EM
            and on_line[strokes == number].mean() > 0.5
        ):
            cuts.append(x)
    edges = [spot.left - 1, *sorted(cuts), spot.right + 1]
    parts = [spot._replace(left=a + 1, right=b - 1) for a, b in pairwise(edges)]
    return [part for part in parts if part.width > 0.2 * EM]


def _strokes(crop: Picture, behind: np.ndarray) -> np.ndarray:
    """Numbers each connected stroke of ink from 1."""
    ink = np.abs(crop - behind).max(axis=2) > INK
    return np.asarray(cv2.connectedComponents(ink.astype(np.uint8))[1])


def _room_to_read(spot: Box) -> Box:
    """The spot with room for ascenders, descenders and the white that recognisers expect."""
    if spot.height > 2.5 * spot.width and spot.height > 1.5 * EM:
        return spot.grown(0.35 * spot.width)
    height = max(spot.height, 0.7 * EM) if spot.width < EM else spot.height
    side, (_, y) = 0.3 * height, spot.centre
    return Box(spot.left - side, y - 0.8 * height, spot.right + side, y + 0.9 * height)

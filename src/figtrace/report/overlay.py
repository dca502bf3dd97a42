"""A picture with its diagram drawn over it, for previews."""

from math import dist

import numpy as np

from figtrace.diagram import Box, Diagram, Link, Point
from figtrace.documents.pixels import Picture

# The colours of the report's layers.
_MODULE, _UNIT, _TEXT, _LINK = (124, 77, 219), (13, 148, 136), (120, 128, 142), (234, 108, 10)
_VEIL = 0.3  # the share of white mixed into the picture, so that the drawing stands out
_PIXELS_PER_STROKE = 450  # of the picture's longer side
_HEAD_STROKES = 6  # the length of an arrowhead


def draw_overlay(picture: Picture, diagram: Diagram) -> Picture:
    """A copy of the picture, which may be at any scale, with boxes and arrows on it."""
    import cv2

    canvas = cv2.convertScaleAbs(picture, alpha=1 - _VEIL, beta=255 * _VEIL)
    stroke = max(1, round(max(picture.shape[:2]) / _PIXELS_PER_STROKE))
    across, down = picture.shape[1] / diagram.width, picture.shape[0] / diagram.height

    def pixel(point: Point) -> tuple[int, int]:
        return round(point[0] * across), round(point[1] * down)

    units = {node.id for node in diagram.units}
    for node in diagram.nodes:
        if node.parent is not None and node.type != "Connector":
            colour = _MODULE if node.type == "Branch" else _UNIT if node.id in units else _TEXT
            cv2.rectangle(canvas, pixel(node.box[:2]), pixel(node.box[2:]), colour, stroke)
    boxes = {node.id: node.box for node in diagram.nodes}
    for link in diagram.links:
        route = np.array([pixel(point) for point in _route(link, boxes)], np.int32)
        cv2.polylines(canvas, [route], False, _LINK, stroke, cv2.LINE_AA)
        tip = route[-1]
        if link.directed and (behind := [point for point in route if (point != tip).any()]):
            back = (behind[-1] - tip) * _HEAD_STROKES * stroke / dist(behind[-1], tip)
            side = np.array([-back[1], back[0]]) / 2
            head = np.array([tip, tip + back + side, tip + back - side], np.int32)
            cv2.fillConvexPoly(canvas, head, _LINK, cv2.LINE_AA)
    return canvas.astype(picture.dtype, copy=False)


def _route(link: Link, boxes: dict[str, Box]) -> tuple[Point, ...]:
    if len(link.path) > 1:
        return link.path
    source, target = boxes[link.source], boxes[link.target]
    return _border_towards(source, target.centre), _border_towards(target, source.centre)


def _border_towards(box: Box, point: Point) -> Point:
    x, y = box.centre
    dx, dy = point[0] - x, point[1] - y
    reach = max(2 * abs(dx) / (box.width or 1), 2 * abs(dy) / (box.height or 1), 1)
    return x + dx / reach, y + dy / reach

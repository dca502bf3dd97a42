"""What the network should say of a styled diagram."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from shapely import LineString

from figtrace.flowcharts.styled.brush import corners
from figtrace.flowcharts.styled.painting import head_axes
from figtrace.flowcharts.styled.scene import Connector, Route, Scene
from figtrace.reading.layers import Layer

Plane = NDArray[np.uint8]

# Planes after those of `Layer`: the centre lines, and where DASHED and the flow are defined.
LINE, STROKE, FLOWING = range(len(Layer), len(Layer) + 3)
SUBPIXEL_BITS = 4
SPOT_RADIUS = 3.5


class _Planes:
    def __init__(self, scene: Scene, width: int, height: int) -> None:
        self.origin = np.array(scene.frame[:2])
        self.scale = np.array([width / scene.frame.width, height / scene.frame.height])
        self.pixels: Plane = np.zeros((FLOWING + 1, height, width), np.uint8)
        self.pixels[[Layer.FLOW_X, Layer.FLOW_Y]] = 128

    def _fixed(self, points: Iterable[Sequence[float]] | Route) -> NDArray[np.int32]:
        placed = (np.array(list(points)) - self.origin) * self.scale - 0.5
        return np.round(placed * 2**SUBPIXEL_BITS).astype(np.int32)

    def line(
        self, plane: int, points: Iterable[Sequence[float]] | Route, width: int, value: int = 255
    ) -> None:
        kind = cv2.LINE_AA if plane == LINE else cv2.LINE_8
        path = [self._fixed(points)]
        cv2.polylines(self.pixels[plane], path, False, value, width, kind, SUBPIXEL_BITS)

    def area(self, plane: int, points: Iterable[Sequence[float]]) -> None:
        cv2.fillPoly(self.pixels[plane], [self._fixed(points)], 255, cv2.LINE_8, SUBPIXEL_BITS)

    def spot(self, plane: int, point: Route, radius: float) -> None:
        x, y = map(int, self._fixed(point[None])[0])
        fixed = round(radius * 2**SUBPIXEL_BITS)
        cv2.circle(self.pixels[plane], (x, y), fixed, 255, -1, cv2.LINE_AA, SUBPIXEL_BITS)

    def stroke(self, points: Iterable[Sequence[float]] | Route, dashed: bool) -> None:
        self.line(STROKE, points, 3)
        self.line(Layer.DASHED, points, 5, 255 * dashed)


def target_planes(scene: Scene, width: int, height: int) -> Plane:
    """Planes x height x width, each from 0 to 255."""
    planes = _Planes(scene, width, height)
    for module in scene.modules:
        if module.brace is not None:
            planes.line(Layer.BRACE, module.brace, 4)
        else:
            planes.line(Layer.FRAME, module.body.exterior.coords, 3)
            planes.stroke(module.body.exterior.coords, bool(module.pen and module.pen.dash))
    for unit in scene.units:
        outline = unit.body.exterior.coords
        if unit.shape in ("icon", "photo"):
            planes.area(Layer.PICTURE, outline)
        elif unit.shape != "text":
            planes.area(Layer.UNIT, outline)
            planes.line(Layer.RIM, outline, 2)
            planes.stroke(outline, bool(unit.pen and unit.pen.dash))
    for box in [box for text in scene.texts for box in text.line_boxes]:
        planes.area(Layer.TEXT, corners(box))
    for connector in scene.connectors:
        _mark_connector(planes, connector)
    return planes.pixels


def _mark_connector(planes: _Planes, connector: Connector) -> None:
    arrow, route = connector.arrow, connector.route
    # The middle of a broad arrow is less sharply defined.
    breadth = 4 if arrow.shaft > 8 else 2 if max(arrow.shaft, arrow.pen.width) > 2.5 else 1
    planes.line(LINE, route, breadth)
    if breadth == 1:  # OpenCV's thinnest anti-aliased line is faint
        planes.line(LINE, route, breadth)
    planes.stroke(route, bool(arrow.pen.dash))
    line, radius = LineString(route), SPOT_RADIUS + arrow.length / 10
    for distance in [2.0, line.length - 2][: 2 - connector.heads]:
        planes.spot(Layer.TAIL, np.array(line.interpolate(distance).coords[0]), SPOT_RADIUS)
    if connector.heads == 1:
        for start, end in zip(route, route[1:], strict=False):  # noqa: RUF007
            _mark_flow(planes, start, end, 3)
    for tip, forward in head_axes(connector):
        middle = tip - forward * arrow.length * 0.55
        planes.spot(Layer.HEAD, middle, radius)
        _mark_flow(planes, middle - 2 * forward, middle + 2 * forward, round(2 * radius))


def _mark_flow(planes: _Planes, start: Route, end: Route, width: int) -> None:
    forward = (end - start) / max(np.hypot(*(end - start)), 1e-6)
    planes.line(FLOWING, np.array([start, end]), width)
    for plane, component in zip((Layer.FLOW_X, Layer.FLOW_Y), forward, strict=True):
        planes.line(plane, np.array([start, end]), width + 2, round(128 + 127 * component))

"""A scene as a one-page vector PDF."""

from dataclasses import replace
from random import Random

import numpy as np
from shapely import LineString, Polygon, union_all
from shapely.ops import substring

from figtrace.diagram import Box, Point
from figtrace.diagram.outlines import arc
from figtrace.flowcharts.styled.brush import Brush, corners
from figtrace.flowcharts.styled.icons import paint_icon, paint_photo
from figtrace.flowcharts.styled.scene import EM, Arrow, Connector, Module, Pen, Route, Scene, Unit
from figtrace.flowcharts.styled.theme import BLACK, WHITE, mixed

# Each head's outline, in lengths back from its tip and half breadths to the side.
HEADS = {
    "filled": [(1, 1), (0, 0), (1, -1)],
    "stealth": [(1, 1), (0, 0), (1, -1), (0.7, 0)],
    "diamond": [(0.6, 0.9), (0, 0), (0.6, -0.9), (1.2, 0)],
    "bar": [(0, 1.5), (0, -1.5), (0.2, -1.5), (0.2, 1.5)],
    "dot": arc(0.4, 0, 0.4, 0.9, 0, 351),
}


def paint(scene: Scene, rng: Random) -> bytes:
    brush = Brush(scene.frame)
    brush.polygon(corners(scene.frame.grown(2)), scene.paper, None)
    for module in scene.modules:
        _paint_module(brush, module)
    for route, pen in scene.rules:
        brush.line(route, pen)
    for unit in scene.units:
        _paint_unit(brush, rng, scene, unit)
    for connector in scene.connectors:
        _paint_connector(brush, scene, connector)
    for text in scene.texts:
        brush.text(text)
    return brush.finish()


def _paint_module(brush: Brush, module: Module) -> None:
    box, pen = module.box, module.pen
    if module.brace is not None and pen:
        brush.line(module.brace, pen)
        return
    brush.polygon(module.body.exterior.coords, module.fill, pen)
    if module.header and pen:
        brush.line([(box.left, box.top + 1.5 * EM), (box.right, box.top + 1.5 * EM)], pen)


def _paint_unit(brush: Brush, rng: Random, scene: Scene, unit: Unit) -> None:
    if unit.shape == "photo":
        paint_photo(brush, rng, unit.box)
    elif unit.shape == "icon" and unit.fill and unit.pen:
        paint_icon(brush, rng, unit.box, unit.fill, unit.pen)
    elif unit.fill:
        face = np.array(unit.face.exterior.coords)
        for spread in ((0, 1, 2) if scene.gradient else (0, 0, 0)) if scene.shadow else ():
            shadow = np.array(unit.body.buffer(spread, quad_segs=2).exterior.coords) + scene.shadow
            brush.polygon(shadow, BLACK, None, alpha=0.12)
        for offset in reversed(unit.copies):
            brush.polygon(face + offset, unit.fill, unit.pen or Pen(scene.paper, 1))
        brush.polygon(face, unit.fill, None)
        if scene.gradient:
            brush.gradient(face, unit.box, mixed(unit.fill, WHITE, 0.4), unit.fill)
        if unit.pen:
            brush.polygon(face, None, unit.pen)
        pen = unit.pen or Pen(mixed(unit.fill, WHITE, 0.6), 1)
        for stroke in _inner_strokes(unit, rng):
            brush.line(stroke, replace(pen, width=0.4) if unit.ornament == "hatch" else pen)
        if unit.ornament == "badge":
            badge = Box(3, 3, 21, 21).moved(*unit.box[:2])
            paint_icon(brush, rng, badge, (rng.random(), rng.random(), rng.random()), pen)


def _inner_strokes(unit: Unit, rng: Random) -> list[Route]:
    """Lines that belong to a shape but are not its outline."""
    (w, h), d = unit.size, unit.depth
    of_shapes: dict[str, list[list[Point]]] = {
        "cylinder": [
            arc(w / 2, d * n, w / 2, d, 0, 180) for n in (1, 1.5)[: rng.choice([1, 1, 2])]
        ],
        "pipe": [
            arc(w - d * n, h / 2, d, h / 2, 90, 270) for n in (1, 1.6, 2.2)[: rng.choice([1, 3])]
        ],
        "cube": [[(0, d), (w - d, d), (w, 0)], [(w - d, d), (w - d, h)]],
        "note": [[(w - d, 0), (w - d, d), (w, d)]],
    }
    of_ornaments: dict[str, list[list[Point]]] = {
        "bars": [[(9, 0), (9, h)], [(w - 9, 0), (w - 9, h)]],
        "compartments": [[(0, h - y), (w, h - y)] for y in rng.choice([[15], [15, 8]])],
        "plus": [[(w / 2, 0), (w / 2, h)], [(0, h / 2), (w, h / 2)]],
        "times": [[(0.15 * w, y * h), (0.85 * w, (1 - y) * h)] for y in (0.15, 0.85)],
    }
    strokes = of_shapes.get(unit.shape, []) + of_ornaments.get(unit.ornament, [])
    if unit.ornament in ("cells", "beads"):
        short = min(w, h)
        stops = np.linspace(0, max(w, h), max(2, round(max(w, h) / short)) + 1)
        cells = [[(at, 0.0), (at, short)] for at in stops[1:-1]]
        beads = [
            arc(at - stops[1] / 2, short / 2, short / 3, short / 3, 0, 360) for at in stops[1:]
        ]
        strokes = [
            [(x, y) if w > h else (y, x) for x, y in s]
            for s in (cells if unit.ornament == "cells" else beads)
        ]
    placed = [np.array(stroke) + unit.box[:2] for stroke in strokes]
    if unit.ornament == "double" and isinstance(inner := unit.face.buffer(-3), Polygon):
        placed += [] if inner.is_empty else [np.array(inner.exterior.coords)]
    if unit.ornament == "sketch":
        outline = np.array(unit.face.exterior.segmentize(25).coords)
        placed.append(outline + [(rng.gauss(0, 1), rng.gauss(0, 1)) for _ in outline])
    if unit.ornament == "hatch":
        left, top, right, bottom = unit.box
        slants = [LineString([(x, top), (x - h, bottom)]) for x in np.arange(left, right + h, 6)]
        cut = [slant.intersection(unit.face) for slant in slants]
        placed += [np.array(part.coords) for part in cut if isinstance(part, LineString) and part]
    return placed


def head_axes(connector: Connector) -> list[tuple[Route, Route]]:
    """The tip of each head, and the unit vector along which it points."""
    axes = []
    for route in [connector.route, connector.route[::-1]][: connector.heads]:
        line = LineString(route)
        base = line.interpolate(max(0, line.length - connector.arrow.length)).coords[0]
        axes.append((route[-1], (route[-1] - base) / max(np.hypot(*(route[-1] - base)), 1e-6)))
    return axes


def _head_outline(arrow: Arrow, tip: Route, forward: Route) -> Route:
    back, side = np.array(HEADS.get(arrow.head, HEADS["filled"])).T[:, :, None]
    return tip - back * arrow.length * forward + side * arrow.breadth / 2 * forward[::-1] * (1, -1)


def _paint_connector(brush: Brush, scene: Scene, connector: Connector) -> None:
    arrow, line = connector.arrow, LineString(connector.route)
    heads = [_head_outline(arrow, *axis) for axis in head_axes(connector)]
    hidden = arrow.length * {"open": 0.1, "bar": 0.1, "block": 0.95}.get(arrow.head, 0.65)
    shaft = substring(line, hidden * (len(heads) > 1), line.length - hidden * (len(heads) > 0))
    if arrow.head == "block":
        body = shaft.buffer(arrow.shaft / 2, cap_style="flat", join_style="mitre")
        whole = union_all([body, *map(Polygon, heads)])
        for part in getattr(whole, "geoms", [whole]):
            brush.polygon(part.exterior.coords, arrow.fill, arrow.pen)
            if scene.gradient and arrow.fill:
                light = mixed(arrow.fill, WHITE, 0.4)
                brush.gradient(part.exterior.coords, Box(*part.bounds), light, arrow.fill)
        return
    brush.line(shaft.coords, arrow.pen)
    edge = Pen(arrow.pen.colour, min(arrow.pen.width, 1.5))
    for head in heads:
        if arrow.head == "open":
            brush.line(head, Pen(arrow.pen.colour, arrow.pen.width))
        elif arrow.head == "hollow":
            brush.polygon(head, scene.paper, edge)
        else:
            brush.polygon(head, edge.colour, Pen(edge.colour, 0.5))

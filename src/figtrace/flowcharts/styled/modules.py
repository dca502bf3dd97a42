"""Containers, lanes and braces round the units of a grid."""

from itertools import pairwise

import numpy as np

from figtrace.diagram import Box
from figtrace.flowcharts.styled import routing
from figtrace.flowcharts.styled.scene import EM, Cell, Module, Pen, Scene, Unit, centred
from figtrace.flowcharts.styled.theme import Theme


def add_modules(scene: Scene, theme: Theme, grid: dict[Cell, Unit], room: float) -> None:
    rng = theme.rng
    if theme.chance(0.15):
        _add_lanes(scene, theme, grid)
        return
    for attempt in range(rng.randint(2, 7)):
        corners = Box.of_points(rng.sample(list(grid), 2))
        members = [unit for cell, unit in grid.items() if corners.holds(cell)]
        inner = Box.around(centred(unit.centre, unit.reach) for unit in members)
        pad, headroom = (
            max(4, room * rng.uniform(0.5, 1) - attempt),
            rng.choice([0, 1, 1]) * 1.4 * EM,
        )
        box = inner.grown(pad)._replace(top=inner.top - max(pad, headroom + 4))
        cuts_a_unit = any(box.intersection(u.box) for u in scene.units if u not in members)
        apart_or_nested = all(
            not box.intersection(other.box) or other.box.contains(box, -3)
            for other in scene.modules
        )
        if not cuts_a_unit and apart_or_nested:
            braced = theme.chance(0.2) and _brace(scene, theme, inner)
            scene.modules.append(braced or theme.module(box, headroom))
    if theme.chance(0.35):
        whole = Box.around(
            [*(m.box for m in scene.modules), *(centred(u.centre, u.reach) for u in scene.units)]
        ).grown(rng.uniform(6, 18))
        scene.modules.insert(0, theme.module(whole._replace(top=whole.top - 1.4 * EM), 1.4 * EM))


def _brace(scene: Scene, theme: Theme, inner: Box) -> Module | None:
    rng = theme.rng
    upright, side, depth = theme.chance(0.5), rng.choice([-1, 1]), rng.uniform(7, 15)
    length, across = (inner.height, inner.width) if upright else (inner.width, inner.height)
    half = np.array([(-length / 2, 0), (-length / 2, depth / 2), (0, depth / 2), (0, depth)])
    half = routing.rounded(half, rng.uniform(3, 8))
    curve = (np.vstack([half, half[::-1] * (-1, 1)]) + np.array([0, across / 2 + 5])) * (1, side)
    title = theme.text([theme.phrase(2)], theme.paper)
    away = side * (across / 2 + depth + 9 + title.extent[0 if upright else 1] / 2)
    x, y = inner.centre
    title.centre = (x + away, y) if upright else (x, y + away)
    curve = (curve[:, ::-1] if upright else curve) + inner.centre
    taken = Box.around([title.box, Box.of_points(curve)])
    if any(taken.intersection(centred(unit.centre, unit.reach)) for unit in scene.units):
        return None
    return Module(inner.grown(2), None, Pen(theme.ink, theme.line_width), title=title, brace=curve)


def _add_lanes(scene: Scene, theme: Theme, grid: dict[Cell, Unit]) -> None:
    axis, apart = theme.rng.randrange(2), theme.rng.choice([0, 0, 2, 4])
    rooms = {cell: centred(unit.centre, unit.reach) for cell, unit in grid.items()}
    indices = sorted({cell[axis] for cell in grid})
    bands = [Box.around(r for cell, r in rooms.items() if cell[axis] == i) for i in indices]
    whole = Box.around(bands).grown(12)
    whole = whole._replace(top=whole.top - 1.4 * EM)
    between = [
        (a[axis + 2] + b[axis]) / 2 for a, b in pairwise(bands) if b[axis] > a[axis + 2] + 12
    ]
    for low, high in pairwise([whole[axis], *between, whole[axis + 2]]):
        edges = list(whole)
        edges[axis], edges[axis + 2] = low + apart, high - apart
        scene.modules.append(theme.module(Box(*edges), 0 if axis else 1.4 * EM))
        scene.modules[-1].radius *= apart > 0

"""Diagrams as people draw them: units on a grid, in modules, joined by hand-like routes."""

from itertools import accumulate, chain, pairwise, product
from random import Random

import numpy as np
from shapely import LineString
from shapely.ops import substring

from figtrace.diagram import Box
from figtrace.flowcharts.styled import routing
from figtrace.flowcharts.styled.scene import EM, Connector, Module, Pen, Scene, Unit, centred
from figtrace.flowcharts.styled.theme import Theme

Cell = tuple[int, int]  # column, row


def lay_out_on_grid(theme: Theme) -> Scene:
    rng, scene = theme.rng, Scene(theme.paper)
    columns, rows = rng.randint(2, 6 if theme.terse else 4), rng.randint(2, 6)
    cells = [(column, row) for column in range(columns) for row in range(rows)]
    chosen = rng.sample(cells, max(3, round(len(cells) * rng.uniform(0.55, 1))))
    grid = {cell: theme.operator() if theme.chance(0.04) else theme.unit() for cell in chosen}
    nested = theme.chance(0.6)
    gaps = [rng.choice([16, 24, 36, 50, 80]) + (rng.uniform(6, 30) if nested else 0) for _ in "xy"]
    _place(theme, grid, gaps)
    scene.units = list(grid.values())
    if nested:
        _add_modules(scene, theme, grid, (min(gaps) - 4) / 2)
    _add_abutting_cells(scene, theme)
    _add_connectors(scene, theme)
    return scene


def lay_out_in_layers(theme: Theme) -> Scene:
    """Columns of units with many straight links from each to the next, as in a neural network."""
    rng, scene, shape = theme.rng, Scene(theme.paper), theme.shapes[0]
    layers = [
        [theme.unit(shape) for _ in range(rng.randint(1, 5))] for _ in range(rng.randint(2, 4))
    ]
    order = rng.choice([1, -1])  # columns or rows
    grid = {
        (depth, index + (5 - len(layer)) // 2)[::order]: unit
        for depth, layer in enumerate(layers)
        for index, unit in enumerate(layer)
    }
    _place(theme, grid, [rng.uniform(40, 130), rng.uniform(5, 40)][::order])
    scene.units, density = list(grid.values()), rng.uniform(0.3, 1)
    style = rng.getrandbits(32)
    for source, target in chain.from_iterable(product(*pair) for pair in pairwise(layers)):
        route = next(routing.slanted_routes(Random(style), source.box, target.box))
        line = routing.clipped(route, source, target, 0.3)
        others = [unit for unit in scene.units if unit not in (source, target)]
        if line and theme.chance(density) and not any(u.body.intersects(line) for u in others):
            routing.add_connector(scene, theme, source, target, line)
    return scene


def _place(theme: Theme, grid: dict[Cell, Unit], gaps: list[float]) -> None:
    sizes = [
        [max((u.reach[axis] for c, u in grid.items() if c[axis] == i), default=0) for i in range(7)]
        for axis in (0, 1)
    ]
    starts = [[0, *accumulate(size + gaps[axis] for size in sizes[axis])] for axis in (0, 1)]
    even, jitter = theme.chance(0.5), theme.rng.choice([0, 0, 0, 0.3])
    for (column, row), unit in grid.items():
        room = centred((0, 0), (sizes[0][column], sizes[1][row]))
        room = room.moved(starts[0][column] - room.left, starts[1][row] - room.top)
        if unit.shape.endswith("rectangle") and not unit.copies and not unit.ornament:
            if (column + 1, row) not in grid and theme.chance(0.3):  # a bar over two columns
                room = room._replace(right=starts[0][column + 2] - gaps[0])
                unit.size = room.width, unit.size[1]
            elif even:
                unit.size = room.width, room.height
        dx, dy = (gap * theme.rng.uniform(-jitter, jitter) for gap in gaps)
        unit.place(room.centre[0] + dx, room.centre[1] + dy)


def _add_modules(scene: Scene, theme: Theme, grid: dict[Cell, Unit], room: float) -> None:
    rng = theme.rng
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
            braced = theme.chance(0.12) and _brace(scene, theme, inner)
            scene.modules.append(braced or theme.module(box, headroom))
    if theme.chance(0.25):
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


def _add_abutting_cells(scene: Scene, theme: Theme) -> None:
    """Splits some plain rectangles into a row or a column of cells."""
    for whole in [u for u in scene.units if u.shape == "rectangle" and theme.chance(0.12)]:
        axis = 1 if whole.size[1] > 2.6 * EM and theme.chance(0.5) else 0
        count = min(5, int(whole.size[axis] // (EM * (1.3 if axis else 2.4))))
        if count < 2:
            continue
        scene.units.remove(whole)
        step = np.array(whole.size) * np.eye(2)[axis] / count
        size = whole.size + step * (1 - count)
        for index in range(count):
            fill = theme.rng.choice(theme.palette)
            text = theme.text([theme.phrase(1)], fill)
            while text.extent[0] > size[0] - 3 and len(text.lines[0]) > 1:
                text.lines = [text.lines[0][:-1]]
            cell = Unit("rectangle", tuple(size), text, fill, whole.pen or Pen(theme.paper, 1.5))
            cell.place(*(whole.centre + step * (index - (count - 1) / 2)))
            scene.units.append(cell)


def _add_connectors(scene: Scene, theme: Theme) -> None:
    rng = theme.rng
    routers = [routing.elbow_routes, routing.slanted_routes, routing.curved_routes]
    weights = rng.choice([(1, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0.3, 1), (3, 1, 1)])
    gap, corner = rng.choice([0.3, 0.3, 0.3, 0.3, 2, 5]), rng.choice([0, 0, 0, 5, 10])
    block_share = rng.choice([0, 0, 0, 0.25, 0.9])
    ends: list[routing.End] = [*scene.units, *(m for m in scene.modules if m.brace is None)]
    source = ends[0]
    for _ in range(round(len(ends) * rng.uniform(1, 2.2))):
        source = source if theme.chance(0.25) else rng.choice(ends)  # the same again makes forks
        apart = [end for end in ends if end.box.gap(source.box) > 8]
        apart.sort(key=lambda end: end.box.gap(source.box))
        if not apart:
            continue
        target = apart[min(int(rng.expovariate(0.4)), len(apart) - 1)]
        a, b = source.box, target.box
        if theme.chance(block_share) and _add_block_arrow(scene, theme, source, target):
            continue
        routes = chain(
            routing.straight_routes(rng, a, b), rng.choices(routers, weights)[0](rng, a, b)
        )
        if theme.chance(0.03) and isinstance(source, Unit):
            target, routes = source, chain([routing.loop_route(rng, a)])
        for route in routes:
            route = routing.rounded(route, corner) if corner and 2 < len(route) < 6 else route
            line = routing.clipped(route, source, target, gap)
            if line and routing.is_clear(scene, line, source, target):
                routing.add_connector(scene, theme, source, target, line)
                break


def _add_block_arrow(scene: Scene, theme: Theme, source: routing.End, target: routing.End) -> bool:
    rng, a, b = theme.rng, source.box, target.box
    route = next(routing.straight_routes(rng, a, b), np.array([a.centre, b.centre]))
    if theme.chance(0.12):
        route = next(rng.choice([routing.elbow_routes, routing.curved_routes])(rng, a, b), route)
    line = routing.clipped(route, source, target, 0.3)
    if not line or line.length < 14:
        return False
    spare = line.length * rng.choice([0, 0.08, 0.15, 0.25])
    line = substring(line, spare, line.length - spare)
    arrow = theme.block_arrow(line.length)
    others = [u.body for u in scene.units if u not in (source, target)]
    others += [LineString(connector.route) for connector in scene.connectors]
    if any(other.dwithin(line, arrow.breadth / 2 + 3) for other in others):
        return False
    heads = 2 if line.length > 3 * arrow.length and theme.chance(0.15) else 1
    connector = Connector(source, target, np.array(line.coords), arrow, heads)
    if arrow.shaft > EM and line.length > 3 * EM and theme.chance(0.5):
        connector.label = theme.text([str(rng.randint(1, 9))], arrow.fill or theme.paper)
        connector.label.centre = line.interpolate(0.45, normalized=True).coords[0]
    scene.connectors.append(connector)
    return True

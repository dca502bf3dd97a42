"""Diagrams as people draw them: units on a grid, in modules, joined by hand-like routes."""

from itertools import accumulate, chain

import numpy as np
import shapely
from shapely import LineString

from figtrace.flowcharts.styled import routing
from figtrace.flowcharts.styled.modules import add_modules
from figtrace.flowcharts.styled.scene import EM, Cell, Pen, Scene, Unit, centred
from figtrace.flowcharts.styled.theme import Theme


def lay_out_on_grid(theme: Theme) -> Scene:
    rng, scene = theme.rng, Scene(theme.paper)
    columns, rows = rng.randint(2, 6 if theme.terse else 4), rng.randint(2, 6)
    cells = [(column, row) for column in range(columns) for row in range(rows)]
    chosen = rng.sample(cells, max(3, round(len(cells) * rng.uniform(0.55, 1))))
    grid = {cell: theme.operator() if theme.chance(0.04) else theme.unit() for cell in chosen}
    nested = theme.chance(0.6)
    gaps = [
        rng.choice([9, 16, 24, 36, 50, 80]) + (rng.uniform(2, 30) if nested else 0) for _ in "xy"
    ]
    place_on_grid(theme, grid, gaps)
    scene.units = list(grid.values())
    if nested:
        add_modules(scene, theme, grid, (min(gaps) - 4) / 2)
    _add_abutting_cells(scene, theme)
    _add_connectors(scene, theme)
    if theme.chance(0.12):
        _add_overlapping_unit(scene, theme)
    return scene


def _add_overlapping_unit(scene: Scene, theme: Theme) -> None:
    """One that covers a corner of another."""
    below, unit = (
        theme.rng.choice(scene.units),
        theme.unit(theme.rng.choice(["cylinder", "rectangle", "ellipse"])),
    )
    corner = np.array(below.size) / 2 + np.array(unit.size) / 2 - (theme.rng.uniform(8, 22), 7)
    unit.place(*(below.centre + corner * theme.rng.choices([-1, 1], k=2)))
    others = [other.body for other in scene.units if other is not below]
    others += [LineString(c.route) for c in scene.connectors] + [
        m.body.exterior for m in scene.modules
    ]
    if not any(other.dwithin(unit.body, 3) for other in others):
        below.body = max(shapely.get_parts(below.body - unit.body), key=lambda part: part.area)
        scene.units.append(unit)


def place_on_grid(
    theme: Theme, grid: dict[Cell, Unit], gaps: list[float], tidy: bool = False
) -> None:
    sizes = [
        [max((u.reach[axis] for c, u in grid.items() if c[axis] == i), default=0) for i in range(7)]
        for axis in (0, 1)
    ]
    starts = [[0, *accumulate(size + gaps[axis] for size in sizes[axis])] for axis in (0, 1)]
    even, jitter = (True, 0.0) if tidy else (theme.chance(0.5), theme.rng.choice([0, 0, 0, 0.3]))
    for (column, row), unit in grid.items():
        room = centred((0, 0), (sizes[0][column], sizes[1][row]))
        room = room.moved(starts[0][column] - room.left, starts[1][row] - room.top)
        if unit.shape.endswith("rectangle") and not unit.copies and not unit.ornament:
            taken = [c for c, r in grid if r == row and c > column]
            if not tidy and column + 1 not in taken and theme.chance(0.45):  # a bar over columns
                room = room._replace(right=starts[0][min([*taken, column + 4, 7])] - gaps[0])
                unit.size = room.width, unit.size[1]
            elif even:
                unit.size = room.width, room.height
        dx, dy = (gap * theme.rng.uniform(-jitter, jitter) for gap in gaps)
        unit.place(room.centre[0] + dx, room.centre[1] + dy)


def _add_abutting_cells(scene: Scene, theme: Theme) -> None:
    """Splits some plain rectangles into a row or a column of cells."""
    for whole in [u for u in scene.units if u.shape == "rectangle" and theme.chance(0.2)]:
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
    gap, corner = rng.choice([0.3, 0.3, 0.3, 0.3, 2, 4, 8]), rng.choice([0, 0, 0, 5, 10])
    block_share = rng.choice([0, 0.1, 0.25, 0.5, 0.9])
    ends: list[routing.End] = [*scene.units, *(m for m in scene.modules if m.brace is None)]
    source = ends[0]
    for _ in range(round(len(ends) * rng.uniform(0.7, 2.2))):
        source = source if theme.chance(0.25) else rng.choice(ends)  # the same again makes forks
        apart = [end for end in ends if end.box.gap(source.box) > 7]
        apart.sort(key=lambda end: end.box.gap(source.box))
        if not apart:
            continue
        target = apart[min(int(rng.expovariate(0.4)), len(apart) - 1)]
        a, b = source.box, target.box
        if theme.chance(block_share) and routing.add_block_arrow(scene, theme, source, target):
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

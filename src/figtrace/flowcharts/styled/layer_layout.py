"""Rows or columns of units, each joined to the next: neural networks, trees and stacks."""

from itertools import pairwise, product
from random import Random

from figtrace.diagram import Box
from figtrace.flowcharts.styled import routing
from figtrace.flowcharts.styled.grid_layout import place_on_grid
from figtrace.flowcharts.styled.scene import EM, Scene, Unit, centred
from figtrace.flowcharts.styled.theme import Theme


def lay_out_in_layers(theme: Theme) -> Scene:
    rng, scene = theme.rng, Scene(theme.paper)
    shapes = rng.choices(theme.shapes, k=rng.randint(2, 4))
    layers = [
        [theme.unit(shape) for _ in range(rng.choice([1, 1, 2, 3, 4, 6]))] for shape in shapes
    ]
    axis = rng.randrange(2)  # along which the layers follow one another
    order = -1 if axis else 1
    grid = {
        (depth, index + (6 - len(layer)) // 2)[::order]: unit
        for depth, layer in enumerate(layers)
        for index, unit in enumerate(layer)
    }
    boxed = theme.chance(0.4)
    gaps = [rng.triangular(24, 150, 40) + 24 * boxed, rng.choice([0, 3, 6, 12, 30])]
    place_on_grid(theme, grid, gaps[::order], tidy=True)  # type: ignore[arg-type]
    scene.units = list(grid.values())
    for layer in layers if boxed else ():
        inner = Box.around(centred(unit.centre, unit.reach) for unit in layer).grown(
            rng.uniform(3, 11)
        )
        headroom = 0 if axis or theme.chance(0.3) else 1.4 * EM
        scene.modules.append(theme.module(inner._replace(top=inner.top - headroom), headroom))
    for sources, targets in pairwise(layers[:: rng.choice([1, 1, -1])]):
        _join(scene, theme, sources, targets, axis)
    return scene


def _join(scene: Scene, theme: Theme, sources: list[Unit], targets: list[Unit], axis: int) -> None:
    rng = theme.rng
    first, second = (Box.around(unit.box for unit in layer) for layer in (sources, targets))
    level = (min(first[axis + 2], second[axis + 2]) + max(first[axis], second[axis])) / 2
    is_tree = min(len(sources), len(targets)) == 1
    on_a_bus, density = is_tree and theme.chance(0.6), 1 if is_tree else rng.uniform(0.2, 1)
    style, corner = rng.getrandbits(32), rng.choice([0, 0, 6])
    for source, target in product(sources, targets):
        route = next(routing.slanted_routes(Random(style), source.box, target.box))
        if on_a_bus:
            route = routing.rounded(routing.bus_route(source.box, target.box, axis, level), corner)
        line = routing.clipped(route, source, target, 0.3)
        others = [unit for unit in scene.units if unit not in (source, target)]
        if line and theme.chance(density) and not any(u.body.intersects(line) for u in others):
            routing.add_connector(scene, theme, source, target, line.simplify(0.05))

"""Routes for connectors: straight, elbow and curved, clear of other units."""

from collections.abc import Iterator
from random import Random

import numpy as np
from shapely import LineString, MultiLineString, Point, box, line_merge
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from figtrace.diagram import Box
from figtrace.flowcharts.styled.scene import EM, Connector, Module, Route, Scene, Unit
from figtrace.flowcharts.styled.theme import Theme, mixed

End = Unit | Module

PORTS = (0.5, 0.5, 0.5, 0.5, 0.15, 0.3, 0.7, 0.85)  # how far along a side a line may leave


def bezier(controls: Route, steps: int = 14) -> Route:
    t = np.linspace(0, 1, steps)[:, None]
    a, b, c, d = controls
    return (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d


def rounded(route: Route, radius: float) -> Route:
    parts = [route[:1]]
    for before, corner, after in zip(route, route[1:], route[2:], strict=False):
        arms = [arm - corner for arm in (before, after)]
        start, end = (corner + a * min(0.5, radius / max(np.hypot(*a), 1e-6)) for a in arms)
        parts.append(
            bezier(np.array([start, (start + 2 * corner) / 3, (end + 2 * corner) / 3, end]))
        )
    return np.vstack([*parts, route[-1:]])


def straight_routes(rng: Random, a: Box, b: Box) -> Iterator[Route]:
    low, high = max(a.left, b.left), min(a.right, b.right)
    if high - low > 10:
        x = low + (high - low) * rng.choice(PORTS)
        yield np.array([(x, a.centre[1]), (x, b.centre[1])])
    low, high = max(a.top, b.top), min(a.bottom, b.bottom)
    if high - low > 10:
        y = low + (high - low) * rng.choice(PORTS)
        yield np.array([(a.centre[0], y), (b.centre[0], y)])


def slanted_routes(rng: Random, a: Box, b: Box) -> Iterator[Route]:
    if rng.random() < 0.5:  # between the middles of the sides that face each other
        if b.left > a.right:
            yield np.array([(a.right - 1, a.centre[1]), (b.left + 1, b.centre[1])])
        if b.top > a.bottom:
            yield np.array([(a.centre[0], a.bottom - 1), (b.centre[0], b.top + 1)])
    yield np.array([a.centre, b.centre])


def elbow_routes(rng: Random, a: Box, b: Box) -> Iterator[Route]:
    (ax, ay), (bx, by) = (
        (end.centre[0] + shift * end.width, end.centre[1] + shift * end.height)
        for end, shift in zip((a, b), rng.choices([0, 0, 0, 0.25, -0.25], k=2), strict=True)
    )
    both, out = Box.around([a, b]), rng.uniform(12, 34)
    between_x = (min(a.right, b.right) + max(a.left, b.left)) / 2
    between_y = (min(a.bottom, b.bottom) + max(a.top, b.top)) / 2
    direct = [[(ax, by)], [(bx, ay)], [(between_x, ay), (between_x, by)]]
    direct.append([(ax, between_y), (bx, between_y)])
    around = [[(x, ay), (x, by)] for x in (both.left - out, both.right + out)]
    around += [[(ax, y), (bx, y)] for y in (both.top - out, both.bottom + out)]
    for bends in rng.sample(direct, 4) + rng.sample(around, 4):
        if not any(end.grown(9).holds(bend) for end in (a, b) for bend in bends):
            yield np.array([(ax, ay), *bends, (bx, by)])


def bus_route(a: Box, b: Box, axis: int, level: float) -> Route:
    """Out of `a`, along a line that its siblings share, and into `b`."""
    route = np.array([a.centre, a.centre, b.centre, b.centre])
    route[1:3, axis] = level
    return route


def curved_routes(rng: Random, a: Box, b: Box) -> Iterator[Route]:
    start, end = np.array(a.centre), np.array(b.centre)
    step = end - start
    for _ in range(2):
        bow = np.array([-step[1], step[0]]) * rng.uniform(0.15, 0.6) * rng.choice([-1, 1])
        yield bezier(np.array([start, start + step / 4 + bow, end - step / 4 + bow, end]), 24)
    yield from (rounded(route, 1000) for route in elbow_routes(rng, a, b))


def loop_route(rng: Random, unit: Box) -> Route:
    (x, y), out = unit.centre, rng.uniform(18, 34)
    if rng.random() < 0.3:
        far, high = unit.right + out, unit.top - out
        return np.array([(x, y), (far, y), (far, high), (x, high), (x, y)])
    side, open_by = rng.choice([-1, 1]), min(unit.height / 4, 8)
    edge, far = x + side * (unit.width / 2 - 3), x + side * (unit.width / 2 + 1.4 * out)
    ys = [
        y - open_by,
        y - rng.uniform(1, 3) * open_by,
        y + rng.uniform(1, 3) * open_by,
        y + open_by,
    ]
    curve = bezier(np.array(list(zip([edge, far, far, edge], ys, strict=True))), 20)
    return np.vstack([(x, y), curve, (x, y)])


def _obstacle(end: End) -> BaseGeometry:
    if isinstance(end, Unit) and end.shape in ("icon", "photo") and end.text:
        return end.body.union(box(*end.text.box.grown(3)))
    return end.body


def clipped(route: Route, source: End, target: End, gap: float) -> LineString | None:
    """The longest part of the route outside both ends."""
    ends = _obstacle(source).union(_obstacle(target)).buffer(gap)
    outside = LineString(route).difference(ends)
    if isinstance(outside, MultiLineString):
        outside = line_merge(outside, directed=True)
    parts = outside.geoms if isinstance(outside, MultiLineString) else [outside]
    longest = max(parts, key=lambda part: part.length)
    tips = (Point(longest.coords[i]) for i in (0, -1))
    reaches = longest.length > 6 and all(ends.distance(tip) < 3 for tip in tips)
    return longest if reaches else None


def is_clear(scene: Scene, line: LineString, source: End, target: End) -> bool:
    """Whether a person could follow the line: it misses units, and only forks share a stretch."""
    others = [unit for unit in scene.units if unit not in (source, target)]
    if any(_obstacle(unit).dwithin(line, 4) for unit in others):
        return False
    titles = [module.title for module in scene.modules if module.title]
    if any(box(*title.box).intersects(line) for title in titles):
        return False
    rivals = [m.body.exterior for m in scene.modules]
    for other in scene.connectors:
        if (other.source is source) == (other.target is target):
            rivals.append(LineString(other.route))
    corridor = line.buffer(3, quad_segs=1)
    return all(corridor.intersection(rival).length < 16 for rival in rivals)


def add_connector(scene: Scene, theme: Theme, source: End, target: End, line: LineString) -> None:
    arrow = theme.arrow()
    heads = theme.rng.choices([0, 1, 2], theme.head_weights)[0]
    heads = min(heads, int(line.length // (arrow.length + 1)))
    connector = Connector(source, target, np.array(line.coords), arrow, heads)
    scene.connectors.append(connector)
    if theme.chance(theme.label_share):
        _add_label(scene, theme, connector, line)


def _add_label(scene: Scene, theme: Theme, connector: Connector, line: LineString) -> None:
    label, at = theme.link_label(), line.length * theme.rng.uniform(0.35, 0.6)
    middle, ahead = (np.array(line.interpolate(d).coords[0]) for d in (at, at + 1))
    normal = (ahead - middle)[::-1] * (1, -1) * theme.rng.choice([-1, 1])
    if source_is_target := connector.source is connector.target:
        middle = np.array(line.interpolate(0.5, normalized=True).coords[0])
        normal = (middle - connector.source.box.centre) / np.hypot(
            *(middle - connector.source.box.centre)
        )
    if theme.labels_across and not source_is_target:
        label.backdrop = mixed(scene.paper, theme.ink, theme.rng.choice([0, 0, 0.09]))
    else:
        middle = middle + normal * (
            abs(normal) @ label.extent / 2 + theme.label_gap + theme.rng.random()
        )
    label.centre = float(middle[0]), float(middle[1])
    room = label.box.grown(0.5)
    tips = [Box(*tip, *tip).grown(connector.arrow.length / 2) for tip in connector.route[[0, -1]]]
    taken = [*(u.box for u in scene.units), *(text.box for text in scene.texts), *tips]
    if not any(room.intersection(other) for other in taken):
        connector.label = label


def add_block_arrow(scene: Scene, theme: Theme, source: End, target: End) -> bool:
    rng, a, b = theme.rng, source.box, target.box
    route = next(straight_routes(rng, a, b), np.array([a.centre, b.centre]))
    if theme.chance(0.18):
        route = next(rng.choice([elbow_routes, curved_routes])(rng, a, b), route)
    line = clipped(route, source, target, 0.3)
    if not line or line.length < 12:
        return False
    spare = line.length * rng.choice([0, 0.08, 0.15, 0.25])
    line = substring(line, spare, line.length - spare)
    arrow = theme.block_arrow(line.length)
    others = [u.body for u in scene.units if u not in (source, target)]
    others += [LineString(connector.route) for connector in scene.connectors]
    if any(other.dwithin(line, arrow.breadth / 2) for other in others):
        return False
    heads = 2 if line.length > 3 * arrow.length and theme.chance(0.15) else 1
    connector = Connector(source, target, np.array(line.coords), arrow, heads)
    if arrow.shaft > EM and line.length > 3 * EM and theme.chance(0.5):
        level = abs(connector.route[0, 1] - connector.route[-1, 1]) < 1 and line.length > 6 * EM
        words = theme.phrase(1) if level else str(rng.randint(1, 9))
        connector.label = theme.text([words], arrow.fill or theme.paper)
        connector.label.centre = line.interpolate(0.45, normalized=True).coords[0]
    scene.connectors.append(connector)
    return True

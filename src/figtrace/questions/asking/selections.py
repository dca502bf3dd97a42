"""The sets of nodes that a question can list, count or look for."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from figtrace.diagram import Box, Node, in_reading_order
from figtrace.questions.asking.scene import Scene, Step


class Selection(NamedTuple):
    nodes: Sequence[Node]
    steps: Sequence[Step] = ()


Selector = Callable[..., Selection]  # takes the scene, then any nodes that the question names

SHAPES = {
    "rectangle": ("rectangle", "rounded rectangle"),
    "diamond": ("diamond",),
    "ellipse": ("ellipse", "circle", "stadium"),
    "circle": ("circle",),
    "cylinder": ("cylinder",),
    "parallelogram": ("parallelogram",),
    "hexagon": ("hexagon",),
}


def one_step(way: str, scene: Scene, node: Node) -> Selection:
    """A unit with no such link shares its module's, and a module with none has its members'."""
    inner = {member.id for member in scene.within(node.id, scene.units)}
    for starts in ([node.id], sorted(inner), *([above.id] for above in scene.above(node.id))):
        routes = {
            end: route
            for start in starts
            for end, route in scene.next_to(start, way).items()
            if end not in inner
        }
        if routes:
            return _ends(scene, routes)
    return Selection(())


def any_steps(way: str, scene: Scene, node: Node) -> Selection:
    return _ends(scene, {end: to for end, to in scene.routes(node.id, way).items() if to})


def beside(axis: int, sign: int, scene: Scene, node: Node) -> Selection:
    """The nearest unit on that side, among those in line with the node if there are any."""

    def lead(unit: Node) -> float:
        return sign * (unit.box.centre[axis] - node.box.centre[axis])

    def in_line(unit: Node) -> bool:
        low, high = 1 - axis, 3 - axis
        return max(unit.box[low], node.box[low]) < min(unit.box[high], node.box[high])

    half = (node.box[axis + 2] - node.box[axis]) / 2
    there = [unit for unit in scene.units if unit.text and lead(unit) > half]
    there = list(filter(in_line, there)) or there
    return Selection(sorted(there, key=lambda unit: unit.box.gap(node.box))[:1])


def units(scene: Scene) -> Selection:
    return Selection(scene.units)


def modules(scene: Scene) -> Selection:
    return Selection(scene.modules)


def members(scene: Scene, module: Node) -> Selection:
    return Selection([u for u in scene.within(module.id, scene.units) if u.type != "Branch"])


def container(scene: Scene, node: Node) -> Selection:
    return Selection([module for module in scene.above(node.id) if module.text.strip()][:1])


def between(scene: Scene, first: Node, second: Node) -> Selection:
    """On the path between them, or where there is none, in the space between them."""
    route = scene.routes(first.id).get(second.id) or scene.routes(second.id).get(first.id) or []
    if not route:
        span = Box.around([first.box, second.box])
        drawn = [
            unit for unit in scene.units if span.holds(unit.box.centre) and unit.type != "Branch"
        ]
        return Selection([unit for unit in drawn if unit not in (first, second)])
    ends = dict.fromkeys(end for _, link in route for end in (link.source, link.target))
    return Selection([scene.nodes[end] for end in ends if end not in (first.id, second.id)], route)


def ends_of_flow(first: bool, scene: Scene, module: Node | None = None) -> Selection:
    """Where arrows only leave, or only arrive: in the whole diagram, or within a module."""
    among = scene.within(module.id, scene.units) if module else scene.units
    ids = {unit.id for unit in among}
    steps = [
        step
        for step in scene.steps
        if step.link.directed and len({step.link.source, step.link.target} & ids) == 2
    ]
    sources, targets = {s.link.source for s in steps}, {s.link.target for s in steps}
    ends = sources - targets if first else targets - sources
    if module and not steps:
        ordered = in_reading_order(among, lambda unit: unit.box)
        return Selection(ordered[:1] if first else ordered[-1:])
    touching = [step for step in steps if {step.link.source, step.link.target} & ends]
    return Selection([unit for unit in among if unit.id in ends], touching)


def decisions(scene: Scene) -> Selection:
    """Diamonds, or else units that ask a question and fork."""
    forks = [unit for unit in scene.units if len(scene.leaving(unit.id)) > 1]
    asking = [unit for unit in forks if unit.text.endswith(("?", "？"))]
    return Selection(shaped("diamond", scene).nodes or asking)


def shaped(name: str, scene: Scene) -> Selection:
    return Selection([unit for unit in scene.units if unit.shape in SHAPES[name]])


def styled(name: str, scene: Scene) -> Selection:
    return Selection([unit for unit in scene.units if unit.style == name])


def isolated(scene: Scene) -> Selection:
    return Selection([unit for unit in scene.units if not scene.touching(unit.id)])


def looping(scene: Scene) -> Selection:
    loops = [step for step in scene.steps if step.link.source == step.link.target]
    return _ends(scene, {step.link.source: [step] for step in loops})


def on_cycles(scene: Scene) -> Selection:
    """Lines with no head go either way, but a cycle may not use one twice."""
    cycles: dict[str, Sequence[Step]] = {}
    for step in scene.steps:
        source, target = step.link.source, step.link.target
        if (back := scene.routes(target, without=step).get(source)) is not None:
            cycles |= dict.fromkeys((source, target), (step, *back))
    return _ends(scene, cycles)


def _ends(scene: Scene, routes: Mapping[str, Sequence[Step]]) -> Selection:
    steps = [step for route in routes.values() for step in route]
    return Selection([node for node in scene.diagram.nodes if node.id in routes], steps)


# For each relation, what stands in it to a node: RELATED["after"](scene, x) is what is after x.
RELATED: dict[str, Selector] = {
    "points": partial(one_step, "backward"),
    "before": partial(one_step, "backward"),
    "next": partial(one_step, "forward"),
    "after": partial(one_step, "forward"),
    "neighbour": partial(one_step, "forward"),
    "adjacent": partial(one_step, "either"),
    "connected": partial(one_step, "either"),
    "reach": partial(any_steps, "backward"),
    "reached": partial(any_steps, "forward"),
    "above": partial(beside, 1, -1),
    "below": partial(beside, 1, 1),
    "left": partial(beside, 0, -1),
    "right": partial(beside, 0, 1),
    "in": members,
    "holds": container,
}

"""Answers to everyday questions about structure that are not among the templates."""

from collections.abc import Callable, Sequence

from figtrace.diagram import Node
from figtrace.questions.asking.finding import Finding, listing, one_line, yes_or_no
from figtrace.questions.asking.scene import Scene, Step
from figtrace.questions.asking.selections import Selector
from figtrace.questions.graph import NotTold

# Takes the scene, then any nodes that the question names.
StepSelector = Callable[..., Sequence[Step]]


def which(select: Selector, scene: Scene, *named: Node) -> Finding:
    nodes, steps = select(scene, *named)
    if labelled := [node for node in nodes if node.text.strip()]:
        return listing(labelled, named, steps)
    raise NotTold("that unit has no label" if nodes else "the diagram shows no such unit")


def how_many(select: Selector, scene: Scene, *named: Node) -> Finding:
    nodes, steps = select(scene, *named)
    return Finding(str(len(nodes)), about=[*named, *nodes] or scene.units, steps=steps)


def is_any(select: Selector, scene: Scene, *named: Node) -> Finding:
    nodes, steps = select(scene, *named)
    return yes_or_no(nodes, [*named, *nodes] or scene.units, steps)


def is_none(select: Selector, scene: Scene) -> Finding:
    nodes, steps = select(scene)
    return yes_or_no(not nodes, nodes or scene.units, steps)


def is_among(select: Selector, scene: Scene, node: Node, *named: Node) -> Finding:
    nodes, steps = select(scene, *named)
    return yes_or_no(node in nodes, [node, *named], steps)


def is_inside(scene: Scene, node: Node, module: Node) -> Finding:
    return yes_or_no(module in scene.above(node.id), [node, module])


def comes_before(scene: Scene, node: Node, other: Node) -> Finding:
    """On a cycle each leads to the other, and the shorter way round decides."""
    there, back = scene.routes(node.id).get(other.id), scene.routes(other.id).get(node.id)
    holds = there and (back is None or len(there) <= len(back))
    return yes_or_no(holds, [node, other], (there if holds else back) or ())


def arrows(way: str, scene: Scene, node: Node) -> list[Step]:
    """A self-loop counts twice towards the degree."""
    steps = scene.steps_at(node.id, way)
    return steps + [s for s in steps if way == "either" and s.link.source == s.link.target]


def joining(both_ways: bool, scene: Scene, node: Node, other: Node) -> list[Step]:
    steps = scene.touching(node.id) if both_ways else scene.leaving(node.id)
    return [step for step in steps if step.other_end(node.id) == other.id]


def with_label(scene: Scene, label: str) -> list[Step]:
    return [step for step in scene.steps if step.link.label == label]


def with_style(style: str, scene: Scene) -> list[Step]:
    return [step for step in scene.steps if step.connector.style == style]


def count_steps(select: StepSelector, scene: Scene, *named: Node | str) -> Finding:
    steps = select(scene, *named)
    return Finding(str(len(steps)), about=_nodes(named) or scene.units, steps=steps)


def any_step(select: StepSelector, scene: Scene, *named: Node | str) -> Finding:
    steps = select(scene, *named)
    return yes_or_no(steps, _nodes(named) or ([] if steps else scene.units), steps)


def step_labels(select: StepSelector, scene: Scene, *named: Node) -> Finding:
    steps = select(scene, *named)
    if labels := list(dict.fromkeys(one_line(s.link.label) for s in steps if s.link.label)):
        return Finding(", ".join(labels), about=named, steps=steps, others=labels)
    raise NotTold("that link has no label" if steps else "the diagram shows no such link")


def link_ends(end: str, scene: Scene, label: str) -> Finding:
    steps = with_label(scene, label)
    ends = [scene.nodes[getattr(step.link, end)] for step in steps]
    if labelled := [node for node in ends if node.text.strip()]:
        return listing(labelled, steps=steps)
    raise NotTold("that unit has no label")


def extreme_degree(pick: Callable[..., int], way: str, name_it: bool, scene: Scene) -> Finding:
    degrees = {unit.id: len(arrows(way, scene, unit)) for unit in scene.units}
    extreme = pick(degrees.values())
    nodes = [unit for unit in scene.units if degrees[unit.id] == extreme]
    steps = [step for node in nodes for step in arrows(way, scene, node)]
    if not name_it:
        return Finding(str(extreme), about=nodes, steps=steps)
    if not all(node.text.strip() for node in nodes):
        raise NotTold("that unit has no label")
    return listing(nodes, steps=steps)


def route(counted: bool, scene: Scene, start: Node, end: Node) -> Finding:
    """The nodes of a shortest path, or how many they are."""
    steps = scene.routes(start.id).get(end.id)
    if steps is None:
        raise NotTold(f"no path leads from {start.text!r} to {end.text!r}")
    nodes = [start]
    for step in steps:
        nodes.append(scene.nodes[step.other_end(nodes[-1].id)])
    if counted:
        return Finding(str(len(nodes)), about=nodes, steps=steps)
    return Finding(" → ".join(one_line(n.text) for n in nodes if n.text), nodes, steps=steps)


def count_pieces(scene: Scene) -> Finding:
    pieces = {frozenset(scene.routes(unit.id, "either")) for unit in scene.units}
    return Finding(str(len(pieces)), about=scene.units, steps=scene.steps)


def is_one_piece(way: str, scene: Scene) -> Finding:
    holds = all(len(scene.routes(unit.id, way)) == len(scene.units) for unit in scene.units)
    return yes_or_no(holds, scene.units, scene.steps)


def look_of(feature: str, scene: Scene, node: Node) -> Finding:
    if look := getattr(node, feature):
        return Finding(look, about=[node])
    raise NotTold(f"the {feature} of {node.text!r} is not known")


def _nodes(named: Sequence[Node | str]) -> list[Node]:
    return [node for node in named if isinstance(node, Node)]

"""Questions about where nodes stand. Positions compare centres."""

from figtrace.questions.graph import Graph, NotTold
from figtrace.questions.template import Table

GEOMETRIC = Table("geometric")
ACROSS, DOWN = 0, 1

# Centres within this many pixels are level: no eye and no reader tells them apart.
LEVEL = 1.0


@GEOMETRIC.add("Is <> above <> on the image?", "boolean", "node", "node")
def is_above(graph: Graph, node: int, other: int) -> bool:
    return _comes_before(graph, node, other, DOWN)


@GEOMETRIC.add("Is <> below <> on the image?", "boolean", "node", "node")
def is_below(graph: Graph, node: int, other: int) -> bool:
    return _comes_before(graph, other, node, DOWN)


@GEOMETRIC.add("Is <> to the left of <> on the image?", "boolean", "node", "node")
def is_left_of(graph: Graph, node: int, other: int) -> bool:
    return _comes_before(graph, node, other, ACROSS)


@GEOMETRIC.add("Is <> to the right of <> on the image?", "boolean", "node", "node")
def is_right_of(graph: Graph, node: int, other: int) -> bool:
    return _comes_before(graph, other, node, ACROSS)


@GEOMETRIC.add("What is the bottommost node on the image?", "label")
def bottommost(graph: Graph) -> str:
    return _outermost(graph, DOWN, last=True)


@GEOMETRIC.add("What is the leftmost node on the image?", "label")
def leftmost(graph: Graph) -> str:
    return _outermost(graph, ACROSS, last=False)


@GEOMETRIC.add("What is the rightmost node on the image?", "label")
def rightmost(graph: Graph) -> str:
    return _outermost(graph, ACROSS, last=True)


@GEOMETRIC.add("What is the topmost node on the image?", "label")
def topmost(graph: Graph) -> str:
    return _outermost(graph, DOWN, last=False)


def _position(graph: Graph, node: int, axis: int) -> float:
    box = graph.nodes[node].box
    if box is None:
        raise NotTold(f"{graph.nodes[node].label!r} has no position")
    return box.centre[axis]


def _comes_before(graph: Graph, node: int, other: int, axis: int) -> bool:
    lead = _position(graph, other, axis) - _position(graph, node, axis)
    if abs(lead) <= LEVEL:
        raise NotTold("the two nodes are level")
    return lead > 0


def _outermost(graph: Graph, axis: int, last: bool) -> str:
    placed = [(_position(graph, node, axis), node) for node in range(len(graph.nodes))]
    (position, node), *others = sorted(placed, reverse=last)
    if others and abs(others[0][0] - position) <= LEVEL:
        raise NotTold("several nodes are level there")
    return graph.label(node)

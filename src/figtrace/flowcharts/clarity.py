"""Which questions are fair: clear to the eye, and with one answer on every sensible reading."""

from collections.abc import Callable
from functools import partial

from figtrace.diagram import Box
from figtrace.questions import Graph, Template, geometric, semantic, topological
from figtrace.questions.geometric import ACROSS, DOWN
from figtrace.questions.graph import steps_from
from figtrace.questions.template import Rule

# How far the outermost node's centre must be ahead of the next, in pixels: a node's height.
CLEAR_LEAD = 48


def is_clear(template: Template, graph: Graph, blanks: list[int | str]) -> bool:
    """For a question that has an answer. `blanks` are as the template's rule takes them."""
    test = _TESTS.get(template.rule)
    return test is None or test(graph, *blanks)


def _box(graph: Graph, node: int) -> Box:
    box = graph.nodes[node].box
    assert box is not None
    return box


def _apart(axis: int, graph: Graph, node: int, other: int) -> bool:
    first, second = _box(graph, node), _box(graph, other)
    return first[axis + 2] < second[axis] or second[axis + 2] < first[axis]


def _stands_out(axis: int, last: bool, graph: Graph) -> bool:
    """The node with the outermost centre is well ahead, and has the outermost side too."""
    boxes = [_box(graph, node) for node in range(len(graph.nodes))]
    first, *others = sorted(boxes, key=lambda box: box.centre[axis], reverse=last)
    side, outwards = (axis + 2, 1) if last else (axis, -1)
    return abs(first.centre[axis] - others[0].centre[axis]) >= CLEAR_LEAD and all(
        outwards * (first[side] - other[side]) > 0 for other in others
    )


def _needs_no_node_twice(graph: Graph, start: int, end: int, via: int) -> bool:
    """Some call a route that repeats a node a path, and some do not."""
    if not topological.has_path_using(graph, start, end, via):
        return True
    steps = steps_from(start, graph.successors, avoiding=(end,))
    if via not in steps:
        return False
    route = [via]
    while route[-1] != start:
        nearer = [node for node in steps if steps[node] == steps[route[-1]] - 1]
        route.append(min(node for node in nearer if route[-1] in graph.successors[node]))
    return end in steps_from(via, graph.successors, avoiding=route)


def _leads_elsewhere(graph: Graph, node: int, label: str) -> bool:
    return graph.follow(node, label) != node


def _needs_no_return(graph: Graph, goal: int, node: int, label: str) -> bool:
    """Coming back to `node` and leaving by another edge would undo the condition."""
    start = graph.follow(node, label)
    if goal not in graph.distances(start):
        return True
    return start != node and goal in steps_from(start, graph.successors, avoiding=(node,))


def _not_against_the_arrow(graph: Graph, label: str, node: int, other: int) -> bool:
    return not graph.directed or (other, node, label, True) not in graph.edges


def _has_no_loop(graph: Graph, node: int) -> bool:
    """Whether a node is its own neighbour is a matter of taste."""
    return node not in graph.successors[node]


def _not_tied(graph: Graph, start: int, end: int, via: int, other: int) -> bool:
    through = partial(semantic.steps_through, graph, start, end)
    return through(via) != through(other)


_TESTS: dict[Rule, Callable[..., bool]] = {
    geometric.is_above: partial(_apart, DOWN),
    geometric.is_below: partial(_apart, DOWN),
    geometric.is_left_of: partial(_apart, ACROSS),
    geometric.is_right_of: partial(_apart, ACROSS),
    geometric.topmost: partial(_stands_out, DOWN, False),
    geometric.bottommost: partial(_stands_out, DOWN, True),
    geometric.leftmost: partial(_stands_out, ACROSS, False),
    geometric.rightmost: partial(_stands_out, ACROSS, True),
    topological.has_path_using: _needs_no_node_twice,
    topological.state_reached: _leads_elsewhere,
    semantic.reaches_if: _needs_no_return,
    semantic.edge_connects: _not_against_the_arrow,
    semantic.count_neighbours: _has_no_loop,
    semantic.is_shorter_through: _not_tied,
}

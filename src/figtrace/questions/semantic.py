"""Questions about following the chart, and about how its nodes are drawn."""

from collections.abc import Iterable

from figtrace.questions.graph import Edge, Graph, NotTold
from figtrace.questions.template import Table

SEMANTIC = Table("semantic")


@SEMANTIC.add("Can we reach <> if <> is equal to <>?", "boolean", "node", "node", "edge")
def reaches_if(graph: Graph, goal: int, node: int, label: str) -> bool:
    return goal in graph.distances(graph.follow(node, label))


@SEMANTIC.add(
    "Can we start from any node and arrive at any other node in the graph removing edge <>?",
    "boolean",
    "edge",
)
def holds_without_edge(graph: Graph, label: str) -> bool:
    if (count := len(_labelled(graph, label))) > 1:
        raise NotTold(f"{count} edges are labelled {label!r}")
    rest = Graph(graph.nodes, (edge for edge in graph.edges if edge.label != label))
    size = len(rest.nodes)
    starts = range(1 if graph.directed is False else size)
    return all(len(rest.distances(start)) == size for start in starts)


@SEMANTIC.add("Do all nodes have the same shape?", "boolean")
def have_same_shape(graph: Graph) -> bool:
    return _all_alike((node.shape for node in graph.nodes), "shape")


@SEMANTIC.add("Do all nodes have the same style?", "boolean")
def have_same_style(graph: Graph) -> bool:
    return _all_alike((node.style for node in graph.nodes), "style")


@SEMANTIC.add("Do we directly reach <> if <> is equal to <>?", "boolean", "node", "node", "edge")
def directly_reaches_if(graph: Graph, goal: int, node: int, label: str) -> bool:
    return graph.follow(node, label) == goal


@SEMANTIC.add("Does <> connect <> with <>?", "boolean", "edge", "node", "node")
def edge_connects(graph: Graph, label: str, node: int, other: int) -> bool:
    return any({edge.source, edge.target} == {node, other} for edge in _labelled(graph, label))


@SEMANTIC.add("How many neighbors can be reached starting from <>?", "number", "node")
def count_neighbours(graph: Graph, node: int) -> int:
    return len(graph.successors[node])


@SEMANTIC.add("Is <> connected to <>?", "boolean", "node", "node")
def is_connected(graph: Graph, node: int, other: int) -> bool:
    return other in graph.distances(node)


@SEMANTIC.add("Is <> directly connected to <>?", "boolean", "node", "node")
def is_directly_connected(graph: Graph, node: int, other: int) -> bool:
    return other in graph.successors[node] or node in graph.successors[other]


@SEMANTIC.add(
    "Is it shorter to get from <> to <> if we go through <> than if we go through <>?",
    "boolean",
    "node",
    "node",
    "node",
    "node",
)
def is_shorter_through(graph: Graph, start: int, end: int, via: int, other: int) -> bool:
    return steps_through(graph, start, end, via) < steps_through(graph, start, end, other)


def steps_through(graph: Graph, start: int, end: int, via: int) -> int:
    there, onward = graph.distances(start).get(via), graph.distances(via).get(end)
    if there is None or onward is None:
        raise NotTold(f"no such path goes through {graph.nodes[via].label!r}")
    return there + onward


def _labelled(graph: Graph, label: str) -> list[Edge]:
    if edges := [edge for edge in graph.edges if edge.label == label]:
        return edges
    raise NotTold(f"no edge is labelled {label!r}")


def _all_alike(values: Iterable[str | None], what: str) -> bool:
    seen = set(values)
    if len(seen - {None}) > 1:
        return False
    if None in seen:
        raise NotTold(f"the {what} of some nodes is not known")
    return True

"""Questions about how nodes are joined."""

from figtrace.questions.graph import Graph, NotTold
from figtrace.questions.template import Table

TOPOLOGICAL = Table("topological")


@TOPOLOGICAL.add("Are there any two inverted edges?", "boolean")
def has_inverted_edges(graph: Graph) -> bool:
    _need_arrows(graph)
    arrows = {(edge.source, edge.target) for edge in graph.edges if edge.directed}
    return any(source != target and (target, source) in arrows for source, target in arrows)


@TOPOLOGICAL.add("How many edges are in the graph?", "number")
def count_edges(graph: Graph) -> int:
    return len(graph.edges)


@TOPOLOGICAL.add("How many nodes are in the graph?", "number")
def count_nodes(graph: Graph) -> int:
    return len(graph.nodes)


@TOPOLOGICAL.add(
    "How many steps are in the shortest path between <> and <>?", "number", "node", "node"
)
def shortest_path(graph: Graph, start: int, end: int) -> int:
    steps = graph.distances(start).get(end)
    if steps is None:
        raise NotTold(
            f"no path leads from {graph.nodes[start].label!r} to {graph.nodes[end].label!r}"
        )
    return steps


@TOPOLOGICAL.add("How many strongly connected components are in the graph?", "number")
def count_strong_components(graph: Graph) -> int:
    _need_arrows(graph)
    # Two nodes share a component exactly when they reach the same nodes.
    return len({frozenset(graph.distances(node)) for node in range(len(graph.nodes))})


@TOPOLOGICAL.add("Is <> a direct predecessor of <>?", "boolean", "node", "node")
def is_predecessor(graph: Graph, node: int, other: int) -> bool:
    _need_arrows(graph)
    return other in graph.successors[node]


@TOPOLOGICAL.add("Is <> a direct successor of <>?", "boolean", "node", "node")
def is_successor(graph: Graph, node: int, other: int) -> bool:
    _need_arrows(graph)
    return node in graph.successors[other]


@TOPOLOGICAL.add("Is <> in the graph?", "boolean", "text")
def has_node(graph: Graph, label: str) -> bool:
    return any(node.label == label for node in graph.nodes)


@TOPOLOGICAL.add("Is there a node directly connected to itself?", "boolean")
def has_self_loop(graph: Graph) -> bool:
    return any(edge.source == edge.target for edge in graph.edges)


@TOPOLOGICAL.add(
    "Is there a path starting from <> and ending at <> using <>?", "boolean", "node", "node", "node"
)
def has_path_using(graph: Graph, start: int, end: int, via: int) -> bool:
    return via in graph.distances(start) and end in graph.distances(via)


@TOPOLOGICAL.add("Is this a directed graph?", "boolean")
def is_directed(graph: Graph) -> bool:
    if graph.directed is None:
        raise NotTold("only some edges have arrows" if graph.edges else "the graph has no edges")
    return graph.directed


@TOPOLOGICAL.add("Is this an undirected graph?", "boolean")
def is_undirected(graph: Graph) -> bool:
    return not is_directed(graph)


@TOPOLOGICAL.add("What is the diameter of the graph?", "number")
def diameter(graph: Graph) -> int:
    return max(_eccentricities(graph))


@TOPOLOGICAL.add("What is the eccentricity of <>?", "number", "node")
def eccentricity(graph: Graph, node: int) -> int:
    return _eccentricities(graph)[node]


@TOPOLOGICAL.add("What is the maximum degree of nodes in the graph?", "number")
def maximum_degree(graph: Graph) -> int:
    return max(graph.degrees)


@TOPOLOGICAL.add("What is the node with the maximum degree in the graph?", "label")
def node_of_maximum_degree(graph: Graph) -> str:
    highest = max(graph.degrees)
    if graph.degrees.count(highest) > 1:
        raise NotTold("several nodes share the maximum degree")
    return graph.label(graph.degrees.index(highest))


@TOPOLOGICAL.add("What is the radius of the graph?", "number")
def radius(graph: Graph) -> int:
    return min(_eccentricities(graph))


@TOPOLOGICAL.add("What is the state reached if <> is equal to <>?", "label", "node", "edge")
def state_reached(graph: Graph, node: int, label: str) -> str:
    return graph.label(graph.follow(node, label))


def _need_arrows(graph: Graph) -> None:
    if graph.directed is False:
        raise NotTold("the graph is undirected")


def _eccentricities(graph: Graph) -> list[int]:
    if not graph.eccentricities:
        raise NotTold("the graph is not connected")
    return graph.eccentricities

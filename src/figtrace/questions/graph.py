"""The plain graph that questions are asked of."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from figtrace.diagram import Box, Diagram


class NotTold(LookupError):
    """The graph does not settle a question. The message says why."""


class Vertex(NamedTuple):
    id: str
    label: str
    box: Box | None = None
    shape: str | None = None
    style: str | None = None


class Edge(NamedTuple):
    """`source` and `target` are positions in the graph's list of nodes."""

    source: int
    target: int
    label: str = ""
    directed: bool = True


class Graph:
    """Nodes and edges, with what the templates need worked out once. Nodes go by position."""

    def __init__(self, nodes: Iterable[Vertex], edges: Iterable[Edge]) -> None:
        self.nodes, self.edges = tuple(nodes), tuple(edges)
        self._distances: dict[int, dict[int, int]] = {}

    @classmethod
    def from_diagram(cls, diagram: Diagram) -> "Graph":
        """A diagram's units, and any module that a link ends on."""
        links = diagram.links
        wanted = {unit.id for unit in diagram.units}
        wanted |= {end for link in links for end in (link.source, link.target)}
        nodes = [node for node in diagram.nodes if node.id in wanted]
        position = {node.id: index for index, node in enumerate(nodes)}
        return cls(
            (Vertex(node.id, node.text, node.box, node.shape, node.style) for node in nodes),
            (Edge(position[k.source], position[k.target], k.label, k.directed) for k in links),
        )

    def find(self, label: str) -> int:
        """The one node that has this label."""
        found = self._labelled.get(label, ())
        if len(found) != 1:
            raise NotTold(f"{len(found) or 'no'} nodes are labelled {label!r}")
        return found[0]

    def label(self, node: int) -> str:
        if not self.nodes[node].label:
            raise NotTold("the node has no label")
        return self.nodes[node].label

    def distances(self, start: int) -> dict[int, int]:
        """The steps along arrows to each node that can be reached from `start`."""
        if start not in self._distances:
            self._distances[start] = steps_from(start, self.successors)
        return self._distances[start]

    def follow(self, node: int, label: str) -> int:
        """Where one gets to on leaving `node` by its edge with this label."""
        ends = set()
        for edge in self.edges:
            if edge.label == label:
                if edge.source == node:
                    ends.add(edge.target)
                elif edge.target == node and not edge.directed:
                    ends.add(edge.source)
        if len(ends) != 1:
            count = len(ends) or "no"
            raise NotTold(f"{count} edges labelled {label!r} leave {self.nodes[node].label!r}")
        return ends.pop()

    @cached_property
    def directed(self) -> bool | None:
        """None where there are no edges, or edges of both kinds."""
        kinds = {edge.directed for edge in self.edges}
        return kinds.pop() if len(kinds) == 1 else None

    @cached_property
    def successors(self) -> list[set[int]]:
        """For each node, those one step away. An edge with no arrow leads both ways."""
        return self._adjacency(ignore_arrows=False)

    @cached_property
    def degrees(self) -> list[int]:
        """In plus out, so that a self-loop counts twice."""
        degrees = [0] * len(self.nodes)
        for edge in self.edges:
            degrees[edge.source] += 1
            degrees[edge.target] += 1
        return degrees

    @cached_property
    def eccentricities(self) -> list[int]:
        """Ignoring direction. Empty where the graph is not connected."""
        adjacent, found = self._adjacency(ignore_arrows=True), []
        for node in range(len(self.nodes)):
            steps = steps_from(node, adjacent)
            if len(steps) < len(self.nodes):
                return []
            found.append(max(steps.values()))
        return found

    @cached_property
    def _labelled(self) -> dict[str, list[int]]:
        labelled: dict[str, list[int]] = {}
        for index, node in enumerate(self.nodes):
            labelled.setdefault(node.label, []).append(index)
        return labelled

    def _adjacency(self, ignore_arrows: bool) -> list[set[int]]:
        adjacent: list[set[int]] = [set() for _ in self.nodes]
        for source, target, _, directed in self.edges:
            adjacent[source].add(target)
            if ignore_arrows or not directed:
                adjacent[target].add(source)
        return adjacent


def steps_from(
    start: int, adjacent: Sequence[Collection[int]], avoiding: Collection[int] = ()
) -> dict[int, int]:
    """Breadth-first distances. At this size networkx takes longer to build than this to run."""
    steps, queue = {start: 0}, [start]
    for node in queue:
        further = steps[node] + 1
        for following in adjacent[node]:
            if following not in steps and following not in avoiding:
                steps[following] = further
                queue.append(following)
    return steps

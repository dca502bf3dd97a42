"""Which named nodes the connectors join, through whatever has no name."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from figtrace.diagram import Link, Node, Tree

# An arrow on an untitled container speaks for its members, unless there are too many to tell which.
MAX_MEMBERS = 4

Step = tuple[Node, Link]  # a Connector and one of its links


class Connection(NamedTuple):
    source: str
    target: str
    steps: tuple[Step, ...]

    @property
    def directed(self) -> bool:
        return any(link.directed for _, link in self.steps)

    @property
    def confidence(self) -> float:
        return min(min(connector.confidence, link.confidence) for connector, link in self.steps)


def find_connections(tree: Tree, named: Collection[str]) -> list[Connection]:
    """Each pair once, by its shortest route. A plain line counts once, in reading order."""
    onward: dict[str, list[tuple[str, Step]]] = defaultdict(list)
    steps = [(node, link) for node in tree.nodes.values() for link in node.links]
    arrows = {(link.source, link.target) for _, link in steps if link.directed}
    for step in steps:
        link = step[1]
        for source in _stand_ins(link.source, tree, named, arrows, leaving=True):
            for target in _stand_ins(link.target, tree, named, arrows, leaving=False):
                onward[source].append((target, step))
                if not link.directed:
                    onward[target].append((source, step))
    order = {node_id: number for number, node_id in enumerate(tree.nodes)}
    return [
        connection
        for start in tree.nodes
        if start in named
        for connection in _reached_from(start, onward, named)
        if connection.directed or order[start] < order[connection.target]
    ]


def _stand_ins(
    end: str, tree: Tree, named: Collection[str], arrows: set[tuple[str, str]], *, leaving: bool
) -> list[str]:
    """The end itself, or the members by which a flow leaves or enters an untitled container."""
    if end in named or tree.nodes[end].type != "Branch":
        return [end]
    members = [child.id for child in tree.children(end) if child.id in named]
    inner = [arrow for arrow in arrows if set(arrow) <= set(members)]
    passed = {source if leaving else target for source, target in inner}
    outermost = [member for member in members if member not in passed]
    return outermost if 0 < len(outermost) <= MAX_MEMBERS else [end]


def _reached_from(
    start: str, onward: dict[str, list[tuple[str, Step]]], named: Collection[str]
) -> Iterator[Connection]:
    routes = [Connection(start, start, ())]
    seen = {(start, False), (start, True)}
    for route in routes:  # grows as it goes: breadth first
        for target, step in onward.get(route.target, ()):
            longer = Connection(start, target, (*route.steps, step))
            if (target, longer.directed) not in seen:
                seen.add((target, longer.directed))
                if target in named:
                    yield longer
                else:
                    routes.append(longer)

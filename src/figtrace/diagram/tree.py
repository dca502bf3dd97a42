"""Walking the layout hierarchy."""

from collections import defaultdict
from collections.abc import Iterable

from figtrace.diagram.nodes import Node


class Tree:
    """An index over nodes. It tolerates broken trees, so that the invariants can report them."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.nodes = {node.id: node for node in nodes}
        self._children: dict[str | None, list[Node]] = defaultdict(list)
        for node in self.nodes.values():
            self._children[node.parent].append(node)

    def children(self, node_id: str) -> list[Node]:
        return self._children.get(node_id, [])

    def lineage(self, node_id: str) -> list[str]:
        """The node and its ancestors up to the root; empty where the chain breaks or loops."""
        chain = [node_id]
        while chain[-1] in self.nodes and len(chain) <= len(self.nodes):
            parent = self.nodes[chain[-1]].parent
            if parent is None:
                return chain
            chain.append(parent)
        return []

    def lowest_common_ancestor(self, first: str, second: str) -> str | None:
        others = set(self.lineage(second))
        return next((node_id for node_id in self.lineage(first) if node_id in others), None)

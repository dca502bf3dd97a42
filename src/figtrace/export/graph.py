"""A diagram as the nested graph that every format writes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from figtrace.diagram import Figure, Link, Node, Tree

# What XML 1.0 forbids, and what else no viewer can show.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_COLOUR = re.compile("#[0-9a-fA-F]{6}")
# Below this luma (ITU-R BT.601, of 255) white text reads better than black.
_DARK_LUMA = 128


def printable(text: str) -> str:
    """The text with one kind of line break, and a space for each other control character."""
    return "\n".join(_UNPRINTABLE.sub(" ", line) for line in text.splitlines())


@dataclass(frozen=True)
class Vertex:
    """A unit, a free text or a module. Its id is safe in any format and unique in the file."""

    id: str
    node: Node
    members: tuple["Vertex", ...]

    @property
    def label(self) -> str:
        return printable(self.node.text)

    @property
    def is_module(self) -> bool:
        return self.node.type == "Branch"

    @property
    def is_free_text(self) -> bool:
        return self.node.type == "TextBlock" and self.node.shape is None

    @property
    def dashed(self) -> bool:
        return self.node.style == "dashed"

    @property
    def fill(self) -> str | None:
        return self.node.colour if _COLOUR.fullmatch(self.node.colour or "") else None

    @property
    def ink(self) -> str:
        """The colour in which the label can be read on the fill."""
        red, green, blue = bytes.fromhex((self.fill or "#ffffff")[1:])
        is_dark = 0.299 * red + 0.587 * green + 0.114 * blue < _DARK_LUMA
        return "#ffffff" if is_dark else "#000000"

    def walk(self) -> Iterator["Vertex"]:
        yield self
        for member in self.members:
            yield from member.walk()


@dataclass(frozen=True)
class Edge:
    source: Vertex
    target: Vertex
    link: Link
    heads: int  # 0 for a plain line, 1 for an arrow, 2 for a two-headed arrow
    dashed: bool

    @property
    def label(self) -> str:
        return printable(self.link.label)


@dataclass(frozen=True)
class Graph:
    id: str
    figure: Figure
    members: tuple[Vertex, ...]
    edges: tuple[Edge, ...]

    @classmethod
    def of(cls, figure: Figure, graph_id: str) -> "Graph":
        tree = Tree(figure.nodes)
        ranks = {node.id: rank for rank, node in enumerate(figure.nodes)}
        vertices: dict[str, Vertex] = {}

        def vertex(node: Node) -> Vertex:
            inside = [
                vertex(child) for child in tree.children(node.id) if child.type != "Connector"
            ]
            vertices[node.id] = Vertex(f"{graph_id}_n{ranks[node.id]}", node, tuple(inside))
            return vertices[node.id]

        root = vertex(next(node for node in figure.nodes if node.parent is None))
        edges = tuple(edge for node in figure.nodes for edge in _edges(node, vertices))
        is_linked = any(root.node.id in (link.source, link.target) for link in figure.links)
        is_only_a_frame = root.is_module and not root.label and not is_linked
        return cls(graph_id, figure, root.members if is_only_a_frame else (root,), edges)

    @property
    def title(self) -> str:
        name = f"Figure {self.figure.number}" if self.figure.number else "Figure"
        return printable(f"{name}, page {self.figure.page}")


def _edges(connector: Node, vertices: dict[str, Vertex]) -> list[Edge]:
    """The Connector's links, with the two halves of a two-headed arrow joined again."""
    edges: list[Edge] = []
    for link in connector.links:
        for place, edge in enumerate(edges):
            if edge.heads == 1 and _is_way_back(link, edge.link):
                edges[place] = replace(edge, heads=2)
                break
        else:
            ends = vertices[link.source], vertices[link.target]
            edges.append(Edge(*ends, link, int(link.directed), connector.style == "dashed"))
    return edges


def _is_way_back(link: Link, other: Link) -> bool:
    is_reversed = (link.source, link.target) == (other.target, other.source)
    return link.directed and is_reversed and link.label == other.label

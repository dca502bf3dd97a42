"""Graphviz DOT. Many readers take one graph a file, so several diagrams become its clusters."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from figtrace.export.graph import Edge, Graph, Vertex

_SHAPES = {
    "ellipse": "ellipse",
    "circle": "circle",
    "diamond": "diamond",
    "hexagon": "hexagon",
    "cylinder": "cylinder",
    "parallelogram": "parallelogram",
    "trapezoid": "trapezium",
    "triangle": "triangle",
    "document": "note",
    "octagon": "octagon",
    "house": "house",
    "note": "note",
    "cube": "box3d",
    "chevron": "cds",
    "pipe": "cylinder",
}
_DIRECTIONS = ("none", "forward", "both")  # by the number of heads
# Graphviz reads a backslash and an ampersand as the start of an escape, even between quotes.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})
_DIAGRAM_GAP = 100  # points between one diagram and the next below it
_TITLE_DROP = 12  # points from a module's top to the middle of its title


def to_dot(graphs: Sequence[Graph]) -> str:
    """`dot` lays the graph out afresh; `neato -n` keeps the picture's positions."""
    lines = [
        "compound=true;",
        *(f"{kind} [fontname=Helvetica];" for kind in ("graph", "node", "edge")),
    ]
    top = sum(graph.figure.height + _DIAGRAM_GAP for graph in graphs) - _DIAGRAM_GAP
    for graph in graphs:
        anchored = {end.id for edge in graph.edges for end in (edge.source, edge.target)}
        members = [line for vertex in graph.members for line in _vertex(vertex, anchored, top)]
        if len(graphs) > 1:
            members = [_cluster(graph.id, _attributes(label=graph.title), members)]
        lines += [*members, *map(_edge, graph.edges)]
        top -= graph.figure.height + _DIAGRAM_GAP
    return _block("digraph", lines) + "\n"


def _vertex(vertex: Vertex, anchored: set[str], top: float) -> Iterator[str]:
    x, y = vertex.node.box.centre
    position = f"{x:.1f},{top - y:.1f}"  # Graphviz's y grows upwards
    styles = {
        "rounded": vertex.node.shape in ("rounded rectangle", "stadium"),
        "dashed": vertex.dashed,
        "filled": vertex.fill is not None,
    }
    look = _attributes(
        label=vertex.label,
        style=",".join(name for name, applies in styles.items() if applies) or "solid",
        fillcolor=vertex.fill,
        fontcolor=vertex.ink,
    )
    if not vertex.is_module:
        shape = "plaintext" if vertex.is_free_text else _SHAPES.get(vertex.node.shape or "", "box")
        yield f"{vertex.id} [{look}, {_attributes(shape=shape, pos=position)}];"
        return
    members = [line for member in vertex.members for line in _vertex(member, anchored, top)]
    if vertex.id in anchored or not members:
        # An edge cannot end on a cluster: it ends on a hidden point, and is cut at the border.
        members.append(f"{vertex.id} [{_attributes(shape='point', style='invis', pos=position)}];")
    box = vertex.node.box
    place = _attributes(
        bb=f"{box.left:.1f},{top - box.bottom:.1f},{box.right:.1f},{top - box.top:.1f}",
        lp=f"{x:.1f},{top - box.top - _TITLE_DROP:.1f}",
    )
    yield _cluster(vertex.id, f"{look}, {place}", members)


def _edge(edge: Edge) -> str:
    attributes = _attributes(
        label=edge.label or None,
        dir=_DIRECTIONS[edge.heads],
        style="dashed" if edge.dashed else None,
        ltail=f"cluster_{edge.source.id}" if edge.source.is_module else None,
        lhead=f"cluster_{edge.target.id}" if edge.target.is_module else None,
    )
    return f"{edge.source.id} -> {edge.target.id} [{attributes}];"


def _cluster(name: str, attributes: str, lines: Sequence[str]) -> str:
    return _block(f"subgraph cluster_{name}", [f"graph [{attributes}];", *lines])


def _block(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([f"{heading} {{", *(indent(line, "  ") for line in lines), "}"])


def _attributes(**values: str | None) -> str:
    given = {name: value for name, value in values.items() if value is not None}
    return ", ".join(f'{name}="{value.translate(_ESCAPES)}"' for name, value in given.items())

"""Mermaid. A file holds one flowchart, so several diagrams become its subgraphs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from figtrace.export.graph import Edge, Graph, Vertex

_BRACKETS = {
    "rounded rectangle": ("(", ")"),
    "stadium": ("([", "])"),
    "ellipse": ("([", "])"),
    "circle": ("((", "))"),
    "diamond": ("{", "}"),
    "hexagon": ("{{", "}}"),
    "cylinder": ("[(", ")]"),
    "pipe": ("[(", ")]"),
    "parallelogram": ("[/", "/]"),
    "trapezoid": ("[/", "\\]"),
}
_SOLID_LINES = ("---", "-->", "<-->")  # by the number of heads
_DASHED_LINES = ("-.-", "-.->", "<-.->")

# Even between quotes, these start HTML, Markdown, formulas, icons, entities or directives.
# So does a "direction" statement, which Mermaid finds anywhere on a line.
_SPECIAL = re.compile(r"""["#$%&*:;<>\\_`~\[\]]|(?<=direction)\s|^[-+]|^\d(?=\d*[.)]\s)""")


def to_mermaid(graphs: Sequence[Graph]) -> str:
    lines = []
    for graph in graphs:
        members = list(_vertices(graph.members))
        if len(graphs) > 1:
            members = _subgraph(graph.id, graph.title, members)
        lines += [*members, *map(_edge, graph.edges)]
    return "\n".join([f"flowchart {_direction(graphs)}", *_indented(lines), ""])


def _direction(graphs: Sequence[Graph]) -> str:
    """The way that most links run in the pictures."""
    across = down = 0.0
    for edge in (edge for graph in graphs for edge in graph.edges):
        (x0, y0), (x1, y1) = edge.source.node.box.centre, edge.target.node.box.centre
        across, down = across + abs(x1 - x0), down + abs(y1 - y0)
    return "LR" if across > down else "TB"


def _vertices(vertices: Iterable[Vertex]) -> Iterator[str]:
    for vertex in vertices:
        if vertex.is_module:
            yield from _subgraph(vertex.id, vertex.label, _vertices(vertex.members))
        else:
            opening, closing = _BRACKETS.get(vertex.node.shape or "", ("[", "]"))
            yield f"{vertex.id}{opening}{_quoted(vertex.label)}{closing}"
        if style := _style(vertex):
            yield f"style {vertex.id} {style}"


def _style(vertex: Vertex) -> str:
    if vertex.is_free_text:
        return "fill:none,stroke:none"
    parts = [f"fill:{vertex.fill},color:{vertex.ink}"] if vertex.fill else []
    return ",".join([*parts, "stroke-dasharray:5 4"] if vertex.dashed else parts)


def _subgraph(name: str, title: str, lines: Iterable[str]) -> list[str]:
    return [f"subgraph {name}[{_quoted(title)}]", *_indented(lines), "end"]


def _edge(edge: Edge) -> str:
    line = (_DASHED_LINES if edge.dashed else _SOLID_LINES)[edge.heads]
    label = f"|{_quoted(edge.label)}|" if edge.label.strip() else ""
    return f"{edge.source.id} {line}{label} {edge.target.id}"


def _quoted(text: str) -> str:
    lines = [_SPECIAL.sub(lambda found: f"#{ord(found[0])};", line) for line in text.split("\n")]
    return f'"{"<br>".join(lines) or " "}"'  # Mermaid refuses an empty label


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]

"""GraphML: one directed graph, with a nested graph in each module."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from figtrace.export.graph import Graph, Vertex, printable

_KEYS = {
    "node": {
        "string": ("label", "type", "shape", "colour", "figure", "node", "module"),
        "double": ("x", "y", "width", "height", "confidence"),
    },
    # Readers refuse a graph that mixes the two kinds of edge, so `directed` is data.
    "edge": {"string": ("label",), "boolean": ("directed", "dashed"), "double": ("confidence",)},
}


def to_graphml(graphs: Sequence[Graph]) -> str:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, types in _KEYS.items():
        for kind, name in [(kind, name) for kind, names in types.items() for name in names]:
            key = {"id": f"{owner}_{name}", "for": owner, "attr.name": name, "attr.type": kind}
            SubElement(root, "key", key)
    whole = SubElement(root, "graph", id="diagrams", edgedefault="directed")
    for graph in graphs:
        for vertex in graph.members:
            _add_vertex(whole, vertex, graph, module=None)
    for edge in (edge for graph in graphs for edge in graph.edges):
        ends = edge.source.id, edge.target.id
        for source, target in (ends, ends[::-1]) if edge.heads == 2 else (ends,):
            _add_data(
                SubElement(whole, "edge", source=source, target=target),
                label=edge.label,
                directed=edge.link.directed,
                dashed=edge.dashed,
                confidence=edge.link.confidence,
            )
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_vertex(parent: Element, vertex: Vertex, graph: Graph, module: str | None) -> None:
    node, element = vertex.node, SubElement(parent, "node", id=vertex.id)
    _add_data(
        element,
        label=vertex.label,
        type=node.type,
        shape=node.shape,
        colour=vertex.fill,
        figure=graph.figure.id,
        node=node.id,
        module=module,
        x=round(node.box.centre[0], 1),
        y=round(node.box.centre[1], 1),
        width=round(node.box.width, 1),
        height=round(node.box.height, 1),
        confidence=node.confidence,
    )
    if vertex.is_module:
        element.set("yfiles.foldertype", "group")  # networkx skips a nested graph without this
        inside = SubElement(element, "graph", id=f"{vertex.id}_members", edgedefault="directed")
        for member in vertex.members:
            _add_vertex(inside, member, graph, module=vertex.id)


def _add_data(element: Element, **values: str | float | bool | None) -> None:
    for name, value in values.items():
        if value is not None:
            text = printable(value) if isinstance(value, str) else str(value).lower()
            SubElement(element, "data", key=f"{element.tag}_{name}").text = text

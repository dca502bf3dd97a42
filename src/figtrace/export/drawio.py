"""draw.io: a page for each diagram, with everything where the picture has it."""

from collections.abc import Sequence
from statistics import median
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from figtrace.diagram import Box, Point
from figtrace.export.graph import Edge, Graph, Vertex

_SHAPES = {
    "rounded rectangle": "rounded=1",
    "stadium": "rounded=1;arcSize=50",
    "ellipse": "ellipse",
    "circle": "ellipse",
    "diamond": "rhombus",
    "triangle": "triangle;direction=north",
    "hexagon": "shape=hexagon;perimeter=hexagonPerimeter2",
    "cylinder": "shape=cylinder3",
    "parallelogram": "shape=parallelogram;perimeter=parallelogramPerimeter",
    "trapezoid": "shape=trapezoid;perimeter=trapezoidPerimeter",
    "document": "shape=document",
    "cloud": "shape=cloud",
    "note": "shape=note",
    "cube": "shape=cube",
    "chevron": "shape=step",
    "pipe": "shape=cylinder3;direction=south",
}
_HEADS = ("endArrow=none", "endArrow=classic", "endArrow=classic;startArrow=classic")
_LAYER = "1"
# A line of text fills at most this share of its box's height, and a letter is about this wide.
_LINE_SHARE, _LETTER_WIDTH = 0.4, 0.65
_SMALLEST_FONT = 8


def to_drawio(graphs: Sequence[Graph]) -> str:
    file = Element("mxfile", host="figtrace")
    for graph in graphs:
        cells, font = _add_page(file, graph.id, graph.title), f"fontSize={_font_size(graph)}"
        for vertex in graph.members:
            _add_vertex(cells, vertex, _LAYER, (0, 0), font)
        for rank, edge in enumerate(graph.edges, start=1):
            _add_edge(cells, edge, f"{graph.id}_e{rank}", font)
    if not graphs:
        _add_page(file, "empty", "No diagrams")  # draw.io cannot open a file with no page
    indent(file)
    return tostring(file, encoding="unicode") + "\n"


def _add_page(file: Element, page_id: str, name: str) -> Element:
    model = SubElement(SubElement(file, "diagram", id=page_id, name=name), "mxGraphModel", page="0")
    cells = SubElement(model, "root")
    SubElement(cells, "mxCell", id="0")
    SubElement(cells, "mxCell", {"id": _LAYER, "parent": "0"})
    return cells


def _font_size(graph: Graph) -> int:
    """The size at which a typical label fits its box: pictures come at any resolution."""
    sizes = []
    for vertex in (vertex for member in graph.members for vertex in member.walk()):
        if vertex.label and not vertex.is_module:
            box = vertex.node.box
            by_area = (box.area * _LINE_SHARE / _LETTER_WIDTH / len(vertex.label)) ** 0.5
            by_width = box.width / _LETTER_WIDTH / max(map(len, vertex.label.split() or [" "]))
            sizes.append(min(by_area, by_width, box.height * _LINE_SHARE))
    return max(_SMALLEST_FONT, round(median(sizes or [0])))


def _add_vertex(cells: Element, vertex: Vertex, parent: str, origin: Point, font: str) -> None:
    shape = "text;align=center" if vertex.is_free_text else _SHAPES.get(vertex.node.shape or "")
    style = [
        shape or "rounded=0",
        "container=1;collapsible=0;verticalAlign=top"
        if vertex.is_module
        else "verticalAlign=middle",
        f"fillColor={vertex.fill or 'none'};fontColor={vertex.ink};whiteSpace=wrap;{font}",
    ]
    cell = _add_cell(cells, vertex, style, id=vertex.id, parent=parent, vertex="1")
    box = vertex.node.box
    place = {"x": box.left - origin[0], "y": box.top - origin[1]}
    geometry = _numbers(place | {"width": box.width, "height": box.height})
    SubElement(cell, "mxGeometry", geometry | {"as": "geometry"})
    for member in vertex.members:
        _add_vertex(cells, member, vertex.id, (box.left, box.top), font)


def _add_edge(cells: Element, edge: Edge, edge_id: str, font: str) -> None:
    style, path = [_HEADS[edge.heads], font], edge.link.path
    if path:
        style.append(_port("exit", path[0], edge.source.node.box))
        style.append(_port("entry", path[-1], edge.target.node.box))
    ends = {"source": edge.source.id, "target": edge.target.id}
    cell = _add_cell(cells, edge, style, id=edge_id, parent=_LAYER, edge="1", **ends)
    geometry = SubElement(cell, "mxGeometry", {"relative": "1", "as": "geometry"})
    if bends := path[1:-1]:
        points = SubElement(geometry, "Array", {"as": "points"})
        for x, y in bends:
            SubElement(points, "mxPoint", _numbers({"x": x, "y": y}))


def _port(end: str, point: Point, box: Box) -> str:
    """Where a link meets its shape, as shares of the shape's size."""
    across = min(max((point[0] - box.left) / (box.width or 1), 0), 1)
    down = min(max((point[1] - box.top) / (box.height or 1), 0), 1)
    return f"{end}X={across:.3f};{end}Y={down:.3f};{end}Perimeter=0"


def _add_cell(cells: Element, item: Vertex | Edge, style: list[str], **attributes: str) -> Element:
    # With html=0, draw.io shows the label as plain text.
    whole_style = ";".join([*style, f"dashed={int(item.dashed)}", "html=0;"])
    return SubElement(cells, "mxCell", attributes, value=item.label, style=whole_style)


def _numbers(values: dict[str, float]) -> dict[str, str]:
    return {name: f"{round(value, 1):g}" for name, value in values.items()}

"""The assembled graph as regions in the pixels of the figure's picture."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np

from figtrace.diagram import Box, Link, NodeType, Region, TextOrigin
from figtrace.documents.text_line import TextLine
from figtrace.reading import appearance
from figtrace.reading.assembly import Graph
from figtrace.reading.linking import Connection
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape
from figtrace.reading.view import View
from figtrace.reading.wording import label_of

LINE_ROOM = 3  # pixels round a route, so that a level line's box has a height


def as_regions(graph: Graph, view: View, maps: Maps) -> list[Region]:
    ids = {shape: f"s{index}" for index, shape in enumerate(graph.shapes)}
    networks = defaultdict(list)
    for connection in graph.connections:
        networks[connection.stroke.network].append(connection)
    return [
        *(_shape_region(name, shape, view, maps) for shape, name in ids.items()),
        *(_connector(f"c{n}", network, ids, view, maps) for n, network in networks.items()),
    ]


def _origin(lines: Sequence[TextLine]) -> TextOrigin | None:
    if not lines:
        return None
    return "pdf" if all(line.origin == "pdf" for line in lines) else "ocr"


def _shape_region(name: str, shape: Shape, view: View, maps: Maps) -> Region:
    kind: NodeType = "TextBlock" if shape.lines else "Icon"
    looks: dict[str, str] = {}
    if shape.kind == "picture":
        kind = "Image" if appearance.is_photograph(maps, shape) else "Icon"
        looks = {"shape": "photo" if kind == "Image" else "icon"} if shape.lines else {}
    elif shape.kind != "text" and shape.drawn:
        looks = {
            "shape": appearance.shape_name(shape),
            "style": appearance.line_style(maps, np.array(shape.outline.exterior.coords)),
            "colour": appearance.fill_colour(maps, shape),
        }
    legible = fmean(line.confidence for line in shape.lines) if shape.lines else 1.0
    return Region(
        id=name,
        type="Branch" if shape.kind == "frame" else kind,
        box=view.box_out(Box.around([shape.box, *(line.box for line in shape.lines)])).rounded(),
        text=label_of(shape.lines),
        text_origin=_origin(shape.lines),
        shape=looks.get("shape"),
        style=looks.get("style"),
        colour=looks.get("colour"),
        confidence=round(shape.confidence * legible, 3),
    )


def _connector(
    name: str, network: Sequence[Connection], ids: dict[Shape, str], view: View, maps: Maps
) -> Region:
    lines = [line for connection in network for line in connection.lines]
    routes = [Box(*connection.path.bounds).grown(LINE_ROOM) for connection in network]
    longest = max((connection.stroke.route for connection in network), key=len)
    links: dict[tuple[str, str, bool, str], Link] = {}
    for link in [link for connection in network for link in _links(connection, ids, view)]:
        links.setdefault((link.source, link.target, link.directed, link.label), link)
    return Region(
        id=name,
        type="Connector",
        box=view.box_out(Box.around([*routes, *(line.box for line in lines)])).rounded(),
        text="; ".join(dict.fromkeys(link.label for link in links.values() if link.label)),
        text_origin=_origin(lines),
        style=appearance.line_style(maps, longest),
        colour=appearance.line_colour(maps, longest),
        confidence=round(fmean(link.confidence for link in links.values()), 3),
        links=tuple(links.values()),
    )


def _links(connection: Connection, ids: dict[Shape, str], view: View) -> Iterator[Link]:
    ends = ids[connection.source], ids[connection.target]
    path = tuple(view.box_out(Box(*p, *p)).rounded()[:2] for p in connection.path.coords)
    for order in (1, -1) if connection.stroke.heads == 2 else (1,):
        source, target = ends[::order]
        yield Link(
            source=source,
            target=target,
            directed=connection.stroke.heads > 0,
            label=label_of(connection.lines),
            confidence=round(connection.confidence, 3),
            path=path[::order],
        )

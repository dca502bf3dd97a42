"""From marks to a graph: units, modules with their titles, and connections with their labels."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from shapely import union_all

from figtrace.diagram import Box
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.link_labels import attach_labels, label_cost
from figtrace.reading.linking import Connection, connect
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape, Stroke
from figtrace.reading.panels import braced_groups, headed_bands, module_round, tagged_panels
from figtrace.reading.roles import caption_cost, holds

TITLE_DEPTH = 1.8 * EM  # how far inside its module's border a title may stand
FLUSH = 0.3 * EM
TITLE_STANDOFF = 0.7 * EM  # and how far outside


@dataclass
class Graph:
    shapes: list[Shape]
    connections: list[Connection]


def assemble(shapes: Sequence[Shape], strokes: Sequence[Stroke], maps: Maps) -> Graph:
    graph = Graph(list(shapes), _without_echoes(connect(strokes, shapes, maps)))
    for text in [shape for shape in shapes if shape.kind == "text"]:
        links = [c.confidence for c in graph.connections if text in (c.source, c.target)]
        text.confidence = max(links, default=1.0)  # only its links make free text a unit
    _fill_bare_frames(graph)
    _take_headers(graph)
    parts = [s for s in graph.shapes if s.kind != "frame" or s.box.area < maps.lines.size / 2]
    _add_modules(graph, tagged_panels(parts, _clear_of_lines(graph)))
    _add_modules(graph, braced_groups(graph.shapes, loose_text(graph), maps))
    _caption_blank_units(graph)
    _add_bands(graph, _clear_of_lines, _drawn_frames(graph))
    _title_frames(graph)
    _drop_outlines_of_lanes(graph)
    for block in attach_labels(graph.connections, loose_text(graph)):
        graph.shapes.remove(block)
    # Again, now that no title is in line with the headings.
    _add_bands(graph, loose_text, [None, *_drawn_frames(graph)])
    return graph


def _drawn_frames(graph: Graph) -> list[Shape]:
    return [shape for shape in graph.shapes if shape.kind == "frame" and shape.drawn]


def _add_bands(
    graph: Graph, headings: Callable[[Graph], list[Shape]], frames: Sequence[Shape | None]
) -> None:
    """In each of the frames; None stands for the whole figure."""
    for frame in frames:
        inside = [shape for shape in graph.shapes if frame is None or holds(frame, shape)]
        inner = [shape for shape in inside if shape.kind == "frame"]
        parts = [shape for shape in inside if not any(holds(other, shape) for other in inner)]
        loose, own = loose_text(graph), [text for text in headings(graph) if text in parts]
        bodies = [part for part in parts if part not in loose]
        _add_modules(graph, headed_bands(bodies, own))


def _caption_blank_units(graph: Graph) -> None:
    """A shape with nothing in it takes the text that is centred next to it, as an icon does."""
    blanks = [shape for shape in graph.shapes if shape.kind == "unit" and not shape.lines]
    offers = [
        (cost, blank, block)
        for block in loose_text(graph)
        for blank in blanks
        if (cost := caption_cost(blank.box, block.box)) < EM
        and all(label_cost(block, c) > cost for c in graph.connections)
    ]
    _hand_out(graph, offers)


def _hand_out(graph: Graph, offers: list[tuple[float, Shape, Shape]]) -> None:
    """Gives blocks of text to shapes that have none, cheapest first."""
    for _, shape, block in sorted(offers, key=lambda offer: offer[0]):
        if not shape.lines and block in graph.shapes:
            shape.lines = block.lines
            graph.shapes.remove(block)


def _add_modules(graph: Graph, groups: Iterable[tuple[Shape | None, list[Shape]]]) -> None:
    for title, members in list(groups):
        if title in graph.shapes:
            graph.shapes.remove(title)
        if title and len(members) == 1 and members[0].kind == "frame" and not members[0].lines:
            members[0].lines = title.lines
        else:
            graph.shapes.append(module_round(title, members))


def _without_echoes(connections: list[Connection]) -> list[Connection]:
    """Drops a piece of a connection that stops at its label, and a stub at another line's label."""

    def is_echo(part: Connection) -> bool:
        texts = [end for end in (part.source, part.target) if end.kind == "text"]
        if len(texts) != 1 or (part.target in texts and part.stroke.heads):
            return False
        passing = [
            other
            for other in connections
            if texts[0] not in (other.source, other.target)
            and other.path.dwithin(texts[0].outline, 3)
        ]
        is_stub = len(part.stroke.route) < 2 * EM
        return any(is_stub or other.stroke.network == part.stroke.network for other in passing)

    return [connection for connection in connections if not is_echo(connection)]


def loose_text(graph: Graph) -> list[Shape]:
    linked = {end for c in graph.connections for end in (c.source, c.target)}
    return [shape for shape in graph.shapes if shape.kind == "text" and shape not in linked]


def _clear_of_lines(graph: Graph) -> list[Shape]:
    """The loose text that is too far from any connection to be its label."""
    return [t for t in loose_text(graph) if all(label_cost(t, c) > EM for c in graph.connections)]


def _fill_bare_frames(graph: Graph) -> None:
    """A frame round nothing but text is a unit, and one round nothing at all is dropped."""
    for frame in sorted((s for s in graph.shapes if s.kind == "frame"), key=lambda s: s.box.area):
        inside = [shape for shape in graph.shapes if holds(frame, shape)]
        loose = loose_text(graph)
        if all(shape in loose or (shape.kind == "picture" and len(inside) < 3) for shape in inside):
            frame.kind, frame.lines = "unit", [line for shape in inside for line in shape.lines]
            graph.shapes = [shape for shape in graph.shapes if shape not in inside]
            graph.connections = [
                c for c in graph.connections if not {c.source, c.target} & {*inside}
            ]
            if not inside and not any(frame in (c.source, c.target) for c in graph.connections):
                graph.shapes.remove(frame)


def _take_headers(graph: Graph) -> None:
    """An unlinked strip along the whole top or side of a frame is its title, as in a lane."""
    linked = {end for c in graph.connections for end in (c.source, c.target)}
    strips = [s for s in graph.shapes if s.kind == "unit" and s.lines and s not in linked]
    for frame in [shape for shape in graph.shapes if shape.kind == "frame" and not shape.lines]:
        for strip in strips:
            if strip in graph.shapes and not frame.lines and _heads(strip.box, frame.box):
                frame.lines = strip.lines
                frame.reshape(frame.outline.union(strip.outline).convex_hull)
                graph.shapes.remove(strip)


def _heads(strip: Box, frame: Box) -> bool:
    def meet(first: float, second: float) -> bool:
        return abs(first - second) < FLUSH

    return any(
        meet(strip[1 - axis], frame[1 - axis])
        and meet(strip[3 - axis], frame[3 - axis])
        and (meet(strip[axis], frame[axis]) or meet(strip[axis + 2], frame[axis]))
        and strip[axis + 2] - strip[axis] < 2 * TITLE_DEPTH
        for axis in (0, 1)
    )


def _drop_outlines_of_lanes(graph: Graph) -> None:
    """Frames that abut, or that a connector passes, close an outline that is no module."""
    linked = {end for c in graph.connections for end in (c.source, c.target)}
    frames = [shape for shape in graph.shapes if shape.kind == "frame"]
    for frame in [frame for frame in frames if not frame.lines and frame not in linked]:
        tiles = union_all([other.outline for other in frames if holds(frame, other)])
        shared = frame.outline.exterior.intersection(tiles.buffer(FLUSH)).length
        if shared > 0.45 * frame.outline.length:
            graph.shapes.remove(frame)


def _title_frames(graph: Graph) -> None:
    frames = [shape for shape in graph.shapes if shape.kind == "frame"]
    offers = []
    for block in loose_text(graph):
        as_label = min((label_cost(block, c) for c in graph.connections), default=TITLE_DEPTH)
        around = [frame for frame in frames if frame.box.holds(block.box.centre)]
        innermost = min(around, key=lambda frame: frame.box.area, default=None)
        for frame in frames:
            gap = frame.outline.exterior.distance(block.outline)
            low = block.box.centre[1] > frame.box.centre[1]
            cost = 0.4 * gap + 0.4 * EM * low + 0.5 * EM * (frame is not innermost)
            beside = frame not in around and frame.box.left < block.box.centre[0] < frame.box.right
            near = gap < TITLE_DEPTH if frame is innermost else beside and gap < TITLE_STANDOFF
            if near and cost < as_label + 0.5 * EM:
                offers.append((cost, frame, block))
    _hand_out(graph, offers)

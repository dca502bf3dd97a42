"""The local reader, from artwork and its text to regions and links."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from figtrace.diagram import Record, Region
from figtrace.documents.artwork import Artwork
from figtrace.documents.text_line import TextLine
from figtrace.reading.assembly import Graph, assemble
from figtrace.reading.frames import find_frames
from figtrace.reading.heads import with_faint_heads
from figtrace.reading.maps import see
from figtrace.reading.regions import as_regions
from figtrace.reading.roles import settle
from figtrace.reading.shapes import find_shapes
from figtrace.reading.symbols import with_symbols
from figtrace.reading.tracing import trace
from figtrace.reading.vectors import with_exact_shapes, with_exact_strokes
from figtrace.reading.view import View
from figtrace.reading.wiring import wire_up

# Its number rises whenever the reader's results change, so that stored readings are redone.
READER = "local 1"


LEAST_MEAN_CONFIDENCE = 0.45


class Reading(Record):
    regions: tuple[Region, ...] = ()
    reason: str | None = None  # why the figure could not be read


def read_regions(artwork: Artwork, lines: Sequence[TextLine]) -> Reading:
    if not lines:
        return Reading(reason="no legible text was found in it")
    view = View.for_text(artwork.picture, lines)
    maps = with_symbols(see(view.picture, twice=artwork.is_bitmap))
    drawn = artwork.drawing.paths if artwork.drawing else ()
    paths = [replace(path, points=view.route_in(path.points)) for path in drawn]
    outlines = with_exact_shapes(find_shapes(maps), paths, maps)
    outlines += find_frames(maps, outlines)
    shapes = settle(outlines, [view.line_in(line) for line in lines], maps)
    strokes = with_exact_strokes(trace(wire_up(maps, shapes), maps), paths, shapes, maps)
    graph = assemble(shapes, with_faint_heads(strokes, paths, maps), maps)
    if reason := _why_unreadable(graph):
        return Reading(reason=reason)
    return Reading(regions=tuple(as_regions(graph, view, maps)))


def _why_unreadable(graph: Graph) -> str | None:
    linked = {end for c in graph.connections for end in (c.source, c.target)}
    units = [shape for shape in graph.shapes if shape.kind != "text" or shape in linked]
    if not any(unit.lines for unit in units):
        return "it has text, but no shapes or connectors that the text names"
    confidences = [u.confidence for u in units] + [c.confidence for c in graph.connections]
    if fmean(confidences) < LEAST_MEAN_CONFIDENCE:
        return "too little of what is drawn could be told apart as units and connectors"
    return None

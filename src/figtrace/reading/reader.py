"""The local reader, from artwork and its text to regions and links."""

from collections.abc import Sequence
from dataclasses import replace

from figtrace.diagram import Record, Region
from figtrace.documents.artwork import Artwork
from figtrace.documents.text_line import TextLine
from figtrace.reading.assembly import assemble
from figtrace.reading.frames import find_frames
from figtrace.reading.heads import with_faint_heads
from figtrace.reading.maps import see
from figtrace.reading.regions import as_regions
from figtrace.reading.roles import settle
from figtrace.reading.shapes import find_shapes
from figtrace.reading.tracing import trace
from figtrace.reading.vectors import with_exact_shapes, with_exact_strokes
from figtrace.reading.view import View
from figtrace.reading.wiring import wire_up

# Its number rises whenever the reader's results change, so that stored readings are redone.
READER = "local 1"


class Reading(Record):
    regions: tuple[Region, ...] = ()
    reason: str | None = None  # why the figure could not be read


def read_regions(artwork: Artwork, lines: Sequence[TextLine]) -> Reading:
    if not lines:
        return Reading(reason="no legible text was found in it")
    view = View.for_text(artwork.picture, lines)
    maps = see(view.picture)
    drawn = artwork.drawing.paths if artwork.drawing else ()
    paths = [replace(path, points=view.route_in(path.points)) for path in drawn]
    solids = find_shapes(maps)
    frames = find_frames(maps, [shape for shape in solids if shape.kind == "unit"])
    outlines = with_exact_shapes(solids + frames, paths, maps)
    shapes = settle(outlines, [view.line_in(line) for line in lines], maps)
    strokes = with_exact_strokes(trace(wire_up(maps, shapes), maps), paths, shapes, maps)
    graph = assemble(shapes, with_faint_heads(strokes, paths, maps), maps)
    if not graph.connections and all(shape.kind == "text" for shape in graph.shapes):
        return Reading(reason="it has text, but no shapes or connectors were found")
    return Reading(regions=tuple(as_regions(graph, view, maps)))

"""The three readers. The stages and the evaluation both read through this one class.

Reading and models are imported late: `--figures-only` needs neither, and `local` no model.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from figtrace.diagram import Diagram, FigureContext
from figtrace.documents.child import as_failure
from figtrace.documents.pixels import Picture
from figtrace.documents.text_line import TextLine
from figtrace.papers.findings import Marks
from figtrace.settings import Settings
from figtrace.vision import PROTOCOL
from figtrace.vision.errors import UnusableReply
from figtrace.vision.usage import Usage

if TYPE_CHECKING:
    from figtrace.documents.artwork import Artwork
    from figtrace.vision.client import VisionModel
    from figtrace.vision.wording import Triple


class SceneGraphs(NamedTuple):
    diagram: Diagram
    triples: "tuple[Triple, ...] | None" = None  # where they are a stage of their own


def reader_name(settings: Settings) -> str:
    """A document's `reader`, such as `local 1` or `vlm 1, MODEL`."""
    if settings.reader == "vlm":
        return f"vlm {PROTOCOL}, {settings.vision.model}"
    from figtrace.reading import READER

    hybrid = f"hybrid {PROTOCOL}, {READER}, {settings.vision.model}"
    return READER if settings.reader == "local" else hybrid


def reader_key(settings: Settings) -> object:
    """All about the reader that its results depend on."""
    name = reader_name(settings)
    return name if settings.reader == "local" else (name, settings.vision.behaviour)


class Reader:
    def __init__(self, settings: Settings, heartbeat: Callable[[], None]) -> None:
        self.settings, self.kind, self.heartbeat = settings, settings.reader, heartbeat

    @cached_property
    def model(self) -> "VisionModel":
        from figtrace.vision.client import VisionModel

        return VisionModel(self.settings.vision, self.heartbeat)

    @property
    def usage(self) -> Usage:
        return Usage() if self.kind == "local" else self.model.usage

    def text(self, artwork: "Artwork") -> tuple[TextLine, ...]:
        if self.kind == "vlm":  # the model reads the text itself
            return ()
        from figtrace import reading

        return tuple(reading.read_text(artwork, self.settings.reading))

    def regions(self, artwork: "Artwork", lines: Sequence[TextLine]) -> Marks:
        if self.kind == "vlm":
            return self._regions_by_model(artwork.picture)
        marks = _local_regions(artwork, lines)
        if self.kind == "hybrid" and not marks.reason:
            from figtrace.vision.link_repair import repair_links

            with suppress(UnusableReply):  # counted; the local reading stands
                marks = Marks(regions=repair_links(self.model, artwork.picture, marks.regions))
        return marks

    def scene_graphs(
        self, diagram: Diagram, picture: Callable[[], Picture], context: FigureContext
    ) -> SceneGraphs:
        """`diagram` has its snippets. Only a model needs the picture, which is costly to draw."""
        from figtrace.semantics import build_scene_graph

        semantics = self.settings.semantics
        if self.kind == "local":
            return SceneGraphs(build_scene_graph(diagram, semantics))
        from figtrace.vision import inventory, scene_graph, type_repair

        if self.kind == "hybrid":
            diagram = build_scene_graph(diagram, inventory.without_renaming(semantics))
            with suppress(UnusableReply):
                diagram = type_repair.repair_types(self.model, picture(), diagram, context)
            return SceneGraphs(inventory.renamed(diagram, semantics))
        # A stage without a usable reply is counted, and costs only its own claims.
        triples: tuple[Triple, ...] = ()
        with suppress(UnusableReply):
            triples = scene_graph.read_triples(self.model, picture(), diagram, context)
        with suppress(UnusableReply):
            diagram = scene_graph.read_claims(self.model, picture(), diagram, context, triples)
        return SceneGraphs(
            inventory.renamed(diagram, semantics), inventory.renamed_triples(triples, semantics)
        )

    def _regions_by_model(self, picture: Picture) -> Marks:
        from figtrace.vision.regions import read_regions

        try:
            regions = read_regions(self.model, picture)
        except UnusableReply as error:
            return Marks(reason=str(error))
        return Marks(regions=regions) if regions else Marks(reason="the model found no regions")


def _local_regions(artwork: "Artwork", lines: Sequence[TextLine]) -> Marks:
    import cv2
    from shapely.errors import ShapelyError

    from figtrace import reading

    try:
        read = reading.read_regions(artwork, list(lines))
    except (ArithmeticError, LookupError, ValueError, ShapelyError, cv2.error) as error:
        # Geometry that defeats the reader costs this diagram, and not the paper's other figures.
        return Marks(reason=f"the reader failed: {as_failure(error)}")
    return Marks(regions=read.regions, reason=read.reason)

"""What each stage does. Reading is imported late, because `--figures-only` never needs it."""

from figtrace.diagram import Diagram, FigureContext, build_hierarchy
from figtrace.documents.child import as_failure
from figtrace.papers.figures import extract_figures
from figtrace.papers.findings import Marks
from figtrace.papers.paper import Paper, PaperDiagram
from figtrace.papers.screening import screen_figures


def find_figures(paper: Paper) -> None:
    settings = paper.settings
    paper.found.figures = extract_figures(
        paper.path, settings.limits, settings.figures, settings.reading
    )


def screen(paper: Paper) -> None:
    paper.found.screening = tuple(screen_figures(paper.found.extraction))


def read_text(diagram: PaperDiagram) -> None:
    from figtrace import reading

    lines = reading.read_text(diagram.artwork, diagram.paper.settings.reading)
    diagram.paper.found.text[diagram.index] = tuple(lines)


def read_regions(diagram: PaperDiagram) -> None:
    from figtrace import reading

    found = diagram.paper.found
    try:
        read = reading.read_regions(diagram.artwork, list(found.text[diagram.index]))
        marks = Marks(regions=read.regions, reason=read.reason)
    except (ArithmeticError, LookupError, ValueError) as error:
        # Geometry that defeats the reader costs this diagram, and not the paper's other figures.
        marks = Marks(reason=f"the reader failed: {as_failure(error)}")
    found.regions[diagram.index] = marks


def induce_hierarchy(diagram: PaperDiagram) -> None:
    found, index = diagram.paper.found, diagram.index
    if found.regions[index].reason:
        return
    figure = found.extraction.figures[index]
    nodes = build_hierarchy(found.regions[index].regions, figure.width, figure.height)
    found.hierarchy[index] = Diagram(width=figure.width, height=figure.height, nodes=nodes)


def attach_evidence(diagram: PaperDiagram) -> None:
    from figtrace import semantics

    found, index = diagram.paper.found, diagram.index
    if index not in found.hierarchy:
        return
    figure = found.extraction.figures[index]
    context = FigureContext(
        caption=figure.caption_parts,
        citations=figure.citations,
        paragraphs=found.extraction.paragraphs,
    )
    settings = diagram.paper.settings.semantics
    found.snippets[index] = semantics.attach_evidence(found.hierarchy[index], context, settings)


def build_scene_graph(diagram: PaperDiagram) -> None:
    from figtrace import semantics

    found, index = diagram.paper.found, diagram.index
    if index in found.snippets:
        settings = diagram.paper.settings.semantics
        found.scene_graph[index] = semantics.build_scene_graph(found.snippets[index], settings)


def reader_name() -> str:
    from figtrace.reading import READER

    return READER

"""What each stage does. Reading is imported late, because `--figures-only` never needs it."""

from figtrace.diagram import Diagram, build_hierarchy
from figtrace.papers.figures import extract_figures
from figtrace.papers.paper import Paper, PaperDiagram
from figtrace.papers.readers import Reader
from figtrace.papers.screening import screen_figures


def find_figures(paper: Paper) -> None:
    settings = paper.settings
    paper.found.figures = extract_figures(
        paper.path, settings.limits, settings.figures, settings.reading
    )


def screen(paper: Paper) -> None:
    paper.found.screening = tuple(screen_figures(paper.found.extraction))


def read_text(diagram: PaperDiagram) -> None:
    diagram.paper.found.text[diagram.index] = _reader(diagram).text(diagram.artwork)


def read_regions(diagram: PaperDiagram) -> None:
    found, index, reader = diagram.paper.found, diagram.index, _reader(diagram)
    found.regions[index] = reader.regions(diagram.artwork, found.text[index])
    if reader.usage:
        found.regions_usage[index] = reader.usage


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
    context, settings = found.context(index), diagram.paper.settings.semantics
    found.snippets[index] = semantics.attach_evidence(found.hierarchy[index], context, settings)


def build_scene_graph(diagram: PaperDiagram) -> None:
    found, index, reader = diagram.paper.found, diagram.index, _reader(diagram)
    if index not in found.snippets:
        return
    found.scene_graph[index] = reader.scene_graphs(
        found.snippets[index], lambda: diagram.artwork.picture, found.context(index)
    ).diagram
    if reader.usage:
        found.scene_graph_usage[index] = reader.usage


def _reader(diagram: PaperDiagram) -> Reader:
    return Reader(diagram.paper.settings, diagram.heartbeat)

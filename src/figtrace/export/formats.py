"""The formats that a document can be written in."""

from figtrace.diagram import Document
from figtrace.export.dot import to_dot
from figtrace.export.drawio import to_drawio
from figtrace.export.graph import Graph
from figtrace.export.graphml import to_graphml
from figtrace.export.mermaid import to_mermaid

# Each format's file suffix.
FORMATS = {
    "json": ".json",
    "mermaid": ".mmd",
    "dot": ".dot",
    "graphml": ".graphml",
    "drawio": ".drawio",
}

_GRAPH_WRITERS = {"mermaid": to_mermaid, "dot": to_dot, "graphml": to_graphml, "drawio": to_drawio}


def export_document(document: Document, format: str) -> str:
    """The text of one file that holds all the document's diagrams. Only JSON keeps the evidence."""
    if format not in FORMATS:
        raise ValueError(f"{format!r} is not a format; choose from {', '.join(FORMATS)}")
    if format == "json":
        return document.model_dump_json(indent=1) + "\n"
    diagrams = [figure for figure in document.figures if figure.nodes]
    graphs = [Graph.of(figure, f"f{rank}") for rank, figure in enumerate(diagrams, start=1)]
    return _GRAPH_WRITERS[format](graphs)

"""figtrace's own reader and solver as a model. It needs no torch."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

from figtrace.diagram import Diagram
from figtrace.documents.errors import BadInput
from figtrace.models.examples import Chart, Example
from figtrace.papers.parsing import parse_files
from figtrace.questions import Graph
from figtrace.questions.asking import answer
from figtrace.settings import Settings
from figtrace.settings.workers import WorkerSettings

CHARTS_AT_ONCE = 64


def read_pictures(charts: Sequence[Chart], workers: WorkerSettings) -> list[Diagram]:
    """Always with the local reader. A picture in which nothing is legible has no nodes."""
    with tempfile.TemporaryDirectory() as folder:
        files = {Path(folder, f"{number}.png"): chart for number, chart in enumerate(charts)}
        for file, chart in files.items():
            file.write_bytes(chart["image"]["bytes"])
        diagrams = {}
        for file, parsed in parse_files(files, Settings(workers=workers)):
            if isinstance(parsed, BadInput):
                raise BadInput(parsed.cause, f"{files[file]['chart_id']}: {parsed.message}")
            diagrams[file] = parsed.document.figures[0]
    return [diagrams[file] for file in files]


def graph_of(diagram: Diagram) -> Chart:
    """In the form of a data set's chart, but each edge says whether it is directed."""
    graph = Graph.from_diagram(diagram)
    nodes = [
        {"id": place, "label": node.label, "box": list(node.box or ())}
        for place, node in enumerate(graph.nodes)
    ]
    return {"directed": True, "nodes": nodes, "edges": [edge._asdict() for edge in graph.edges]}


def answer_by_reading(
    examples: Iterable[Example], workers: WorkerSettings
) -> Iterator[tuple[Example, str | None, float]]:
    """A picture is read once for all the questions on it that come together."""
    groups = (list(group) for _, group in groupby(examples, lambda example: id(example.chart)))
    while some := list(islice(groups, CHARTS_AT_ONCE)):
        diagrams = read_pictures([group[0].chart for group in some], workers)
        for group, diagram in zip(some, diagrams, strict=True):
            for example in group:
                found = answer(diagram, example.question, example.choices or None)
                yield example, found.answer, found.confidence

import pytest

from figtrace.diagram import Box, Diagram, FigureContext, Link, Region, Snippet, build_hierarchy
from figtrace.questions.asking import answer, trace_faults
from figtrace.semantics import attach_evidence, build_scene_graph
from figtrace.settings.semantics import SemanticsSettings


def drawn(units, links=(), modules=(), caption="", **looks):
    """`units` maps a label to its column and row; a module is a title, columns and rows."""
    boxes = {
        label: Box(200 * x + 40, 100 * y + 40, 200 * x + 160, 100 * y + 80)
        for label, (x, y) in units.items()
    }
    regions = [
        Region(
            id=label,
            type="TextBlock",
            box=box,
            text=label.partition("~")[0],  # what follows tells twins apart
            shape="diamond" if label.endswith(("?", "？")) else "rectangle",
            style="solid",
            **looks,
        )
        for label, box in boxes.items()
    ]
    for index, (source, target, *rest) in enumerate(links):
        label, directed = (*rest, *("", True)[len(rest) :])
        link = Link(source=source, target=target, label=label, directed=directed)
        box = Box.of_points([boxes[source].centre, boxes[target].centre])
        regions.append(Region(id=f"c{index}", type="Connector", box=box, text=label, links=(link,)))
    for title, (left, right), (top, bottom) in modules:
        box = Box(200 * left + 20, 100 * top + 15, 200 * right + 180, 100 * bottom + 95)
        regions.append(Region(id=f"module {title}", type="Branch", box=box, text=title))
    diagram = Diagram(width=1400, height=900, nodes=build_hierarchy(regions, 1400, 900))
    parts = (Snippet(text=caption, origin="caption", page=1, offset=0),) if caption else ()
    diagram = attach_evidence(diagram, FigureContext(caption=parts), SemanticsSettings())
    return build_scene_graph(diagram, SemanticsSettings())


@pytest.fixture(scope="session")
def draw():
    return drawn


@pytest.fixture(scope="session")
def ask():
    """The answer's text, once its trace has been checked."""

    def checked(diagram, question, choices=None):
        found = answer(diagram, question, choices)
        assert not list(trace_faults(diagram, found.trace))
        assert (found.trace.nodes and found.trace.path) if found.answer else found.reason
        return found.answer

    return checked

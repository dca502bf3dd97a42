"""The questions that a chart could be asked, before balancing."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from figtrace.flowcharts.chart import Chart, chart_graph
from figtrace.flowcharts.clarity import is_clear
from figtrace.questions import TEMPLATES, Edge, Graph, NotTold, Template

# Ways of filling a template's blanks that are tried on each chart. One question is kept for each
# different answer, which lifts the rare answers without making more rows of the common ones.
DRAWS = 4
# The `lot` of a question is below this. Balancing keeps the lowest lots.
LOTS = 2**62


def candidates(
    chart: Chart, rng: Random, absent_label: Callable[[], str]
) -> Iterator[dict[str, Any]]:
    """Rows of `tables.CANDIDATES`. `absent_label` makes up a label that the chart lacks."""
    graph = chart_graph(chart)
    labels = [node.label for node in graph.nodes]
    for template in TEMPLATES.values():
        for answer, arguments in _answers(template, graph, rng, absent_label).items():
            others = None
            if template.kind == "label":
                others = [label for label in labels if label != answer and label not in arguments]
                if not others:
                    continue
            yield {
                "chart_id": chart["chart_id"],
                "template": template.text,
                "arguments": arguments,
                "answer": answer,
                "answer_class": "" if others else answer,
                "other_labels": others,
                "lot": rng.randrange(LOTS),
            }


def _answers(
    template: Template, graph: Graph, rng: Random, absent_label: Callable[[], str]
) -> dict[str, list[str]]:
    """The arguments of one clear question for each answer that turned up."""
    found: dict[str, list[str]] = {}
    if template.blanks.count("node") > len(graph.nodes):
        return found
    if "edge" in template.blanks and not graph.edges[0].label:
        return found
    enough = {"label": 1, "boolean": 2, "number": DRAWS}[template.kind]
    for draw in range(DRAWS if template.blanks else 1):
        # Chance goes first, or "Is A connected to B?" would mostly be about neighbours.
        blanks = _fill(template, graph, rng, absent_label, close=draw >= DRAWS // 2)
        if len(set(blanks)) < len(blanks):
            continue
        arguments = [graph.nodes[b].label if isinstance(b, int) else b for b in blanks]
        try:
            answer = template.answer(graph, arguments)
        except NotTold:
            continue
        if answer not in found and is_clear(template, graph, blanks):
            found[answer] = arguments
            if len(found) == enough:
                break
    return found


def _fill(
    template: Template, graph: Graph, rng: Random, absent_label: Callable[[], str], close: bool
) -> list[int | str]:
    """Blanks at random, or if `close` from one edge: else most answers would be `no`."""
    size = len(graph.nodes)
    match template.blanks:
        case ():
            return []
        case ("text",):
            return [rng.choice(graph.nodes).label if close else absent_label()]
        case ("edge",):
            return [rng.choice(graph.edges).label]
        case ("node", "edge"):
            edge = _any_edge(graph, rng)
            return [edge.source, edge.label]
        case ("node", "node", "edge"):
            edge = _any_edge(graph, rng)
            return [edge.target if close else rng.randrange(size), edge.source, edge.label]
        case ("edge", "node", "node"):
            # The two nodes are joined either way, so that only reading the label tells.
            edge = _any_edge(graph, rng)
            ends = edge if close else _any_edge(graph, rng)
            return [edge.label, ends.source, ends.target]
        case ("node", "node") if close and template.category != "geometric":
            edge = rng.choice(graph.edges)
            return [edge.source, edge.target] if rng.random() < 0.5 else [edge.target, edge.source]
    return [*rng.sample(range(size), len(template.blanks))]


def _any_edge(graph: Graph, rng: Random) -> Edge:
    """An edge, from an end that it can be left by."""
    edge = rng.choice(graph.edges)
    if edge.directed or rng.random() < 0.5:
        return edge
    return Edge(edge.target, edge.source, edge.label, directed=False)

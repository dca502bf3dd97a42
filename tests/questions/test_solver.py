from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figtrace.diagram import Box, Diagram, Link, Region, build_hierarchy
from figtrace.flowcharts import chart_graph
from figtrace.questions import TEMPLATES, Edge, Graph, NotTold, Vertex, solve
from tests.questions.oracle import Oracle

EDGE_LABELS = "pqrstu"


@st.composite
def charts(draw):
    """Small and unruly: ties, loops, parallel edges, repeated edge labels and islands."""
    ids = range(draw(st.integers(1, 6)))
    node, place = st.sampled_from(ids), st.integers(0, 5).map(lambda step: 30 * step)
    nodes = [
        {
            "id": index,
            "label": f"node {index}",
            "box": [left := draw(place), top := draw(place), left + draw(place) + 9, top + 20],
            "shape": draw(st.sampled_from(["rectangle", "diamond"])),
            "style": draw(st.sampled_from(["solid", "dashed"])),
        }
        for index in ids
    ]
    edge = {"source": node, "target": node, "label": st.sampled_from(EDGE_LABELS)}
    edges = draw(st.lists(st.fixed_dictionaries(edge), min_size=1, max_size=12))
    return {"directed": draw(st.booleans()), "nodes": nodes, "edges": edges}


def test_the_oracle_agrees_on_every_template():
    answers = {text: set() for text in TEMPLATES}

    @settings(max_examples=200)
    @given(charts(), st.randoms(use_true_random=True))
    def agree(chart, rng):
        graph, oracle = chart_graph(chart), Oracle(chart)
        labels = [node["label"] for node in chart["nodes"]]
        fillers = {"node": labels, "edge": EDGE_LABELS, "text": [*labels, "absent", "p"]}
        for text, template in TEMPLATES.items():
            arguments = [rng.choice(fillers[blank]) for blank in template.blanks]
            answers[text].add(answer := solve(graph, text, arguments))
            assert answer == oracle.answer(text, arguments), (text, arguments)

    agree()
    assert [text for text, seen in answers.items() if len(seen - {None}) < 2] == []


def test_the_templates_are_those_of_the_papers_table():
    assert Counter(t.category for t in TEMPLATES.values()) == {
        "geometric": 8,
        "topological": 18,
        "semantic": 10,
    }
    rows = {t.row: t.text for t in TEMPLATES.values() if t.category == "topological"}
    assert rows[13] == "What is the diameter of the graph?"
    assert all(text.count("<>") == len(t.blanks) for text, t in TEMPLATES.items())


def test_an_argument_may_look_like_a_blank():
    assert TEMPLATES["Is <> connected to <>?"].ask(["<>", "b"]) == "Is <> connected to b?"


@pytest.fixture
def graph():
    """a → b → c with a loop on c; two nodes called twin; no boxes, shapes or styles."""
    nodes = [Vertex(str(i), label) for i, label in enumerate(["a", "b", "c", "twin", "twin"])]
    return Graph(nodes, [Edge(0, 1, "go"), Edge(1, 2, "go"), Edge(2, 2)])


@pytest.mark.parametrize(
    ("template", "arguments", "answer"),
    [
        ("What is the maximum degree of nodes in the graph?", [], "3"),
        ("How many strongly connected components are in the graph?", [], "5"),
        ("Is <> connected to <>?", ["c", "a"], "no"),
        ("Is <> directly connected to <>?", ["b", "a"], "yes"),
        ("What is the state reached if <> is equal to <>?", ["b", "go"], "c"),
        ("Is <> in the graph?", ["twin"], "yes"),
    ],
)
def test_answers_worked_by_hand(graph, template, arguments, answer):
    assert solve(graph, template, arguments) == answer


@pytest.mark.parametrize(
    ("template", "arguments", "reason"),
    [
        ("Is <> connected to <>?", ["a", "twin"], "2 nodes are labelled 'twin'"),
        ("Is <> connected to <>?", ["a", "z"], "no nodes are labelled 'z'"),
        ("Is <> above <> on the image?", ["a", "b"], "has no position"),
        ("Do all nodes have the same shape?", [], "shape of some nodes is not known"),
        ("What is the radius of the graph?", [], "not connected"),
        ("What is the state reached if <> is equal to <>?", ["c", "go"], "no edges labelled"),
    ],
)
def test_null_with_a_reason_where_the_graph_does_not_tell(graph, template, arguments, reason):
    assert solve(graph, template, arguments) is None
    with pytest.raises(NotTold, match=reason):
        TEMPLATES[template].answer(graph, arguments)


def test_an_empty_graph_tells_nothing():
    empty = Graph.from_diagram(Diagram(width=9, height=9))
    assert {solve(empty, text, ["a"] * len(t.blanks)) for text, t in TEMPLATES.items()} == {None}


def test_wrong_calls_are_errors(graph):
    with pytest.raises(ValueError, match="not a FlowchartQA template"):
        solve(graph, "Why?")
    with pytest.raises(ValueError, match="takes 2 arguments"):
        solve(graph, "Is <> connected to <>?", ["a"])


def test_a_diagram_gives_its_units_and_linked_modules_but_no_free_text():
    links = (Link(source="in", target="module"), Link(source="in", target="step", directed=False))
    regions = [
        Region(id="in", type="TextBlock", box=Box(0, 0, 20, 20), text="Input"),
        Region(id="note", type="TextBlock", box=Box(0, 70, 20, 90), text="A note"),
        Region(id="module", type="Branch", box=Box(50, 0, 99, 60), text="Model"),
        Region(id="step", type="TextBlock", box=Box(60, 9, 90, 30), text="Step", shape="ellipse"),
        Region(id="fork", type="Connector", box=Box(20, 9, 60, 20), links=links),
    ]
    diagram = Diagram(width=100, height=100, nodes=build_hierarchy(regions, 100, 100))
    graph = Graph.from_diagram(diagram)
    assert {node.label for node in graph.nodes} == {"Input", "Model", "Step"}
    assert solve(graph, "Is <> connected to <>?", ["Step", "Model"]) == "yes"
    assert solve(graph, "Is <> connected to <>?", ["Model", "Input"]) == "no"
    assert solve(graph, "Is this a directed graph?") is None

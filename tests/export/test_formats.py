"""Each format is read back by a reader that is not ours."""

import re
from xml.etree import ElementTree

import networkx
import pygraphviz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figtrace.diagram import Document
from figtrace.export import FORMATS, export_document
from tests.report.examples import (
    AWKWARD_LABELS,
    document,
    figure,
    labelled_everywhere,
    node,
    pipeline,
)

PAPER = document("paper.pdf", pipeline(), figure("chart", kind="chart", status="skipped"))
TWO_DIAGRAMS = document("paper.pdf", pipeline("first"), pipeline("second"))


def read_dot(paper):
    return pygraphviz.AGraph(string=export_document(paper, "dot"))


def drawn_by_graphviz(paper):
    svg = ElementTree.fromstring(read_dot(paper).draw(format="svg", prog="dot"))
    return [text.text for text in svg.iterfind(".//{*}text")]


def read_graphml(paper):
    return networkx.parse_graphml(export_document(paper, "graphml"))


def read_drawio(paper):
    """The cells of each page, by id."""
    pages = ElementTree.fromstring(export_document(paper, "drawio"))
    return [{cell.get("id"): cell for cell in page.iter("mxCell")} for page in pages]


def test_json_gives_back_the_document():
    assert Document.model_validate_json(export_document(PAPER, "json")) == PAPER


def test_an_unknown_format_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r"'svg' is not a format.*graphml"):
        export_document(PAPER, "svg")


def test_dot_keeps_modules_shapes_and_every_kind_of_link():
    graph = read_dot(PAPER)
    core = graph.get_subgraph("cluster_f1_n1").get_subgraph("cluster_f1_n3")
    assert (core.graph_attr["label"], core.graph_attr["bb"]) == ("Core", "240.0,80.0,460.0,230.0")
    assert [(n.attr["label"], n.attr["shape"]) for n in core] == [("Parser", "diamond")]
    assert graph.get_node("f1_n2").attr["pos"] == "110.0,290.0"
    assert {
        edge: (edge.attr["dir"], edge.attr["label"], edge.attr["lhead"]) for edge in graph.edges()
    } == {
        ("f1_n2", "f1_n4"): ("forward", "tokens", ""),
        ("f1_n5", "f1_n6"): ("both", "", ""),
        ("f1_n4", "f1_n6"): ("none", "", ""),
        ("f1_n5", "f1_n1"): ("forward", "", "cluster_f1_n1"),
    }


def test_graphml_keeps_modules_places_and_every_kind_of_link():
    graph = read_graphml(PAPER)
    parser = graph.nodes["f1_n4"]
    assert (parser["label"], parser["shape"], parser["x"], parser["y"]) == (
        "Parser",
        "diamond",
        350,
        250,
    )
    assert (parser["module"], graph.nodes["f1_n3"]["module"]) == ("f1_n3", "f1_n1")
    assert set(graph.edges(data="directed")) == {
        ("f1_n2", "f1_n4", True),
        ("f1_n5", "f1_n6", True),
        ("f1_n6", "f1_n5", True),
        ("f1_n4", "f1_n6", False),
        ("f1_n5", "f1_n1", True),
    }


def test_drawio_places_members_within_their_module_and_keeps_the_route():
    [cells] = read_drawio(PAPER)
    parser, elbow, two_headed, plain, to_module = (
        cells[f"f1_{name}"] for name in ("n4", "e1", "e2", "e3", "e4")
    )
    assert (parser.get("parent"), parser[0].get("x"), parser[0].get("y")) == ("f1_n3", "40", "50")
    assert re.match("rhombus;.*fillColor=#102040;fontColor=#ffffff", parser.get("style"))
    assert [point.attrib for point in elbow.iter("mxPoint")] == [{"x": "110", "y": "250"}]
    assert "startArrow=classic" in two_headed.get("style")
    assert re.match("endArrow=none;.*dashed=1", plain.get("style"))
    assert to_module.get("target") == "f1_n1"


def test_mermaid_keeps_modules_shapes_and_every_kind_of_link():
    assert export_document(PAPER, "mermaid").splitlines() == [
        "flowchart LR",
        '  subgraph f1_n1["Front end"]',
        '    f1_n2["Page reader"]',
        '    subgraph f1_n3["Core"]',
        '      f1_n4{"Parser"}',
        "      style f1_n4 fill:#102040,color:#ffffff",
        "    end",
        "  end",
        "  style f1_n1 stroke-dasharray:5 4",
        '  f1_n5[("Archive")]',
        '  f1_n6(["Viewer"])',
        '  f1_n7["Not to scale"]',
        "  style f1_n7 fill:none,stroke:none",
        '  f1_n2 -->|"tokens"| f1_n4',
        "  f1_n5 <--> f1_n6",
        "  f1_n4 -.- f1_n6",
        "  f1_n5 --> f1_n1",
    ]


def test_several_diagrams_share_a_file_and_no_node():
    assert len(read_graphml(TWO_DIAGRAMS)) == 2 * len(read_graphml(PAPER))
    dot = read_dot(TWO_DIAGRAMS)
    assert [cluster.number_of_nodes() for cluster in dot.subgraphs()] == [6, 6]
    assert len(read_drawio(TWO_DIAGRAMS)) == 2
    mermaid = export_document(TWO_DIAGRAMS, "mermaid")
    assert (mermaid.count("flowchart"), mermaid.count('["Figure 2, page 3"]')) == (1, 2)


def test_a_paper_with_no_diagram_gives_empty_files_that_open():
    paper = document("empty.pdf")
    assert len(read_dot(paper)) == len(read_graphml(paper)) == 0
    assert [list(cells) for cells in read_drawio(paper)] == [["0", "1"]]
    assert export_document(paper, "mermaid") == "flowchart TB\n"


@pytest.mark.parametrize("format", FORMATS)
def test_a_diagram_of_one_node_keeps_it(format):
    only = node("n0", "Icon", (0, 0, 800, 400), "Alone", parent=None)
    assert "Alone" in export_document(document("one.png", figure("one", nodes=[only])), format)


@pytest.mark.parametrize("label", AWKWARD_LABELS)
def test_labels_stay_text(label):
    paper = document("paper.pdf", labelled_everywhere(label))
    assert sorted(drawn_by_graphviz(paper)) == sorted([*label.split("\n") * 3, "plain"])

    graph = read_graphml(paper)
    assert [text for _, text in graph.nodes(data="label")].count(label) == 2
    assert graph.edges["f1_n2", "f1_n3"]["label"] == label

    cells = [cell for cell in read_drawio(paper)[0].values() if cell.get("value") == label]
    assert ["html=0" in cell.get("style") for cell in cells] == [True] * 3

    quoted = re.findall('"([^"\n]*)"', export_document(paper, "mermaid"))
    assert not re.search("[<>&`$%*]|direction ", "".join(quoted).replace("<br>", ""))
    lines = [text.replace("<br>", "\n") for text in quoted]
    decoded = [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), text) for text in lines]
    assert decoded == [label, label, "plain", label]


def test_control_characters_become_spaces():
    paper = document("paper.pdf", labelled_everywhere("a\x00b\x1bc\uffffd\r\ne"))
    assert read_graphml(paper).nodes["f1_n2"]["label"] == "a b c d\ne"


@settings(max_examples=60)
@given(st.text(max_size=30))
def test_no_label_changes_the_structure(label):
    paper = document("paper.pdf", labelled_everywhere(label))
    assert read_dot(paper).edges() == list(read_graphml(paper).edges) == [("f1_n2", "f1_n3")]
    assert len(read_drawio(paper)[0]) == 6
    assert len(export_document(paper, "mermaid").splitlines()) == 6

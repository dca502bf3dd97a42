import pytest

from figtrace.diagram import Box, Diagram, Link, Node
from figtrace.diagram.matching import normalised
from figtrace.evaluation.alignment import align_nodes
from figtrace.evaluation.facts import Facts
from figtrace.evaluation.graph_metrics import METRICS, overlap, score_diagram
from figtrace.vision.grounding import SemanticSceneGraph, grounded
from tests.vision.server import entity, relation


def node(name, kind, box, text="", parent="root", links=()):
    joins = tuple(Link(source=a, target=b, directed=way) for a, b, way in links)
    return Node(id=name, type=kind, box=Box(*box), text=text, parent=parent, links=joins)


def diagram(*nodes, relations=(), size=100):
    """Each text is an entity, and each relation is the ids of two nodes with a label between."""
    root = node("root", "Branch", (0, 0, size, size), parent=None)
    texts = {each.id: each.text for each in nodes if each.text}
    claims = SemanticSceneGraph(
        entities=[entity(name, name, text) for name, text in texts.items()],
        relations=[relation(a, b, a, texts[a], label) for a, label, b in relations],
    )
    return grounded(claims, Diagram(width=size, height=size, nodes=(root, *nodes)))[0]


def scores(gold, predicted):
    return score_diagram(Facts.of(gold), Facts.of(predicted), 0.5)


GOLD = diagram(
    node("module", "Branch", (0, 0, 100, 40)),
    node("pump", "TextBlock", (10, 10, 30, 30), "Pump", "module"),
    node("tank", "TextBlock", (60, 10, 80, 30), "Water tank", "module"),
    node("spare", "TextBlock", (10, 60, 30, 80), "Pump"),
    node("valve", "Icon", (60, 60, 80, 80), "Valve"),
    node("upper", "Connector", (30, 20, 60, 20), "", "module", [("pump", "tank", True)]),
    node("lower", "Connector", (30, 70, 60, 70), links=[("spare", "valve", True)]),
    relations=[("pump", "Affect", "tank"), ("spare", "Precede", "valve")],
)
# It misses the module, takes the Icon for text, turns the lower arrow round, and gives the upper
# relation to the wrong one of the two pumps.
PREDICTED = diagram(
    node("a", "TextBlock", (11, 11, 31, 31), "Pump"),
    node("b", "TextBlock", (60, 10, 80, 30), "Water   tank"),
    node("c", "TextBlock", (10, 60, 30, 80), "Pump"),
    node("d", "TextBlock", (60, 60, 80, 80), "Valve"),
    node("e", "Connector", (31, 19, 60, 22), links=[("a", "b", True)]),
    node("f", "Connector", (30, 70, 60, 70), links=[("d", "c", True)]),
    relations=[("c", "Affect", "b"), ("c", "Precede", "d"), ("d", "Precede", "b")],
)


def test_every_metric_as_worked_by_hand():
    assert scores(GOLD, PREDICTED) == pytest.approx(
        {
            "node_f1": (2 / 3 + 6 / 7 + 0 + 1) / 4,  # Branch, TextBlock, Icon, Connector
            "edge_f1": 2 * 3 / (7 + 6),  # spare, valve and lower keep their parent
            "arrow_f1": 1 / 2,
            "arrow_text_f1": 1 / 2,
            "entity_f1": 1,
            "sg_precision": 2 / 3,
            "sg_recall": 1,
            "sg_f1": 4 / 5,
            "ssg_precision": 1 / 3,
            "ssg_recall": 1 / 2,
            "ssg_f1": 2 / 5,
        }
    )


def test_the_truth_scores_one_and_nothing_scores_zero():
    assert scores(GOLD, GOLD) == dict.fromkeys(METRICS, 1)
    assert score_diagram(Facts.of(GOLD), Facts(), 0.5) == dict.fromkeys(METRICS, 0)


def test_equation_one_at_its_edges():
    assert overlap("abcd", "abx") == (2 / 3, 1 / 2, 4 / 7)
    assert overlap("", "") == (None, None, None)
    assert overlap("", "a") == (0, None, 0)


def test_normalisation_trims_and_collapses_spaces_and_does_no_more():
    assert normalised("\t Water   tank, No. 1 \n") == "Water tank, No. 1"
    gold = Facts(triples=frozenset({("Pump", "Affect", "Tank")}))
    for head, expected in ((" Pump ", 1), ("pump", 0), ("Pump.", 0), ("Ｐump", 0)):
        predicted = Facts.of(diagram(), [(head, "Affect", "Tank")])
        assert score_diagram(gold, predicted, 0.5)["sg_f1"] == expected


def test_ids_that_happen_to_agree_count_for_nothing():
    gold = diagram(node("x", "Icon", (0, 0, 20, 20)))
    assert scores(gold, diagram(node("x", "Icon", (50, 50, 70, 70))))["edge_f1"] == 0


def test_alignment_is_one_to_one_and_beats_greed():
    gold = diagram(node("g1", "Icon", (10, 0, 30, 10)), node("g2", "Icon", (15, 0, 35, 10)))
    read = diagram(
        node("p1", "Icon", (11, 0, 31, 10)),  # IoU 0.90 with g1, and 0.67 with g2
        node("p2", "Icon", (6, 0, 26, 10)),  # 0.67 with g1 alone
        node("p3", "Icon", (4, 0, 24, 10)),  # 0.54 with g1 alone
    )
    assert align_nodes(read, gold, 0.5) == {"root": "root", "p1": "g2", "p2": "g1"}
    assert align_nodes(read, gold, 0.7) == {"root": "root", "p1": "g1"}


def test_alignment_holds_across_picture_sizes_and_equal_boxes():
    gold = diagram(node("icon", "Icon", (0, 0, 50, 50)), node("frame", "Branch", (0, 0, 50, 50)))
    box = (0, 0, 100, 100)
    read = diagram(node("b", "Branch", box), node("i", "Icon", box), size=200)
    assert align_nodes(read, gold, 0.5) == {"root": "root", "b": "frame", "i": "icon"}


@pytest.mark.parametrize(("link", "expected"), [(("b", "a", False), 1), (("a", "b", True), 0)])
def test_a_plain_line_has_no_direction_and_is_no_arrow(link, expected):
    ends = node("a", "Icon", (0, 0, 9, 9), "Left"), node("b", "Icon", (20, 0, 29, 9), "Right")
    gold, read = (
        diagram(*ends, node("c", "Connector", (9, 4, 20, 4), links=[each]))
        for each in (("a", "b", False), link)
    )
    assert scores(gold, read)["arrow_f1"] == scores(gold, read)["arrow_text_f1"] == expected


def test_arrows_by_text_forgive_a_misread_letter_and_count_repeats():
    gold = Facts(text_arrows=(("encoder", "decoder", True), ("encoder", "decoder", True)))
    read = Facts(text_arrows=(("encodor", "decoder", True),))
    assert score_diagram(gold, read, 0.5) == {"arrow_text_f1": 2 / 3}


def test_gold_without_claims_scores_structure_alone():
    layout = Diagram(width=100, height=100, nodes=GOLD.nodes)
    assert list(scores(layout, PREDICTED)) == ["node_f1", "edge_f1", "arrow_f1", "arrow_text_f1"]

"""Each invariant is refused at construction, and documents keep their published form."""

import json

import pytest
from pydantic import ValidationError

from figtrace.diagram import Diagram, Document, Tree


def node(name, kind, parent, box, **fields):
    return {"id": name, "type": kind, "parent": parent, "box": box, "text": ""} | fields


def cites(node_id, span, char_offset=0, source="ocr", **fields):
    return {"source": source, "node_id": node_id, "span": span, "char_offset": char_offset} | fields


def entity(name, node_id, mention):
    evidence = cites(node_id, mention)
    return {"id": name, "node": node_id, "mention": mention, "type": "Tool", "evidence": evidence}


@pytest.fixture
def figure():
    said = {"text": "𝛼 pump feeds it.", "origin": "body", "page": 3, "offset": 1204}
    link = {"source": "n2", "target": "n3", "directed": True, "label": ""}
    return {
        "id": "9f2c41d07a3e-p3-2",
        "status": "read",
        "page": 3,
        "number": "2",
        "caption": "Figure 2: A loop.",
        "box": [72, 90, 300, 240],
        "kind": "diagram",
        "width": 1000,
        "height": 500,
        "nodes": [
            node("n0", "Branch", None, [0, 0, 1000, 500]),
            node("n1", "Branch", "n0", [10, 10, 600, 300], text="Plant"),
            node("n2", "TextBlock", "n1", [40, 60, 200, 130], text="Pump", snippets=[said]),
            node("n3", "TextBlock", "n1", [400, 60, 560, 130], text="Tank", description="Tank"),
            node("n4", "Connector", "n1", [200, 90, 400, 100], text="to", links=[link]),
            node("n5", "TextBlock", "n0", [700, 60, 900, 130], text="Note"),
            node("n6", "Icon", "n0", [700, 300, 900, 400], shape="ellipse"),
        ],
        "entities": [entity("e1", "n2", "Pump"), entity("e2", "n3", "Tank")],
        "relations": [
            {
                "id": "r1",
                "head": "e1",
                "label": "Precede",
                "tail": "e2",
                "node": "n1",
                "confidence": 0.9,
                # The offset counts code points, and 𝛼 is one.
                "evidence": [cites("n2", "feeds", 7, "snippet", snippet=0)],
            }
        ],
    }


@pytest.mark.parametrize(
    ("table", "row", "changes", "message"),
    [
        ("nodes", 5, {"id": "n6"}, "tree: n6 is used twice"),
        ("nodes", 5, {"parent": None}, "2 roots"),
        ("nodes", 0, {"parent": "n1"}, "0 roots"),
        ("nodes", 5, {"parent": "gone"}, "tree: n5 does not lead up"),
        ("nodes", 1, {"parent": "n1"}, "tree: n1 does not lead up"),
        ("nodes", 3, {"box": [400, 60, 621, 130]}, "containment: n3"),
        ("nodes", 0, {"box": [0, 0, 1100, 500]}, "containment: n0"),
        ("nodes", 5, {"box": [900, 60, 700, 130]}, "containment: n5"),
        ("nodes", 5, {"box": [0, 0, float("nan"), 1]}, "finite|containment: n5"),
        ("nodes", 1, {"type": "Image"}, "type: n2 is the child of a Image"),
        ("nodes", 5, {"type": "Legend"}, "Input should be 'Branch'"),
        ("nodes", 4, {"type": "Icon"}, "connector: n4 has links"),
        ("nodes", 4, {"links": [{"source": "n2", "target": "gone"}]}, "ends on gone"),
        ("nodes", 4, {"links": [{"source": "n4", "target": "n2"}]}, "ends on n4"),
        ("entities", 1, {"id": "e1"}, "evidence: e1 is used twice"),
        ("entities", 0, {"mention": "pump"}, "e1 mentions"),
        ("entities", 0, {"evidence": cites("n2", "Pump", 1)}, "e1 mentions"),
        ("entities", 0, {"mention": "", "evidence": cites("n2", "")}, "e1 mentions"),
        ("entities", 0, {"evidence": cites("n3", "Tank")}, "e1 has no evidence on its own node"),
        ("entities", 1, {"evidence": cites("n3", "Tank", 0, "description")}, "on a description"),
        ("relations", 0, {"tail": "gone"}, "r1 joins an entity that does not exist"),
        ("relations", 0, {"node": "n0"}, "lowest common ancestor"),
        ("relations", 0, {"confidence": 1.5}, "less than or equal to 1"),
        ("relations", 0, {"evidence": []}, "at least 1"),
        ("relations", 0, {"evidence": [cites("n5", "Note")]}, "unrelated n5"),
        ("relations", 0, {"evidence": [cites("n2", "feeds", 8, "snippet", snippet=0)]}, "r1 cites"),
        ("relations", 0, {"evidence": [cites("n2", "feeds", 7, "snippet", snippet=1)]}, "r1 cites"),
        ("relations", 0, {"evidence": [cites("n2", "feeds", 7, "snippet")]}, "r1 cites"),
    ],
)
def test_a_broken_invariant_is_refused(figure, table, row, changes, message):
    figure[table][row] |= changes
    with pytest.raises(ValidationError, match=message):
        Diagram(**figure)


@pytest.mark.parametrize(
    "evidence", [cites("n4", "to"), cites("n1", "Plant"), cites("n3", "Tank", 0, "description")]
)
def test_a_relation_may_cite_a_connector_an_ancestor_or_a_description(figure, evidence):
    figure["relations"][0]["evidence"] = [evidence]
    assert Diagram(**figure).relations[0].evidence[0].span == evidence["span"]


def test_a_child_may_stick_out_by_the_slack(figure):
    figure["nodes"][3]["box"][2] = 620
    assert Diagram(**figure).nodes[3].box.right == 620


def test_units_have_a_shape_or_end_a_link(figure):
    assert [unit.id for unit in Diagram(**figure).units] == ["n2", "n3", "n6"]


def test_walking_the_tree(figure):
    tree = Tree(Diagram(**figure).nodes)
    assert tree.lineage("n2") == ["n2", "n1", "n0"]
    assert [child.id for child in tree.children("n0")] == ["n1", "n5", "n6"]
    pairs = [("n2", "n3"), ("n2", "n5"), ("n2", "n1"), ("n2", "n2"), ("n2", "gone")]
    assert [tree.lowest_common_ancestor(*pair) for pair in pairs] == ["n1", "n0", "n1", "n2", None]


def published(figure):
    heading = {"format": 1, "source": "paper.pdf", "sha256": "0" * 64, "reader": "local 1"}
    return heading | {"pages": 12, "figures": [figure]}


def keeps(written, expected):
    """Whether `written` has everything in `expected`. The format may gain fields."""
    if isinstance(expected, dict):
        return all(key in written and keeps(written[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(written) == len(expected) and all(map(keeps, written, expected))
    return written == expected


def test_a_document_survives_json_in_the_published_form(figure):
    document = Document(**published(figure))
    written = json.loads(document.model_dump_json())
    assert keeps(written, published(figure))
    assert written["figures"][0]["entities"][0]["evidence"] == cites("n2", "Pump")
    assert Document.model_validate_json(document.model_dump_json()) == document


def test_an_unknown_format_is_refused(figure):
    with pytest.raises(ValidationError, match="format"):
        Document(**published(figure) | {"format": 2})

import numpy as np
import pytest

from figtrace.diagram import Box, Diagram, FigureContext, Link, Node, Region, Snippet
from figtrace.settings.semantics import SemanticsSettings
from figtrace.vision.grounding import SemanticSceneGraph, grounded
from figtrace.vision.inventory import renamed
from figtrace.vision.link_repair import repair_links
from figtrace.vision.regions import read_regions
from figtrace.vision.type_repair import repair_types
from tests.vision.server import CHAIN, entity, region, relation

PICTURE = np.full((100, 400, 3), 255, np.uint8)
FRAME = Box(0, 0, 400, 100)
SAID = Snippet(text="水泵 fills the Tank with brine.", origin="body", page=1, offset=0)
PLANT = Diagram(
    width=400,
    height=100,
    nodes=(
        Node(id="n0", type="Branch", parent=None, box=FRAME),
        Node(id="n1", type="Branch", parent="n0", box=FRAME),
        Node(id="n2", type="TextBlock", parent="n1", box=FRAME, text="Big Pump", description="red"),
        Node(id="n3", type="TextBlock", parent="n1", box=FRAME, text="Tank", snippets=(SAID,)),
        Node(id="n4", type="TextBlock", parent="n0", box=FRAME, text="Legend"),
        Node(id="n5", type="Connector", parent="n1", box=FRAME, text="pipe"),
    ),
)
ENDS = [entity("p", "n2", "Pump"), entity("t", "n3", "Tank")]


def ground(entities, relations=()):
    return grounded(SemanticSceneGraph(entities=entities, relations=relations), PLANT)


def test_regions_come_back_in_the_pictures_pixels(server, model):
    server.by_stage = CHAIN
    _, second, arrow = read_regions(model, PICTURE)
    assert (second.text, second.box, second.shape) == ("Encoder", (150, 0, 250, 100), "rectangle")
    assert arrow.links == (Link(source="a", target="b"),)


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        (region("a", "Icon", "", (0, 0, 9, 9)), "'a' is used twice"),
        (region("d", "Icon", "", (0, 0, 1400, 9)), "less than or equal to 1000"),
        (region("d", "Icon", "", (9, 0, 0, 9)), "may not be less than left"),
        (region("d", "Arrow", "", (0, 0, 9, 9)), "regions.3.type"),
        (region("d", "Icon", "", (0, 0, 9, 9), ("a", "b")), "only a Connector has links"),
        (region("d", "Connector", "", (0, 0, 9, 9), ("a", "c")), "ends on 'c'"),
    ],
)
def test_a_layout_that_breaks_a_rule_is_sent_back(server, model, wrong, told):
    server.script, server.by_stage = [{"regions": [*CHAIN["Layout"]["regions"], wrong]}], CHAIN
    assert len(read_regions(model, PICTURE)) == 3
    assert told in server.requests[1].body["messages"][-1]["content"]


def test_sources_offsets_and_the_relations_node_are_looked_up():
    spans = [("n3", "fills"), ("n3", "empties"), ("n5", "pipe"), ("n2", "red")]
    fills = relation("p", "t", "", "") | {"evidence": [{"node": n, "span": s} for n, s in spans]}
    diagram, dropped = ground([*ENDS, entity("b", "n3", " brine ")], [fills])
    places = [(e.evidence.source, e.evidence.char_offset) for e in diagram.entities]
    assert (places, dropped) == ([("ocr", 4), ("ocr", 0), ("snippet", 23)], 0)
    (kept,) = diagram.relations
    assert kept.node == "n1"
    assert [e.source for e in kept.evidence] == ["snippet", "ocr", "description"]


@pytest.mark.parametrize(
    ("node", "mention"),
    [("n2", "Turbine"), ("n2", "pump"), ("n2", "Tank"), ("n2", "red"), ("n2", " "), ("n9", "Pump")],
)
def test_an_entity_without_its_span_is_dropped_with_its_relations(node, mention):
    diagram, dropped = ground(
        [*ENDS, entity("x", node, mention)], [relation("x", "t", "n3", "Tank")]
    )
    assert (len(diagram.entities), diagram.relations, dropped) == (2, (), 2)


@pytest.mark.parametrize(("node", "span"), [("n3", "fills up"), ("n4", "Legend"), ("n3", "")])
def test_a_relation_without_a_span_that_it_may_cite_is_dropped(node, span):
    diagram, dropped = ground(ENDS, [relation("p", "t", node, span)])
    assert (diagram.relations, dropped) == ((), 1)


def test_a_repeated_claim_is_stored_once_and_is_no_drop():
    twice = [relation(head, "t", "n3", "fills") for head in "pq"]
    diagram, dropped = ground([*ENDS, entity("q", "n2", "Pump")], twice)
    assert (len(diagram.entities), len(diagram.relations), dropped) == (2, 1, 0)


def test_the_users_inventory_is_applied_to_a_models_claims():
    claims = [relation("p", "t", "n3", "fills"), relation("b", "t", "n3", "with")]
    diagram, _ = ground([*ENDS, entity("b", "n3", "brine", "Material")], claims)
    own = SemanticsSettings(rename_types={"Material": ""}, rename_labels={"Precede": "Before"})
    assert [e.mention for e in renamed(diagram, own).entities] == ["Pump", "Tank"]
    assert [r.label for r in renamed(diagram, own).relations] == ["Before"]


def unit(name, left):
    return Region(id=name, type="TextBlock", box=Box(left, 30, left + 60, 70), text=name.upper())


def arrow(name, source, target):
    link = Link(source=source, target=target, label="yes", path=((1, 1), (2, 2)))
    return Region(id=name, type="Connector", box=FRAME, text="yes", links=(link,))


def added(source, target, label=""):
    return {"source": source, "target": target, "directed": True, "label": label}


LOCAL = [unit("a", 0), unit("b", 100), unit("c", 200), arrow("x", "a", "b"), arrow("y", "b", "c")]


def test_no_repairs_leave_the_local_reading_as_it_was(server, model):
    server.by_stage = CHAIN
    assert repair_links(model, PICTURE, LOCAL) == LOCAL


def test_links_are_turned_removed_and_added_and_types_changed(server, model):
    server.script = [
        {
            "remove": ["link1", "link2"],
            "add": [added("b", "a"), added("a", "c", "yes"), added("a", "c")],
            "retype": [{"id": "c", "type": "Icon"}],
        }
    ]
    a, b, c, turned, new = repair_links(model, PICTURE, LOCAL)
    assert [a, b, c] == [*LOCAL[:2], LOCAL[2].model_copy(update={"type": "Icon"})]
    assert turned.id == "x"
    assert turned.links == (Link(source="b", target="a", label="yes", path=((2, 2), (1, 1))),)
    assert (new.box, new.links) == ((60, 30, 200, 70), (Link(source="a", target="c", label="yes"),))
    assert model.usage.dropped_claims == 0


def test_repairs_cannot_bring_in_regions_or_text(server, model):
    server.script = [
        {
            "remove": ["link9"],
            "add": [added("a", "ghost"), added("a", "x"), added("c", "a", "invented")],
            "retype": [{"id": "x", "type": "Icon"}],
        }
    ]
    *same, new = repair_links(model, PICTURE, LOCAL)
    assert (same, new.text, new.links) == (LOCAL, "", (Link(source="c", target="a"),))
    assert model.usage.dropped_claims == 5


def test_type_repairs_change_types_and_labels_alone(server, model):
    before, _ = ground(ENDS, [relation("p", "t", "n3", "fills")])
    entities = [{"id": "e2", "type": "Material"}, {"id": "e7", "type": "Tool"}]
    server.script = [{"entities": entities, "relations": [{"id": "r1", "label": "Affect"}]}]
    after = repair_types(model, PICTURE, before, FigureContext())
    assert [e.type for e in after.entities] == ["Tool", "Material"]
    assert after.relations == (before.relations[0].model_copy(update={"label": "Affect"}),)
    assert model.usage.dropped_claims == 1

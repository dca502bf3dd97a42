import pytest

from figtrace.benchmark.annotation.checking import check
from figtrace.benchmark.annotation.markup import QaPair
from figtrace.benchmark.annotation.verification import why_unverified
from figtrace.settings.semantics import SemanticsSettings
from tests.benchmark.exports import markup, plant, questions, region, relation

PUMP, SENTENCE = (20, 50, 100, 100), "The pump fills the tank at 2 bar."


@pytest.fixture
def checked(plant_context):
    return lambda **changes: check(markup(*plant(**changes)), plant_context, SemanticsSettings())


def test_the_hierarchy_and_the_offsets_follow_from_the_boxes_and_the_paper(checked):
    typed = {
        "snippets": [SENTENCE],
        "more_entities": ["2 bar | Value"],
        "evidence": ["Tank | fills"],
    }
    whole = region("all", (0, 0, 400, 200), "Branch")
    diagram, faults, _ = checked(
        pump=region("pump", PUMP, "TextBlock", "Pump", "Tool", **typed), root=whole
    )
    nodes = {node.id: node for node in diagram.nodes}
    parents = {node.text: nodes[node.parent].text for node in diagram.nodes[1:]}
    assert not faults
    assert parents == {
        "Intake": "",
        "Pump": "Intake",
        "Tank": "Intake",
        "fills": "Intake",
        "Gauge": "",
    }
    assert [(nodes[k.source].text, nodes[k.target].text) for k in diagram.links] == [
        ("Pump", "Tank")
    ]
    pressure, (affects,) = diagram.entities[1], diagram.relations
    (snippet,) = nodes[pressure.node].snippets
    assert (snippet.text, snippet.page, snippet.offset) == (
        SENTENCE.replace("the tank", "the\ntank"),
        2,
        119,
    )
    assert (pressure.evidence.source, pressure.evidence.char_offset) == ("snippet", 27)
    assert (nodes[affects.node].text, nodes[affects.evidence[0].node_id].type) == (
        "Intake",
        "Connector",
    )


@pytest.mark.parametrize(
    ("changes", "at", "cause"),
    [
        ({"extra": region("x", (500, 0, 600, 50))}, "x", "outside the picture"),
        ({"extra": region("x", (300, 150, 300, 180))}, "x", "no area"),
        ({"extra": region("x", (300, 150, 350, 180), "Car")}, "x", "needs one of the types"),
        ({"extra": region("x", (300, 150, 350, 180), "Branch")}, "x", "holds nothing"),
        (
            {"extra": region("x", (20, 51, 100, 100))},
            "x",
            "drawn twice: it covers TextBlock 'Pump'",
        ),
        ({"extra": region("x", (300, 150, 350, 180), entity="Tool")}, "x", "neither a text nor"),
        ({"arrow": relation("pump", "pipe")}, "pipe", "has no target"),
        ({"arrow": relation("tank", "gauge")}, "tank", "no Connector's box reaches both"),
        ({"claim": relation("pump", "gone", "Affect")}, "gone", "ends on no region"),
        ({"claim": relation("pump", "tank", "Likes")}, "pump", "which is none of Belong To"),
        ({"claim": relation("pump", "module", "Belong To")}, "pump", "its tail is no entity"),
        *(
            ({"pump": region("pump", PUMP, "TextBlock", "Pump", "Tool", **typed)}, "pump", cause)
            for typed, cause in [
                ({"mention": ["pump"]}, "in neither its text nor its snippets"),
                ({"description": ["blue"], "more_entities": ["blue | Value"]}, "in neither"),
                ({"more_entities": ["Pump | Method"]}, "two types"),
                ({"more_entities": ["Pump"]}, "should read: mention | type"),
                ({"snippets": ["The pump empties it."]}, "not in the paper's text"),
                ({"evidence": ["Tank | Gauge"]}, "is on neither end"),
            ]
        ),
    ],
)
def test_a_fault_names_its_region_and_its_cause_once(checked, changes, at, cause):
    diagram, (fault,), _ = checked(**changes)
    assert (diagram, fault.region) == (None, at)
    assert cause in fault.message


def test_an_overshooting_box_is_cut_and_an_odd_question_spoils_nothing(checked):
    diagram, (fault,), _ = checked(x=region("x", (350, 150, 420, 210)), q=questions("Q1", "Who?"))
    assert (350, 150, 400, 200) in [node.box for node in diagram.nodes]
    assert fault.rule == "question"


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        (("Q1", "Which tool fills it?", "Pump"), None),
        (("Q1", "Which tool fills it?", "pump"), "write 'Pump'"),
        (("Q1", "Which tool fills it?", "Pump", "Gauge"), "not on the entity's node"),
        (("Q1", "Which tool fills it?", "Pump", "nowhere"), "in no node's text"),
        (("Q2", "How does the pump relate to the tank?", "Affect"), None),
        (("Q2", "How does the pump relate to the tank?", "Produce"), "label, Affect"),
        (("Q2", "How does the pump relate to the gauge?", "Affect"), "no two related"),
        (("Q3", "Where is the tank?", "Intake > Storage"), None),
        (("Q3", "Where is the tank?", "Intake＞Storage", "Tank"), None),
        (("Q3", "Where is the tank?", "Storage"), "full path from the root: Intake > Storage"),
        (("Q3", "Where is the tank?", "Storage > Intake"), "full path"),
        (("Q3", "Where is the tank?", "Intake > Storage", "Pump"), "not in that module"),
        (("Q3", "Where is the tank?", "Outlet"), "names no module"),
        (("Q4", "What does the intake end with?", "Tank"), None),
        (("Q4", "What does the intake end with?", "Gauge"), "not in the module 'Intake'"),
        (("Q4", "What is last?", "Pump", "", "Storage"), "not in the module 'Storage'"),
        (("Q4", "How many tools has the intake?", "two"), "give an evidence span"),
        (("Q4", "How many tools has the intake?", "two", "Pump"), None),
    ],
)
def test_the_rules_of_table_b2(checked, pair, cause):
    diagram = checked(inner=region("inner", (155, 30, 250, 110), "Branch", "Storage")).diagram
    found = why_unverified(QaPair(*pair), diagram)
    assert found is None if cause is None else cause in found

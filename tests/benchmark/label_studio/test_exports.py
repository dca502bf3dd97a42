import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from figtrace.benchmark.agreement.files import read_exports
from figtrace.benchmark.agreement.measures import measure
from figtrace.benchmark.annotation.checking import check
from figtrace.benchmark.annotation.from_diagram import markup_of
from figtrace.benchmark.annotation.markup import Mention, QaPair, Wire
from figtrace.benchmark.annotation.structure import attached
from figtrace.benchmark.label_studio.config import labelling_config
from figtrace.benchmark.label_studio.writing import results_of
from figtrace.diagram.gold import GoldDiagram
from figtrace.settings import Settings, bundled
from figtrace.settings.semantics import SemanticsSettings
from tests.benchmark.exports import (
    annotation,
    markup,
    own_task,
    plant,
    questions,
    region,
    relation,
    submissions,
    task,
)
from tests.conftest import SHARED

SAMPLES = sorted(bundled("samples", "gold").glob("*.json"))
# Counted in each file: annotations, rectangles and relations.
RECORDED = {
    "predictions_and_reviews": (2, 3, 0),
    "relations_parent_id": (1, 1, 5),
    "rotated_rectangles": (3, 25, 0),
    "three_annotators": (15, 91, 0),
    "two_annotators_int_ids": (3, 6, 0),
}


def recorded(name):
    if not SHARED.is_dir():
        pytest.skip("the recorded exports are not at ../shared/recorded")
    return read_exports([SHARED / "recorded" / "label-studio" / f"{name}.json"])


@pytest.mark.parametrize("name", RECORDED)
def test_real_exports_are_read(name):
    found, refused, _ = recorded(name)
    boxes, claims = (sum(len(getattr(s.markup, n)) for s in found) for n in ("boxed", "claims"))
    assert not refused
    assert (len(found), boxes, claims) == RECORDED[name]


def test_agreement_on_a_real_export():
    got = measure(recorded("two_annotators_int_ids").submissions, Settings().annotation)
    shared = (37.1585 + 4.1894 - 37.8871) * (70.6740 + 4.7359 - 71.7668)
    expected = shared / (4.1894 * 4.7359 + 3.8251 * 4.5537 - shared)
    assert got.box_iou == pytest.approx(expected, abs=1e-4)
    assert (got.matched_boxes, got.unmatched_boxes, got.annotated_once) == (1, 2, 1)


@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.stem)
def test_a_diagram_comes_back_as_it_went(file):
    gold = GoldDiagram.model_validate_json(file.read_bytes())
    back = markup(results_of(markup_of(gold.diagram)))
    diagram, faults, _ = check(back, gold.context, SemanticsSettings())

    def said(each):
        ends = {entity.id: (entity.node, entity.mention, entity.type) for entity in each.entities}
        relations = {(ends[r.head], r.label, ends[r.tail], r.evidence) for r in each.relations}
        return each.nodes[1:], set(ends.values()), relations

    assert not faults
    assert said(diagram) == said(gold.diagram)


def test_results_use_only_what_the_config_declares():
    semantics = SemanticsSettings(rename_types={"Tool": 'R&D "<kit>"'})
    root = ElementTree.fromstring(labelling_config(semantics, adjudication=True))
    controls = {each.get("name"): [c.get("value") for c in each] for each in root.iter()}
    relations = [each.get("value") for each in root.iter("Relation")]
    assert 'R&D "<kit>"' in controls["entity_type"]
    gold = GoldDiagram.model_validate_json(SAMPLES[-1].read_bytes())
    for result in results_of(markup_of(gold.diagram)):
        if result["type"] == "relation":
            assert set(result["labels"]) <= set(relations)
        else:
            chosen = set(result["value"].get(result["type"], []))
            assert chosen - {"Tool"} <= set(controls[result["from_name"]])


@pytest.mark.parametrize(
    ("drawn", "wires"),
    [
        (
            relation("pipe", "pump", direction="left") + relation("pipe", "tank"),
            {("pump", "tank", True)},
        ),
        (relation("pump", "tank", "arrow"), {("pump", "tank", True)}),
        (
            relation("pipe", "pump", "line") + relation("pipe", "tank", "line"),
            {("pump", "tank", False)},
        ),
        (relation("pump", "pipe", direction="bi"), {("pump", "pump", True)}),
        (
            relation("pump", "pipe", direction="bi") + relation("pipe", "tank", direction="bi"),
            {("pump", "tank", True), ("tank", "pump", True)},
        ),
        (
            relation("pump", "pipe") + relation("pipe", "tank") + relation("pipe", "gauge"),
            {("pump", "tank", True), ("pump", "gauge", True)},
        ),
    ],
)
def test_each_way_to_draw_an_arrow(drawn, wires):
    read = attached(markup(*plant(arrow=drawn)))
    assert set(read.wires) == {Wire(*wire, "pipe") for wire in wires}
    assert set(markup(results_of(read)).wires) == set(read.wires)


def test_typed_lines_keep_their_bars_and_come_back():
    typed = {
        "more_entities": ["P(x|y) | Value"],
        "more_relations": ["P(x|y) | Measure | Tank"],
        "evidence": ["Tank | fills"],
    }
    pump = region(
        "pump", (20, 50, 100, 100), text="Pump P(x|y)", entity="Tool", mention=["Pump"], **typed
    )
    read = markup(
        *plant(pump=pump), questions("Q1", "哪个？｜Pump", r"Is a \| b? | Tank | | Intake")
    )
    assert read.marks[1].mentions == (Mention("Pump", "Tool"), Mention("P(x|y)", "Value"))
    assert [claim[1:] for claim in read.claims] == [
        ("Pump", "Affect", "tank", "Tank", ("fills",)),
        ("P(x|y)", "Measure", "tank", "Tank", ("fills",)),
    ]
    assert read.questions == (
        QaPair("Q1", "哪个？", "Pump"),
        QaPair("Q1", "Is a | b?", "Tank", "", "Intake"),
    )
    back = markup(results_of(read))
    assert (set(back.claims), back.questions) == (set(read.claims), read.questions)


def test_another_config_with_split_results_and_no_size():
    place = {"x": 10, "y": 10, "width": 20, "height": 20}
    result = [
        {"id": "r", "type": "choices", "from_name": "kind", "value": place | {"choices": ["Tool"]}},
        {"id": "r", "type": "rectangle", "from_name": "bbox", "value": place},
        {"id": "r", "type": "labels", "from_name": "label", "value": place | {"labels": ["Box"]}},
        {"id": "r", "type": "textarea", "from_name": "ocr", "value": place | {"text": ["Pump"]}},
        {"id": "all", "type": "choices", "from_name": "quality", "value": {"choices": ["good"]}},
    ]
    (mark,) = submissions(task(annotation(1, result)))[0].markup.marks
    assert (mark.type, mark.box, mark.mentions) == ("Box", (10, 10, 30, 30), (("Pump", "Tool"),))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ('[{"data": {"image": "\\ud83d"}}]', "is not JSON"),
        ("id,annotator\n1,2", "is not JSON"),
        ('[{"image": "a.png", "annotator": 1, "label": []}]', "JSON-MIN"),
        ('{"images": []}', "no Label Studio export"),
        (json.dumps([own_task(figtrace=2)]), "format 2"),
        (
            json.dumps([task(annotation(1, [{"type": "rectangle", "value": {"x": 1}}]))]),
            "lacks one",
        ),
        (json.dumps([task(annotation(1, region("a", (0, 0, float("nan"), 1))))]), "finite"),
    ],
)
def test_a_file_is_refused_with_its_cause(tmp_path: Path, content, cause):
    (file := tmp_path / "export.json").write_text(content)
    assert cause in read_exports([file]).refused[file]
